/* A caller's own rulesets: what is accepted, and games that are deep, wide or endless. */
#include "support.h"

#include <stdlib.h>

static uint64_t heap_of(grundy_bytes position)
{
    uint64_t heap = 0;
    grundy_unpack(position, &heap, 1);
    return heap;
}

static void count_down(const grundy_game *game, grundy_bytes position, grundy_side side,
                       grundy_sink *sink)
{
    (void)game, (void)side;
    if (heap_of(position))
        grundy_emit_heaps(sink, &(uint64_t){heap_of(position) - 1}, 1);
}

static const grundy_ruleset CHAIN = {sizeof(grundy_ruleset), "chain", 1, 0, count_down};

static void add_chain(uint32_t flags,
                      void (*moves)(const grundy_game *, grundy_bytes, grundy_side, grundy_sink *))
{
    grundy_ruleset rules = CHAIN;
    rules.flags = flags;
    rules.moves = moves;
    assert_ok(grundy_add_ruleset(context, &rules));
}

START_TEST(a_very_deep_game_needs_no_c_stack)
{
    add_chain(_i == 2 ? GRUNDY_PARTIZAN : 0, count_down);
    SCOPED_POSITION *position = parsed("chain 150001", _i == 1 ? GRUNDY_MISERE : GRUNDY_NORMAL);
    grundy_outcome outcome = GRUNDY_OUTCOME_L;
    assert_ok(grundy_solve_outcome(position, &outcome));
    ck_assert_int_eq(outcome, _i == 1 ? GRUNDY_OUTCOME_P : GRUNDY_OUTCOME_N);
    size_t checked = 0;
    assert_ok(grundy_check_ruleset(position, 10, &checked));
}

START_TEST(a_callers_game_takes_a_built_in_games_place)
{
    assert_ok(grundy_set_cache(context, scratch_path("cache")));
    ck_assert_uint_eq(nim_value_of("gale 7", GRUNDY_NORMAL), 0);
    grundy_ruleset rules = CHAIN;
    rules.name = _i ? "chain" : "gale";
    rules.aliases = _i ? "gale" : NULL;
    rules.parameters = "keep=1";
    assert_ok(grundy_add_ruleset(context, &rules));
    ck_assert_uint_eq(nim_value_of("gale 7", GRUNDY_NORMAL), 1);
    assert_fails(try_to_solve("gales-nim 7", GRUNDY_NORMAL), GRUNDY_BAD_INPUT, "unknown game");
    assert_fails(grundy_add_ruleset(context, &rules), GRUNDY_BAD_RULESET, "added before");
}

static bool cancels;

static void take_one_or_two(const grundy_game *game, grundy_bytes position, grundy_side side,
                            grundy_sink *sink)
{
    if (cancels && heap_of(position) == 4) {
        grundy_cancel(context, true);
        return;
    }
    count_down(game, position, side, sink);
    if (heap_of(position) > 1)
        grundy_emit_heaps(sink, &(uint64_t){heap_of(position) - 2}, 1);
}

START_TEST(what_a_cancelling_callback_gave_is_thrown_away)
{
    assert_ok(grundy_set_cache(context, scratch_path("cache")));
    add_chain(_i ? GRUNDY_SEPARATE_HEAPS : 0, take_one_or_two);
    SCOPED_POSITION *position = parsed("chain 4", GRUNDY_NORMAL);
    SCOPED_MOVES *moves = NULL;
    cancels = true;
    ck_assert_int_eq(grundy_solve_nim_value(position, &(uint64_t){0}), GRUNDY_CANCELLED);
    grundy_cancel(context, false);
    ck_assert_int_eq(grundy_moves_legal(position, GRUNDY_LEFT, 0, &moves), GRUNDY_CANCELLED);
    grundy_cancel(context, cancels = false);
    ck_assert_uint_eq(nim_value_of("chain 4", GRUNDY_NORMAL), 1);
}

static void slip(const grundy_game *game, grundy_bytes position, grundy_side side,
                 grundy_sink *sink)
{
    (void)side;
    const uint64_t kind = grundy_game_number(game, "kind");
    if (!heap_of(position))
        return;
    if (kind == 0)
        grundy_describe(sink, "too soon");
    grundy_emit_heaps(sink, &(uint64_t){heap_of(position) - 1 - (kind == 1)}, kind != 2);
    if (kind == 3)
        grundy_end_option(sink);
}

START_TEST(a_beginners_slip_is_named)
{
    static const char *const CAUSES[] = {"before it emits", "above 2^63-1", "`min_heaps`",
                                         "`part_moves` alone"};
    grundy_ruleset rules = CHAIN;
    rules.moves = slip;
    rules.parameters = "kind";
    assert_ok(grundy_add_ruleset(context, &rules));
    char text[] = "chain:kind=0 5";
    *strchr(text, '0') = (char)('0' + _i);
    SCOPED_POSITION *position = parsed(text, GRUNDY_NORMAL);
    assert_fails(grundy_check_ruleset(position, 0, &(size_t){0}), GRUNDY_BAD_RULESET, CAUSES[_i]);
    if (_i % 2)
        assert_fails(try_to_solve(text, GRUNDY_NORMAL), GRUNDY_BAD_RULESET, CAUSES[_i]);
    for (size_t size = 0; size < 3; size++)
        assert_fails(grundy_position_new(context, "chain:kind=0",
                                         (grundy_bytes){(const uint8_t *)"\x81", size},
                                         GRUNDY_NORMAL, &(grundy_position *){NULL}),
                     GRUNDY_BAD_INPUT, "no list of heaps");
}

/* As a garbage collector may. It is AddressSanitizer that would object. */
START_TEST(a_context_may_be_released_first)
{
    grundy_context *own = NULL;
    grundy_position *position = NULL;
    grundy_moves *moves = NULL;
    grundy_formula *formula = NULL;
    uint64_t count = 0;
    char *text = NULL;
    assert_ok(grundy_context_new(&own));
    assert_ok(grundy_position_parse(own, "coins:max=4 9", GRUNDY_NORMAL, &position));
    assert_ok(grundy_moves_legal(position, GRUNDY_LEFT, 0, &moves));
    ck_assert_uint_eq(grundy_moves_at(moves, 0)->nim_value, UINT64_MAX);
    assert_ok(grundy_position_format(position, &text));
    assert_ok(
        grundy_formula_parse(own, "gale(a,b) == 3", "a=1..9 b=1..9", GRUNDY_NORMAL, &formula));
    assert_ok(grundy_find(formula, 0, NULL, NULL, &count));
    grundy_context_free(own);
    ck_assert_str_eq(text, "coins:max=4 9");
    for (int i = 0; i < 4; i++) {
        const int turn = (i + _i) % 4;
        grundy_free(turn == 0 ? text : NULL);
        grundy_position_free(turn == 1 ? position : NULL);
        grundy_moves_free(turn == 2 ? moves : NULL);
        grundy_formula_free(turn == 3 ? formula : NULL);
    }
}

static void count_down_or_back(const grundy_game *game, grundy_bytes position, grundy_side side,
                               grundy_sink *sink)
{
    count_down(game, position, side, sink);
    if (heap_of(position) == 3)
        grundy_emit_heaps(sink, &(uint64_t){5}, 1);
}

START_TEST(a_cycle_is_an_error)
{
    add_chain(_i ? GRUNDY_PARTIZAN : 0, count_down_or_back);
    assert_fails(try_to_solve("chain 9", GRUNDY_NORMAL), GRUNDY_CYCLE, "play can return to chain");
    assert_fails(try_to_solve("nim 2 + chain 3", GRUNDY_NORMAL), GRUNDY_CYCLE, "has a cycle");
    if (!_i)
        assert_fails(try_to_solve("chain 9 + nim 2", GRUNDY_MISERE), GRUNDY_CYCLE, "has a cycle");
    SCOPED_POSITION *position = parsed("chain 9", GRUNDY_NORMAL);
    size_t checked = 0;
    assert_fails(grundy_check_ruleset(position, 0, &checked), GRUNDY_CYCLE, "return to chain 5");
    assert_ok(try_to_solve("chain 2", GRUNDY_NORMAL));
}

START_TEST(two_equal_cycles_do_not_cancel)
{
    add_chain(GRUNDY_SEPARATE_HEAPS, count_down_or_back);
    assert_fails(try_to_solve("chain 4 4", GRUNDY_NORMAL), GRUNDY_CYCLE, "has a cycle");
    ck_assert_uint_eq(nim_value_of("chain 2 1 2", GRUNDY_NORMAL), 1);
}

static void count_up(const grundy_game *game, grundy_bytes position, grundy_side side,
                     grundy_sink *sink)
{
    (void)game, (void)side;
    grundy_emit_heaps(sink, &(uint64_t){heap_of(position) + 1}, 1);
}

START_TEST(a_game_without_end_meets_the_memory_limit)
{
    add_chain(0, count_up);
    grundy_set_memory_limit(context, 4 << 20);
    assert_fails(try_to_solve("chain 0", GRUNDY_NORMAL), GRUNDY_NO_MEMORY, "memory limit");
    ck_assert_uint_eq(nim_value_of("cram rect 3 6", GRUNDY_NORMAL), 4);
}

static void reject_at_three(const grundy_game *game, grundy_bytes position, grundy_side side,
                            grundy_sink *sink)
{
    if (heap_of(position) == 3)
        grundy_reject(sink, NULL, "no rule for %d", 3);
    count_down(game, position, side, sink);
}

START_TEST(a_callback_can_fail_the_search)
{
    add_chain(0, reject_at_three);
    assert_fails(try_to_solve("chain 7", GRUNDY_NORMAL), GRUNDY_BAD_INPUT, "no rule for 3");
    assert_fails(try_to_solve("chain 7", GRUNDY_MISERE), GRUNDY_BAD_INPUT, "no rule for 3");
}

/* The struct is allocated at its own size, so that a sanitizer sees any read past it. */
START_TEST(an_older_smaller_struct_works)
{
    const size_t size = offsetof(grundy_ruleset, moves) + sizeof CHAIN.moves;
    void *const older = memcpy(malloc(size), &CHAIN, size);
    memcpy(older, &size, sizeof size);
    assert_ok(grundy_add_ruleset(context, older));
    free(older);
    ck_assert_uint_eq(nim_value_of("chain 7", GRUNDY_NORMAL), 1);
    const grundy_ruleset *found = NULL;
    assert_ok(grundy_find_ruleset(context, "CHAIN", &found));
    ck_assert(found->size == sizeof *found && !found->user && !found->draw);
}

START_TEST(a_later_larger_struct_works_unless_it_uses_more)
{
    struct {
        grundy_ruleset rules;
        const char *novelty;
    } later = {CHAIN, "new"};
    later.rules.size = sizeof later;
    assert_fails(grundy_add_ruleset(context, &later.rules), GRUNDY_BAD_RULESET, "later version");
    later.novelty = NULL;
    assert_ok(grundy_add_ruleset(context, &later.rules));
    ck_assert_uint_eq(nim_value_of("chain 7", GRUNDY_MISERE), 0);
}

static void print_nothing(const grundy_game *game, grundy_bytes position, grundy_sink *sink)
{
    (void)game, (void)position, (void)sink;
}

#define WHOLE .size = sizeof(grundy_ruleset), .moves = count_down
static const struct {
    grundy_ruleset rules;
    const char *message;
} MALFORMED[] = {
    {{.name = "mine", .moves = count_down}, "`size`"},
    {{.size = SIZE_MAX - 7, .name = "mine", .moves = count_down}, "`size`"},
    {{WHOLE}, "needs a name"},
    {{WHOLE, .name = "my game"}, "letters, digits and underscores"},

    {{.size = sizeof(grundy_ruleset), .name = "mine"}, "no `moves`"},
    {{WHOLE, .name = "mine", .flags = 1 << 20}, "flags"},
    {{WHOLE, .name = "mine", .format = print_nothing}, "both `parse` and `format`"},
    {{WHOLE, .name = "mine", .part_moves = count_down}, "without `reduce`"},
    {{WHOLE, .name = "mine", .flags = GRUNDY_SEPARATE_HEAPS, .reduce = print_nothing},
     "takes the place"},
    {{WHOLE, .name = "mine", .min_heaps = 3, .max_heaps = 2}, "`min_heaps`"},
    {{WHOLE, .name = "mine", .parameters = "max=three"}, "malformed `parameters`"},
};

START_TEST(a_malformed_ruleset_is_refused)
{
    assert_fails(grundy_add_ruleset(context, &MALFORMED[_i].rules), GRUNDY_BAD_RULESET,
                 MALFORMED[_i].message);
    assert_fails(try_to_solve("mine 1", GRUNDY_NORMAL), GRUNDY_BAD_INPUT, "unknown game");
}

/* A position is a byte for each bit, and a move clears one of the first two that are set. */
static void clear_a_bit(const grundy_game *game, grundy_bytes position, grundy_side side,
                        grundy_sink *sink)
{
    (void)game, (void)side;
    char *const next = grundy_scratch(sink, position.size, 1);
    for (size_t i = 0, found = 0; next && i < position.size && found < 2; i++) {
        memcpy(next, position.data, position.size);
        next[i] = 0;
        found += position.data[i];
        if (position.data[i])
            grundy_emit(sink, next, position.size);
    }
}

static uint64_t useless_hash(const grundy_game *game, grundy_bytes part)
{
    (void)part;
    ++*(size_t *)grundy_game_ruleset(game)->user;
    return 0;
}

START_TEST(identity_is_the_bytes_and_not_the_hash)
{
    size_t hashed = 0;
    assert_ok(grundy_add_ruleset(context, &(grundy_ruleset){sizeof(grundy_ruleset), "bits",
                                                            .moves = clear_a_bit, .user = &hashed,
                                                            .hash = useless_hash}));
    uint8_t bits[20] = {0};
    for (size_t set = 1; set <= sizeof bits; set++) {
        bits[set - 1] = 1;
        SCOPED_POSITION *position = NULL;
        uint64_t value = 0;
        assert_ok(grundy_position_new(context, "bits", (grundy_bytes){bits, sizeof bits},
                                      GRUNDY_NORMAL, &position));
        assert_ok(grundy_solve_nim_value(position, &value));
        ck_assert_uint_eq(value, set % 2);
    }
    ck_assert_uint_gt(hashed, 0);
}

START_TEST(a_new_revision_does_not_meet_cached_values)
{
    for (uint32_t run = 0; run < 3; run++) {
        release_layers(context);
        grundy_ruleset rules = CHAIN;
        rules.revision = run / 2;
        assert_ok(grundy_add_ruleset(context, &rules));
        assert_ok(grundy_set_cache(context, scratch_path("cache.sqlite")));
        ck_assert_uint_eq(nim_value_of("chain 51", GRUNDY_NORMAL), 1);
        ck_assert_uint_eq(nim_value_of("chain 51", GRUNDY_MISERE), 0);
        ck_assert_uint_eq(grundy_statistic(context, GRUNDY_CACHE_HITS), run ? 2 : 0);
    }
}

void add_tests(TCase *tests)
{
    use_builtin_games(tests);
    tcase_add_loop_test(tests, a_very_deep_game_needs_no_c_stack, 0, 3);
    tcase_add_loop_test(tests, a_callers_game_takes_a_built_in_games_place, 0, 2);
    tcase_add_loop_test(tests, what_a_cancelling_callback_gave_is_thrown_away, 0, 2);
    tcase_add_loop_test(tests, a_beginners_slip_is_named, 0, 4);
    tcase_add_loop_test(tests, a_context_may_be_released_first, 0, 4);
    tcase_add_loop_test(tests, a_cycle_is_an_error, 0, 2);
    tcase_add_test(tests, two_equal_cycles_do_not_cancel);
    tcase_add_test(tests, a_game_without_end_meets_the_memory_limit);
    tcase_add_test(tests, a_callback_can_fail_the_search);
    tcase_add_test(tests, an_older_smaller_struct_works);
    tcase_add_test(tests, a_later_larger_struct_works_unless_it_uses_more);
    tcase_add_loop_test(tests, a_malformed_ruleset_is_refused, 0, COUNT_OF(MALFORMED));
    tcase_add_test(tests, identity_is_the_bytes_and_not_the_hash);
    tcase_add_test(tests, a_new_revision_does_not_meet_cached_values);
}
