# C types for the compiled form of _engine.py. There is no logic here.
cimport cython

cdef int DRAW, REDEAL, DRAWS_SHIFT, HEADER_SIZE, NO_CARD, UP
cdef int RESERVE, TALON, FIRST_FOUNDATION, AS_GIVEN, NO_TURNS, DRAW_IS_REDEAL, NO_REDEALS
cdef int LEGAL, NOTHING_TO_DRAW, STOCK_REMAINS, NO_WASTE, NO_PASS_LEFT, NEVER_TURNS_UP, IN_STOCK
cdef int DEEP_IN_RESERVE, DEEP_IN_WASTE, ALREADY_UP, COVERED, NOT_NEXT, NO_TAKE_BACKS
cdef int DEEP_IN_FOUNDATION, BASE_STAYS_UP, BASE_ONLY_GOES_UP, NOT_WHOLE, NOT_TOP_OR_WHOLE
cdef int SAME_COLUMN, SPACE_IS_FOR_WASTE, ON_BASE, SAME_COLOUR, WRONG_RANK, NO_SUCH_MOVE

cdef int rank_of(unsigned card) noexcept nogil
cdef int suit_of(unsigned card) noexcept nogil
cdef bint is_red(int card) noexcept nogil
cdef int foundation_of(int card) noexcept nogil
cdef int card_of(unsigned move) noexcept nogil
cdef int target_of(unsigned move) noexcept nogil
cdef int building_fault(int card, int below) noexcept nogil


@cython.final
cdef class Piles:
    cdef int draw, passes
    cdef bint moves_part_runs, moves_top_cards, take_back, free_base, spaces_from_waste
    cdef readonly int base, redeals
    cdef int turned, talon_size
    cdef int talon[34]
    cdef int top[10]
    cdef int below[52]
    cdef int pile_of[52]
    # Keeps the piles of two threads out of each other's cache lines.
    cdef char _gap[128]

    @cython.locals(pile=int, start=int, place=int)
    cdef void lay_out(self, const unsigned char* row, int redeals) noexcept nogil

    @cython.locals(card=int)
    cpdef list cards_in(self, int pile)

    @cython.locals(total=int, card=int)
    cpdef int cards_up(self) noexcept nogil

    @cython.locals(move=int)
    cpdef list legal_moves(self)

    @cython.locals(card=int, source=int)
    cdef int fault(self, unsigned short move) noexcept nogil

    @cython.locals(card=int, on_top=int)
    cdef int card_in_the_way(self, unsigned short move) noexcept nogil

    @cython.locals(card=int, target=int)
    cpdef void play(self, unsigned short move) noexcept nogil

    @cython.locals(draws=int, move=int, fault=int)
    cdef int attempt(self, unsigned short record) noexcept nogil

    @cython.locals(played=int, fault=int, record=int)
    cdef void play_line(self, const unsigned short* line, int length, int reading,
                        int* found) noexcept nogil

    @cython.locals(has_redealt=bint)
    cdef int turn_to(self, int card) noexcept nogil

    cdef int _top_of(self, int pile) noexcept nogil

    @cython.locals(place=int)
    cdef bint _is_in_waste(self, int card) noexcept nogil

    cdef void _turn(self, int draws) noexcept nogil
    cdef void _put(self, int card, int pile) noexcept nogil

    @cython.locals(place=int)
    cdef void _move_top_of_waste(self, int target) noexcept nogil

    @cython.locals(source=int, each=int, last=int)
    cdef void _move_run(self, int card, int target) noexcept nogil

    @cython.locals(top=int)
    cdef int _rank_needed(self, int card) noexcept nogil

    cdef int _redeal_fault(self) noexcept nogil
    cdef int _foundation_fault(self, int card, int source) noexcept nogil
    cdef int _source_fault(self, int card, int source) noexcept nogil

    @cython.locals(below=int)
    cdef int _column_fault(self, int card, int source, int column) noexcept nogil


# src/cpp/python/referee.h must declare the same signature.
@cython.locals(has_turns=bint, index=int, reading=int, played=int)
cdef void replay(Piles piles, const unsigned char* row, int redeals, const unsigned short* line,
                 int length, bint supply_turns, int* found) noexcept nogil
