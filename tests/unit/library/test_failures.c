/* Failing the Nth allocation, for each N, gives a status or the right answer, never a leak, and
 * leaves a context that still gives the right answer. */
#include "support.h"

#include "games.h"

static const struct {
    const char *text;
    grundy_convention convention;
} CASES[] = {
    {"nim 3 4 + coins:min=2,max=5 20", GRUNDY_NORMAL},
    {"nim 1 5 + nim 2", GRUNDY_MISERE},
    {"gale 2 3 4 + endnim 2 3 1", GRUNDY_NORMAL},
    {"gale 2 3 1", GRUNDY_MISERE},
    {"spoke 2 1 2 1 edges 0-1 1-2 1-3 + cn:k=2 1 2 1", GRUNDY_NORMAL},
    {"circular 5 + octal:0.77 3", GRUNDY_MISERE},
    {"subtraction:2,5 9 + grundys_game 6", GRUNDY_NORMAL},
    {"topple xx|xx + cram rect 2 3", GRUNDY_NORMAL},
    {"topple ell 2 2 + nodekayles grid 2 2", GRUNDY_MISERE},
    {"nodekayles graph6 DQc + cram rect 1 34", GRUNDY_NORMAL},
    {"cherries bbbrrr cycle + nim 2", GRUNDY_NORMAL},
    {"domineering rect 2 3", GRUNDY_NORMAL},
};

static size_t chosen;
static uint64_t expected;
static bool cached;

/* Sums up everything that the library says of a list of moves. */
static grundy_status digest_moves(const grundy_moves *moves, uint64_t *digest)
{
    const grundy_move *move = NULL;
    for (size_t i = 0; (move = grundy_moves_at(moves, i)); i++) {
        *digest = checksum(*digest + move->nim_value, move->description, strlen(move->description));
        SCOPED char *value = NULL;
        if (move->value != UINT32_MAX)
            TRY(grundy_value_format(context, move->value, GRUNDY_NOTATION_DEFAULT, &value));
        *digest = value ? checksum(*digest, value, strlen(value)) : *digest;
    }
    SCOPED_POSITION *after = NULL;
    SCOPED char *text = NULL;
    if (grundy_moves_count(moves) == 0)
        return GRUNDY_OK;
    TRY(grundy_moves_apply(moves, 0, &after));
    TRY(grundy_position_format(after, &text));
    *digest = checksum(*digest, text, strlen(text));
    return GRUNDY_OK;
}

static grundy_status digest_answers(uint64_t *digest)
{
    SCOPED_POSITION *position = NULL;
    SCOPED_MOVES *winning = NULL;
    SCOPED_MOVES *legal = NULL;
    grundy_outcome outcome = GRUNDY_OUTCOME_P;
    grundy_figure *figure = NULL;
    *digest = 0;
    TRY(grundy_position_parse(context, CASES[chosen].text, CASES[chosen].convention, &position));
    TRY(grundy_solve_outcome(position, &outcome));
    if (!grundy_position_is_partizan(position))
        TRY(grundy_solve_nim_value(position, digest));
    *digest = *digest << 8 | outcome;
    TRY(grundy_figure_new(position, 0, &figure));
    grundy_figure_free(figure);
    TRY(grundy_moves_winning(position, GRUNDY_LEFT, 1, &winning));
    TRY(digest_moves(winning, digest));
    TRY(grundy_moves_legal(position, GRUNDY_RIGHT, 2, &legal));
    TRY(grundy_moves_evaluate(legal));
    return digest_moves(legal, digest);
}

/* Runs `work` with failures switched off. */
static void without_failures(void (*work)(void))
{
    const int64_t until_failure = context->allocations_until_failure;
    context->allocations_until_failure = 0;
    work();
    context->allocations_until_failure = until_failure;
}

static void start_afresh(void)
{
    release_layers(context);
    assert_ok(add_builtin_games(context));
    if (cached)
        assert_ok(grundy_set_cache(context, scratch_path("cache.sqlite")));
}

static void answer_rightly(void)
{
    uint64_t digest = 0;
    assert_ok(digest_answers(&digest));
    require(digest == expected, "%s is wrong after a failure", CASES[chosen].text);
}

static grundy_status answer_and_answer_again(void)
{
    without_failures(start_afresh);
    uint64_t digest = 0;
    const grundy_status status = digest_answers(&digest);
    require(status != GRUNDY_OK || digest == expected, "%s is wrong", CASES[chosen].text);
    without_failures(answer_rightly);
    return status;
}

START_TEST(solving)
{
    chosen = (size_t)_i;
    assert_ok(digest_answers(&expected));
    fail_each_allocation(answer_and_answer_again);
}

START_TEST(solving_with_a_cache)
{
    chosen = _i ? 1 : COUNT_OF(CASES) - 1;
    cached = true;
    start_afresh();
    assert_ok(digest_answers(&expected));
    fail_each_allocation(answer_and_answer_again);
}

static grundy_status check_a_ruleset(void)
{
    SCOPED_POSITION *start = NULL;
    size_t checked = 0;
    TRY(grundy_position_parse(context, "circular 2 + cherries br path + nim 1", GRUNDY_NORMAL,
                              &start));
    return grundy_check_ruleset(start, 0, &checked);
}

static grundy_status add_the_games(void)
{
    release_layers(context);
    return add_builtin_games(context);
}

static grundy_status hold_a_dialogue(void)
{
    SCOPED_POSITION *position = NULL;
    SCOPED_MOVES *moves = NULL;
    TRY(grundy_position_parse(context, "cn:k=2 3 2 3", GRUNDY_NORMAL, &position));
    TRY(grundy_moves_ask(position, 0, GRUNDY_LEFT, (uint64_t[]){2, 1, 3}, 3, &moves));
    require(grundy_moves_count(moves) == 1, "the answers make a move");
    return GRUNDY_OK;
}

START_TEST(checking_asking_and_adding)
{
    fail_each_allocation(check_a_ruleset);
    fail_each_allocation(hold_a_dialogue);
    fail_each_allocation(add_the_games);
}

void add_tests(TCase *tests)
{
    use_builtin_games(tests);
    tcase_add_loop_test(tests, solving, 0, COUNT_OF(CASES));
    tcase_add_loop_test(tests, solving_with_a_cache, 0, 2);
    tcase_add_test(tests, checking_asking_and_adding);
}
