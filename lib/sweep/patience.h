/* A time limit for a search that might never end, where the caller has set none. */
#ifndef SWEEP_PATIENCE_H
#define SWEEP_PATIENCE_H

#include "context.h"

enum { PATIENCE_SECONDS = 50 };

struct patience {
    grundy_context *context;
    bool limits; /* the context's deadline is this one's */
};

static inline struct patience patience_start(grundy_context *context, bool wanted)
{
    const struct patience patience = {context, wanted && context->deadline == 0};
    if (patience.limits)
        grundy_set_time_limit(context, PATIENCE_SECONDS);
    return patience;
}

/* Lifts the limit, and passes on the search's status unless that is this limit running out. */
static inline grundy_status patience_end(const struct patience *patience, grundy_status status)
{
    if (!patience->limits)
        return status;
    grundy_set_time_limit(patience->context, 0);
    return status == GRUNDY_TIMEOUT ? GRUNDY_OK : status;
}

#endif
