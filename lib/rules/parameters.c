#include "parameters.h"

#include "sort.h"

#include <inttypes.h>
#include <stdio.h>

static bool declare_one(struct slice word, struct parameter *parameter)
{
    const size_t length = skip_name(word.start, 0);
    const struct slice rest = {word.start + length, word.length - length};
    *parameter = (struct parameter){.name = {word.start, length}};
    if (!is_letter(word.start[0]))
        return false;
    if (same_word(rest, ":list"))
        parameter->kind = PARAMETER_LIST;
    else if (same_word(rest, ":text"))
        parameter->kind = PARAMETER_TEXT;
    else if (rest.length > 0) {
        char why[MESSAGE_SIZE];
        parameter->has_default = true;
        return rest.start[0] == '=' && parse_number((struct slice){rest.start + 1, rest.length - 1},
                                                    "", INT64_MAX, &parameter->default_number, why);
    }
    return true;
}

static bool declare(const char *declaration, struct parameters *parameters)
{
    parameters->count = 0;
    for (struct slice word; next_word(&declaration, &word); parameters->count++)
        if (parameters->count == MAX_PARAMETERS ||
            !declare_one(word, &parameters->at[parameters->count]))
            return false;
    return true;
}

bool parameters_well_declared(const char *declaration)
{
    struct parameters parameters;
    return declare(declaration, &parameters);
}

grundy_status parameters_find(grundy_context *context, const grundy_ruleset *rules,
                              const char *text, struct slice name, size_t *index)
{
    struct parameters declared;
    declare(rules->parameters, &declared);
    struct suggestion suggestion = {.typed = name};
    for (*index = 0; *index < declared.count; ++*index) {
        suggestion_consider(&suggestion, declared.at[*index].name);
        if (suggestion.best.start && suggestion.distance == 0)
            return GRUNDY_OK;
    }
    record_failure(context, GRUNDY_BAD_INPUT, text, (size_t)(name.start - text),
                   "unknown parameter '%.*s': %s has %s", SHOWN(name), rules->name,
                   declared.count ? "" : "none");
    for (size_t i = 0; i < declared.count; i++)
        failure_suffix(context, "%s%.*s", i ? ", " : "", SHOWN(declared.at[i].name));
    suggestion_offer(&suggestion, context);
    return GRUNDY_BAD_INPUT;
}

static grundy_status add_number(grundy_context *context, struct parameter *parameter,
                                uint64_t number)
{
    uint64_t *const numbers =
        mem_resize(context, parameter->numbers, parameter->count + 1, sizeof *numbers);
    if (!numbers)
        return GRUNDY_NO_MEMORY;
    parameter->numbers = numbers;
    numbers[parameter->count++] = number;
    return GRUNDY_OK;
}

static grundy_status add_value(grundy_context *context, const char *text, struct slice value,
                               struct parameter *parameter)
{
    const size_t place = (size_t)(value.start - text);
    if (value.length == 0)
        return FAIL_AT(context, GRUNDY_BAD_INPUT, text, place, "the parameter %.*s is empty",
                       SHOWN(parameter->name));
    if (parameter->kind == PARAMETER_TEXT) {
        parameter->text = mem_text(context, value.start, value.length);
        return parameter->text ? GRUNDY_OK : GRUNDY_NO_MEMORY;
    }
    char what[80];
    char why[MESSAGE_SIZE];
    uint64_t number = 0;
    snprintf(what, sizeof what, "the parameter %.*s", SHOWN(parameter->name));
    if (!parse_number(value, what, INT64_MAX, &number, why))
        return FAIL_AT(context, GRUNDY_BAD_INPUT, text, place, "%s", why);
    return add_number(context, parameter, number);
}

/* A value without a name goes on with a list, or else to the parameter after the last one set. */
static grundy_status read_one(grundy_context *context, const grundy_ruleset *rules,
                              const char *text, struct slice piece, struct parameters *parameters,
                              size_t *next)
{
    const size_t place = (size_t)(piece.start - text);
    const char *const equals = memchr(piece.start, '=', piece.length);
    size_t index = *next;
    if (equals) {
        const struct slice name = {piece.start, (size_t)(equals - piece.start)};
        TRY(parameters_find(context, rules, text, name, &index));
        piece = (struct slice){equals + 1, piece.length - name.length - 1};
    } else if (index >= parameters->count) {
        return FAIL_AT(context, GRUNDY_BAD_INPUT, text, place, "%s takes %s parameters",
                       rules->name, parameters->count ? "no more" : "no");
    }
    struct parameter *const parameter = &parameters->at[index];
    const bool is_list = parameter->kind == PARAMETER_LIST;
    if ((parameter->count || parameter->text) && (equals || !is_list))
        return FAIL_AT(context, GRUNDY_BAD_INPUT, text, place, "the parameter %.*s is given twice",
                       SHOWN(parameter->name));
    *next = index + !is_list;
    return add_value(context, text, piece, parameter);
}

/* Sorts a parameter's numbers, drops repeats, and spells them. */
static grundy_status spell(grundy_context *context, struct parameter *parameter)
{
    SCOPED_BUFFER spelling = BUFFER(context);
    uint64_t *const numbers = parameter->numbers;
    sort_numbers(numbers, parameter->count);
    size_t kept = 0;
    for (size_t i = 0; i < parameter->count; i++) {
        if (kept && numbers[kept - 1] == numbers[i])
            continue;
        buffer_print(&spelling, "%s%" PRIu64, kept ? "," : "", numbers[i]);
        numbers[kept++] = numbers[i];
    }
    parameter->count = kept;
    return buffer_take_text(&spelling, &parameter->text);
}

grundy_status parameters_read(grundy_context *context, const grundy_ruleset *rules,
                              const char *text, struct slice given, struct parameters *parameters)
{
    declare(rules->parameters, parameters);
    if (given.length > 1 && given.start[0] == '{' && given.start[given.length - 1] == '}')
        given = (struct slice){given.start + 1, given.length - 2}; /* a set, as it is printed */
    size_t next = 0;
    for (size_t at = 0; at < given.length;) {
        const size_t length = MIN(strcspn(given.start + at, ","), given.length - at);
        TRY(read_one(context, rules, text, (struct slice){given.start + at, length}, parameters,
                     &next));
        at = skip_spaces(given.start, MIN(at + length + 1, given.length));
    }
    for (size_t i = 0; i < parameters->count; i++) {
        struct parameter *const parameter = &parameters->at[i];
        if (parameter->text)
            continue;
        if (!parameter->count && !parameter->has_default)
            return FAIL_AT(context, GRUNDY_BAD_INPUT, text, (size_t)(given.start - text),
                           "the parameter %.*s of %s is missing or empty%s%s",
                           SHOWN(parameter->name), rules->name,
                           rules->example ? "; an example: " : "",
                           rules->example ? rules->example : "");
        if (!parameter->count)
            TRY(add_number(context, parameter, parameter->default_number));
        TRY(spell(context, parameter));
    }
    return GRUNDY_OK;
}

void parameters_print(const struct parameters *parameters, bool in_full, struct buffer *out)
{
    char separator = ':';
    for (size_t i = 0; i < parameters->count; i++) {
        const struct parameter *const parameter = &parameters->at[i];
        if (!in_full && parameter->has_default &&
            parameter->numbers[0] == parameter->default_number)
            continue;
        if (parameters->count == 1 && parameter->kind != PARAMETER_NUMBER &&
            !strchr(parameter->text, '='))
            buffer_print(out, ":%s", parameter->text);
        else
            buffer_print(out, "%c%.*s=%s", separator, (int)parameter->name.length,
                         parameter->name.start, parameter->text);
        separator = ',';
    }
}

void parameters_free(struct parameters *parameters)
{
    for (size_t i = 0; i < parameters->count; i++) {
        mem_free(parameters->at[i].text);
        mem_free(parameters->at[i].numbers);
    }
    parameters->count = 0;
}
