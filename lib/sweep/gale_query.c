/* Values and outcomes of chosen positions, picked out of a sweep as it passes them.
 *
 * The checkpoint is a stored format.
 * - Step: "gale values 1", the rules, bounds and ceiling of the sweep, and the number and checksum
 *   of the positions.
 * - State, as varints: the least largest heap not yet swept; then the value of each position, in
 *   the caller's order, or 0 if it is not yet known.
 * - Bulk: the values seen on each lasting line (gale_lines.h). First band 0 of every line, in the
 *   order of gale_offsets_new(), then band 1, up to the band of the ceiling. Value v is bit v % 64
 *   of word v / 64 % 8 of band v / 512. */
#include "gale_values.h"

#include "hash.h"
#include "varint.h"

#include <inttypes.h>
#include <stdlib.h>

struct query {
    uint64_t key; /* see key_of() */
    size_t index; /* in the caller's order */
};

struct inquiry {
    grundy_context *context;
    struct gale_lines lines;
    struct query *queries; /* by key */
    size_t count;
    uint64_t *values;
};

/* The number of a position in the unsorted box, the last heap changing slowest. */
static uint64_t key_of(const struct gale_box *box, const uint64_t *position)
{
    uint64_t key = 0;
    for (size_t i = box->heaps; i-- > 0;)
        key = key * (box->bound[i] + 1) + position[i];
    return key;
}

static int compare_queries(const void *left, const void *right)
{
    const uint64_t a = ((const struct query *)left)->key;
    const uint64_t b = ((const struct query *)right)->key;
    return (a > b) - (a < b);
}

static size_t first_query_from(const struct inquiry *inquiry, uint64_t key)
{
    size_t low = 0;
    for (size_t high = inquiry->count; low < high;) {
        const size_t middle = low + (high - low) / 2;
        if (inquiry->queries[middle].key < key)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* Whether a query is in the rows of a patch, though perhaps beside it. */
static bool wants_patch(const void *user, const struct gale_patch *patch)
{
    const struct inquiry *const inquiry = user;
    const struct gale_box *const box = &inquiry->lines.box;
    const uint64_t first = key_of(box, patch->first);
    const uint64_t span =
        (patch->last_b - patch->first[1]) * (box->bound[0] + 1) + patch->last_a - patch->first[0];
    const size_t i = first_query_from(inquiry, first);
    return i < inquiry->count && inquiry->queries[i].key <= first + span;
}

static void take_patch(const void *user, const struct gale_patch *patch, const uint32_t *values)
{
    const struct inquiry *const inquiry = user;
    const struct gale_box *const box = &inquiry->lines.box;
    uint64_t first = key_of(box, patch->first);
    for (uint64_t b = patch->first[1]; b <= patch->last_b; b++) {
        const uint64_t last = first + MIN(b, patch->last_a) - patch->first[0];
        for (size_t i = first_query_from(inquiry, first);
             i < inquiry->count && inquiry->queries[i].key <= last; i++)
            inquiry->values[inquiry->queries[i].index] = values[inquiry->queries[i].key - first];
        first += box->bound[0] + 1;
        values += PATCH_EDGE;
    }
}

/* Needs the queries still in the caller's order. */
static grundy_status name_step(const struct inquiry *inquiry, struct buffer *step)
{
    const struct gale_box *const box = &inquiry->lines.box;
    buffer_print(step, "gale values 1 keep=%zu misere=%d", box->keep, box->misere);
    for (size_t i = 0; i < box->heaps; i++)
        buffer_print(step, " %" PRIu64, box->bound[i]);
    uint64_t sum = 0;
    for (size_t i = 0; i < inquiry->count; i++) {
        uint8_t key[VARINT_MAX];
        sum = checksum(sum, key, (size_t)(varint_put(key, inquiry->queries[i].key) - key));
    }
    buffer_print(step, " ceiling=%" PRIu64 " positions=%zu:%016" PRIx64, inquiry->lines.ceiling,
                 inquiry->count, sum);
#if __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
    buffer_print(step, " big-endian"); /* the bulk is saved as it lies in memory */
#endif
    return buffer_status(step);
}

static grundy_status resume(const struct inquiry *inquiry, struct checkpoint *checkpoint,
                            const char *step, uint64_t *next)
{
    const struct buffer *const state = checkpoint_state(checkpoint, step);
    if (!state)
        return GRUNDY_OK;
    const struct gale_lines *const lines = &inquiry->lines;
    struct reader reader = READER(state->data, state->size);
    *next = read_varint(&reader);
    for (size_t i = 0; i < inquiry->count; i++)
        inquiry->values[i] = read_varint(&reader);
    if (reader.broken || reader.left || *next > lines->box.bound[lines->box.heaps - 1] + 1)
        return FAIL(inquiry->context, GRUNDY_BAD_INPUT,
                    "the checkpoint does not fit this sweep: remove it or name another file");
    return checkpoint_read_bulk(checkpoint, lines->lasting, gale_lines_lasting_bytes(lines));
}

static void save(const struct inquiry *inquiry, struct checkpoint *checkpoint, const char *step,
                 uint64_t next)
{
    SCOPED_BUFFER state = BUFFER(inquiry->context);
    buffer_varint(&state, next);
    for (size_t i = 0; i < inquiry->count; i++)
        buffer_varint(&state, inquiry->values[i]);
    checkpoint_save(checkpoint, step, &state, inquiry->lines.lasting,
                    gale_lines_lasting_bytes(&inquiry->lines));
}

static grundy_status answer(const struct inquiry *inquiry, struct checkpoint *checkpoint)
{
    SCOPED_BUFFER name = BUFFER(inquiry->context);
    if (checkpoint)
        TRY(name_step(inquiry, &name));
    const char *const step = checkpoint ? buffer_text(&name) : "";
    qsort(inquiry->queries, inquiry->count, sizeof *inquiry->queries, compare_queries);
    uint64_t next = 0;
    TRY(resume(inquiry, checkpoint, step, &next));

    const struct gale_sink sink = {wants_patch, take_patch, inquiry};
    const uint64_t last = inquiry->lines.box.bound[inquiry->lines.box.heaps - 1];
    while (next <= last) {
        const uint64_t before = next;
        const grundy_status status =
            gale_values_run(inquiry->context, &inquiry->lines, &sink, checkpoint, &next);
        const bool paused = status == GRUNDY_OK ? next <= last : status_is_stop(status);
        if (checkpoint && paused && next > before)
            save(inquiry, checkpoint, step, next);
        TRY(status);
    }
    return GRUNDY_OK;
}

/* The positions stand `stride` numbers apart. A value past `ceiling` comes out as any such. */
static grundy_status values_at(grundy_context *context, const struct gale_box *box,
                               uint64_t ceiling, const uint64_t *positions, size_t stride,
                               size_t count, struct checkpoint *checkpoint, uint64_t *values)
{
    struct inquiry inquiry = {.context = context, .count = count, .values = values};
    TRY(gale_lines_open(context, box, ceiling, (double)count * sizeof(struct query),
                        &inquiry.lines));
    inquiry.queries = mem_new(context, count, sizeof *inquiry.queries);
    grundy_status status = GRUNDY_NO_MEMORY;
    if (inquiry.queries) {
        for (size_t i = 0; i < count; i++) {
            inquiry.queries[i] = (struct query){key_of(box, positions + i * stride), i};
            values[i] = 0;
        }
        status = answer(&inquiry, checkpoint);
    }
    mem_free(inquiry.queries);
    gale_lines_free(&inquiry.lines);
    return status;
}

grundy_status gale_values_at(grundy_context *context, const struct gale_box *box,
                             const uint64_t *positions, size_t count, struct checkpoint *checkpoint,
                             uint64_t *values)
{
    return values_at(context, box, UINT64_MAX, positions, box->heaps, count, checkpoint, values);
}

/* A position is P when its largest heap completes the others, and no larger completion matters. */
grundy_status gale_zeros_at(grundy_context *context, const struct gale_box *box,
                            const uint64_t *positions, size_t count, struct checkpoint *checkpoint,
                            bool *zero)
{
    const struct gale_box rest = gale_completion_box(box);
    SCOPED uint64_t *completions = mem_new(context, count, sizeof *completions);
    if (!completions)
        return GRUNDY_NO_MEMORY;
    if (rest.keep < rest.heaps)
        TRY(values_at(context, &rest, box->bound[rest.heaps], positions, box->heaps, count,
                      checkpoint, completions));
    for (size_t i = 0; i < count; i++) {
        const uint64_t *const position = positions + i * box->heaps;
        zero[i] =
            gale_is_finished(box, position) ? !box->misere : completions[i] == position[rest.heaps];
    }
    return GRUNDY_OK;
}
