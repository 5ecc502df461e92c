/* What the calculator's functions and operators do. */
#include "value_text.h"

static grundy_status outcome(grundy_context *context, grundy_value value, const char **word)
{
    grundy_outcome winner = GRUNDY_OUTCOME_P;
    TRY(grundy_value_outcome(context, value, &winner));
    *word = winner == GRUNDY_OUTCOME_P   ? "P"
            : winner == GRUNDY_OUTCOME_N ? "N"
            : winner == GRUNDY_OUTCOME_L ? "L"
                                         : "R";
    return GRUNDY_OK;
}

static grundy_status birthday(grundy_context *context, grundy_value value, grundy_value *result)
{
    uint64_t day = 0;
    TRY(grundy_value_birthday(context, value, &day));
    return grundy_value_number(context, (int64_t)day, 0, result);
}

/* {G | 0 || 0} */
static grundy_status miny(grundy_context *context, grundy_value value, grundy_value *result)
{
    TRY(value_of_pair(context->values, value, ZERO, &value));
    return value_of_pair(context->values, value, ZERO, result);
}

static grundy_status tiny(grundy_context *context, grundy_value value, grundy_value *result)
{
    TRY(miny(context, value, &value));
    return value_negate(context->values, value, result);
}

static const struct calc_function functions[] = {
    {"outcome", .verbal = outcome},
    {"temperature", .unary = grundy_value_temperature},
    {"mean", .unary = grundy_value_mean},
    {"left_stop", .unary = grundy_value_left_stop},
    {"right_stop", .unary = grundy_value_right_stop},
    {"birthday", .unary = birthday},
    {"atomic_weight", .unary = grundy_value_atomic_weight},
    {"cool", .binary = grundy_value_cool},
    {"heat", .binary = grundy_value_heat},
    {"tiny", .unary = tiny, .follows_number = true},
    {"miny", .unary = miny, .follows_number = true},
};

static bool spells(const char *name, size_t length, const char *lower_case)
{
    for (size_t i = 0; i < length; i++) {
        const int letter = name[i] >= 'A' && name[i] <= 'Z' ? name[i] - 'A' + 'a' : name[i];
        if (letter != lower_case[i])
            return false;
    }
    return lower_case[length] == '\0';
}

const struct calc_function *calc_function_named(const char *name, size_t length)
{
    for (size_t i = 0; i < COUNT_OF(functions); i++)
        if (spells(name, length, functions[i].name))
            return &functions[i];
    return NULL;
}

grundy_status calc_function_call(grundy_context *context, const struct calc_function *function,
                                 const grundy_value *arguments, struct answer *answer)
{
    *answer = (struct answer){ZERO, NULL};
    if (function->verbal)
        return function->verbal(context, arguments[0], &answer->word);
    if (function->binary)
        return function->binary(context, arguments[0], arguments[1], &answer->value);
    return function->unary(context, arguments[0], &answer->value);
}

grundy_status calc_relation(struct value_store *store, unsigned accepted, grundy_value a,
                            grundy_value b, bool *holds)
{
    /* Equality needs no search, which spares == and != the limits on nimbers. */
    const unsigned if_unequal = accepted & ~(unsigned)IF_EQUAL;
    grundy_relation relation = a == b ? GRUNDY_EQUAL : GRUNDY_CONFUSED;
    if (if_unequal != 0 && if_unequal != (IF_LESS | IF_GREATER | IF_CONFUSED))
        TRY(value_compare(store, a, b, &relation));
    *holds = accepted & (unsigned)IF_LESS << (relation - GRUNDY_LESS);
    return GRUNDY_OK;
}

grundy_status calc_switch(struct value_store *store, struct buffer *list, size_t first,
                          grundy_value *value)
{
    const size_t count = ITEM_COUNT(list, grundy_value) - first;
    grundy_value *const right = buffer_extend(list, count * sizeof *right);
    if (!right)
        return GRUNDY_NO_MEMORY;
    grundy_value *const left = right - count;
    for (size_t i = 0; i < count; i++)
        TRY(value_negate(store, left[i], &right[i]));
    list->size = first * sizeof *right;
    return value_of_options(store, &(struct options){{left, right}, {count, count}}, value);
}
