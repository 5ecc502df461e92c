#include "oracle.h"

#include "machine.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum { MOST_THREADS = 3 };

static void *zeroed(size_t count, size_t size)
{
    void *const block = calloc(count + 1, size);
    if (!block)
        abort();
    return block;
}

static bool next_position(const struct gale_box *box, uint64_t *x)
{
    for (size_t i = 0; i < box->heaps; i++) {
        if (x[i] < box->bound[i] && (i + 1 == box->heaps || x[i] < x[i + 1])) {
            x[i]++;
            memset(x, 0, i * sizeof *x);
            return true;
        }
    }
    return false;
}

/* `grid` has a cell for each point of the unsorted box, and is filled at the sorted ones. */
static uint32_t mex_of_options(const struct gale_box *box, const uint64_t *x, const uint32_t *grid,
                               const size_t *stride, size_t cell, size_t *seen)
{
    for (size_t heap = 0; heap < box->heaps; heap++) {
        size_t option = cell;
        size_t place = heap; /* of the shrinking heap, which keeps the option sorted */
        for (uint64_t size = x[heap]; size > 0; size--) {
            while (place > 0 && x[place - 1] == size)
                place--;
            option -= stride[place];
            seen[grid[option]] = cell;
        }
    }
    uint32_t mex = 0;
    while (seen[mex] == cell)
        mex++;
    return mex;
}

struct oracle oracle_new(const struct gale_box *box)
{
    struct oracle oracle = {.box = *box};
    uint64_t x[GALE_MAX_HEAPS] = {0};
    do
        oracle.count++;
    while (next_position(box, x));
    oracle.positions = zeroed(oracle.count * box->heaps, sizeof *oracle.positions);
    oracle.values = zeroed(oracle.count, sizeof *oracle.values);

    size_t stride[GALE_MAX_HEAPS + 1] = {1};
    size_t tokens = 0;
    for (size_t i = 0; i < box->heaps; i++) {
        stride[i + 1] = stride[i] * (box->bound[i] + 1);
        tokens += box->bound[i];
    }
    uint32_t *const grid = zeroed(stride[box->heaps], sizeof *grid);
    size_t *const seen = zeroed(tokens + 2, sizeof *seen);
    memset(x, 0, sizeof x);
    for (size_t index = 0; index < oracle.count; index++, next_position(box, x)) {
        size_t cell = 0;
        size_t not_empty = 0;
        for (size_t i = 0; i < box->heaps; i++) {
            cell += x[i] * stride[i];
            not_empty += x[i] > 0;
        }
        grid[cell] = oracle.values[index] =
            not_empty <= box->keep ? box->misere : mex_of_options(box, x, grid, stride, cell, seen);
        memcpy(oracle.positions + index * box->heaps, x, box->heaps * sizeof *x);
    }
    free(seen);
    free(grid);
    return oracle;
}

void oracle_free(struct oracle *oracle)
{
    free(oracle->positions);
    free(oracle->values);
}

struct gale_box random_box(uint64_t *seed, uint64_t most)
{
    static const uint64_t steps[] = {1, 2, 4, 12, 40, 700};
    for (;;) {
        struct gale_box box = {.heaps = 2 + random_below(seed, GALE_MAX_HEAPS - 1)};
        box.keep = random_below(seed, box.heaps);
        box.misere = random_below(seed, 2);
        const size_t kinds = 1 + random_below(seed, COUNT_OF(steps));
        double points = 1;
        uint64_t bound = 0;
        for (size_t i = 0; i < box.heaps; i++) {
            box.bound[i] = bound += random_below(seed, steps[random_below(seed, kinds)] + 1);
            points *= (double)bound + 1;
        }
        if (points <= (double)most)
            return box;
    }
}

bool choose_way(size_t way)
{
    if (way / MOST_THREADS > machine_isa())
        return false;
    context->isa = (enum isa)(way / MOST_THREADS);
    context->threads = way % MOST_THREADS + 1;
    return true;
}

const char *describe(const struct gale_box *box, const uint64_t *position)
{
    static char text[512];
    char *end = text + sprintf(text, "isa %d, %zu threads, keep %zu, misere %d, box", context->isa,
                               context->threads, box->keep, box->misere);
    for (size_t i = 0; i < box->heaps; i++)
        end += sprintf(end, " %" PRIu64, box->bound[i]);
    for (size_t i = 0; position && i < box->heaps; i++)
        end += sprintf(end, "%s %" PRIu64, i ? "" : ", at", position[i]);
    return text;
}
