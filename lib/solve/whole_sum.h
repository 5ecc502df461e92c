/* Misère values do not add, so a misère sum is searched as one game, whose positions are the
 * sorted parts of all its terms. */
#ifndef SOLVE_WHOLE_SUM_H
#define SOLVE_WHOLE_SUM_H

#include "position.h"

/* Makes that game, and appends the position in it to `bytes`. */
grundy_status whole_sum(grundy_context *context, const struct term *terms, size_t count,
                        grundy_game **game, struct buffer *bytes);

#endif
