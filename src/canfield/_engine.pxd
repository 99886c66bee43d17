# C types for the compiled form of _engine.py. There is no logic here.
cimport cython

cdef int TARGETS, DRAW, REDEAL, DRAWS_SHIFT
cdef tuple NAMES

cdef int rank_of(int card) noexcept
cdef int suit_of(int card) noexcept
cdef bint is_red(int card) noexcept
cdef str building_fault(int card, int below)


@cython.final
cdef class Piles:
    cdef int draw, passes
    cdef bint moves_part_runs, moves_top_cards, take_back, free_base, spaces_from_waste
    cdef readonly int base, redeals
    cdef readonly list reserve, columns, waste, stock, foundations

    @cython.locals(total=int, foundation=list)
    cpdef int cards_up(self)

    @cython.locals(card=int, source=list)
    cpdef str refusal(self, int move)

    @cython.locals(card=int, source=list, target=list, column=list, place=Py_ssize_t, _=Py_ssize_t)
    cpdef play(self, int move)

    @cython.locals(index=Py_ssize_t, move=int, _=int)
    cpdef int cards_up_after(self, const unsigned short[:] line)

    @cython.locals(pile=list)
    cdef list _pile_of(self, int card)

    cdef str _redeal_refusal(self)

    @cython.locals(foundation=list, rank=int)
    cdef str _foundation_refusal(self, int card, list source)

    cdef str _source_refusal(self, int card, list source)

    @cython.locals(column=list, below=int)
    cdef str _column_refusal(self, int card, list source, int number)
