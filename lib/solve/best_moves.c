/* The values after moves, and the moves that reach a given value. */
#include "solve.h"

#include "moves.h"

enum { FIRST_MOVES_TRIED = 1 << 16 };

struct analysis {
    struct inquiry inquiry;
    grundy_moves *moves;
    struct term *terms; /* a copy of the position's, in which one at a time is changed */
    size_t count;
};

static grundy_status analysis_start(grundy_moves *moves, const char *verb,
                                    struct analysis *analysis)
{
    const grundy_position *const from = moves->from;
    *analysis = (struct analysis){.moves = moves, .count = from->count};
    TRY(refuse_misere_partizan(from));
    TRY(inquiry_start(from, verb, &analysis->inquiry));
    analysis->inquiry.asked_for = false;
    if (!(analysis->terms = mem_new(from->context, from->count, sizeof *from->terms)))
        return GRUNDY_NO_MEMORY;
    memcpy(analysis->terms, from->terms, from->count * sizeof *from->terms);
    return GRUNDY_OK;
}

static grundy_status analysis_end(struct analysis *analysis, grundy_status status)
{
    mem_free(analysis->terms);
    return checkpoint_close(analysis->inquiry.checkpoint, status);
}

/* Whether a term can be judged apart from the rest of the sum. */
static bool terms_are_apart(const struct analysis *analysis)
{
    return !analysis->inquiry.misere || analysis->count == 1;
}

/* The nim-sum of the other terms where they are apart, else 0. */
static grundy_status value_of_the_rest(const struct analysis *analysis, size_t term, uint64_t *rest)
{
    *rest = 0;
    for (size_t i = 0; i < analysis->count && terms_are_apart(analysis); i++) {
        uint64_t value = 0;
        if (i != term)
            TRY(solve_unit(&analysis->inquiry, &analysis->terms[i], 1, ASK_VALUE, &value));
        *rest ^= value;
    }
    return GRUNDY_OK;
}

static grundy_status solve_after(struct analysis *analysis, size_t term, grundy_bytes option,
                                 uint64_t question, uint64_t *answer)
{
    const grundy_bytes before = analysis->terms[term].bytes;
    const bool apart = terms_are_apart(analysis);
    analysis->terms[term].bytes = option;
    const grundy_status status =
        solve_impartial(&analysis->inquiry, &analysis->terms[apart ? term : 0],
                        apart ? 1 : analysis->count, question, answer);
    analysis->terms[term].bytes = before;
    return status;
}

/* Then its options are likely to have one too, and a sweep would be slower or would not fit. */
static bool has_closed_form(const struct analysis *analysis, size_t term)
{
    const struct term *const from = &analysis->terms[term];
    uint64_t value = 0;
    return from->game->rules->closed_form &&
           from->game->rules->closed_form(
               from->game, from->bytes, grundy_position_convention(analysis->moves->from), &value);
}

/* Sets the nim value of moves `first` to `end`, all in one term, as far as `question` needs it. The
 * moves after the `wanted`-th that answers yes are left as OTHER_VALUE. */
static grundy_status judge_term(struct analysis *analysis, size_t first, size_t end, uint64_t rest,
                                uint64_t question, size_t wanted)
{
    grundy_context *const context = analysis->inquiry.context;
    const size_t count = end - first;
    const size_t term = moves_listed(analysis->moves, first)->move.term;
    const uint64_t asked = question == ASK_VALUE ? ASK_VALUE : question ^ rest;
    SCOPED grundy_bytes *options = mem_new(context, count, sizeof *options);
    SCOPED uint64_t *values = mem_new(context, count, sizeof *values);
    if (!options || !values)
        return GRUNDY_NO_MEMORY;
    for (size_t i = 0; i < count; i++)
        options[i] = moves_bytes(analysis->moves, first + i);
    bool swept = false;
    if (terms_are_apart(analysis) && !has_closed_form(analysis, term))
        TRY(sweep_options(&analysis->inquiry, &analysis->terms[term], options, count, asked == 0,
                          values, &swept));
    for (size_t i = 0, found = 0; i < count; i++) {
        const bool needed = !wanted || found < wanted;
        if (needed && !swept)
            TRY(solve_after(analysis, term, options[i], asked, &values[i]));
        const bool known = needed && (question == ASK_VALUE || values[i] == asked);
        moves_listed(analysis->moves, first + i)->move.nim_value =
            known ? values[i] ^ rest : OTHER_VALUE;
        found += known;
    }
    return GRUNDY_OK;
}

static grundy_status evaluate_impartial(struct analysis *analysis)
{
    const size_t count = grundy_moves_count(analysis->moves);
    for (size_t first = 0, end = 0; first < count; first = end) {
        const size_t term = moves_listed(analysis->moves, first)->move.term;
        while (end < count && moves_listed(analysis->moves, end)->move.term == term)
            end++;
        uint64_t rest = 0;
        TRY(value_of_the_rest(analysis, term, &rest));
        TRY(judge_term(analysis, first, end, rest, ASK_VALUE, 0));
    }
    return GRUNDY_OK;
}

static grundy_status evaluate_partizan(struct analysis *analysis)
{
    for (size_t i = 0; i < grundy_moves_count(analysis->moves); i++) {
        grundy_move *const move = &moves_listed(analysis->moves, i)->move;
        analysis->terms[move->term].bytes = moves_bytes(analysis->moves, i);
        TRY(solve_partizan(&analysis->inquiry, analysis->terms, analysis->count, &move->value));
        analysis->terms[move->term] = analysis->moves->from->terms[move->term];
    }
    return GRUNDY_OK;
}

grundy_status grundy_moves_evaluate(grundy_moves *moves)
{
    struct analysis analysis;
    grundy_status status = analysis_start(moves, "moves", &analysis);
    if (status == GRUNDY_OK)
        status = grundy_position_is_partizan(moves->from) ? evaluate_partizan(&analysis)
                                                          : evaluate_impartial(&analysis);
    return analysis_end(&analysis, status);
}

/* Runs `moves_to` for a term, on `position`, into `sink`. */
static grundy_status run_theorem(const struct analysis *analysis, size_t term,
                                 grundy_bytes position, uint64_t value, grundy_sink *sink,
                                 bool *applies)
{
    const grundy_game *const game = analysis->terms[term].game;
    const size_t before = sink_count(sink);
    *applies = game->rules->moves_to(
        game, position, grundy_position_convention(analysis->moves->from), value, sink);
    TRY(game_called(game, sink));
    if (!*applies && sink_count(sink) != before)
        return FAIL(sink->context, GRUNDY_BAD_RULESET,
                    "`moves_to` of %s emits moves, but returns false", game->name);
    return GRUNDY_OK;
}

/* In a misère sum of one heap game, the theorem is put to all the heaps, with the term's first. The
 * term's own moves are those that leave the heaps after it as they were. That needs a game that
 * keeps its heaps in order, as the built-in ones do. */
static grundy_status add_by_theorem_on_all_heaps(struct analysis *analysis, size_t term,
                                                 uint64_t value, size_t wanted, bool *added)
{
    grundy_moves *const moves = analysis->moves;
    SCOPED_BUFFER heaps = BUFFER(analysis->inquiry.context);
    for (size_t i = 0; i < analysis->count; i++) {
        const grundy_bytes bytes = analysis->terms[(term + i) % analysis->count].bytes;
        buffer_append(&heaps, bytes.data, bytes.size);
    }
    TRY(buffer_status(&heaps));
    const size_t first = grundy_moves_count(moves);
    TRY(run_theorem(analysis, term, (grundy_bytes){heaps.data, heaps.size}, value, &moves->sink,
                    added));
    TRY(moves_adopt(moves, term));
    const size_t own = analysis->terms[term].bytes.size;
    const size_t others = heaps.size - own;
    size_t kept = first;
    for (size_t i = first; i < grundy_moves_count(moves) && (!wanted || kept - first < wanted);
         i++) {
        const grundy_bytes after = moves_bytes(moves, i);
        if (after.size < others ||
            memcmp(after.data + after.size - others, heaps.data + own, others) != 0)
            continue;
        ITEMS(&moves->sink.items, struct item)
        [moves_listed(moves, i)->item].size -= (uint32_t)others;
        *moves_listed(moves, kept++) = *moves_listed(moves, i);
    }
    moves->list.size = kept * sizeof(struct listed_move);
    return GRUNDY_OK;
}

/* Lists a term's moves to `value` by its ruleset's theorem, if it has one. */
static grundy_status add_by_theorem(struct analysis *analysis, size_t term, uint64_t value,
                                    size_t wanted, bool *added)
{
    grundy_sink *const sink = &analysis->moves->sink;
    if (!analysis->terms[term].game->rules->moves_to)
        return GRUNDY_OK;
    if (!terms_are_apart(analysis))
        return are_one_heap_game(analysis->terms, analysis->count) &&
                       game_is_built_in(analysis->terms[term].game)
                   ? add_by_theorem_on_all_heaps(analysis, term, value, wanted, added)
                   : GRUNDY_OK;
    sink->limit = wanted ? sink_count(sink) + wanted : 0;
    TRY(run_theorem(analysis, term, analysis->terms[term].bytes, value, sink, added));
    sink->limit = 0;
    sink->overrun = false;
    return moves_adopt(analysis->moves, term);
}

static void keep_moves_to(grundy_moves *moves, size_t first, uint64_t value)
{
    size_t kept = first;
    for (size_t i = first; i < grundy_moves_count(moves); i++)
        if (moves_listed(moves, i)->move.nim_value == value)
            *moves_listed(moves, kept++) = *moves_listed(moves, i);
    moves->list.size = kept * sizeof(struct listed_move);
}

/* Judges the first `most` moves of a term, or all if it is 0, and keeps those to `value`. */
static grundy_status add_by_trial(struct analysis *analysis, size_t term, uint64_t rest,
                                  uint64_t value, size_t wanted, size_t most, bool *tried_all)
{
    grundy_moves *const moves = analysis->moves;
    const size_t first = grundy_moves_count(moves);
    moves->sink.limit = most ? sink_count(&moves->sink) + most : 0;
    TRY(moves_add_legal(moves, term));
    moves->sink.limit = 0;
    moves->sink.overrun = false;
    const size_t end = grundy_moves_count(moves);
    *tried_all = !most || end - first < most;
    if (end > first)
        TRY(judge_term(analysis, first, end, rest, value, wanted));
    keep_moves_to(moves, first, value);
    return GRUNDY_OK;
}

static grundy_status add_moves_to(struct analysis *analysis, size_t term, uint64_t value,
                                  size_t wanted)
{
    grundy_moves *const moves = analysis->moves;
    const size_t first = grundy_moves_count(moves);
    uint64_t rest = 0;
    bool done = false;
    TRY(value_of_the_rest(analysis, term, &rest));
    TRY(add_by_theorem(analysis, term, value ^ rest, wanted, &done));
    for (size_t i = first; i < grundy_moves_count(moves); i++)
        moves_listed(moves, i)->move.nim_value = value;
    /* Where a few of very many moves are wanted, they are often among the first. */
    if (!done && wanted)
        TRY(add_by_trial(analysis, term, rest, value, wanted, FIRST_MOVES_TRIED, &done));
    if (done || (wanted && grundy_moves_count(moves) - first == wanted))
        return GRUNDY_OK;
    moves->list.size = first * sizeof(struct listed_move);
    return add_by_trial(analysis, term, rest, value, wanted, 0, &done);
}

static grundy_status list_moves_to(const grundy_position *position, grundy_side side,
                                   uint64_t value, size_t limit, grundy_moves **moves)
{
    SCOPED_MOVES *list = NULL;
    TRY(moves_new(position, side, &list));
    struct analysis analysis;
    grundy_status status = analysis_start(list, "moves", &analysis);
    for (size_t term = 0; term < position->count && status == GRUNDY_OK; term++) {
        const size_t found = grundy_moves_count(list);
        if (value != OTHER_VALUE && (!limit || found < limit))
            status = add_moves_to(&analysis, term, value, limit ? limit - found : 0);
    }
    TRY(analysis_end(&analysis, status));
    return moves_finish(&list, moves);
}

grundy_status grundy_moves_to(const grundy_position *position, uint64_t value, size_t limit,
                              grundy_moves **moves)
{
    if (grundy_position_is_partizan(position))
        return FAIL(position->context, GRUNDY_BAD_INPUT, "a partizan position has no nim value");
    return list_moves_to(position, GRUNDY_LEFT, value, limit, moves);
}

grundy_status grundy_moves_winning(const grundy_position *position, grundy_side side, size_t limit,
                                   grundy_moves **moves)
{
    if (!grundy_position_is_partizan(position))
        return list_moves_to(position, side, 0, limit, moves);
    SCOPED_MOVES *list = NULL;
    TRY(grundy_moves_legal(position, side, 0, &list));
    TRY(grundy_moves_evaluate(list));
    size_t kept = 0;
    for (size_t i = 0; i < grundy_moves_count(list) && (!limit || kept < limit); i++) {
        grundy_outcome outcome = GRUNDY_OUTCOME_N;
        TRY(grundy_value_outcome(position->context, moves_listed(list, i)->move.value, &outcome));
        if (outcome == GRUNDY_OUTCOME_P ||
            outcome == (side == GRUNDY_LEFT ? GRUNDY_OUTCOME_L : GRUNDY_OUTCOME_R))
            *moves_listed(list, kept++) = *moves_listed(list, i);
    }
    list->list.size = kept * sizeof(struct listed_move);
    *moves = list;
    list = NULL;
    return GRUNDY_OK;
}
