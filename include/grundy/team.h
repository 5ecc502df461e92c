/* Sharing work between processes, over a transport that the caller supplies, such as MPI.
 *
 * Every rank makes the same calls with the same arguments. grundy_batch(),
 * grundy_census_cherries(), grundy_verify(), grundy_verify_claims() and grundy_find() then work
 * together. Only rank 0 reads input, keeps the checkpoint and hears results, which are those that
 * one process would give. A split sweep also keeps a file for each rank beside the checkpoint. */
#ifndef GRUNDY_TEAM_H
#define GRUNDY_TEAM_H

#include <grundy/ruleset.h>

#ifdef __cplusplus
extern "C" {
#endif

#define GRUNDY_ANY_RANK SIZE_MAX

/* Messages between two ranks arrive in order. A callback fails once the other end has gone. */
typedef struct grundy_team {
    size_t size; /* sizeof(grundy_team) */
    size_t rank; /* of this process, from 0 */
    size_t ranks;
    void *user;

    /* May wait until the message is received, unless it is empty. */
    grundy_status (*send)(void *user, size_t to, grundy_bytes message);

    /* Lends a message from rank `*from`, or GRUNDY_ANY_RANK, until the next call, and sets `*from`.
     * After some milliseconds without one it returns GRUNDY_TIMEOUT, and is called again. */
    grundy_status (*receive)(void *user, size_t *from, grundy_bytes *message);

    /* Whether a message from that rank has arrived; it does not wait. If this is NULL, a rank
     * finishes its task even after a counterexample has made it needless. */
    bool (*has_message)(void *user, size_t from);

    /* The ranks on this machine, which share its default threads and memory; 0 counts as 1. */
    size_t ranks_here;
} grundy_team;

/* Joins a team, or leaves it with NULL. The struct is copied. */
GRUNDY_API grundy_status grundy_set_team(grundy_context *context, const grundy_team *team);

#ifdef __cplusplus
}
#endif

#endif
