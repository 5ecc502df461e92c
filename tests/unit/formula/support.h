#ifndef TESTS_FORMULA_SUPPORT_H
#define TESTS_FORMULA_SUPPORT_H

#include "harness.h"

#include <grundy/batch.h>

/* Makes the built-in games known to the test's context. */
void add_games(void);

/* A grundy_line_fn. Its `user` starts with a pointer into a list of lines that ends with NULL. */
grundy_status next_line(void *user, const char **line, bool *more_ready);

#endif
