/* Puts the solver's questions on Gale's Nim to the bulk kernels. */
#include "games.h"

#include "gale_sweep.h"
#include "sort.h"
#include "sweep_request.h"
#include "varint.h"

/* Reads the heaps that are not empty, sorted, and padded in front with empty ones up to `count`.
 * Returns how many are not empty, which may be too many to have been read. */
static size_t read_sorted(grundy_bytes position, uint64_t *sorted, size_t count)
{
    memset(sorted, 0, count * sizeof *sorted);
    size_t found = 0;
    for (struct reader reader = READER(position.data, position.size); reader.left;) {
        const uint64_t heap = read_varint(&reader);
        if (heap && found++ < count)
            sorted[found - 1] = heap;
    }
    sort_numbers(sorted, count);
    return found;
}

static grundy_status find_zeros(const struct sweep_request *request, const struct gale_box *box,
                                const uint64_t *positions)
{
    SCOPED bool *zero = mem_new(request->context, request->count, sizeof *zero);
    if (!zero)
        return GRUNDY_NO_MEMORY;
    TRY(gale_zeros_at(request->context, box, positions, request->count, request->checkpoint, zero));
    for (size_t i = 0; i < request->count; i++)
        request->values[i] = !zero[i];
    return GRUNDY_OK;
}

grundy_status gale_sweep(struct sweep_request *request)
{
    const uint64_t keep = grundy_game_number(request->game, "keep");
    struct gale_box box = {.keep = (size_t)keep, .misere = request->misere};
    box.heaps = read_sorted(request->cover, box.bound, 0);
    if (box.heaps < 2 || box.heaps > GALE_MAX_HEAPS || box.heaps <= keep)
        return GRUNDY_OK;
    read_sorted(request->cover, box.bound, box.heaps);
    request->result = SWEEP_TOO_DEAR;
    if (request->quick && gale_box_size(&box) > QUICK_SWEEP)
        return GRUNDY_OK;

    SCOPED uint64_t *positions =
        mem_new(request->context, request->count, box.heaps * sizeof *positions);
    if (!positions)
        return GRUNDY_NO_MEMORY;
    for (size_t i = 0; i < request->count; i++)
        read_sorted(request->positions[i], positions + i * box.heaps, box.heaps);
    request->result = SWEEP_FROM_RULES;
    if (request->zero_only)
        return find_zeros(request, &box, positions);
    return gale_values_at(request->context, &box, positions, request->count, request->checkpoint,
                          request->values);
}
