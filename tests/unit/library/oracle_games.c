/* The rules of each game, as plainly as they can be written. */
#include "oracle.h"

static void add(struct buffer *options, struct state state)
{
    buffer_append(options, &state, sizeof state);
}

static unsigned degree(const struct setting *setting, const struct state *state, unsigned vertex)
{
    unsigned found = 0;
    for (unsigned other = 0; other < state->count; other++)
        found += (setting->neighbours[vertex] >> other & 1) && state->at[other];
    return found;
}

static unsigned occupied(const struct state *state, unsigned from, unsigned to)
{
    unsigned found = 0;
    for (unsigned i = from; i < to; i++)
        found += state->at[i] > 0;
    return found;
}

static bool may_take(const struct setting *setting, const struct state *state, unsigned heap,
                     unsigned amount)
{
    const bool empties = amount == state->at[heap];
    switch (setting->kind) {
    case KIND_GALE:
        return occupied(state, 0, state->count) > setting->low;
    case KIND_ENDNIM:
        return !occupied(state, 0, heap) || !occupied(state, heap + 1, state->count);
    case KIND_SPOKE:
        return degree(setting, state, heap) <= 1;
    case KIND_COINS:
        return setting->low <= amount && amount <= setting->high;
    case KIND_SUBTRACTION:
    case KIND_OCTAL:
        return amount < COUNT_OF(setting->digits) && (setting->digits[amount] & (empties ? 1 : 2));
    default:
        return setting->kind == KIND_NIM;
    }
}

static bool may_split(const struct setting *setting, unsigned amount, unsigned small,
                      unsigned large)
{
    if (setting->kind == KIND_GRUNDYS_GAME)
        return amount == 0 && small != large;
    return amount < COUNT_OF(setting->digits) && (setting->digits[amount] & 4);
}

static void heap_options(const struct setting *setting, const struct state *state, unsigned heap,
                         struct buffer *options)
{
    for (unsigned amount = 0; amount <= state->at[heap]; amount++) {
        const unsigned left = state->at[heap] - amount;
        struct state next = *state;
        next.at[heap] = left;
        if (amount && may_take(setting, state, heap, amount))
            add(options, next);
        for (unsigned small = 1; 2 * small <= left; small++) {
            if (!may_split(setting, amount, small, left - small))
                continue;
            next.count = state->count + 1;
            memcpy(&next.at[heap + 1], &state->at[heap], state->count - heap);
            next.at[heap] = small;
            next.at[heap + 1] = left - small;
            add(options, next);
        }
    }
}

/* Every way to take from `width` heaps of a ring, at least one token unless `taken`. */
static void window_options(struct state state, unsigned heap, unsigned width, bool taken,
                           struct buffer *options)
{
    if (width == 0 && taken)
        add(options, state);
    for (unsigned whole = state.at[heap], left = 0; width && left <= whole; left++) {
        state.at[heap] = left;
        window_options(state, (heap + 1) % state.count, width - 1, taken || left < whole, options);
    }
}

static bool on_board(const struct setting *setting, const struct state *state, int row, int column)
{
    const int columns = (int)setting->columns;
    return row >= 0 && column >= 0 && column < columns && row * columns + column < state->count &&
           state->at[row * columns + column];
}

static void board_options(const struct setting *setting, const struct state *state, unsigned cell,
                          grundy_side side, struct buffer *options)
{
    static const int STEPS[4][2] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    const bool topples = setting->kind == KIND_TOPPLE;
    for (unsigned way = 0; way < (topples ? 4 : 2); way++) {
        struct state next = *state;
        int row = (int)(cell / setting->columns);
        int column = (int)(cell % setting->columns);
        unsigned taken = 0;
        for (; on_board(setting, state, row, column) && (topples || taken < 2); taken++) {
            next.at[row * (int)setting->columns + column] = 0;
            row += STEPS[way][0];
            column += STEPS[way][1];
        }
        if (topples || (taken == 2 && (setting->kind == KIND_CRAM || way == side)))
            add(options, next);
    }
}

static void vertex_options(const struct setting *setting, struct state state, unsigned vertex,
                           grundy_side side, struct buffer *options)
{
    const bool cherries = setting->kind == KIND_CHERRIES;
    if (cherries && state.at[vertex] != (side == GRUNDY_LEFT ? 1 : 2))
        return;
    for (unsigned other = 0; other < state.count; other++) {
        if (!cherries && (setting->neighbours[vertex] >> other & 1))
            state.at[other] = 0;
        if (cherries && state.at[other] &&
            degree(setting, &state, other) < degree(setting, &state, vertex))
            return;
    }
    state.at[vertex] = 0;
    add(options, state);
}

static void stone_options(const struct setting *setting, struct state state, unsigned stone,
                          struct buffer *options)
{
    for (unsigned taken = 0; taken < setting->high && state.at[stone]; taken++) {
        state.at[stone] = 0;
        add(options, state);
        stone = (stone + 1) % state.count;
    }
}

void state_options(const struct setting *setting, struct state state, grundy_side side,
                   struct buffer *options)
{
    const enum game_kind kind = setting->kind;
    for (unsigned place = 0; place < state.count; place++) {
        if (kind == KIND_CN)
            window_options(state, place, setting->low, false, options);
        else if (!state.at[place])
            continue;
        else if (kind == KIND_TOPPLE || kind == KIND_CRAM || kind == KIND_DOMINEERING)
            board_options(setting, &state, place, side, options);
        else if (kind == KIND_NODE_KAYLES || kind == KIND_CHERRIES)
            vertex_options(setting, state, place, side, options);
        else if (kind == KIND_CIRCULAR)
            stone_options(setting, state, place, options);
        else
            heap_options(setting, &state, place, options);
    }
}

void state_print(const struct setting *setting, const struct state *state, struct buffer *out)
{
    static const char *const SIGNS[KIND_COUNT] = {[KIND_TOPPLE] = ".x",
                                                  [KIND_CIRCULAR] = "_.",
                                                  [KIND_CRAM] = "#.",
                                                  [KIND_CHERRIES] = "_br",
                                                  [KIND_DOMINEERING] = "#."};
    const char *const signs = SIGNS[setting->kind];
    buffer_print(out, "%s ", setting->name);
    if (setting->kind == KIND_NODE_KAYLES)
        buffer_print(out, "%u %s without", state->count, setting->graph);
    for (unsigned i = 0; i < state->count; i++) {
        if (signs)
            buffer_print(out, "%s%c", i && setting->columns && i % setting->columns == 0 ? "|" : "",
                         signs[state->at[i]]);
        else if (setting->kind != KIND_NODE_KAYLES)
            buffer_print(out, " %u", state->at[i]);
        else if (!state->at[i])
            buffer_print(out, " %u", i);
    }
    if (setting->kind != KIND_NODE_KAYLES)
        buffer_print(out, " %s", setting->graph);
}
