/* The built-in games written a second time, straight from their rules, and solved by the definition
 * of a value. Nothing here shares a move generator, a reduction or a table with the library. */
#ifndef TESTS_LIBRARY_ORACLE_H
#define TESTS_LIBRARY_ORACLE_H

#include "support.h"

enum game_kind {
    KIND_NIM,
    KIND_GALE,
    KIND_ENDNIM,
    KIND_SPOKE,
    KIND_TOPPLE,
    KIND_CIRCULAR,
    KIND_CN,
    KIND_COINS,
    KIND_SUBTRACTION,
    KIND_OCTAL,
    KIND_GRUNDYS_GAME,
    KIND_CRAM,
    KIND_NODE_KAYLES,
    KIND_CHERRIES,
    KIND_DOMINEERING,
    KIND_COUNT,
    IMPARTIAL_KINDS = KIND_CHERRIES
};

enum { MOST_PLACES = 31, MOST_TERMS = 3, WORDS_SIZE = 1024 };

/* A number for each heap, cell or vertex. */
struct state {
    uint8_t count;
    uint8_t at[MOST_PLACES];
};

/* What stays the same throughout a game. */
struct setting {
    enum game_kind kind;
    char name[48];
    unsigned low;      /* keep, min or k */
    unsigned high;     /* max */
    uint8_t digits[8]; /* of an octal code; a subtraction set has 3 at each of its numbers */
    unsigned columns;
    uint32_t neighbours[MOST_PLACES];
    char graph[WORDS_SIZE / 2];
};

/* Picks parameters and a start, from which play can reach about 2^`size` positions at most. */
void setting_random(enum game_kind kind, unsigned size, uint64_t *seed, struct setting *setting,
                    struct state *start);

/* Appends the options of one side, as struct state. */
void state_options(const struct setting *setting, struct state state, grundy_side side,
                   struct buffer *options);

/* Prints a position as a user would type it. */
void state_print(const struct setting *setting, const struct state *state, struct buffer *out);

/* Every position of one game that play can reach. Node 0 is the start. */
struct tree {
    struct setting setting;
    struct buffer states; /* struct state */
    struct buffer starts; /* uint32_t: in `options`, for Left and Right of each node, and the end */
    struct buffer options; /* uint32_t: nodes */
};

/* A sum of games. Its node is the nodes of its terms, as the digits of one number. */
struct oracle {
    size_t count;
    struct tree terms[MOST_TERMS];
    bool partizan;
    uint32_t *values[2]; /* by misère, and one more than the value; 0 until it is known */
};

void oracle_random(const enum game_kind *kinds, size_t count, unsigned size, uint64_t *seed,
                   struct oracle *oracle);
void oracle_free(struct oracle *oracle);

/* Appends the options of one side, as uint32_t nodes. */
void oracle_options(const struct oracle *oracle, uint32_t node, grundy_side side,
                    struct buffer *options);

/* The nim value, or the grundy_value of a partizan sum. */
uint32_t oracle_value(struct oracle *oracle, uint32_t node, bool misere);

/* Has the library read a node. */
grundy_position *oracle_position(const struct oracle *oracle, uint32_t node, bool misere);

#endif
