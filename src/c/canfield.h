/* Decides deals of Canfield solitaire. docs/guide/c.md has an example.
 *
 * Everything is written as text: a card as "8H", and a move as "8H-F", "6H-3", "draw" or "redeal",
 * with a space between each two. One thread at a time may use a solver, except to stop it. Solvers
 * share nothing. A call that fails changes none of its arguments. */
#ifndef CANFIELD_H
#define CANFIELD_H

#include <stdint.h>

#ifndef CANFIELD_API
#define CANFIELD_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

typedef struct canfield_solver canfield_solver;

typedef enum canfield_status {
    CANFIELD_OK,
    CANFIELD_BAD_INPUT,
    CANFIELD_ILLEGAL_MOVE,
    CANFIELD_UNDECIDED, /* a limit came before a numbered deal was found */
    CANFIELD_NO_MEMORY,
    CANFIELD_BUG /* such as a win that failed its replay; please report it */
} canfield_status;

/* Lost means proved. Unknown means that a limit was hit. */
typedef enum canfield_verdict { CANFIELD_UNKNOWN, CANFIELD_WON, CANFIELD_LOST } canfield_verdict;

typedef enum canfield_limit {
    CANFIELD_LIMIT_NONE,
    CANFIELD_LIMIT_NODES,
    CANFIELD_LIMIT_TIME,
    CANFIELD_LIMIT_MEMORY,
    CANFIELD_LIMIT_STOPPED
} canfield_limit;

typedef char canfield_pile[192];

/* A plain value, so a copy of it is an undo. */
typedef struct canfield_position {
    char base[4];              /* the rank that the foundations start from; "" to have it found */
    canfield_pile foundations; /* the top card of each that is started */
    canfield_pile reserve;     /* from bottom to top, as are the columns and the waste */
    canfield_pile columns[4];
    canfield_pile waste;
    canfield_pile stock; /* in the order that it will be turned */
    int32_t redeals;     /* how often the waste has been turned over */
} canfield_position;

typedef struct canfield_result {
    canfield_verdict verdict;
    canfield_limit limit;
    uint64_t nodes;
    const char* moves; /* the solver's own text, which lasts until it next gives moves */
} canfield_result;

/* A solver with the "canfield" rules and the default limits, or NULL if there is no memory. */
CANFIELD_API canfield_solver* canfield_new(void);
CANFIELD_API void canfield_free(canfield_solver* solver);

/* Why the last call failed, or "" if it didn't. */
CANFIELD_API const char* canfield_message(const canfield_solver* solver);

/* A preset, with any changes: "demon", or "demon with draw=1, passes=3". */
CANFIELD_API canfield_status canfield_set_rules(canfield_solver* solver, const char* rules);

/* For each later call. A 0 is the default: no limit on nodes or time, and 128 MiB of memory. */
CANFIELD_API canfield_status canfield_set_limits(canfield_solver* solver, uint64_t max_nodes,
                                                 double seconds, uint64_t bytes);

/* The deal of a seed, such as "20", in the scheme "canfield", "solvitaire" or "pysol". */
CANFIELD_API canfield_status canfield_deal(canfield_solver* solver, const char* scheme,
                                           const char* seed, canfield_position* position);

/* The winnable deal with this number, from 1. Every seed before it is solved, once for a solver. */
CANFIELD_API canfield_status canfield_winnable_deal(canfield_solver* solver, const char* scheme,
                                                    uint64_t number, uint64_t* seed,
                                                    canfield_position* position);

/* Every move that the rules allow, in a text that lasts as a result's does. */
CANFIELD_API canfield_status canfield_legal_moves(canfield_solver* solver,
                                                  const canfield_position* position,
                                                  const char** moves);

/* Makes a move, or several. */
CANFIELD_API canfield_status canfield_play(canfield_solver* solver, canfield_position* position,
                                           const char* moves);

/* The verdict with every card known. The moves of a win have been replayed. */
CANFIELD_API canfield_status canfield_solve(canfield_solver* solver,
                                            const canfield_position* position,
                                            canfield_result* result);

/* The verdict, and one move that keeps a win. Following these hints wins, and never circles. If a
 * limit is hit there is no move, even if the verdict is known. */
CANFIELD_API canfield_status canfield_hint(canfield_solver* solver,
                                           const canfield_position* position,
                                           canfield_result* result);

/* The moves of a player who sees only face-up cards, until a new one shows. Its verdict is
 * always unknown, so that it gives nothing away. */
CANFIELD_API canfield_status canfield_fair_hint(canfield_solver* solver,
                                                const canfield_position* position,
                                                canfield_result* result);

/* Any thread may stop a solver. That ends its search, and every later one until it is resumed. */
CANFIELD_API void canfield_stop(canfield_solver* solver);
CANFIELD_API void canfield_resume(canfield_solver* solver);

#ifdef __cplusplus
}
#endif

#endif
