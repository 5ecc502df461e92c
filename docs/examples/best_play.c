/* Plays any position to its end, with best play on both sides.
 *
 *     cc best_play.c $(pkg-config --cflags --libs grundy) -o best_play
 *     ./best_play 'coins:min=2,max=5 20' */
#include <grundy/grundy.h>

#include <stdio.h>

static const char *const PLAYERS[] = {"Left", "Right"};

/* Replaces the position by the one after a winning move, or after any move if none wins. */
static grundy_status move(grundy_position **position, grundy_side side)
{
    grundy_moves *moves = NULL;
    grundy_position *after = NULL;
    grundy_status status = grundy_moves_winning(*position, side, 1, &moves);
    if (status == GRUNDY_OK && grundy_moves_count(moves) == 0) {
        grundy_moves_free(moves);
        moves = NULL;
        status = grundy_moves_legal(*position, side, 1, &moves);
    }
    if (status == GRUNDY_OK)
        status = grundy_moves_apply(moves, 0, &after);
    if (status == GRUNDY_OK) {
        printf("%s: %s\n", PLAYERS[side], grundy_moves_at(moves, 0)->description);
        grundy_position_free(*position);
        *position = after;
    }
    grundy_moves_free(moves);
    return status;
}

static grundy_status play(grundy_position **position)
{
    for (grundy_side side = GRUNDY_LEFT;; side = side == GRUNDY_LEFT ? GRUNDY_RIGHT : GRUNDY_LEFT) {
        bool over = false;
        grundy_side winner = GRUNDY_LEFT;
        grundy_status status = grundy_position_is_over(*position, side, &over, &winner);
        if (status == GRUNDY_OK && over)
            printf("%s wins\n", PLAYERS[winner]);
        else if (status == GRUNDY_OK)
            status = move(position, side);
        if (status != GRUNDY_OK || over)
            return status;
    }
}

static void complain(const grundy_context *context)
{
    size_t offset = 0;
    const char *const excerpt = grundy_error_excerpt(context, &offset);
    fprintf(stderr, "%s\n", grundy_error_message(context));
    if (excerpt)
        fprintf(stderr, "%s\n%*s^\n", excerpt, (int)offset, "");
}

int main(int count, char **arguments)
{
    grundy_context *context = NULL;
    if (grundy_context_new(&context) != GRUNDY_OK)
        return 1;
    grundy_set_threads(context, 0);
    grundy_set_time_limit(context, 60);

    grundy_position *position = NULL;
    grundy_status status = grundy_position_parse(context, count > 1 ? arguments[1] : "nim 3 4 5",
                                                 GRUNDY_GAME_DEFAULT, &position);
    if (status == GRUNDY_OK)
        status = play(&position);
    if (status != GRUNDY_OK)
        complain(context);
    grundy_position_free(position);
    grundy_context_free(context);
    return status != GRUNDY_OK;
}
