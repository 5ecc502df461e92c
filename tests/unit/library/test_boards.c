/* Thin, sprawling boards against plain search. They have few cells, yet their regions take every
 * layout: square, narrow, long, turned, and too large for any bitboard. */
#include "support.h"

#include "plain_search.h"

enum { SIDE = 24 };

struct sprawl {
    bool cells[SIDE][SIDE];
    size_t rows;
    size_t columns;
};

/* A staircase with a random slope, and now and then a cell beside it. */
static struct sprawl random_sprawl(size_t cells, uint64_t *seed)
{
    struct sprawl sprawl = {.rows = 2, .columns = 2};
    const uint64_t slope = random_below(seed, 9);
    const uint64_t bushiness = random_below(seed, 3);
    for (size_t placed = 0, row = 1, column = 1; placed < cells; placed++) {
        sprawl.cells[row][column] = true;
        sprawl.rows = row + 2;
        sprawl.columns = column + 2;
        if (placed + 1 < cells && random_below(seed, 5) < bushiness) {
            sprawl.cells[row - 1 + random_below(seed, 3)][column - 1 + random_below(seed, 3)] =
                true;
            placed++;
        }
        const bool down = random_below(seed, 8) < slope;
        row += down;
        column += !down;
    }
    return sprawl;
}

/* `signs` are for a cell out of play and one in play; without them it is a grid of Node Kayles. */
static void print_sprawl(const struct sprawl *sprawl, const char *signs, bool mirrored,
                         struct buffer *out)
{
    if (!signs)
        buffer_print(out, "grid %zu %zu without", sprawl->rows, sprawl->columns);
    for (size_t row = 0; row < sprawl->rows; row++) {
        for (size_t column = 0; column < sprawl->columns; column++) {
            const bool cell = sprawl->cells[row][mirrored ? sprawl->columns - 1 - column : column];
            if (signs)
                buffer_print(out, "%s%c", row && !column ? "|" : "", signs[cell]);
            else if (!cell)
                buffer_print(out, " %zu", row * sprawl->columns + column);
        }
    }
}

static void check_against_plain_search(const char *text)
{
    SCOPED_POSITION *position = parsed(text, GRUNDY_NORMAL);
    struct plain_search search;
    assert_ok(plain_search_run(context, &position->terms[0], SIZE_MAX, &search));
    const struct plain_node *const start = plain_node(&search, 0);
    require(start->state == NODE_SOLVED, "%s is too large for plain search", text);
    if (grundy_position_is_partizan(position)) {
        grundy_value value = 0;
        assert_ok(grundy_solve_value(position, &value));
        require(value == start->value[0], "%s is wrong", text);
    } else {
        require(nim_value_of(text, GRUNDY_NORMAL) == start->value[0], "%s is wrong", text);
        require(nim_value_of(text, GRUNDY_MISERE) == start->value[1], "%s is wrong in misere",
                text);
    }
    plain_search_free(&search);
}

static const struct {
    const char *name;
    const char *signs;
    size_t cells;
    size_t rounds;
} GAMES[] = {{"cram", "#.", 18, 16},
             {"domineering", "#.", 18, 16},
             {"nodekayles", NULL, 17, 8},
             {"topple", ".x", 11, 8}};

START_TEST(sprawling_boards_match_plain_search)
{
    uint64_t seed = 40 + (uint64_t)_i;
    for (size_t round = 0; round < rounds(GAMES[_i].rounds); round++) {
        const struct sprawl sprawl = random_sprawl(GAMES[_i].cells, &seed);
        SCOPED_BUFFER text = BUFFER(context);
        buffer_print(&text, "%s ", GAMES[_i].name);
        print_sprawl(&sprawl, GAMES[_i].signs, round % 2, &text);
        check_against_plain_search(buffer_text(&text));
    }
}

void add_tests(TCase *tests)
{
    use_builtin_games(tests);
    tcase_add_loop_test(tests, sprawling_boards_match_plain_search, 0, COUNT_OF(GAMES));
}
