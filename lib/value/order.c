/* The total order in which options are printed and stored: numbers, nimbers, other values with
 * names in ups and stars, and then the rest by their options, as in a dictionary. It looks only at
 * the values themselves. Stored encodings depend on it. */
#include "value_store.h"

enum tier { TIER_NUMBER, TIER_NIMBER, TIER_UPTIMAL, TIER_REST };

static enum tier tier_of(const struct value_store *store, grundy_value value)
{
    const struct node *const node = node_of(store, value);
    if (node->kind == KIND_NUMBER)
        return TIER_NUMBER;
    if (node->kind == KIND_OTHER)
        return TIER_REST;
    const bool nimber = node->stop[GRUNDY_LEFT] == ZERO && nus_of(store, value).ups == 0;
    return nimber ? TIER_NIMBER : TIER_UPTIMAL;
}

/* An uptimal's digits are its multiples of ^, ^<2>, ^<3> and so on, to the last that is not 0. */
static uint64_t digit_count(enum value_kind kind, struct nus parts)
{
    return kind <= KIND_NUS ? parts.ups != 0 : magnitude(parts.ups);
}

static int64_t digit(enum value_kind kind, struct nus parts, uint64_t place)
{
    if (kind <= KIND_NUS)
        return parts.ups;
    return kind == KIND_POWER && place < magnitude(parts.ups) ? 0 : THREE_WAY(parts.ups, 0);
}

static int rank_uptimals(const struct value_store *store, grundy_value a, grundy_value b)
{
    const enum value_kind kind[] = {node_of(store, a)->kind, node_of(store, b)->kind};
    const struct nus parts[] = {nus_of(store, a), nus_of(store, b)};
    const uint64_t length[] = {digit_count(kind[0], parts[0]), digit_count(kind[1], parts[1])};
    const uint64_t shared = MIN(length[0], length[1]);
    /* The digits of these kinds can first differ only at the ends of the places that both have. */
    const uint64_t places[] = {1, shared};
    int order = dyadic_compare(parts[0].number, parts[1].number);
    for (size_t i = 0; order == 0 && shared > 0 && i < COUNT_OF(places); i++)
        order = THREE_WAY(digit(kind[0], parts[0], places[i]), digit(kind[1], parts[1], places[i]));
    if (order == 0)
        order = THREE_WAY(length[0], length[1]);
    return order != 0 ? order : THREE_WAY(parts[0].nimber, parts[1].nimber);
}

/* Moves two different values on to their first options that differ, and returns 0. If a list ends
 * before that, returns the order: the shorter list is first. */
static int descend(const struct value_store *store, grundy_value *a, grundy_value *b)
{
    const struct node *const first = node_of(store, *a);
    const struct node *const second = node_of(store, *b);
    FOR_EACH_SIDE (side) {
        for (size_t i = 0; i < MIN(first->count[side], second->count[side]); i++) {
            *a = listed_options(store, first, side)[i];
            *b = listed_options(store, second, side)[i];
            if (*a != *b)
                return 0;
        }
        if (first->count[side] != second->count[side])
            return THREE_WAY(first->count[side], second->count[side]);
    }
    return 0;
}

int value_rank(const struct value_store *store, grundy_value a, grundy_value b)
{
    int order = 0;
    while (order == 0 && a != b) {
        const enum tier first = tier_of(store, a);
        const enum tier second = tier_of(store, b);
        if (first != second)
            return THREE_WAY(first, second);
        order = first == TIER_REST ? descend(store, &a, &b) : rank_uptimals(store, a, b);
    }
    return order;
}

grundy_status value_order(grundy_context *context, grundy_value a, grundy_value b, int *order)
{
    struct value_store *store = NULL;
    TRY(value_open_at(context, a, &store));
    TRY(value_check(store, b));
    *order = value_rank(store, a, b);
    return GRUNDY_OK;
}
