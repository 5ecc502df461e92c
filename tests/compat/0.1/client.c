/* A program written against release 0.1. Every later release must build it, and it must print
 * client.txt. Do not edit either. */
#include <grundy/grundy.h>

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

static grundy_context *context;

static void must(grundy_status status)
{
    if (status != GRUNDY_OK) {
        printf("failed: %s\n", grundy_error_message(context));
        exit(EXIT_FAILURE);
    }
}

static grundy_position *parsed(const char *text)
{
    grundy_position *position = NULL;
    must(grundy_position_parse(context, text, GRUNDY_GAME_DEFAULT, &position));
    return position;
}

static void print_value(const char *label, grundy_value value)
{
    char *text = NULL;
    must(grundy_value_format(context, value, GRUNDY_NOTATION_DEFAULT, &text));
    printf("%s: %s\n", label, text);
    grundy_free(text);
}

static void take_a_square(const grundy_game *game, grundy_bytes position, grundy_side side,
                          grundy_sink *sink)
{
    (void)game, (void)side;
    uint64_t heap = 0;
    grundy_unpack(position, &heap, 1);
    for (uint64_t root = 1; root * root <= heap; root++) {
        grundy_emit_heaps(sink, &(uint64_t){heap - root * root}, 1);
        grundy_describe(sink, "take %" PRIu64, root * root);
    }
}

static void impartial_games(void)
{
    static const grundy_ruleset SQUARES = {.size = sizeof SQUARES,
                                           .name = "client_squares",
                                           .revision = 1,
                                           .moves = take_a_square,
                                           .max_heaps = 1};
    must(grundy_add_ruleset(context, &SQUARES));
    grundy_position *position = parsed("gale 3 4 5 8 + coins:min=2,max=5 20");
    uint64_t value = 0;
    must(grundy_solve_nim_value(position, &value));
    printf("sum: %" PRIu64 ", max %" PRIu64 "\n", value,
           grundy_game_number(grundy_position_game(position, 1), "max"));
    grundy_position_free(position);

    position = parsed("client_squares 4");
    grundy_moves *moves = NULL;
    grundy_position *after = NULL;
    bool over = false;
    grundy_side winner = GRUNDY_RIGHT;
    must(grundy_moves_winning(position, GRUNDY_LEFT, 0, &moves));
    must(grundy_moves_apply(moves, 0, &after));
    must(grundy_position_is_over(after, GRUNDY_RIGHT, &over, &winner));
    printf("%zu winning: %s, over %d, winner %d\n", grundy_moves_count(moves),
           grundy_moves_at(moves, 0)->description, over, winner);
    grundy_position_free(after);
    grundy_moves_free(moves);
    grundy_position_free(position);
}

static void partizan_games(void)
{
    grundy_position *const position = parsed("cherries bbbrbrr cycle");
    grundy_value value = 0;
    grundy_outcome outcome = GRUNDY_OUTCOME_P;
    must(grundy_solve_value(position, &value));
    must(grundy_solve_outcome(position, &outcome));
    print_value((char[]){(char)outcome, 0}, value);
    grundy_position_free(position);

    grundy_value hot = 0;
    must(grundy_value_parse(context, "{3|1}", &hot));
    must(grundy_value_add(context, hot, value, &value));
    must(grundy_value_mean(context, value, &value));
    print_value("mean", value);
}

static bool print_verdict(void *user, const grundy_verdict *verdict)
{
    (void)user;
    if (verdict->holds)
        printf("%s holds in %" PRIu64 "\n", verdict->label, verdict->cases);
    else
        printf("%s fails at %" PRId64 ": %s\n", verdict->label, verdict->at[0],
               verdict->call_values[0]);
    return true;
}

static void formulas(void)
{
    must(grundy_verify_claims(context,
                              "two: gale(a,b) == (a-1)^(b-1)+1 for a=1..N b=a..N\n"
                              "pairs: gale(a,a,b,b) == 0 for a=1..N b=a..N\n",
                              "N=100", GRUNDY_GAME_DEFAULT, print_verdict, NULL));
    grundy_formula *formula = NULL;
    uint64_t count = 0;
    must(grundy_formula_parse(context, "gale(a,b,c,d) == 0", "a=1..16 b=a..16 c=b..16 d=c..16",
                              GRUNDY_GAME_DEFAULT, &formula));
    must(grundy_find(formula, 0, NULL, NULL, &count));
    printf("found %" PRIu64 "\n", count);
    grundy_formula_free(formula);

    grundy_period *period = NULL;
    must(grundy_period_of_game(context, "octal:0.77", GRUNDY_NORMAL, 0, &period));
    printf("period %" PRIu64 " from %" PRId64 ", proved %d\n", period->period, period->preperiod,
           period->evidence == GRUNDY_PERIOD_PROVED);
    grundy_period_free(period);
}

static grundy_status next_line(void *user, const char **line, bool *more_ready)
{
    const char *const **const lines = user;
    *line = *(*lines)++;
    *more_ready = true;
    return GRUNDY_OK;
}

static bool print_answer(void *user, const grundy_answer *answer)
{
    (void)user;
    printf("line %" PRIu64 ": status %d, %s\n", answer->line_number, answer->status,
           answer->text ? answer->text : "no value");
    return true;
}

int main(void)
{
    if (grundy_context_new(&context) != GRUNDY_OK)
        return EXIT_FAILURE;
    grundy_set_threads(context, 2);
    grundy_set_memory_limit(context, 1 << 28);
    must(grundy_set_cache(context, "client.sqlite"));
    impartial_games();
    partizan_games();
    formulas();
    const char *const *lines = (const char *const[]){"nim 3 4", "nim -3", "spoke 9 1 6 7", NULL};
    must(grundy_batch(context, GRUNDY_QUERY_OUTCOME, GRUNDY_GAME_DEFAULT, GRUNDY_NOTATION_DEFAULT,
                      next_line, print_answer, &lines));
    grundy_context_free(context);
    return EXIT_SUCCESS;
}
