/* The values of heaps 0, 1, 2, ... of a game that takes from one heap and may split it. */
#ifndef SWEEP_HEAP_TABLE_H
#define SWEEP_HEAP_TABLE_H

#include "buffer.h"
#include "heap_kernel.h"

enum { MAX_HEAP_VALUE = 1 << 30 };

/* Numbers of tokens that a move may take, ascending. */
struct amounts {
    const uint64_t *at;
    size_t count;
};

struct heap_rules {
    struct amounts clears; /* leaving nothing */
    struct amounts takes;  /* leaving one heap */
    struct amounts cuts;   /* leaving two */
    bool unequal;          /* those two must differ */
    bool misere;           /* only without cuts */
};

/* A heap is common if its value has an odd number of the bits in `mask`, and else rare; with
 * `by_parity` it is the other way round at every second heap. See heap_rare.c. */
struct colouring {
    bool sparse; /* so few heaps are rare that the rest of this is kept */
    uint32_t mask;
    bool by_parity;
    uint32_t odd_bits;  /* bit v: the value v, below 32, is odd under the mask */
    uint8_t *rows;      /* a row of `span` flags for the even values, then one for the odd */
    struct buffer rare; /* struct rare_heap, ascending */
    size_t good_until;  /* the length at which to choose again */
};

struct heap_table {
    grundy_context *context;
    struct heap_rules rules;
    uint32_t *values;
    size_t length;
    size_t capacity;

    /* For a game with cuts. One part of a split grows as the other shrinks, so the signatures are
     * kept both ways: that of heap n is at n in `forward`, and at capacity - 1 - n in `backward`.
     */
    struct planes forward;
    struct planes backward;
    size_t signed_length; /* the heaps that the planes, `span` and the colouring cover */
    uint32_t span;        /* a power of two above every value, and so above every option's */
    struct colouring colouring;
};

/* The most tokens that any move takes. */
uint64_t heap_rules_reach(const struct heap_rules *rules);

/* The memory that each heap of a table takes. */
size_t heap_table_bytes_each(const struct heap_rules *rules);

/* Makes room for `capacity` heaps. */
grundy_status heap_table_reserve(struct heap_table *table, size_t capacity);

/* Works out the values until there are `length`, which must have room. After a failure the table
 * holds those that were finished. */
grundy_status heap_table_fill(struct heap_table *table, size_t length);

void heap_table_free(struct heap_table *table);

#endif
