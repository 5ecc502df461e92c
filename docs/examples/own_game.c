/* A program with a game of its own: Welter's game. Coins lie on a strip of squares, and a move puts
 * one on any empty square further left.
 *
 *     cc own_game.c $(pkg-config --cflags --libs grundy) -o own_game
 *     ./own_game COINS [CACHE_FILE]
 *
 * It prints the value of coins on the squares 1, 3, 5, ..., and on standard error what that cost.
 */
#include <grundy/grundy.h>

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

/* A position is one number, with a bit set for each square that has a coin. */
static void moves(const grundy_game *game, grundy_bytes position, grundy_side side,
                  grundy_sink *sink)
{
    (void)game, (void)side;
    uint64_t coins = 0;
    grundy_unpack(position, &coins, 1);
    for (unsigned from = 0; coins >> from; from++) {
        for (unsigned to = 0; to < from && (coins >> from & 1); to++) {
            if (coins >> to & 1)
                continue;
            const uint64_t after = coins ^ UINT64_C(1) << from ^ UINT64_C(1) << to;
            grundy_emit_heaps(sink, &after, 1);
            grundy_describe(sink, "move the coin on %u to %u", from, to);
        }
    }
}

static const grundy_ruleset WELTER = {
    .size = sizeof(grundy_ruleset),
    .name = "welter",
    .revision = 1,
    .flags = GRUNDY_THREAD_SAFE,
    .moves = moves,
    .max_heaps = 1,
};

static grundy_status run(grundy_context *context, const char *text, const char *cache)
{
    grundy_position *position = NULL;
    uint64_t value = 0;
    grundy_status status = grundy_add_ruleset(context, &WELTER);
    if (status == GRUNDY_OK)
        status = grundy_set_cache(context, cache);
    if (status == GRUNDY_OK)
        status = grundy_position_parse(context, text, GRUNDY_NORMAL, &position);
    if (status == GRUNDY_OK)
        status = grundy_solve_nim_value(position, &value);
    if (status == GRUNDY_OK)
        printf("value %" PRIu64 "\n", value);
    grundy_position_free(position);
    return status;
}

int main(int count, char **arguments)
{
    const long coins = count == 2 || count == 3 ? strtol(arguments[1], NULL, 10) : 0;
    if (coins < 1 || coins > 31) {
        fprintf(stderr, "usage: own_game COINS [CACHE_FILE], with 1 to 31 coins\n");
        return 2;
    }
    char text[32];
    snprintf(text, sizeof text, "welter %" PRIu64,
             UINT64_C(0xaaaaaaaaaaaaaaaa) >> (64 - 2 * coins));

    grundy_context *context = NULL;
    if (grundy_context_new(&context) != GRUNDY_OK)
        return 1;
    const grundy_status status = run(context, text, count == 3 ? arguments[2] : NULL);
    if (status != GRUNDY_OK)
        fprintf(stderr, "own_game: %s\n", grundy_error_message(context));
    fflush(stdout);
    fprintf(stderr,
            "positions searched: %" PRIu64 "\npositions stored: %" PRIu64 "\npeak bytes: %" PRIu64
            "\ncache hits: %" PRIu64 "\n",
            grundy_statistic(context, GRUNDY_POSITIONS_SEARCHED),
            grundy_statistic(context, GRUNDY_POSITIONS_STORED),
            grundy_statistic(context, GRUNDY_PEAK_BYTES),
            grundy_statistic(context, GRUNDY_CACHE_HITS));
    grundy_context_free(context);
    return status != GRUNDY_OK;
}
