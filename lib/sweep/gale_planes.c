/* Plane c marks the triples a <= b <= c that some heap has completed so far. Slice d starts a blank
 * bitmap of the triples (a, b, d), meets each plane c <= d in turn, and is then plane d. It needs
 * plane c only as the slice before left it, so slices follow one another through the planes: on
 * threads, and from share to share, where all that travels is the slice's bitmap.
 *
 * The state of a share is its planes so far, one after another, as gale_bitmap.h lays them out. */
#include "gale_planes.h"

#include "gale_bitmap.h"
#include "gale_box.h"
#include "pipeline.h"

enum {
    HEAPS = 4,
    MAX_PLANES = 1 << 16,    /* so many would take terabytes */
    ROWS_PER_COMPLETION = 8, /* past this, a table of completions is quicker */
    MAX_DEPTH = 4,           /* slices in a slab: they meet a plane while it is in the cache */
    WORKER_ROWS = 100000,    /* less work is not worth a thread */
    POLL_PLANES = 16,
};

struct gale_planes {
    grundy_context *context;
    struct gale_box box;
    struct gale_relay relay;
    size_t first, end; /* the planes of this share */
    size_t *start;     /* the first word of each, from `first` to `end` */
    uint64_t *words;

    size_t workers;
    uint64_t *spare;   /* bitmaps for slices that become no plane here: MAX_DEPTH a worker */
    uint64_t *scratch; /* for each worker, a row of bits and then a batch */
};

/* Slices that run in one pipeline. */
struct round {
    const struct gale_planes *planes;
    const struct gale_run *run;
    struct gale_kernel kernel;
    uint64_t first, last;
    size_t depth;
    size_t workers;
};

bool gale_planes_suit(const struct gale_box *box)
{
    if (box->heaps != HEAPS || box->keep == HEAPS - 1 || box->bound[2] >= MAX_PLANES)
        return false;
    const struct gale_box rows = {.heaps = 3,
                                  .bound = {box->bound[1], box->bound[2], box->bound[3]}};
    return gale_box_size(&rows) <= ROWS_PER_COMPLETION * gale_prefix_size(box, 3);
}

static uint64_t words_of_planes(const struct gale_box *box, size_t first, size_t end)
{
    uint64_t words = 0;
    for (size_t c = first; c < end; c++)
        words += bitmap_words(box, c);
    return words;
}

/* Where the share that starts at plane `first` ends, if `shares` of them are left to divide
 * `*words`. Only the last shares can be empty. */
static size_t share_end(const struct gale_box *box, size_t first, size_t shares, uint64_t *words)
{
    const uint64_t rest = *words - *words / shares;
    size_t end = first;
    while (end <= box->bound[2] && (end == first || *words > rest))
        *words -= bitmap_words(box, end++);
    return end;
}

static size_t taken_words(const struct gale_box *box)
{
    return (box->bound[1] / BAND_BITS + 1) * BAND_WORDS;
}

/* A batch is emptied once it is full, and one plane adds a position a row at most. */
static size_t batch_words(const struct gale_box *box)
{
    return (GALE_BATCH + box->bound[1]) / BAND_WORDS * BAND_WORDS + BAND_WORDS;
}

static size_t scratch_words(const struct gale_box *box)
{
    return taken_words(box) + HEAPS * batch_words(box);
}

static size_t spare_words(const struct gale_box *box, size_t end)
{
    return end > box->bound[3] ? 0 : MAX_DEPTH * bitmap_words(box, box->bound[3]);
}

static double worker_bytes(const struct gale_box *box, size_t end)
{
    return (double)(scratch_words(box) + spare_words(box, end)) * sizeof(uint64_t);
}

static double share_bytes(const struct gale_box *box, size_t first, size_t end)
{
    return (double)(words_of_planes(box, first, end) + end - first + 1) * sizeof(uint64_t) +
           worker_bytes(box, end);
}

double gale_planes_bytes(const struct gale_box *box, size_t shares)
{
    uint64_t words = words_of_planes(box, 0, box->bound[2] + 1);
    double most = 0;
    for (size_t first = 0; first <= box->bound[2] && shares > 0; shares--) {
        const size_t end = share_end(box, first, shares, &words);
        const double bytes = share_bytes(box, first, end);
        most = MAX(most, bytes);
        first = end;
    }
    return most;
}

static grundy_status allocate(struct gale_planes *planes)
{
    grundy_context *const context = planes->context;
    const struct gale_box *const box = &planes->box;
    const double bytes = share_bytes(box, planes->first, planes->end);
    TRY(mem_require(context, bytes, "the sweep"));
    const double fit =
        1 + ((double)mem_available(context) - bytes) / 2 / worker_bytes(box, planes->end);
    planes->workers = (size_t)MIN((double)context->threads, fit);

    const size_t count = planes->end - planes->first;
    planes->start = mem_new(context, count + 1, sizeof *planes->start);
    if (!planes->start)
        return GRUNDY_NO_MEMORY;
    for (size_t i = 0; i < count; i++)
        planes->start[i + 1] = planes->start[i] + bitmap_words(box, planes->first + i);
    const size_t each_worker = planes->workers * sizeof(uint64_t);
    planes->words = mem_new_aligned(context, planes->start[count], sizeof(uint64_t));
    planes->spare = mem_new_aligned(context, spare_words(box, planes->end), each_worker);
    planes->scratch = mem_new_aligned(context, scratch_words(box), each_worker);
    return planes->words && planes->spare && planes->scratch ? GRUNDY_OK : GRUNDY_NO_MEMORY;
}

grundy_status gale_planes_open(grundy_context *context, const struct gale_box *box,
                               const struct gale_relay *relay, struct gale_planes **opened)
{
    struct gale_planes *const planes = *opened = mem_new(context, 1, sizeof *planes);
    if (!planes)
        return GRUNDY_NO_MEMORY;
    *planes = (struct gale_planes){.context = context, .box = *box, .relay = *relay};
    uint64_t words = words_of_planes(box, 0, box->bound[2] + 1);
    for (size_t share = 0; share <= relay->share; share++) {
        planes->first = planes->end;
        planes->end = share_end(box, planes->first, relay->shares - share, &words);
    }
    return allocate(planes);
}

void gale_planes_free(struct gale_planes *planes)
{
    if (!planes)
        return;
    mem_free(planes->start);
    mem_free(planes->words);
    mem_free(planes->spare);
    mem_free(planes->scratch);
    mem_free(planes);
}

void *gale_planes_state(struct gale_planes *planes, uint64_t last, size_t *size)
{
    const size_t end = last < planes->end ? MAX(last + 1, planes->first) : planes->end;
    *size = planes->start[end - planes->first] * sizeof(uint64_t);
    return planes->words;
}

static uint64_t *plane_at(const struct gale_planes *planes, size_t c)
{
    return planes->words + planes->start[c - planes->first];
}

static uint64_t *slice_at(const struct round *round, uint64_t d)
{
    const struct gale_planes *const planes = round->planes;
    if (d < planes->end)
        return plane_at(planes, d);
    const size_t spare = (d - round->first) % (round->workers * round->depth);
    return planes->spare + spare * bitmap_words(&planes->box, planes->box.bound[3]);
}

/* Adds the P-positions with the largest heaps c and d to a batch. */
static void meet(const struct round *round, size_t c, uint64_t d, uint64_t *taken,
                 struct gale_batch *batch)
{
    const struct gale_box *const box = &round->planes->box;
    uint64_t *const plane = plane_at(round->planes, c);
    uint64_t *const slice = slice_at(round, d);
    int64_t *const *const heaps = batch->heaps;
    size_t count = batch->count;
    struct gale_strip strip = {
        .taken = memset(taken, 0, taken_words(box) * sizeof *taken),
        .last_b = bitmap_rows(box, c) - 1,
        .least_sum = d > c ? d - c - 1 : 0,
    };
    /* With keep below 3, the game can be over only in row 0. */
    if (gale_is_finished(box, (const uint64_t[GALE_MAX_HEAPS]){0, 0, c, d})) {
        strip.first_b = 1;
        if (!box->misere) {
            plane[0] |= 1, slice[0] |= 1, taken[0] |= 1;
            heaps[0][count] = heaps[1][count] = 0;
            count++;
        }
    }
    for (size_t band = 0; band < bitmap_bands(box, c); band++) {
        strip.first_a = band * BAND_BITS;
        strip.plane = plane + bitmap_band_start(box, c, band);
        strip.slice = slice + bitmap_band_start(box, d, band);
        count += round->kernel.match(&strip, heaps[0] + count, heaps[1] + count);
    }
    for (size_t band = 0; c <= box->bound[1] && band < bitmap_bands(box, c); band++) {
        uint64_t *const row = slice + bitmap_row(box, d, band, c);
        for (size_t word = 0; word < BAND_WORDS; word++)
            row[word] |= taken[band * BAND_WORDS + word];
    }
    for (size_t i = batch->count; i < count; i++) {
        heaps[2][i] = (int64_t)c;
        heaps[3][i] = (int64_t)d;
    }
    batch->count = count;
}

static grundy_status run_slab(void *job, struct lane *lane)
{
    const struct round *const round = job;
    const struct gale_planes *const planes = round->planes;
    const struct gale_box *const box = &planes->box;
    const uint64_t first = round->first + lane->slab * round->depth;
    const uint64_t last = MIN(first + round->depth - 1, round->last);
    uint64_t *const taken = planes->scratch + lane->worker * scratch_words(box);
    struct gale_batch batch = {.worker = lane->worker};
    for (size_t i = 0; i < HEAPS; i++)
        batch.heaps[i] = (int64_t *)(taken + taken_words(box) + i * batch_words(box));

    for (uint64_t d = first; planes->first == 0 && d <= last; d++)
        bitmap_clear(box, d, slice_at(round, d));
    for (size_t c = planes->first; c < planes->end && c <= last; c++) {
        if (c % POLL_PLANES == 0)
            TRY(lane_poll(lane));
        TRY(lane_enter(lane, c));
        for (uint64_t d = MAX(first, c); d <= last; d++) {
            meet(round, c, d, taken, &batch);
            if (batch.count >= GALE_BATCH)
                TRY(gale_batch_flush(&batch, HEAPS, round->run));
        }
        lane_leave(lane, c);
    }
    const double done = ((double)last + 1) / ((double)box->bound[3] + 1);
    context_progress(planes->context, "sweeping", done * done * done);
    return gale_batch_flush(&batch, HEAPS, round->run);
}

static grundy_status run_round(struct round *round)
{
    const struct gale_planes *const planes = round->planes;
    const struct gale_relay *const relay = &planes->relay;
    for (uint64_t d = round->first; planes->first > 0 && d <= round->last; d++)
        TRY(relay->receive(relay->user, slice_at(round, d),
                           bitmap_words(&planes->box, d) * sizeof(uint64_t)));
    const struct pipeline pipeline = {
        .context = planes->context,
        .heed = round->run->steady ? HEED_NEVER : HEED_AT_ONCE,
        .slabs = (round->last - round->first) / round->depth + 1,
        .stages = planes->end,
        .workers = round->workers,
        .run_slab = run_slab,
        .job = round,
    };
    uint64_t slabs = 0;
    TRY(pipeline_run(&pipeline, &slabs));
    const bool has_next = planes->end <= planes->box.bound[2];
    for (uint64_t d = MAX(round->first, planes->end); has_next && d <= round->last; d++)
        TRY(relay->send(relay->user, slice_at(round, d),
                        bitmap_words(&planes->box, d) * sizeof(uint64_t)));
    return GRUNDY_OK;
}

/* The positions with c below `end` and d at most `last`. */
static double positions_within(struct gale_box box, size_t end, uint64_t last)
{
    if (end == 0)
        return 0;
    for (size_t i = 0; i < HEAPS; i++)
        box.bound[i] = MIN(box.bound[i], i < 3 ? MIN(end - 1, last) : last);
    return gale_box_size(&box);
}

/* The positions of this share in the slices through `last`. */
static uint64_t positions_through(const struct gale_planes *planes, uint64_t last)
{
    return (uint64_t)(positions_within(planes->box, planes->end, last) -
                      positions_within(planes->box, planes->first, last));
}

/* Plans the round that starts at slice `first`. Only the calling thread may use a relay, so with
 * one a round is a slice for each worker, received before it and sent after. */
static struct round plan_round(const struct gale_planes *planes, const struct gale_run *run,
                               uint64_t first)
{
    struct round round = {planes, run, gale_kernel_for(planes->context->isa), first, run->last,
                          1,      1};
    const size_t most = MIN(planes->workers, planes->context->threads);
    if (planes->relay.shares > 1)
        round.last = MIN(round.last, first + most - 1);
    const uint64_t slices = round.last - first + 1;
    const uint64_t c = MIN(round.last, planes->end - 1);
    const uint64_t rows = slices * (c - planes->first + 1) * bitmap_rows(&planes->box, c) / 2;
    round.workers = MIN(MIN(most, slices), rows / WORKER_ROWS + 1);
    if (planes->relay.shares > 1)
        round.last = first + round.workers - 1;
    else
        round.depth = MIN(MAX_DEPTH, slices / (4 * round.workers) + 1);
    return round;
}

grundy_status gale_planes_run(struct gale_planes *planes, const struct gale_run *run)
{
    uint64_t first = MAX(run->first, planes->first);
    while (planes->first < planes->end && first <= run->last) {
        struct round round = plan_round(planes, run, first);
        TRY(run_round(&round));
        const uint64_t before = first ? positions_through(planes, first - 1) : 0;
        context_count(planes->context, GRUNDY_POSITIONS_SWEPT,
                      positions_through(planes, round.last) - before);
        first = round.last + 1;
    }
    return GRUNDY_OK;
}
