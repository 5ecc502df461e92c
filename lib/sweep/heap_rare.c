/* Rare and common values: the sparse spaces of Berlekamp, Conway and Guy's Winning Ways.
 *
 * Colour the values by the parity of some of their bits, and call the odd ones common. Two common
 * parts add up to a rare value, so every split with a common value has a rare part. In many games
 * there is a colouring with only a few rare heaps; their splits give the least common value that is
 * absent, and it remains to find each rare value below that, which is soon done.
 *
 * If all cuts take an even number, or all an odd one, the parity of the heap can be one of the
 * bits, since the parts' sizes then add up as their values do. */
#include "heap_splits.h"

enum {
    /* The scan passes about so many splits in the time that it takes to mark one. */
    SCAN_SPEEDUP = 8,
    LEAST_GROWTH = 256
};

static bool cuts_share_parity(struct amounts cuts)
{
    for (size_t i = 1; i < cuts.count; i++)
        if ((cuts.at[i] ^ cuts.at[0]) & 1)
            return false;
    return true;
}

static size_t heap_parity(const struct heap_table *table, size_t heap)
{
    return (heap + table->rules.cuts.at[0]) & 1;
}

/* Flags for the values that are common at a heap, or for those that are rare. */
static const uint8_t *row_of(const struct heap_table *table, size_t heap, bool common)
{
    const bool swapped = table->colouring.by_parity && heap_parity(table, heap);
    return table->colouring.rows + (common != swapped ? table->span : 0);
}

/* Turns counts by value into, for each mask, how many more are even under it than odd. */
static void hadamard_transform(int64_t *counts, size_t size)
{
    for (size_t bit = 1; bit < size; bit *= 2) {
        for (size_t i = 0; i < size; i++) {
            if (i & bit)
                continue;
            const int64_t odd = counts[i | bit];
            counts[i | bit] = counts[i] - odd;
            counts[i] += odd;
        }
    }
}

static grundy_status choose_mask(struct heap_table *table)
{
    const size_t size = 2 * (size_t)table->span; /* the heap's parity is the top bit */
    SCOPED int64_t *excess = mem_new(table->context, size, sizeof *excess);
    if (!excess)
        return GRUNDY_NO_MEMORY;
    for (size_t heap = 1; heap < table->length; heap++)
        excess[table->values[heap] + heap_parity(table, heap) * table->span]++;
    hadamard_transform(excess, size);
    const size_t masks = cuts_share_parity(table->rules.cuts) ? size : table->span;
    size_t best = 0;
    for (size_t mask = 1; mask < masks; mask++)
        best = excess[mask] < excess[best] ? mask : best;
    const size_t rare = (size_t)(excess[0] + excess[best]) / 2;
    table->colouring.mask = (uint32_t)(best % table->span);
    table->colouring.by_parity = best >= table->span;
    table->colouring.sparse = rare * SCAN_SPEEDUP < table->length / 2;
    return GRUNDY_OK;
}

grundy_status colouring_choose(struct heap_table *table)
{
    struct colouring *const colouring = &table->colouring;
    colouring->good_until = 0;
    uint8_t *const rows = mem_resize(table->context, colouring->rows, 2, table->span);
    if (!rows)
        return GRUNDY_NO_MEMORY;
    colouring->rows = rows;
    TRY(choose_mask(table));
    for (uint32_t value = 0; value < table->span; value++) {
        rows[table->span + value] = (uint8_t)__builtin_parity(value & colouring->mask);
        rows[value] = !rows[table->span + value];
    }
    buffer_clear(&colouring->rare);
    for (size_t heap = 1; heap < table->length; heap++)
        TRY(colouring_note(table, heap));
    colouring->good_until = table->length + MAX(table->length / 4, LEAST_GROWTH);
    return GRUNDY_OK;
}

grundy_status colouring_note(struct heap_table *table, size_t heap)
{
    const struct rare_heap rare = {(uint32_t)heap, table->values[heap]};
    if (!table->colouring.sparse || row_of(table, heap, true)[rare.value])
        return GRUNDY_OK;
    buffer_append(&table->colouring.rare, &rare, sizeof rare);
    if (table->colouring.rare.failed)
        table->colouring.good_until = 0;
    return buffer_status(&table->colouring.rare);
}

/* A split into equal parts has the value 0 and parts of one colour, so it is rare, and marking it
 * here does no harm even where it is no move. */
uint32_t guess_common(const struct heap_table *table, size_t heap, uint8_t *seen)
{
    const struct rare_heap *const rare = ITEMS(&table->colouring.rare, struct rare_heap);
    const struct amounts cuts = table->rules.cuts;
    const uint32_t *const values = table->values;
    size_t count = ITEM_COUNT(&table->colouring.rare, struct rare_heap);
    memcpy(seen, row_of(table, heap, false), table->span);
    mark_takes(table, heap, seen);
    for (size_t cut = 0; cut < cuts.count && cuts.at[cut] < heap; cut++) {
        const size_t total = heap - (size_t)cuts.at[cut];
        while (count && rare[count - 1].size >= total)
            count--;
#pragma GCC unroll 8
        for (size_t i = 0; i < count; i++)
            seen[rare[i].value ^ values[total - rare[i].size]] = 1;
    }
    return next_unseen(seen, 0, table->span);
}

uint32_t check_guess(const struct heap_table *table, size_t heap, uint32_t guess, uint8_t *seen)
{
    memcpy(seen, row_of(table, heap, true), guess);
    mark_takes(table, heap, seen);
    return least_absent(table, heap, heap, seen, guess);
}
