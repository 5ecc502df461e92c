/* Random parameters, graphs and starting positions. */
#include "oracle.h"

#include <stdio.h>

enum graph_shape { PATH, CYCLE, STAR, COMPLETE, GRID, SPARSE, DENSE, SHAPE_COUNT };

static unsigned between(uint64_t *seed, unsigned low, unsigned high)
{
    return low + (unsigned)random_below(seed, MAX(high - low + 1, 1));
}

/* Up to `most` heaps, some empty, such that the product of one more than each is within 2^size. */
static void random_heaps(unsigned most, unsigned size, uint64_t *seed, struct state *state)
{
    state->count = between(seed, 1, most);
    double positions = 1;
    for (unsigned tries = 0; tries < 10 * size; tries++) {
        const unsigned bound = between(seed, 0, state->count - 1); /* early heaps grow most */
        uint8_t *const heap = &state->at[between(seed, 0, bound)];
        const double grown = positions * (*heap + 2) / (*heap + 1);
        if (grown <= 1U << size && random_below(seed, 3)) {
            positions = grown;
            ++*heap;
        }
    }
}

static void random_marks(unsigned count, unsigned colours, uint64_t *seed, struct state *state)
{
    const bool has_gaps = random_below(seed, 2);
    state->count = MIN(count, MOST_PLACES);
    for (unsigned i = 0; i < state->count; i++)
        state->at[i] = has_gaps && random_below(seed, 6) == 0 ? 0 : between(seed, 1, colours);
}

static void random_board(unsigned cells, uint64_t *seed, struct setting *setting,
                         struct state *state)
{
    const unsigned width = between(seed, 1, MIN(cells, 4));
    setting->columns = random_below(seed, 2) ? width : cells / width;
    random_marks(cells / width * width, 1, seed, state);
}

static bool are_joined(enum graph_shape shape, unsigned low, unsigned high, unsigned order,
                       unsigned columns, uint64_t *seed)
{
    switch (shape) {
    case PATH:
    case CYCLE:
        return high == low + 1 || (shape == CYCLE && low == 0 && high == order - 1);
    case STAR:
        return low == 0;
    case GRID:
        return (high == low + 1 && high % columns) || high == low + columns;
    default:
        return shape == COMPLETE || random_below(seed, shape == SPARSE ? order : 4) < 2;
    }
}

static void random_graph(unsigned order, uint64_t *seed, struct setting *setting)
{
    static const char *const NAMES[] = {"path", "cycle", "star", "complete",
                                        "grid", "edges", "edges"};
    const enum graph_shape shape = (enum graph_shape)random_below(seed, SHAPE_COUNT);
    unsigned columns = between(seed, 1, order);
    while (order % columns)
        columns--;
    char *end = stpcpy(setting->graph, NAMES[shape]);
    if (shape == GRID)
        sprintf(end, " %u %u", order / columns, columns);
    for (unsigned high = 0; high < order; high++) {
        for (unsigned low = 0; low < high; low++) {
            if (!are_joined(shape, low, high, order, columns, seed))
                continue;
            setting->neighbours[low] |= 1U << high;
            setting->neighbours[high] |= 1U << low;
            if (shape >= SPARSE)
                end += sprintf(end, " %u-%u", high, low);
        }
    }
}

static void random_code(uint64_t *seed, struct setting *setting)
{
    char *end = strchr(setting->name, '\0');
    if (setting->kind == KIND_OCTAL) {
        setting->digits[0] = random_below(seed, 4) ? 0 : 4;
        end += sprintf(end, ":%u.", setting->digits[0]);
        for (unsigned length = between(seed, 1, 4), k = 1; k <= length; k++)
            end += sprintf(end, "%u", setting->digits[k] = between(seed, 0, 7));
        return;
    }
    for (unsigned members = between(seed, 1, 3), i = 0; i < members; i++) {
        const unsigned amount = between(seed, 1, 7);
        setting->digits[amount] = 3;
        end += sprintf(end, "%c%u", i ? ',' : ':', amount);
    }
}

static void random_parameters(uint64_t *seed, unsigned heaps, struct setting *setting)
{
    const enum game_kind kind = setting->kind;
    char *const end = strchr(setting->name, '\0');
    if (kind == KIND_GALE)
        sprintf(end, ":keep=%u", setting->low = between(seed, 0, 3));
    if (kind == KIND_CN)
        sprintf(end, ":k=%u", setting->low = between(seed, 1, heaps));
    if (kind == KIND_CIRCULAR)
        sprintf(end, ":max=%u", setting->high = between(seed, 1, 5));
    if (kind == KIND_SUBTRACTION || kind == KIND_OCTAL)
        random_code(seed, setting);
    if (kind == KIND_COINS) {
        setting->low = between(seed, 1, 5);
        setting->high = setting->low + between(seed, 0, 8);
        sprintf(end, ":min=%u,max=%u", setting->low, setting->high);
    }
}

void setting_random(enum game_kind kind, unsigned size, uint64_t *seed, struct setting *setting,
                    struct state *start)
{
    static const char *const NAMES[] = {"nim",         "gale",     "endnim",       "spoke",
                                        "topple",      "circular", "cn",           "coins",
                                        "subtraction", "octal",    "grundys_game", "cram",
                                        "nodekayles",  "cherries", "domineering"};
    *setting = (struct setting){kind};
    *start = (struct state){0};
    stpcpy(setting->name, NAMES[kind]);
    if (kind == KIND_TOPPLE)
        random_board(size, seed, setting, start);
    else if (kind == KIND_CRAM || kind == KIND_DOMINEERING)
        random_board(size + size / 2, seed, setting, start);
    else if (kind == KIND_CIRCULAR || kind == KIND_NODE_KAYLES || kind == KIND_CHERRIES)
        random_marks(between(seed, 1, size), kind == KIND_CHERRIES ? 2 : 1, seed, start);
    else if (kind == KIND_COINS)
        *start = (struct state){1, {between(seed, 0, 6 * size)}};
    else if (kind == KIND_OCTAL || kind == KIND_GRUNDYS_GAME)
        *start = (struct state){2, {between(seed, 0, size - 2), between(seed, 0, 3)}};
    else
        random_heaps(8, size - (kind == KIND_CN ? size / 3 : 0), seed, start);
    if (kind == KIND_SPOKE || kind == KIND_NODE_KAYLES || kind == KIND_CHERRIES)
        random_graph(start->count, seed, setting);
    random_parameters(seed, start->count, setting);
}
