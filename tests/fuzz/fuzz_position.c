/* A position, and each one that a move leads to, reads back from its own text. */
#include "targets.h"

#include "allocate.h"

#include <string.h>

enum { MOVES_TRIED = 3 };

static void check_round_trip(grundy_context *context, const grundy_position *position)
{
    SCOPED char *text = NULL;
    SCOPED char *text_again = NULL;
    grundy_position *again = NULL;
    const grundy_convention convention = grundy_position_convention(position);
    if (completed(context, grundy_position_format(position, &text)) &&
        completed(context, grundy_position_parse(context, text, convention, &again)) &&
        completed(context, grundy_position_format(again, &text_again)))
        LAW(strcmp(text, text_again) == 0);
    grundy_position_free(again);
}

static void check_moves(grundy_context *context, const grundy_position *position, grundy_side side)
{
    grundy_moves *moves = NULL;
    if (!completed(context, grundy_moves_legal(position, side, MOVES_TRIED, &moves)))
        return;
    for (size_t i = 0; i < grundy_moves_count(moves); i++) {
        grundy_position *after = NULL;
        if (completed(context, grundy_moves_apply(moves, i, &after)))
            check_round_trip(context, after);
        grundy_position_free(after);
    }
    grundy_moves_free(moves);
}

static void check_answers(grundy_context *context, const grundy_position *position)
{
    grundy_outcome outcome = GRUNDY_OUTCOME_P;
    uint64_t value = 0;
    if (accepted(context, grundy_solve_outcome(position, &outcome)) &&
        !grundy_position_is_partizan(position) &&
        completed(context, grundy_solve_nim_value(position, &value)))
        LAW((value == 0) == (outcome == GRUNDY_OUTCOME_P));
}

void fuzz_position(grundy_context *context, const char *text, size_t size)
{
    grundy_position *position = NULL;
    const grundy_convention convention = size % 4 ? GRUNDY_GAME_DEFAULT : GRUNDY_MISERE;
    if (!accepted(context, grundy_position_parse(context, text, convention, &position)))
        return;
    check_round_trip(context, position);
    check_moves(context, position, size % 2 ? GRUNDY_LEFT : GRUNDY_RIGHT);
    check_answers(context, position);
    grundy_position_free(position);
}
