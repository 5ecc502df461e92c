/* Game trees and their sums. The trees are shallow, so values are found by recursion. */
#include "oracle.h"

static uint32_t node_count(const struct tree *tree)
{
    return (uint32_t)ITEM_COUNT(&tree->states, struct state);
}

/* `index` holds one more than each node, by hash. */
static uint32_t node_of(struct tree *tree, const struct state *state, uint32_t *index, size_t slots)
{
    size_t slot = hash_bytes(state, sizeof *state) % slots;
    for (; index[slot]; slot = (slot + 1) % slots)
        if (memcmp(&ITEMS(&tree->states, struct state)[index[slot] - 1], state, sizeof *state) == 0)
            return index[slot] - 1;
    require(node_count(tree) + 1 < slots, "the tree of %s is too large", tree->setting.name);
    buffer_append(&tree->states, state, sizeof *state);
    index[slot] = node_count(tree);
    return index[slot] - 1;
}

static void mark_start(struct tree *tree)
{
    buffer_append(&tree->starts, &(uint32_t){ITEM_COUNT(&tree->options, uint32_t)},
                  sizeof(uint32_t));
}

static void grow_tree(enum game_kind kind, unsigned size, uint64_t *seed, struct tree *tree)
{
    const size_t slots = (size_t)64 << size;
    SCOPED uint32_t *index = mem_new(context, slots, sizeof *index);
    SCOPED_BUFFER options = BUFFER(context);
    struct state start;
    setting_random(kind, size, seed, &tree->setting, &start);
    tree->states = tree->starts = tree->options = BUFFER(context);
    node_of(tree, &start, index, slots);
    for (uint32_t node = 0; node < node_count(tree); node++) {
        for (grundy_side side = GRUNDY_LEFT; side <= GRUNDY_RIGHT; side++) {
            mark_start(tree);
            buffer_clear(&options);
            state_options(&tree->setting, ITEMS(&tree->states, struct state)[node], side, &options);
            for (size_t i = 0; i < ITEM_COUNT(&options, struct state); i++) {
                const uint32_t option =
                    node_of(tree, &ITEMS(&options, struct state)[i], index, slots);
                buffer_append(&tree->options, &option, sizeof option);
            }
        }
    }
    mark_start(tree);
}

void oracle_random(const enum game_kind *kinds, size_t count, unsigned size, uint64_t *seed,
                   struct oracle *oracle)
{
    *oracle = (struct oracle){.count = count};
    size_t nodes = 1;
    for (size_t i = 0; i < count; i++) {
        grow_tree(kinds[i], size, seed, &oracle->terms[i]);
        oracle->partizan |= kinds[i] >= IMPARTIAL_KINDS;
        nodes *= node_count(&oracle->terms[i]);
    }
    for (size_t misere = 0; misere < 2; misere++)
        oracle->values[misere] = mem_new(context, nodes, sizeof(uint32_t));
}

void oracle_free(struct oracle *oracle)
{
    for (size_t i = 0; i < oracle->count; i++) {
        buffer_free(&oracle->terms[i].states);
        buffer_free(&oracle->terms[i].starts);
        buffer_free(&oracle->terms[i].options);
    }
    mem_free(oracle->values[0]);
    mem_free(oracle->values[1]);
}

void oracle_options(const struct oracle *oracle, uint32_t node, grundy_side side,
                    struct buffer *options)
{
    uint32_t place = 1;
    for (const struct tree *tree = oracle->terms; tree < oracle->terms + oracle->count; tree++) {
        const uint32_t own = node / place % node_count(tree);
        const uint32_t *const starts = &ITEMS(&tree->starts, uint32_t)[2 * own + side];
        for (uint32_t i = starts[0]; i < starts[1]; i++) {
            const uint32_t option = node + (ITEMS(&tree->options, uint32_t)[i] - own) * place;
            buffer_append(options, &option, sizeof option);
        }
        place *= node_count(tree);
    }
}

static uint32_t mex(const uint32_t *values, size_t count)
{
    for (uint32_t least = 0;; least++) {
        size_t i = 0;
        while (i < count && values[i] != least)
            i++;
        if (i == count)
            return least;
    }
}

uint32_t oracle_value(struct oracle *oracle, uint32_t node, bool misere)
{
    if (oracle->values[misere][node])
        return oracle->values[misere][node] - 1;
    SCOPED_BUFFER options = BUFFER(context);
    require(buffer_reserve(&options, 1), "no memory");
    oracle_options(oracle, node, GRUNDY_LEFT, &options);
    const size_t left = ITEM_COUNT(&options, uint32_t);
    if (oracle->partizan)
        oracle_options(oracle, node, GRUNDY_RIGHT, &options);
    const size_t count = ITEM_COUNT(&options, uint32_t);
    uint32_t *const values = ITEMS(&options, uint32_t);
    for (size_t i = 0; i < count; i++)
        values[i] = oracle_value(oracle, values[i], misere);
    uint32_t value = misere;
    if (oracle->partizan)
        assert_ok(
            grundy_value_from_options(context, values, left, values + left, count - left, &value));
    else if (count)
        value = mex(values, count);
    oracle->values[misere][node] = value + 1;
    return value;
}

grundy_position *oracle_position(const struct oracle *oracle, uint32_t node, bool misere)
{
    SCOPED_BUFFER text = BUFFER(context);
    for (size_t i = 0; i < oracle->count; i++) {
        const struct tree *const tree = &oracle->terms[i];
        buffer_print(&text, "%s", i ? " + " : "");
        state_print(&tree->setting, &ITEMS(&tree->states, struct state)[node % node_count(tree)],
                    &text);
        node /= node_count(tree);
    }
    return parsed(buffer_text(&text), misere ? GRUNDY_MISERE : GRUNDY_NORMAL);
}
