/* The file in which a long job keeps its place. docs/long-runs.md gives the format.
 *
 * A job is one public call. It may run several steps, such as one sweep for each term of a sum; the
 * file holds the state of one step. Every function takes NULL for "no checkpoint". */
#ifndef STORE_CHECKPOINT_H
#define STORE_CHECKPOINT_H

#include "buffer.h"

struct checkpoint;

/* Starts the job that `job` describes in full. Gives NULL if the context names no file. Refuses a
 * file that is damaged or belongs to another job, and leaves it alone. */
grundy_status checkpoint_open(grundy_context *context, const char *job, struct checkpoint **opened);

/* Likewise for one of the files in which the ranks of a team each keep a share of some state. */
grundy_status checkpoint_open_share(grundy_context *context, size_t share, size_t shares,
                                    const char *job, struct checkpoint **opened);

/* The small state that `step` saved, or NULL if the file holds no such step. */
const struct buffer *checkpoint_state(const struct checkpoint *checkpoint, const char *step);

/* Reads the bulk that was saved with that state; it must have exactly this size. */
grundy_status checkpoint_read_bulk(struct checkpoint *checkpoint, void *bulk, size_t size);

/* Whether it is time for a periodic save. Saves take about a twentieth of the run at most. */
bool checkpoint_due(const struct checkpoint *checkpoint);

/* Replaces the file, atomically. Bulk words are little-endian. Trouble is a warning: it leaves the
 * recorded failure alone, so this can follow a stop. */
void checkpoint_save(struct checkpoint *checkpoint, const char *step, const struct buffer *state,
                     const void *bulk, size_t bulk_size);

/* A save in two steps: writing the new file, then putting it in place if it is `wanted`. */
bool checkpoint_stage(struct checkpoint *checkpoint, const char *step, const struct buffer *state,
                      const void *bulk, size_t bulk_size);
void checkpoint_commit(struct checkpoint *checkpoint, bool wanted);

/* Ends the job, and removes the file if `status` says that it finished. Returns `status`. */
grundy_status checkpoint_close(struct checkpoint *checkpoint, grundy_status status);

#endif
