#include "checkpoint.h"

#include "bulk.h"
#include "hash.h"
#include "varint.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

enum { FORMAT_VERSION = 1, MAGIC_SIZE = 8 };
static const char MAGIC[MAGIC_SIZE] = {'G', 'R', 'U', 'N', 'D', 'Y', 'C', 'P'};
static const double DEFAULT_INTERVAL = 30;
static const double RUN_TO_SAVE_RATIO = 20;

/* The words that follow the magic, each 64 bits, little-endian. */
enum field { VERSION, HEAD_SIZE, BULK_SIZE, HEAD_SUM, BULK_SUM, FIELD_COUNT };
enum { PREAMBLE_SIZE = MAGIC_SIZE + 8 * FIELD_COUNT };

struct checkpoint {
    grundy_context *context;
    char *path;
    char *job;
    char *temporary_path;
    double interval;
    double next_save;
    double save_started;

    /* What the file held when the job started. */
    FILE *file;
    uint64_t fields[FIELD_COUNT];
    char *step;
    struct buffer state;
};

static grundy_status refuse(const struct checkpoint *checkpoint, const char *why)
{
    return FAIL(checkpoint->context, GRUNDY_BAD_INPUT,
                "the checkpoint %s %s; it was left as it is: remove it or name another file",
                checkpoint->path, why);
}

static grundy_status read_preamble(struct checkpoint *checkpoint, uint64_t file_size)
{
    uint8_t preamble[PREAMBLE_SIZE] = {0};
    const size_t got = fread(preamble, 1, sizeof preamble, checkpoint->file);
    if (memcmp(preamble, MAGIC, MAGIC_SIZE) != 0)
        return refuse(checkpoint, "is not a grundy checkpoint");
    uint64_t *const fields = checkpoint->fields;
    for (size_t i = 0; i < 8 * FIELD_COUNT; i++)
        fields[i / 8] |= (uint64_t)preamble[MAGIC_SIZE + i] << (8 * (i % 8));
    if (fields[VERSION] > FORMAT_VERSION)
        return refuse(checkpoint, "comes from a later version of grundy");
    if (got < sizeof preamble || fields[VERSION] == 0 || fields[HEAD_SIZE] > file_size ||
        fields[BULK_SIZE] > file_size ||
        PREAMBLE_SIZE + fields[HEAD_SIZE] + fields[BULK_SIZE] != file_size)
        return refuse(checkpoint, "is damaged (its length is wrong)");
    return GRUNDY_OK;
}

static grundy_status read_head(struct checkpoint *checkpoint)
{
    const size_t size = (size_t)checkpoint->fields[HEAD_SIZE];
    SCOPED uint8_t *head = mem_new(checkpoint->context, size, 1);
    if (!head)
        return GRUNDY_NO_MEMORY;
    if (fread(head, 1, size, checkpoint->file) != size ||
        checksum(0, head, size) != checkpoint->fields[HEAD_SUM])
        return refuse(checkpoint, "is damaged (its checksum is wrong)");
    struct reader reader = READER(head, size);
    size_t job_size = 0;
    size_t step_size = 0;
    const char *const job = (const char *)read_counted(&reader, &job_size);
    const char *const step = (const char *)read_counted(&reader, &step_size);
    if (reader.broken)
        return refuse(checkpoint, "is damaged (it names no job)");
    if (job_size != strlen(checkpoint->job) || memcmp(job, checkpoint->job, job_size) != 0) {
        char why[200];
        snprintf(why, sizeof why, "belongs to a different job (%.*s)", (int)MIN(job_size, 150),
                 job);
        return refuse(checkpoint, why);
    }
    buffer_append(&checkpoint->state, reader.next, reader.left);
    checkpoint->step = mem_text(checkpoint->context, step, step_size);
    return checkpoint->step ? buffer_status(&checkpoint->state) : GRUNDY_NO_MEMORY;
}

static grundy_status load(struct checkpoint *checkpoint)
{
    struct stat facts;
    const bool exists = stat(checkpoint->path, &facts) == 0;
    if (!exists && errno == ENOENT)
        return GRUNDY_OK;
    if (exists && !S_ISREG(facts.st_mode)) /* opening a pipe would wait */
        return refuse(checkpoint, "is not a plain file");
    checkpoint->file = fopen(checkpoint->path, "rbe");
    if (!checkpoint->file || fstat(fileno(checkpoint->file), &facts) != 0)
        return FAIL(checkpoint->context, GRUNDY_IO, "cannot read the checkpoint %s: %s",
                    checkpoint->path, strerror(errno));
    if (facts.st_size == 0) /* as mktemp leaves it */
        return GRUNDY_OK;
    TRY(read_preamble(checkpoint, (uint64_t)facts.st_size));
    return read_head(checkpoint);
}

/* Finds out now, and not after days of work, whether a save can succeed. */
static grundy_status prepare_to_save(struct checkpoint *checkpoint)
{
    SCOPED_BUFFER path = BUFFER(checkpoint->context);
    buffer_print(&path, "%s.grundy-new", checkpoint->path);
    TRY(buffer_take_text(&path, &checkpoint->temporary_path));
    FILE *const trial = fopen(checkpoint->temporary_path, "wbe");
    if (!trial)
        return FAIL(checkpoint->context, GRUNDY_IO, "cannot write the checkpoint %s: %s",
                    checkpoint->path, strerror(errno));
    fclose(trial);
    unlink(checkpoint->temporary_path);
    const char *const seconds = getenv("GRUNDY_CHECKPOINT_SECONDS");
    checkpoint->interval = seconds ? strtod(seconds, NULL) : DEFAULT_INTERVAL;
    checkpoint->next_save = clock_seconds() + checkpoint->interval;
    return GRUNDY_OK;
}

grundy_status checkpoint_open_share(grundy_context *context, size_t share, size_t shares,
                                    const char *job, struct checkpoint **opened)
{
    *opened = NULL;
    if (!context->checkpoint_path)
        return GRUNDY_OK;
    struct checkpoint *const checkpoint = mem_new(context, 1, sizeof *checkpoint);
    if (!checkpoint)
        return GRUNDY_NO_MEMORY;
    checkpoint->context = context;
    checkpoint->state = BUFFER(context);
    checkpoint->job = mem_text(context, job, strlen(job));
    SCOPED_BUFFER path = BUFFER(context);
    buffer_print(&path, "%s", context->checkpoint_path);
    if (shares)
        buffer_print(&path, ".%zu-of-%zu", share, shares);
    grundy_status status =
        checkpoint->job ? buffer_take_text(&path, &checkpoint->path) : GRUNDY_NO_MEMORY;
    if (status == GRUNDY_OK)
        status = load(checkpoint);
    if (status == GRUNDY_OK)
        status = prepare_to_save(checkpoint);
    if (status != GRUNDY_OK)
        return checkpoint_close(checkpoint, status);
    *opened = checkpoint;
    return GRUNDY_OK;
}

grundy_status checkpoint_open(grundy_context *context, const char *job, struct checkpoint **opened)
{
    return checkpoint_open_share(context, 0, 0, job, opened);
}

const struct buffer *checkpoint_state(const struct checkpoint *checkpoint, const char *step)
{
    const bool held = checkpoint && checkpoint->step && strcmp(checkpoint->step, step) == 0;
    return held ? &checkpoint->state : NULL;
}

grundy_status checkpoint_read_bulk(struct checkpoint *checkpoint, void *bulk, size_t size)
{
    const off_t start = (off_t)(PREAMBLE_SIZE + checkpoint->fields[HEAD_SIZE]);
    const bool fits =
        size == checkpoint->fields[BULK_SIZE] && !fseeko(checkpoint->file, start, SEEK_SET);
    uint64_t sum = 0;
    if (fits)
        TRY(bulk_read(checkpoint->context, checkpoint->file, bulk, size, &sum));
    if (!fits || ferror(checkpoint->file) || sum != checkpoint->fields[BULK_SUM])
        return refuse(checkpoint, "is damaged (the checksum of its tables is wrong)");
    return GRUNDY_OK;
}

bool checkpoint_due(const struct checkpoint *checkpoint)
{
    return checkpoint && clock_seconds() >= checkpoint->next_save;
}

static bool write_file(const char *path, const struct buffer *head, const void *bulk, size_t size)
{
    const uint64_t fields[FIELD_COUNT] = {FORMAT_VERSION, head->size, size,
                                          checksum(0, head->data, head->size),
                                          bulk_sum(bulk, size)};
    uint8_t preamble[PREAMBLE_SIZE];
    memcpy(preamble, MAGIC, MAGIC_SIZE);
    for (size_t i = 0; i < 8 * FIELD_COUNT; i++)
        preamble[MAGIC_SIZE + i] = (uint8_t)(fields[i / 8] >> (8 * (i % 8)));
    FILE *const file = fopen(path, "wbe");
    if (!file)
        return false;
    const bool written = fwrite(preamble, 1, sizeof preamble, file) == sizeof preamble &&
                         fwrite(head->data, 1, head->size, file) == head->size &&
                         bulk_write(file, bulk, size) && fflush(file) == 0 &&
                         fsync(fileno(file)) == 0;
    return fclose(file) == 0 && written;
}

/* Makes a rename outlast a power cut, where the file system allows. */
static void sync_folder(const char *path)
{
    char copy[PATH_MAX];
    snprintf(copy, sizeof copy, "%s", path);
    const int folder = open(dirname(copy), O_RDONLY | O_CLOEXEC);
    if (folder >= 0) {
        fsync(folder);
        close(folder);
    }
}

/* The old file keeps its room on the disk for as long as it is open. */
static void forget_old_state(struct checkpoint *checkpoint)
{
    fclose(checkpoint->file);
    checkpoint->file = NULL;
    mem_free(checkpoint->step);
    checkpoint->step = NULL;
}

static void warn_of_loss(const struct checkpoint *checkpoint)
{
    context_warn(checkpoint->context, "cannot save the checkpoint %s: %s", checkpoint->path,
                 strerror(errno));
}

bool checkpoint_stage(struct checkpoint *checkpoint, const char *step, const struct buffer *state,
                      const void *bulk, size_t bulk_size)
{
    if (!checkpoint)
        return false;
    grundy_context *const context = checkpoint->context;
    checkpoint->save_started = clock_seconds();
    SCOPED_RESCUE(context);
    /* The caller's chance to write out the results that this save takes as heard. */
    if (context->on_progress)
        context->on_progress(context->progress_user, context->task, context->task_done);
    if (checkpoint_state(checkpoint, step))
        forget_old_state(checkpoint);
    SCOPED_BUFFER head = BUFFER(context);
    buffer_counted(&head, checkpoint->job, strlen(checkpoint->job));
    buffer_counted(&head, step, strlen(step));
    buffer_append(&head, state->data, state->size);
    errno = ENOMEM;
    const bool written = !head.failed && !state->failed &&
                         write_file(checkpoint->temporary_path, &head, bulk, bulk_size);
    if (!written)
        warn_of_loss(checkpoint);
    return written;
}

void checkpoint_commit(struct checkpoint *checkpoint, bool wanted)
{
    if (!checkpoint)
        return;
    if (wanted && rename(checkpoint->temporary_path, checkpoint->path) != 0)
        warn_of_loss(checkpoint);
    unlink(checkpoint->temporary_path);
    sync_folder(checkpoint->path);
    const double end = clock_seconds();
    const double spent = end - checkpoint->save_started;
    checkpoint->next_save = end + MAX(checkpoint->interval, RUN_TO_SAVE_RATIO * spent);
}

void checkpoint_save(struct checkpoint *checkpoint, const char *step, const struct buffer *state,
                     const void *bulk, size_t bulk_size)
{
    checkpoint_commit(checkpoint, checkpoint_stage(checkpoint, step, state, bulk, bulk_size));
}

grundy_status checkpoint_close(struct checkpoint *checkpoint, grundy_status status)
{
    if (!checkpoint)
        return status;
    if (checkpoint->file)
        fclose(checkpoint->file);
    if (status == GRUNDY_OK)
        unlink(checkpoint->path);
    if (checkpoint->temporary_path)
        unlink(checkpoint->temporary_path);
    buffer_free(&checkpoint->state);
    mem_free(checkpoint->path);
    mem_free(checkpoint->step);
    mem_free(checkpoint->temporary_path);
    mem_free(checkpoint->job);
    mem_free(checkpoint);
    return status;
}
