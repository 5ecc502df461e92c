/* The store's life, and the table that gives each value one handle. A new value takes all its
 * memory before it changes anything, so a failure leaves the store as it was. */
#include "value_store.h"

#include "hash.h"

enum { FIRST_SLOTS = 64 };

static grundy_status fill_store(struct value_store *store)
{
    grundy_context *const context = store->context;
    store->nodes = store->nuses = store->options = BUFFER(context);
    store->questions = store->replacements = store->sums = store->sum_options = BUFFER(context);
    store->kept[GRUNDY_LEFT] = store->kept[GRUNDY_RIGHT] = BUFFER(context);
    TRY(value_memo_init(context, &store->comparisons, 1));
    TRY(value_memo_init(context, &store->results, 2));
    store->slot_count = FIRST_SLOTS;
    store->slots = mem_new(context, FIRST_SLOTS, sizeof *store->slots);
    if (!store->slots)
        return GRUNDY_NO_MEMORY;

    const struct nus zero = {.ups = 0};
    struct node reserved[DRAFT + 1] = {[DRAFT].kind = KIND_OTHER};
    value_describe_nus(zero, ZERO, &reserved[ZERO]);
    buffer_append(&store->nuses, &zero, sizeof zero);
    TRY(buffer_status(&store->nuses));
    buffer_append(&store->nodes, reserved, sizeof reserved);
    return buffer_status(&store->nodes);
}

grundy_status value_store_new(grundy_context *context)
{
    context->values = mem_new(context, 1, sizeof *context->values);
    if (!context->values)
        return GRUNDY_NO_MEMORY;
    context->values->context = context;
    const grundy_status status = fill_store(context->values);
    if (status != GRUNDY_OK)
        value_store_free(context);
    return status;
}

void value_store_free(grundy_context *context)
{
    struct value_store *const store = context->values;
    if (!store)
        return;
    struct buffer *const buffers[] = {&store->nodes,        &store->nuses,   &store->options,
                                      &store->questions,    &store->kept[0], &store->kept[1],
                                      &store->replacements, &store->sums,    &store->sum_options};
    for (size_t i = 0; i < COUNT_OF(buffers); i++)
        buffer_free(buffers[i]);
    mem_free(store->slots);
    mem_free(store->comparisons.words);
    mem_free(store->results.words);
    mem_free(store);
    context->values = NULL;
}

static uint64_t hash_nus(struct nus nus)
{
    return hash_mix((uint64_t)nus.number.whole * UINT64_C(0x9e3779b97f4a7c15) +
                    (nus.number.fraction ^ nus.number.fraction >> 37) +
                    (uint64_t)nus.ups * UINT64_C(0xc2b2ae3d27d4eb4f) +
                    nus.nimber * UINT64_C(0x165667b19e3779f9));
}

/* A sum, so that options are found without sorting them. */
static uint64_t hash_options(const struct options *options)
{
    uint64_t hash = 0;
    FOR_EACH_SIDE (side)
        for (size_t i = 0; i < options->count[side]; i++)
            hash += hash_mix(((uint64_t)options->list[side][i] + 1) * 2 + side);
    return hash;
}

static uint64_t hash_value(const struct value_store *store, grundy_value value)
{
    if (is_packed(store, value))
        return hash_nus(nus_of(store, value));
    const struct node *const node = node_of(store, value);
    return hash_options(&(struct options){
        {listed_options(store, node, GRUNDY_LEFT), listed_options(store, node, GRUNDY_RIGHT)},
        {node->count[GRUNDY_LEFT], node->count[GRUNDY_RIGHT]}});
}

static size_t slot_at(const struct value_store *store, uint64_t probe)
{
    return (size_t)probe & (store->slot_count - 1);
}

static void enter(struct value_store *store, grundy_value value)
{
    uint64_t probe = hash_value(store, value);
    while (store->slots[slot_at(store, probe)])
        probe++;
    store->slots[slot_at(store, probe)] = value;
}

static grundy_status double_slots(struct value_store *store)
{
    grundy_value *const slots = mem_new(store->context, 2 * store->slot_count, sizeof *slots);
    if (!slots)
        return GRUNDY_NO_MEMORY;
    mem_free(store->slots);
    store->slots = slots;
    store->slot_count *= 2;
    for (grundy_value value = DRAFT + 1; value < value_count(store); value++)
        enter(store, value);
    return GRUNDY_OK;
}

/* The store's arrays outlive a failure, so it must not stick to them. */
static grundy_status reserve(struct buffer *buffer, size_t bytes)
{
    const bool reserved = buffer_reserve(buffer, bytes);
    buffer->failed = false;
    return reserved ? GRUNDY_OK : GRUNDY_NO_MEMORY;
}

/* Makes room for one more value, with so many words in `options`. */
static grundy_status make_room(struct value_store *store, size_t words)
{
    if (value_count(store) >= MAX_VALUES ||
        ITEM_COUNT(&store->options, grundy_value) > UINT32_MAX - 4 * MAX_OPTIONS)
        return FAIL(store->context, GRUNDY_TOO_LARGE, "the store of game values is full");
    if (2 * value_count(store) >= store->slot_count)
        TRY(double_slots(store));
    TRY(reserve(&store->nodes, sizeof(struct node)));
    TRY(reserve(&store->nuses, sizeof(struct nus)));
    return reserve(&store->options, words * sizeof(grundy_value));
}

static grundy_value add_node(struct value_store *store, const struct node *node)
{
    const grundy_value value = (grundy_value)value_count(store);
    buffer_append(&store->nodes, node, sizeof *node);
    enter(store, value);
    return value;
}

static uint32_t add_parts(struct value_store *store, struct nus nus)
{
    buffer_append(&store->nuses, &nus, sizeof nus);
    return (uint32_t)ITEM_COUNT(&store->nuses, struct nus) - 1;
}

static bool same_nus(struct nus a, struct nus b)
{
    return a.number.whole == b.number.whole && a.number.fraction == b.number.fraction &&
           a.ups == b.ups && a.nimber == b.nimber;
}

static inline grundy_value find_nus(const struct value_store *store, struct nus nus)
{
    if (same_nus(nus, (struct nus){.ups = 0}))
        return ZERO;
    for (uint64_t probe = hash_nus(nus);; probe++) {
        const grundy_value value = store->slots[slot_at(store, probe)];
        if (!value)
            return NO_VALUE;
        if (is_packed(store, value) && same_nus(nus_of(store, value), nus))
            return value;
    }
}

static grundy_status add_nus(struct value_store *store, struct nus nus, grundy_value number,
                             grundy_value *value)
{
    TRY(make_room(store, 0));
    struct node node = {.first = add_parts(store, nus)};
    value_describe_nus(nus, number, &node);
    *value = add_node(store, &node);
    return GRUNDY_OK;
}

/* The number of a nus is its stop, so it is stored first. */
static grundy_status add_nus_and_number(struct value_store *store, struct nus nus,
                                        grundy_value *value)
{
    int64_t numerator = 0;
    unsigned exponent = 0;
    if (!dyadic_to_ratio(nus.number, &numerator, &exponent))
        return FAIL_OVERFLOW(store->context, "a number");
    const struct nus bare = {.number = nus.number};
    grundy_value number = find_nus(store, bare);
    if (number == NO_VALUE)
        TRY(add_nus(store, bare, (grundy_value)value_count(store), &number));
    if (!same_nus(nus, bare))
        return add_nus(store, nus, number, value);
    *value = number;
    return GRUNDY_OK;
}

grundy_status value_of_nus(struct value_store *store, struct nus nus, grundy_value *value)
{
    const grundy_value found = find_nus(store, nus);
    if (found == NO_VALUE)
        return add_nus_and_number(store, nus, value);
    *value = found;
    return GRUNDY_OK;
}

static bool same_set(const grundy_value *a, const grundy_value *b, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        bool found = a[i] == b[i];
        for (size_t j = 0; !found && j < count; j++)
            found = a[i] == b[j];
        if (!found)
            return false;
    }
    return true;
}

static bool has_options(const struct value_store *store, grundy_value value,
                        const struct options *options)
{
    const struct node *const node = node_of(store, value);
    FOR_EACH_SIDE (side)
        if (node->count[side] != options->count[side] || node->count[side] == 0 ||
            !same_set(listed_options(store, node, side), options->list[side], node->count[side]))
            return false;
    return true;
}

grundy_value value_find(const struct value_store *store, const struct options *options)
{
    for (uint64_t probe = hash_options(options);; probe++) {
        const grundy_value value = store->slots[slot_at(store, probe)];
        if (!value)
            return NO_VALUE;
        if (has_options(store, value, options))
            return value;
    }
}

static void sort(const struct value_store *store, grundy_value *list, size_t count)
{
    for (size_t i = 1; i < count; i++) {
        const grundy_value option = list[i];
        size_t place = i;
        for (; place > 0 && value_rank(store, option, list[place - 1]) < 0; place--)
            list[place] = list[place - 1];
        list[place] = option;
    }
}

grundy_status value_of_canonical(struct value_store *store, const struct options *options,
                                 grundy_value *value)
{
    const grundy_value found = value_find(store, options);
    if (found != NO_VALUE) {
        *value = found;
        return GRUNDY_OK;
    }
    TRY(make_room(store, options->count[GRUNDY_LEFT] + options->count[GRUNDY_RIGHT] + 1));
    struct node node = value_describe(store, options);
    node.first = (uint32_t)ITEM_COUNT(&store->options, grundy_value);
    FOR_EACH_SIDE (side) {
        sort(store, options->list[side], options->count[side]);
        buffer_append(&store->options, options->list[side],
                      options->count[side] * sizeof(grundy_value));
    }
    struct nus parts;
    node.kind = (uint8_t)value_match_power(store, options, &parts);
    if (node.kind != KIND_OTHER) {
        const uint32_t place = add_parts(store, parts);
        buffer_append(&store->options, &place, sizeof place);
    }
    *value = add_node(store, &node);
    return GRUNDY_OK;
}
