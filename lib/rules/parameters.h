/* A game's parameters: as its ruleset declares them, and as a user gives them. */
#ifndef RULES_PARAMETERS_H
#define RULES_PARAMETERS_H

#include "text.h"

#include <grundy/ruleset.h>

enum { MAX_PARAMETERS = 16 };

enum parameter_kind { PARAMETER_NUMBER, PARAMETER_LIST, PARAMETER_TEXT };

struct parameter {
    struct slice name;
    enum parameter_kind kind;
    bool has_default;
    uint64_t default_number;

    char *text;        /* the value in one fixed spelling; NULL until it is known */
    uint64_t *numbers; /* ascending, and one alone for a number */
    size_t count;
};

struct parameters {
    size_t count;
    struct parameter at[MAX_PARAMETERS];
};

bool parameters_well_declared(const char *declaration);

/* Finds a declared parameter, or fails with a suggestion. `name` lies within `text`. */
grundy_status parameters_find(grundy_context *context, const grundy_ruleset *rules,
                              const char *text, struct slice name, size_t *index);

/* Reads `given`, such as "min=2,max=5" or "2,5,7", which lies within `text`, and fills in the
 * defaults. Free the result even after a failure. */
grundy_status parameters_read(grundy_context *context, const grundy_ruleset *rules,
                              const char *text, struct slice given, struct parameters *parameters);

/* Prints ":min=2,max=5", or nothing. Defaults are left out unless `in_full`. */
void parameters_print(const struct parameters *parameters, bool in_full, struct buffer *out);

void parameters_free(struct parameters *parameters);

#endif
