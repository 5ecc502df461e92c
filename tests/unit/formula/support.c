#include "support.h"

#include "engine.h"
#include "games.h"

void add_games(void)
{
    assert_ok(add_builtin_games(context));
}

void release_layers(grundy_context *owner)
{
    engine_release(owner);
}

grundy_status next_line(void *user, const char **line, bool *more_ready)
{
    const char *const **const next = user;
    *line = **next;
    *next += *line != NULL;
    *more_ready = true;
    return GRUNDY_OK;
}
