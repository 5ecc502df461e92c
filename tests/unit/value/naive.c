#include "naive.h"

enum { MAX_TREES = 1 << 15, MEMO_SIZE = 1 << 18 };
enum question { TREE, SUM, NEGATIVE, AT_MOST, HEIGHT, CANONICAL };

/* An exact memo, so that shared subtrees are not worked out again. */
struct memo {
    uint64_t key;
    uint32_t era;
    uint32_t answer; /* 0 until it is known; else 1 + a number, or 1 + the place of a tree */
};

static struct naive trees[MAX_TREES];
static struct memo memos[MEMO_SIZE];
static uint32_t tree_count, memo_count, era = 1;

void naive_reset(void)
{
    tree_count = memo_count = 0;
    era++;
}

static uint32_t place(const struct naive *tree)
{
    return (uint32_t)(tree - trees);
}

static uint32_t *answer_to(enum question question, uint32_t a, uint32_t b)
{
    const uint64_t key = (uint64_t)a << 32 | b << 3 | question;
    for (uint64_t probe = hash_mix(key);; probe++) {
        struct memo *const memo = &memos[probe % MEMO_SIZE];
        if (memo->era != era) {
            require(++memo_count < MEMO_SIZE, "too many naive answers");
            *memo = (struct memo){key, era, 0};
        }
        if (memo->key == key)
            return &memo->answer;
    }
}

const struct naive *naive_new(const struct naive *shape)
{
    require(tree_count < MAX_TREES, "too many naive trees");
    trees[tree_count] = *shape;
    return &trees[tree_count++];
}

static void add_option(struct naive *shape, size_t side, const struct naive *option)
{
    require(shape->count[side] < NAIVE_OPTIONS, "too many naive options");
    shape->options[side][shape->count[side]++] = option;
}

const struct naive *naive_of(grundy_value value)
{
    uint32_t *const answer = answer_to(TREE, value, 0);
    if (!*answer) {
        struct naive shape = {.count = {0, 0}};
        for (grundy_side side = GRUNDY_LEFT; side <= GRUNDY_RIGHT; side++)
            for (uint64_t i = 0; i < option_count(value, side); i++)
                add_option(&shape, side, naive_of(option(value, side, i)));
        *answer = 1 + place(naive_new(&shape));
    }
    return &trees[*answer - 1];
}

const struct naive *naive_sum(const struct naive *a, const struct naive *b)
{
    uint32_t *const answer = answer_to(SUM, place(a), place(b));
    if (!*answer) {
        struct naive shape = {.count = {0, 0}};
        for (size_t side = 0; side < 2; side++) {
            for (size_t i = 0; i < a->count[side]; i++)
                add_option(&shape, side, naive_sum(a->options[side][i], b));
            for (size_t i = 0; i < b->count[side]; i++)
                add_option(&shape, side, naive_sum(a, b->options[side][i]));
        }
        *answer = 1 + place(naive_new(&shape));
    }
    return &trees[*answer - 1];
}

const struct naive *naive_negative(const struct naive *game)
{
    uint32_t *const answer = answer_to(NEGATIVE, place(game), 0);
    if (!*answer) {
        struct naive shape = {.count = {0, 0}};
        for (size_t side = 0; side < 2; side++)
            for (size_t i = 0; i < game->count[side]; i++)
                add_option(&shape, !side, naive_negative(game->options[side][i]));
        *answer = 1 + place(naive_new(&shape));
    }
    return &trees[*answer - 1];
}

bool naive_at_most(const struct naive *a, const struct naive *b)
{
    uint32_t *const answer = answer_to(AT_MOST, place(a), place(b));
    if (!*answer) {
        bool holds = true;
        for (size_t i = 0; holds && i < a->count[GRUNDY_LEFT]; i++)
            holds = !naive_at_most(b, a->options[GRUNDY_LEFT][i]);
        for (size_t i = 0; holds && i < b->count[GRUNDY_RIGHT]; i++)
            holds = !naive_at_most(b->options[GRUNDY_RIGHT][i], a);
        *answer = 1 + holds;
    }
    return *answer - 1;
}

bool naive_equal(const struct naive *a, const struct naive *b)
{
    return naive_at_most(a, b) && naive_at_most(b, a);
}

uint64_t naive_height(const struct naive *game)
{
    uint32_t *const answer = answer_to(HEIGHT, place(game), 0);
    if (!*answer) {
        uint64_t height = 0;
        for (size_t side = 0; side < 2; side++)
            for (size_t i = 0; i < game->count[side]; i++)
                height = MAX(height, 1 + naive_height(game->options[side][i]));
        *answer = 1 + (uint32_t)height;
    }
    return *answer - 1;
}

static bool as_good(size_t side, const struct naive *a, const struct naive *b)
{
    return side == GRUNDY_LEFT ? naive_at_most(b, a) : naive_at_most(a, b);
}

static bool option_stays(const struct naive *game, size_t side, size_t index)
{
    const struct naive *const option = game->options[side][index];
    for (size_t i = 0; i < game->count[side]; i++)
        if (i != index && as_good(side, game->options[side][i], option))
            return false;
    for (size_t i = 0; i < option->count[!side]; i++)
        if (as_good(!side, option->options[!side][i], game))
            return false;
    return true;
}

bool naive_is_canonical(const struct naive *game)
{
    uint32_t *const answer = answer_to(CANONICAL, place(game), 0);
    if (!*answer) {
        bool holds = true;
        for (size_t side = 0; side < 2; side++)
            for (size_t i = 0; holds && i < game->count[side]; i++)
                holds = option_stays(game, side, i) && naive_is_canonical(game->options[side][i]);
        *answer = 1 + holds;
    }
    return *answer - 1;
}
