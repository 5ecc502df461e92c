/* The bitboard kernels against the flood fill over cells, on random regions of every layout. */
#include "harness.h"
#include "machine.h"
#include "region.h"
#include "sink.h"

enum { MOST_CELLS = 128, ROUNDS = 150 };

static const size_t SIZES[][2] = {{8, 8}, {5, 7}, {16, 3}, {16, 4}, {32, 4}, {16, 8}, {11, 5}};
static const unsigned TRAITS[] = {REGION_TRANSPOSES, REGION_DROPS_SINGLES,
                                  REGION_TRANSPOSES | REGION_DROPS_SINGLES};

/* A fingerprint of the parts in a sink, in whatever order they stand. */
static uint64_t take_parts(grundy_sink *sink)
{
    uint64_t sum = 0;
    assert_ok(sink->status);
    for (size_t i = 0; i < sink_count(sink); i++)
        sum += hash_bytes(sink_item(sink, i).data, sink_item(sink, i).size);
    sink_clear(sink);
    return sum;
}

static uint64_t parts_by_flood(const struct board *board, unsigned traits)
{
    SCOPED_SINK sink = sink_make(context);
    regions_emit(board, &(struct board_output){.sink = &sink, .traits = traits});
    return take_parts(&sink);
}

/* The cells as the player sees them. */
static struct board unpack(const struct bitboard *layout, bits cells, uint8_t *room)
{
    const size_t length = MOST_CELLS / layout->stride;
    const struct board board = {.rows = layout->turned ? layout->stride : length,
                                .columns = layout->turned ? length : layout->stride,
                                .cells = room};
    for (size_t i = 0; i < MOST_CELLS; i++)
        room[layout->turned ? i % layout->stride * length + i / layout->stride : i] =
            cells >> i & 1;
    return board;
}

static struct board random_board(uint64_t *seed, size_t layout, uint8_t *room)
{
    const size_t turned = random_below(seed, 2);
    const struct board board = {SIZES[layout][turned], SIZES[layout][!turned], room};
    const uint64_t one_gap_in = 3 + random_below(seed, 12);
    for (size_t i = 0; i < board.rows * board.columns; i++)
        room[i] = random_below(seed, one_gap_in) != 0;
    return board;
}

/* A cell with some of its neighbours: a domino, a run, or Node Kayles' cross. */
static bits random_move(const struct bitboard *board, uint64_t *seed)
{
    bits cell = 0;
    while (!cell)
        cell = board->cells & (bits)1 << random_below(seed, MOST_CELLS);
    const bits near[] = {shift_north(board, cell), shift_south(board, cell),
                         shift_west(board, cell), shift_east(board, cell)};
    for (size_t i = 0; i < COUNT_OF(near); i++)
        cell |= random_below(seed, 2) ? near[i] & board->cells : 0;
    return cell;
}

static void check_options(grundy_bytes part, unsigned traits, uint64_t *seed)
{
    SCOPED_SINK sink = sink_make(context);
    struct bitboard board;
    ck_assert(bitboard_read(part, traits, &sink, &board));
    const bits taken = random_move(&board, seed);
    uint8_t room[MOST_CELLS];
    const struct board left = unpack(&board, board.cells ^ taken, room);
    context->isa = ISA_PORTABLE;
    const uint64_t expected = parts_by_flood(&left, traits);
    for (; context->isa <= machine_isa(); context->isa++) {
        bitboard_read(part, traits, &sink, &board);
        bitboard_option(&board, taken, &sink);
        require(take_parts(&sink) == expected, "instruction set %d", context->isa);
    }
    context->isa = machine_isa();
}

START_TEST(an_option_has_the_regions_that_a_flood_finds)
{
    uint64_t seed = _i;
    for (size_t round = 0; round < ROUNDS; round++) {
        uint8_t room[MOST_CELLS];
        const struct board board = random_board(&seed, _i, room);
        const unsigned traits = TRAITS[round % COUNT_OF(TRAITS)];
        SCOPED_SINK parts = sink_make(context);
        regions_emit(&board, &(struct board_output){.sink = &parts, .traits = traits});
        for (size_t i = 0; i < 8 * sink_count(&parts); i++)
            check_options(sink_item(&parts, i / 8), traits, &seed);
    }
}

START_TEST(the_images_of_a_board_have_the_same_parts)
{
    uint64_t seed = _i;
    for (size_t round = 0; round < ROUNDS; round++) {
        uint8_t room[2][MOST_CELLS] = {0};
        const struct board board = random_board(&seed, _i, room[0]);
        const unsigned traits = TRAITS[round % COUNT_OF(TRAITS)];
        const uint64_t symmetry = random_below(&seed, traits & REGION_TRANSPOSES ? 8 : 4);
        const struct board image = {symmetry & 4 ? board.columns : board.rows,
                                    symmetry & 4 ? board.rows : board.columns, room[1]};
        for (size_t i = 0; i < board.rows * board.columns; i++) {
            const size_t row =
                symmetry & 1 ? board.rows - 1 - i / board.columns : i / board.columns;
            const size_t column =
                symmetry & 2 ? board.columns - 1 - i % board.columns : i % board.columns;
            room[1][symmetry & 4 ? column * board.rows + row : row * board.columns + column] =
                room[0][i];
        }
        require(parts_by_flood(&board, traits) == parts_by_flood(&image, traits), "round %zu",
                round);
    }
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, an_option_has_the_regions_that_a_flood_finds, 0, COUNT_OF(SIZES));
    tcase_add_loop_test(tests, the_images_of_a_board_have_the_same_parts, 0, COUNT_OF(SIZES));
}
