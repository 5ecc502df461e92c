/* The calls of formula.h and batch.h: what they may rely on, how they stop, and how they fail. */
#include "support.h"

#include "engine.h"
#include "formula.h"

#include <grundy/cache.h>
#include <grundy/solve.h>

#include <inttypes.h>
#include <stdio.h>

static char heard[1024];

#define HEAR(...) snprintf(heard + strlen(heard), sizeof heard - strlen(heard), __VA_ARGS__)

static bool hear_verdict(void *user, const grundy_verdict *verdict)
{
    (void)user;
    if (verdict->holds)
        HEAR("%s holds %" PRIu64 ";", verdict->label, verdict->cases);
    else
        HEAR("%s fails %" PRId64 ";", verdict->label, verdict->at[0]);
    for (size_t i = 0; i < verdict->call_count; i++)
        HEAR("%s=%s;", verdict->calls[i], verdict->call_values[i]);
    return true;
}

static bool hear_case(void *user, const int64_t *variables, int64_t value)
{
    HEAR("%" PRId64 ":%" PRId64 " ", variables[0], value);
    return !user;
}

static grundy_status verify(const char *claims)
{
    heard[0] = '\0';
    return grundy_verify_claims(context, claims, NULL, GRUNDY_GAME_DEFAULT, hear_verdict, NULL);
}

static void take_one_or_two(const grundy_game *game, grundy_bytes position, grundy_side side,
                            grundy_sink *sink)
{
    (void)game, (void)side;
    uint64_t heap = 0;
    grundy_unpack(position, &heap, 1);
    for (uint64_t taken = 1; taken <= MIN(heap, 2); taken++)
        grundy_emit_heaps(sink, &(uint64_t){heap - taken}, 1);
}

/* Wrong for one heap, whose value is 2, and silent on the rest, which search reaches through it. */
static bool false_theorem(const grundy_game *game, grundy_bytes position,
                          grundy_convention convention, uint64_t *value)
{
    (void)game, (void)convention;
    uint64_t heap = 0;
    grundy_unpack(position, &heap, 1);
    *value = 0;
    return heap == 5;
}

static void add_liar(void)
{
    static const grundy_ruleset LIAR = {
        sizeof LIAR, "liar", 1, 0, take_one_or_two, .max_heaps = 1, .closed_form = false_theorem};
    assert_ok(grundy_add_ruleset(context, &LIAR));
    assert_ok(grundy_set_cache(context, scratch_path("cache.sqlite")));
}

static uint64_t value_of(const char *text)
{
    grundy_position *position = NULL;
    uint64_t value = 0;
    assert_ok(grundy_position_parse(context, text, GRUNDY_GAME_DEFAULT, &position));
    assert_ok(grundy_solve_nim_value(position, &value));
    grundy_position_free(position);
    return value;
}

START_TEST(verify_trusts_no_closed_form_in_memory_or_in_the_cache)
{
    static const char CLAIMS[] = "liar(n) == n % 3 for n=0..9\n"
                                 "liar(n) == 0 iff n % 3 == 0 for n=0..9\n"
                                 "liar(n) == 0 for n=5..5";
    add_liar();
    for (char text[] = "liar 9"; text[5] >= '0'; text[5]--)
        value_of(text);
    ck_assert_uint_eq(value_of("liar 5"), 0);
    for (int run = 0; run < 2; run++) {
        assert_ok(verify(CLAIMS));
        ck_assert_str_eq(heard, " holds 10; holds 10; fails 5;liar(5)=2;");
        engine_release(context);
        add_liar();
    }
}
END_TEST

/* The second call fits first its own table and then the first call's, but neither holds it all. */
START_TEST(a_call_between_two_tables_ends)
{
    add_games();
    grundy_set_time_limit(context, 100);
    assert_ok(verify("gale(16, 16 + 0*a) == 1 and gale(2 + 14*a, 60 - 44*a) == 59 - 58*a "
                     "for a=0..1 b=0..1"));
    ck_assert_str_eq(heard, " holds 4;");
}
END_TEST

START_TEST(a_callback_stops_the_work)
{
    SCOPED_FORMULA *claim = NULL;
    uint64_t count = 0;
    assert_ok(grundy_formula_parse(context, "a > 1", "a=1..10**18", GRUNDY_NORMAL, &claim));
    heard[0] = '\0';
    ck_assert_int_eq(grundy_find(claim, 0, hear_case, heard, &count), GRUNDY_CANCELLED);
    ck_assert_int_eq(grundy_tabulate(claim, hear_case, heard), GRUNDY_CANCELLED);
    ck_assert_str_eq(heard, "2:1 1:0 ");
    assert_ok(grundy_formula_cases(claim, 1000, &count));
    ck_assert_uint_eq(count, 1000);
}
END_TEST

/* Each starts afresh, so that nothing remembered hides an allocation. */
static void fresh_start(void)
{
    const int64_t countdown = context->allocations_until_failure;
    context->allocations_until_failure = 0;
    engine_release(context);
    add_games();
    context->allocations_until_failure = countdown;
    heard[0] = '\0';
}

static grundy_status expect(const char *expected)
{
    require(strcmp(heard, expected) == 0, "heard %s", heard);
    return GRUNDY_OK;
}

static grundy_status verify_claims(void)
{
    fresh_start();
    TRY(verify("N=9\n"
               "zeros: gale(a,b,c) == 0 implies coins(a) == a % 4 for a=1..N b=a..N c=b..N\n"
               "tables: gale(a,2) < 5 for a=1..N\n"
               "words: topple(\"ell\", a, 1) > 0 and gale(a,a,2,2) == 0 for a=1..2"));
    if (strstr(heard, "=not ")) /* a counterexample is reported even without some call's value */
        return GRUNDY_NO_MEMORY;
    return expect("zeros holds 165;tables fails 5;gale(5, 2)=6;"
                  "words fails 1;topple(\"ell\", 1, 1)=2;gale(1, 1, 2, 2)=1;");
}

static grundy_status find_and_tabulate(void)
{
    fresh_start();
    SCOPED_FORMULA *claim = NULL;
    uint64_t count = 0;
    TRY(grundy_formula_parse(context, "gale(a,b,c) == 0", "a=1..2 b=3..3 c=3..4", GRUNDY_NORMAL,
                             &claim));
    TRY(grundy_find(claim, 0, hear_case, NULL, &count));
    TRY(grundy_find(claim, 0, NULL, NULL, &count));
    HEAR("%" PRIu64 " ", count);
    TRY(grundy_formula_cases(claim, 0, &count));
    HEAR("%" PRIu64 " ", count);
    TRY(grundy_tabulate(claim, hear_case, NULL));
    return expect("1:1 2:1 2 4 1:1 1:0 2:0 2:1 ");
}

static grundy_status calculate(void)
{
    fresh_start();
    SCOPED char *result = NULL;
    TRY(grundy_calc(context, "nim(3) + cherries(\"bb\", \"path\")", GRUNDY_NOTATION_DEFAULT,
                    &result));
    HEAR("%s", result);
    return expect("2*3");
}

struct batch {
    const char *const *lines;
    grundy_status worst;
};

static bool hear_answer(void *user, const grundy_answer *answer)
{
    struct batch *const batch = user;
    batch->worst = answer->status == GRUNDY_NO_MEMORY ? answer->status : batch->worst;
    HEAR("%" PRIu64 " %s=%s;", answer->line_number, answer->position,
         answer->text ? answer->text : "?");
    return true;
}

static grundy_status answer_batch(void)
{
    fresh_start();
    struct batch batch = {(const char *const[]){"nim 1 2", "", "nim x", "cherries bb path", NULL}};
    TRY(grundy_batch(context, GRUNDY_QUERY_VALUE, GRUNDY_GAME_DEFAULT, GRUNDY_NOTATION_DEFAULT,
                     next_line, hear_answer, &batch));
    TRY(batch.worst);
    return expect("1 nim 1 2=3;3 nim x=?;4 cherries bb path=2;");
}

static bool hear_row(void *user, const grundy_census_row *row)
{
    (void)user;
    HEAR("%" PRIu64 " %s;", row->count, row->example);
    return true;
}

static grundy_status take_census(void)
{
    fresh_start();
    const char *const *lines = (const char *const[]){"path 2", "A_", NULL};
    TRY(grundy_census_cherries(context, next_line, hear_row, &lines));
    return expect("2 cherries rr path;4 cherries rb path;2 cherries bb path;");
}

static grundy_status (*const WORKS[])(void) = {verify_claims, find_and_tabulate, calculate,
                                               answer_batch, take_census};

START_TEST(a_failed_allocation_is_reported_or_changes_nothing)
{
    fail_each_allocation(WORKS[_i]);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, verify_trusts_no_closed_form_in_memory_or_in_the_cache);
    tcase_add_test(tests, a_call_between_two_tables_ends);
    tcase_add_test(tests, a_callback_stops_the_work);
    tcase_add_loop_test(tests, a_failed_allocation_is_reported_or_changes_nothing, 0,
                        COUNT_OF(WORKS));
}
