# C types for the compiled form of engine.py. There is no logic here.
cimport cython

cdef int DRAW, REDEAL, DRAWS_SHIFT, HEADER_SIZE, NO_CARD, UP
cdef int AS_GIVEN, NO_TURNS, DRAW_IS_REDEAL, NO_REDEALS
cdef int LEGAL, NOTHING_TO_DRAW, STOCK_REMAINS, NO_WASTE, NO_PASS_LEFT, NEVER_TURNS_UP, IN_STOCK
cdef int DEEP_IN_RESERVE, DEEP_IN_WASTE, ALREADY_UP, COVERED, NOT_NEXT, NO_TAKE_BACKS
cdef int DEEP_IN_FOUNDATION, BASE_STAYS_UP, BASE_ONLY_GOES_UP, NOT_WHOLE, NOT_TOP_OR_WHOLE
cdef int SAME_COLUMN, SPACE_IS_FOR_WASTE, ON_BASE, SAME_COLOUR, WRONG_RANK, NO_SUCH_MOVE

cdef int rank_of(unsigned card) noexcept nogil
cdef int suit_of(unsigned card) noexcept nogil
cdef bint is_red(int card) noexcept nogil
cdef int card_of(unsigned move) noexcept nogil
cdef int target_of(unsigned move) noexcept nogil
cdef int building_fault(int card, int below) noexcept nogil


# A `Pile`. It is always held as a pointer or an array of one, so `is` means what it does in Python.
cdef struct CPile:
    int size
    short cards[52]

cdef int top_of(CPile* pile) noexcept nogil

@cython.locals(place=int)
cdef int place_of(int card, CPile* pile) noexcept nogil

@cython.locals(place=int)
cdef list _listed(CPile* pile)


@cython.final
cdef class Piles:
    cdef int cards_in_a_draw, passes
    cdef bint moves_part_runs, moves_top_cards, takes_back, builds_with_base, fills_only_from_waste
    cdef readonly int base, redeals
    cdef CPile reserve[1]
    cdef CPile columns[4][1]
    cdef CPile foundations[4][1]
    cdef CPile talon[1]
    cdef int waste_size
    cdef CPile* pile_of[52]
    # Keeps the piles of two threads out of each other's cache lines.
    cdef char _gap[128]

    @cython.locals(card=int, target=int)
    cdef int fault(self, unsigned short move) noexcept nogil
    cdef int _redeal_fault(self) noexcept nogil
    @cython.locals(suit=int)
    cdef int _foundation_fault(self, int card, CPile* source) noexcept nogil
    cdef int _leaving_fault(self, int card, CPile* source) noexcept nogil
    @cython.locals(may_fill=bint, below=int)
    cdef int _column_fault(self, int card, CPile* source, CPile* column) noexcept nogil
    cdef int _top_of_waste(self) noexcept nogil
    cdef int _next_to_go_up(self, int suit) noexcept nogil

    @cython.locals(card=int)
    cpdef void play(self, unsigned short move) noexcept nogil
    @cython.locals(place=int, start=int)
    cdef void _move(self, int card, CPile* target) noexcept nogil
    cdef void _put(self, int card, CPile* pile) noexcept nogil
    @cython.locals(total=int, suit=int)
    cpdef int cards_up(self) noexcept nogil

    @cython.locals(end=int, place=int)
    cdef void lay_out(self, const unsigned char* row, int redeals) noexcept nogil
    @cython.locals(place=int)
    cdef int _fill(self, CPile* pile, const unsigned char* row, int start, int size) noexcept nogil
    @cython.locals(place=int, suit=int)
    cpdef bytes row(self)

    @cython.locals(move=int)
    cpdef list legal_moves(self)
    cdef int card_in_the_way(self, unsigned short move) noexcept nogil
    @cython.locals(draws=int, turned=int, move=int, fault=int)
    cdef int attempt(self, unsigned short record) noexcept nogil
    @cython.locals(played=int, record=int, fault=int)
    cdef (int, int) play_line(self, const unsigned short* line, int length,
                              int reading) noexcept nogil
    @cython.locals(redeals=int, turn=int)
    cdef bint _turn_to(self, int card) noexcept nogil


# src/cpp/python/referee.h declares the same signature, and checks it before any call.
@cython.locals(reading=int, index=int, played=int, fault=int, further=int, _=int, move=int)
cdef (int, int, int, int, int) replay(Piles piles, const unsigned char* row, int redeals,
                                      const unsigned short* line, int length,
                                      bint supply_turns) noexcept nogil
