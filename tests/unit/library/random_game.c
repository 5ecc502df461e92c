#include "random_game.h"

enum { MOST_PARTS = 3, MOST_OPTIONS = 63, MOST_PADDING = 32 };

struct dice {
    uint64_t heap;
    uint64_t state;
    uint64_t options;
    uint64_t parts;
    uint64_t reach;
};

static struct dice dice_for(const grundy_game *game, uint64_t heap)
{
    struct dice dice = {heap, hash_mix(heap) ^ hash_mix(~grundy_game_number(game, "seed")), 0,
                        grundy_game_number(game, "parts"), grundy_game_number(game, "reach")};
    dice.options = heap ? random_below(&dice.state, grundy_game_number(game, "options") + 1) : 0;
    return dice;
}

static size_t roll_option(struct dice *dice, uint64_t parts[MOST_PARTS])
{
    const size_t count = 1 + random_below(&dice->state, dice->parts);
    for (size_t i = 0; i < count; i++)
        parts[i] = i && random_below(&dice->state, 4) == 0
                       ? parts[i - 1]
                       : dice->heap - 1 - random_below(&dice->state, MIN(dice->heap, dice->reach));
    return count;
}

uint32_t *random_game_values(const grundy_game *game, uint64_t last, bool misere)
{
    uint32_t *const values = mem_new(context, last + 1, sizeof *values);
    for (uint64_t heap = 0; heap <= last; heap++) {
        struct dice dice = dice_for(game, heap);
        uint64_t seen = 0;
        for (uint64_t option = 0; option < dice.options; option++) {
            uint64_t parts[MOST_PARTS];
            uint32_t sum = 0;
            for (size_t i = roll_option(&dice, parts); i-- > 0;)
                sum ^= values[parts[i]];
            seen |= UINT64_C(1) << sum;
        }
        values[heap] = dice.options ? (uint32_t)__builtin_ctzll(~seen) : misere;
    }
    return values;
}

static void moves(const grundy_game *game, grundy_bytes position, grundy_side side,
                  grundy_sink *sink)
{
    (void)side;
    uint64_t parts[MOST_PARTS];
    grundy_unpack(position, parts, 1);
    struct dice dice = dice_for(game, parts[0]);
    for (uint64_t option = 0; option < dice.options; option++)
        grundy_emit_heaps(sink, parts, roll_option(&dice, parts));
}

static void reduce(const grundy_game *game, grundy_bytes position, grundy_sink *sink)
{
    uint64_t parts[MOST_PARTS];
    uint64_t padded[1 + MOST_PADDING] = {0};
    for (size_t i = grundy_unpack(position, parts, MOST_PARTS); i-- > 0;) {
        padded[0] = parts[i];
        grundy_emit_heaps(sink, padded, 1 + grundy_game_number(game, "padding"));
    }
}

static void check_parameters(const grundy_game *game, grundy_sink *sink)
{
    if (grundy_game_number(game, "options") > MOST_OPTIONS ||
        grundy_game_number(game, "parts") > MOST_PARTS ||
        grundy_game_number(game, "padding") > MOST_PADDING)
        grundy_reject(sink, NULL, "a parameter is too large");
}

/* `moves` plays the first heap alone, which is all that a part has. */
const grundy_ruleset RANDOM_GAME = {
    .size = sizeof(grundy_ruleset),
    .name = "random",
    .flags = GRUNDY_THREAD_SAFE | GRUNDY_REDUCE_KEEPS_PLAY,
    .moves = moves,
    .parameters = "seed=0 options=12 parts=1 reach=1000 padding=0",
    .max_heaps = 1,
    .check_parameters = check_parameters,
    .reduce = reduce,
};
