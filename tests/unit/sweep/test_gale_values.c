/* Values, completions and outcomes, against brute force and published values. */
#include "oracle.h"

enum { QUERIES = 48 };

/* Each reaches a path that small boxes do not. */
static const struct gale_box LARGE_BOXES[] = {
    {4, 1, false, {20, 50, 56, 66}},          /* threads, and brief lines of each rank */
    {3, 2, false, {70, 80, 100}},             /* two tiles along a row */
    {5, 2, true, {24, 25, 27, 28, 32}},       /* threads with five heaps */
    {3, 1, true, {6, 250, 420}},              /* threads with a second band */
    {2, 1, false, {600, 700}},                /* spent chunks */
    {3, 2, true, {2, 3, 1700}},               /* a floor above finished positions */
    {4, 0, true, {0, 1, 60, 800}},            /* wide brief lines */
    {8, 3, false, {3, 4, 4, 5, 6, 6, 9, 11}}, /* tiles with eight heaps */
};

static void check_table(const struct oracle *oracle)
{
    struct gale_table table;
    assert_ok(gale_value_table(context, &oracle->box, &table));
    for (size_t i = 0; i < oracle->count; i++) {
        const uint64_t *const x = oracle_position(oracle, i);
        require(gale_table_at(&table, x) == oracle->values[i], "%s", describe(&oracle->box, x));
    }
    gale_table_free(&table);
}

static void check_completions(const struct oracle *oracle)
{
    struct gale_table table;
    assert_ok(gale_completion_table(context, &oracle->box, &table));
    for (size_t i = 0; i < oracle->count; i++) {
        const uint64_t *const x = oracle_position(oracle, i);
        require(gale_is_zero(&table, x) == !oracle->values[i], "%s", describe(&oracle->box, x));
    }
    gale_table_free(&table);
}

static void check_queries(const struct oracle *oracle, uint64_t *seed)
{
    const struct gale_box *const box = &oracle->box;
    uint64_t positions[QUERIES * GALE_MAX_HEAPS];
    size_t chosen[QUERIES];
    for (size_t i = 0; i < QUERIES; i++) {
        size_t index = random_below(seed, oracle->count);
        while (i % 2 && oracle->values[index] && index + 1 < oracle->count)
            index++; /* P-positions are too rare to leave to chance */
        chosen[i] = index;
        memcpy(positions + i * box->heaps, oracle_position(oracle, index), 8 * box->heaps);
    }
    uint64_t values[QUERIES];
    bool zero[QUERIES];
    assert_ok(gale_values_at(context, box, positions, QUERIES, NULL, values));
    assert_ok(gale_zeros_at(context, box, positions, QUERIES, NULL, zero));
    for (size_t i = 0; i < QUERIES; i++)
        require(values[i] == oracle->values[chosen[i]] && zero[i] == !values[i], "%s",
                describe(box, positions + i * box->heaps));
}

static void check_box(const struct gale_box *box, uint64_t *seed)
{
    struct oracle oracle = oracle_new(box);
    require(gale_box_size(box) == (double)oracle.count, "%s", describe(box, NULL));
    for (size_t way = 0; choose_way(way); way++) {
        check_table(&oracle);
        check_completions(&oracle);
        check_queries(&oracle, seed);
    }
    oracle_free(&oracle);
}

START_TEST(random_boxes_agree_with_brute_force)
{
    uint64_t seed = 1;
    for (size_t i = 0; i < 150; i++) {
        const struct gale_box box = random_box(&seed, 8000);
        check_box(&box, &seed);
    }
}

START_TEST(near_cubes_agree_with_brute_force)
{
    uint64_t seed = 6;
    const struct gale_box box = {4, (size_t)_i / 2, _i % 2, {14, 14, 15, 16}};
    check_box(&box, &seed);
}

START_TEST(large_boxes_agree_with_brute_force)
{
    uint64_t seed = 2;
    check_box(&LARGE_BOXES[_i], &seed);
}

START_TEST(a_cell_holds_the_least_completion)
{
    for (size_t rules = 0; rules < 8; rules++) {
        /* With the largest heap of a cell at most 2, the rest of each line is in the box too. */
        const struct gale_box box = {4, rules / 2, rules % 2, {2, 2, 2, 9}};
        struct oracle oracle = oracle_new(&box);
        struct gale_table table;
        assert_ok(gale_completion_table(context, &box, &table));
        uint32_t least[3][3][3] = {{{GALE_NO_COMPLETION}}};
        for (size_t i = oracle.count; i-- > 0;) {
            const uint64_t *const x = oracle_position(&oracle, i);
            for (size_t j = 0; j < 4 && !oracle.values[i]; j++)
                if (x[2 + (j <= 2)] <= 2)
                    least[x[j <= 0]][x[1 + (j <= 1)]][x[2 + (j <= 2)]] = (uint32_t)x[j] + 1;
        }
        for (size_t i = 0; i < oracle.count; i++) {
            const uint64_t *const x = oracle_position(&oracle, i);
            require(gale_table_at(&table, x) == least[x[0]][x[1]][x[2]], "%s", describe(&box, x));
        }
        gale_table_free(&table);
        oracle_free(&oracle);
    }
}

/* Two heaps have a closed form, which reaches values that brute force cannot. */
START_TEST(wide_cells_agree_with_the_closed_form)
{
    const struct gale_box box = {2, 1, false, {3, 70000}};
    for (size_t way = 0; choose_way(way); way += 3) {
        struct gale_table table;
        assert_ok(gale_value_table(context, &box, &table));
        ck_assert_ptr_nonnull(table.wide);
        for (uint64_t x[GALE_MAX_HEAPS] = {1}; x[0] <= box.bound[0]; x[0]++)
            for (x[1] = x[0]; x[1] <= box.bound[1]; x[1]++)
                require(gale_table_at(&table, x) == ((x[0] - 1) ^ (x[1] - 1)) + 1, "%s",
                        describe(&box, x));
        gale_table_free(&table);
    }
}

START_TEST(known_values)
{
    const struct gale_box box = {4, 1, false, {74, 95, 107, 149}};
    const uint64_t positions[] = {25, 29, 72, 93, 69, 87, 107, 149, 74, 95, 103, 143};
    uint64_t values[3];
    context->threads = 2;
    assert_ok(gale_values_at(context, &box, positions, 3, NULL, values));
    ck_assert(values[0] == 27 && values[1] == 214 && values[2] == 181);
    ck_assert(grundy_statistic(context, GRUNDY_POSITIONS_SWEPT) == gale_box_size(&box));
}

START_TEST(known_outcomes_whatever_the_last_bound)
{
    const struct gale_box box = {4, 1, false, {22, 213, 417, INT64_MAX}};
    const uint64_t positions[] = {22, 213, 315, 456, 9, 79, 417, 458, 9, 79, 417, INT64_MAX};
    bool zero[3];
    context->threads = 2;
    assert_ok(gale_zeros_at(context, &box, positions, 3, NULL, zero));
    ck_assert(zero[0] && zero[1] && !zero[2]);
}

void add_tests(TCase *tests)
{
    tcase_add_test(tests, random_boxes_agree_with_brute_force);
    tcase_add_loop_test(tests, near_cubes_agree_with_brute_force, 0, 8);
    tcase_add_loop_test(tests, large_boxes_agree_with_brute_force, 0, COUNT_OF(LARGE_BOXES));
    tcase_add_test(tests, a_cell_holds_the_least_completion);
    tcase_add_test(tests, wide_cells_agree_with_the_closed_form);
    tcase_add_test(tests, known_values);
    tcase_add_test(tests, known_outcomes_whatever_the_last_bound);
}
