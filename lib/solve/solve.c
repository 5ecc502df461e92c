/* Values and outcomes of sums. */
#include "solve.h"

bool are_one_heap_game(const struct term *terms, size_t count)
{
    for (size_t i = 1; i < count; i++)
        if (strcmp(terms[i].game->identity, terms[0].game->identity) != 0)
            return false;
    return count > 1 && game_has(terms[0].game, GRUNDY_SEPARATE_HEAPS);
}

static grundy_status solve_misere(const struct inquiry *inquiry, const struct term *terms,
                                  size_t count, uint64_t question, uint64_t *answer)
{
    if (!are_one_heap_game(terms, count))
        return solve_unit(inquiry, terms, count, question, answer);
    SCOPED_BUFFER heaps = BUFFER(inquiry->context);
    for (size_t i = 0; i < count; i++)
        buffer_append(&heaps, terms[i].bytes.data, terms[i].bytes.size);
    TRY(buffer_status(&heaps));
    const struct term joined = {terms[0].game, {heaps.data, heaps.size}};
    return solve_unit(inquiry, &joined, 1, question, answer);
}

/* The term that is only tested, and so spared its value: the last without a closed form. */
static size_t term_to_test(const struct term *terms, size_t count)
{
    size_t chosen = count - 1;
    while (chosen > 0 && terms[chosen].game->rules->closed_form)
        chosen--;
    return chosen;
}

grundy_status solve_impartial(const struct inquiry *inquiry, const struct term *terms, size_t count,
                              uint64_t question, uint64_t *answer)
{
    if (inquiry->misere)
        return solve_misere(inquiry, terms, count, question, answer);
    const size_t tested = term_to_test(terms, count);
    uint64_t others = 0;
    for (size_t i = 0; i < count; i++) {
        uint64_t value = 0;
        if (i != tested)
            TRY(solve_unit(inquiry, &terms[i], 1, ASK_VALUE, &value));
        others ^= value;
    }
    const uint64_t asked = question == ASK_VALUE ? ASK_VALUE : question ^ others;
    TRY(solve_unit(inquiry, &terms[tested], 1, asked, answer));
    *answer ^= *answer == OTHER_VALUE && asked != ASK_VALUE ? 0 : others;
    return GRUNDY_OK;
}

grundy_status solve_partizan(const struct inquiry *inquiry, const struct term *terms, size_t count,
                             grundy_value *value)
{
    *value = 0;
    for (size_t i = 0; i < count; i++) {
        uint64_t answer = 0;
        TRY(solve_unit(inquiry, &terms[i], 1, ASK_VALUE, &answer));
        grundy_value term = (grundy_value)answer;
        if (!game_has(terms[i].game, GRUNDY_PARTIZAN))
            TRY(grundy_value_nimber(inquiry->context, answer, &term));
        TRY(grundy_value_add(inquiry->context, *value, term, value));
    }
    return GRUNDY_OK;
}

grundy_status inquiry_start(const grundy_position *position, const char *verb,
                            struct inquiry *inquiry)
{
    grundy_context *const context = position->context;
    *inquiry = (struct inquiry){context, position->misere, .asked_for = true};
    if (!context->checkpoint_path)
        return GRUNDY_OK;
    SCOPED_BUFFER job = BUFFER(context);
    buffer_print(&job, "%s %s", verb, position->misere ? "misere " : "");
    TRY(terms_print(position->terms, position->count, &job));
    return checkpoint_open(context, buffer_text(&job), &inquiry->checkpoint);
}

grundy_status refuse_misere_partizan(const grundy_position *position)
{
    if (position->misere && grundy_position_is_partizan(position))
        return FAIL(position->context, GRUNDY_BAD_INPUT,
                    "misere play of a partizan game is not solved: its values are for normal play");
    return GRUNDY_OK;
}

static grundy_status ask(const grundy_position *position, uint64_t question, uint64_t *answer)
{
    struct inquiry inquiry;
    TRY(inquiry_start(position, question == ASK_VALUE ? "value" : "outcome", &inquiry));
    return checkpoint_close(inquiry.checkpoint, solve_impartial(&inquiry, position->terms,
                                                                position->count, question, answer));
}

grundy_status grundy_solve_nim_value(const grundy_position *position, uint64_t *value)
{
    if (grundy_position_is_partizan(position))
        return FAIL(position->context, GRUNDY_BAD_INPUT, "a partizan position has no nim value");
    return ask(position, ASK_VALUE, value);
}

grundy_status grundy_solve_value(const grundy_position *position, grundy_value *value)
{
    TRY(refuse_misere_partizan(position));
    if (position->misere)
        return FAIL(position->context, GRUNDY_BAD_INPUT,
                    "a misere position has no canonical value, only a nim value");
    struct inquiry inquiry;
    TRY(inquiry_start(position, "value", &inquiry));
    return checkpoint_close(inquiry.checkpoint,
                            solve_partizan(&inquiry, position->terms, position->count, value));
}

grundy_status grundy_solve_outcome(const grundy_position *position, grundy_outcome *outcome)
{
    if (grundy_position_is_partizan(position)) {
        grundy_value value = 0;
        TRY(grundy_solve_value(position, &value));
        return grundy_value_outcome(position->context, value, outcome);
    }
    uint64_t answer = 0;
    TRY(ask(position, 0, &answer));
    *outcome = answer == 0 ? GRUNDY_OUTCOME_P : GRUNDY_OUTCOME_N;
    return GRUNDY_OK;
}
