/* The census against the solver, which is asked for each colouring on its own. */
#include "support.h"

#include "position.h"

#include <grundy/solve.h>

#include <stdio.h>

enum { GRAPHS = 24, MOST_VERTICES = 7, MOST_HANDLES = 1 << 14, TEXT_SIZE = 64 };

struct expectation {
    const char *const *lines;
    uint64_t counts[MOST_HANDLES];
    size_t fewest_vertices[MOST_HANDLES];
};

static grundy_value value_of(const char *text)
{
    SCOPED_POSITION *position = NULL;
    grundy_value value = 0;
    require(grundy_position_parse(context, text, GRUNDY_NORMAL, &position) == GRUNDY_OK &&
                grundy_solve_value(position, &value) == GRUNDY_OK && value < MOST_HANDLES,
            "%s: %s", text, grundy_error_message(context));
    return value;
}

static void expect_graph(struct expectation *expected, size_t order, const char *graph)
{
    for (unsigned colours = 0; colours >> order == 0; colours++) {
        char word[MOST_VERTICES + 1] = {0};
        char text[2 * TEXT_SIZE];
        for (size_t v = 0; v < order; v++)
            word[v] = colours >> v & 1 ? 'b' : 'r';
        snprintf(text, sizeof text, "cherries %s %.60s", word, graph);
        const grundy_value value = value_of(text);
        if (!expected->counts[value]++ || order < expected->fewest_vertices[value])
            expected->fewest_vertices[value] = order;
    }
}

/* Any graph, connected or not. */
static void random_graph6(uint64_t *seed, size_t order, char *text)
{
    *text++ = (char)('?' + order);
    for (size_t left = order * (order - 1) / 2; left; left -= MIN(left, 6)) {
        const size_t padding = 6 - MIN(left, 6);
        *text++ = (char)('?' + (random_below(seed, 64) >> padding << padding));
    }
    *text = '\0';
}

static bool check_row(void *user, const grundy_census_row *row)
{
    struct expectation *const expected = user;
    ck_assert_uint_eq(value_of(row->example), row->value);
    ck_assert_uint_eq(row->count, expected->counts[row->value]);
    ck_assert_uint_eq(strcspn(row->example + strlen("cherries "), " "),
                      expected->fewest_vertices[row->value]);
    expected->counts[row->value] = 0;
    return true;
}

START_TEST(a_census_counts_what_the_solver_finds)
{
    static struct expectation expected;
    static char graphs[GRAPHS][TEXT_SIZE];
    static const char *lines[GRAPHS + 3] = {"cycle 7", "path 6"};
    uint64_t seed = (uint64_t)_i;
    add_games();
    grundy_set_threads(context, (size_t)_i);
    expect_graph(&expected, 7, "cycle");
    expect_graph(&expected, 6, "path");
    for (size_t i = 0; i < GRAPHS; i++) {
        const size_t order = 1 + random_below(&seed, MOST_VERTICES);
        random_graph6(&seed, order, stpcpy(graphs[i], "graph6 "));
        expect_graph(&expected, order, graphs[i]);
        lines[2 + i] = graphs[i] + strlen("graph6 ");
    }
    expected.lines = lines;
    assert_ok(grundy_census_cherries(context, next_line, check_row, &expected));
    for (size_t value = 0; value < MOST_HANDLES; value++)
        require(expected.counts[value] == 0, "a value has no row");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_census_counts_what_the_solver_finds, 1, 5);
}
