/* Canonical forms, order and sums: against bare game trees, and by their laws. */
#include "naive.h"

#include <stdio.h>

#ifndef ROUNDS
#define ROUNDS 1500
#endif

static enum flavour flavour_of(int round)
{
    return round % 3 ? ANY_GAME : ALL_SMALL;
}

static void check_form(grundy_value value, const struct naive *tree)
{
    require(naive_equal(naive_of(value), tree), "%s is the wrong value", show(value));
    require(naive_is_canonical(naive_of(value)), "%s is not canonical", show(value));
    uint64_t birthday = 0;
    assert_ok(grundy_value_birthday(context, value, &birthday));
    require(birthday == naive_height(naive_of(value)), "the birthday of %s", show(value));
}

static void check_comparison(grundy_value a, grundy_value b)
{
    const bool less = naive_at_most(naive_of(a), naive_of(b));
    const bool greater = naive_at_most(naive_of(b), naive_of(a));
    const grundy_relation expected = less ? (greater ? GRUNDY_EQUAL : GRUNDY_LESS)
                                          : (greater ? GRUNDY_GREATER : GRUNDY_CONFUSED);
    require(compare(a, b) == expected, "comparing %s with %s", show(a), show(b));
}

static void check_sum(grundy_value a, grundy_value b)
{
    check_form(add(a, b), naive_sum(naive_of(a), naive_of(b)));
}

START_TEST(options_give_the_canonical_form)
{
    uint64_t seed = 1;
    for (int round = 0; round < 3 * ROUNDS; round++) {
        naive_reset();
        grundy_value options[2][4];
        struct naive shape;
        for (size_t side = 0; side < 2; side++) {
            shape.count[side] = random_below(&seed, 5);
            for (size_t i = 0; i < shape.count[side]; i++) {
                options[side][i] = random_value(&seed, flavour_of(round), round % 7 % 3);
                shape.options[side][i] = naive_of(options[side][i]);
            }
        }
        grundy_value value = 0;
        assert_ok(grundy_value_from_options(context, options[0], shape.count[0], options[1],
                                            shape.count[1], &value));
        check_form(value, naive_new(&shape));
    }
}
END_TEST

START_TEST(operations_agree_with_trees)
{
    uint64_t seed = 2;
    for (int round = 0; round < ROUNDS / 2; round++) {
        naive_reset();
        const grundy_value a = random_value(&seed, flavour_of(round), 2);
        const grundy_value b = random_value(&seed, flavour_of(round), 1);
        check_comparison(a, b);
        check_sum(a, b);
        check_form(negative(a), naive_negative(naive_of(a)));
        grundy_outcome outcome = GRUNDY_OUTCOME_P;
        assert_ok(grundy_value_outcome(context, a, &outcome));
        const bool left_second = naive_at_most(naive_of(0), naive_of(a));
        const bool right_second = naive_at_most(naive_of(a), naive_of(0));
        require((char)outcome == "NLRP"[left_second + 2 * right_second], "outcome of %s", show(a));
    }
}
END_TEST

static grundy_value random_packed(uint64_t *seed)
{
    static const char *const numbers[] = {"0", "0", "0", "1", "-1/2", "3/4", "-2"};
    const char *const offset = numbers[random_below(seed, COUNT_OF(numbers))];
    const int ups = random_below(seed, 2) ? (int)random_below(seed, 13) - 6 : 0;
    char text[40];
    snprintf(text, sizeof text, "%s%c%d*%d", offset, ups < 0 ? 'v' : '^', ups < 0 ? -ups : ups,
             (int)random_below(seed, 12));
    return parse(text);
}

/* Number translation and avoidance, remote stars and urgent moves all come into play here. */
START_TEST(packed_values_agree_with_trees)
{
    uint64_t seed = 3;
    for (int round = 0; round < ROUNDS / 2; round++) {
        naive_reset();
        const grundy_value packed = random_packed(&seed);
        const grundy_value other =
            round % 4 ? random_value(&seed, flavour_of(round), 2) : random_packed(&seed);
        check_comparison(packed, other);
        check_sum(packed, other);
    }
}
END_TEST

/* Far from 0, or very close to it, the bounds say little and the exact stops must decide. */
START_TEST(translation_changes_nothing)
{
    uint64_t seed = 4;
    const grundy_value offsets[] = {parse("131070"), parse("-131073"), parse("1000000000000"),
                                    parse("1/1048576"), parse("-1000000000001/2")};
    for (int round = 0; round < ROUNDS; round++) {
        const grundy_value x = offsets[(size_t)round % COUNT_OF(offsets)];
        const grundy_value a = random_value(&seed, flavour_of(round), 2);
        const grundy_value b = random_value(&seed, flavour_of(round), 1);
        require(compare(add(a, x), add(b, x)) == compare(a, b), "%s and %s", show(a), show(b));
        require(add(add(a, x), b) == add(add(a, b), x), "%s + %s", show(a), show(b));
    }
}
END_TEST

START_TEST(values_form_an_ordered_group)
{
    uint64_t seed = 5;
    for (int round = 0; round < ROUNDS / 3; round++) {
        const grundy_value a = random_value(&seed, flavour_of(round), 2);
        const grundy_value b = random_value(&seed, flavour_of(round), 2);
        const grundy_value c = random_value(&seed, flavour_of(round), 1);
        require(add(add(a, b), c) == add(a, add(c, b)), "%s + %s + %s", show(a), show(b), show(c));
        require(add(add(a, c), negative(c)) == a, "%s, plus and minus %s", show(a), show(c));
        require(negative(add(a, b)) == add(negative(a), negative(b)), "-(%s + %s)", show(a),
                show(b));
        require(compare(a, b) == compare(add(a, c), add(b, c)), "%s and %s", show(a), show(b));
        require(compare(a, b) == compare(negative(b), negative(a)), "%s and %s", show(a), show(b));
        require(!at_most(a, b) || !at_most(b, c) || at_most(a, c), "%s <= %s", show(a), show(c));
    }
}
END_TEST

enum { MAX_DAY = 1500, MAX_ANTICHAINS = 100, MAX_WIDTH = 8 };

struct antichain {
    size_t count;
    grundy_value values[MAX_WIDTH];
};

static size_t list_antichains(const grundy_value *values, size_t count, struct antichain *out)
{
    size_t found = 1;
    out[0].count = 0;
    for (size_t i = 0; i < count; i++)
        for (size_t j = 0, before = found; j < before; j++) {
            bool confused = true;
            for (size_t k = 0; k < out[j].count; k++)
                confused &= compare(out[j].values[k], values[i]) == GRUNDY_CONFUSED;
            if (!confused)
                continue;
            require(found < MAX_ANTICHAINS, "too many antichains");
            out[found] = out[j];
            out[found].values[out[found].count++] = values[i];
            found++;
        }
    return found;
}

/* Replaces the values born by one day with those born by the next, in their printing order. */
static size_t next_day(grundy_value *values, size_t count)
{
    struct antichain sets[MAX_ANTICHAINS];
    const size_t set_count = list_antichains(values, count, sets);
    count = 0;
    for (size_t i = 0; i < set_count * set_count; i++) {
        const struct antichain *const left = &sets[i / set_count];
        const struct antichain *const right = &sets[i % set_count];
        grundy_value value = 0;
        assert_ok(grundy_value_from_options(context, left->values, left->count, right->values,
                                            right->count, &value));
        size_t low = 0;
        int order = 1;
        for (size_t high = count; low < high && order != 0;) {
            const size_t middle = (low + high) / 2;
            assert_ok(value_order(context, value, values[middle], &order));
            *(order > 0 ? &low : &high) = middle + (order > 0);
        }
        if (order == 0)
            continue;
        require(count < MAX_DAY, "too many values");
        memmove(values + low + 1, values + low, (count++ - low) * sizeof *values);
        values[low] = value;
    }
    return count;
}

START_TEST(day_three_has_1474_values_in_a_total_order)
{
    grundy_value values[MAX_DAY] = {0};
    ck_assert_uint_eq(next_day(values, 1), 4);
    ck_assert_uint_eq(next_day(values, 4), 22);
    ck_assert_uint_eq(next_day(values, 22), 1474);
    for (size_t i = 0; i < 1474; i++) {
        require(parse(show(values[i])) == values[i], "%s reads back wrongly", show(values[i]));
        for (size_t j = i % 7; j < 1474; j += 7) {
            int order = 0;
            assert_ok(value_order(context, values[i], values[j], &order));
            require(order == (i > j) - (i < j), "%s and %s", show(values[i]), show(values[j]));
        }
    }
}
END_TEST

/* By definition ^[n] = {^[n-1] | *} and ^<n> = ^[n] - ^[n-1]. */
START_TEST(powers_of_up_match_their_definitions)
{
    grundy_value previous = parse("^");
    for (int n = 2; n <= 6; n++) {
        const grundy_value sum = pair(previous, parse("*"));
        const grundy_value definitions[] = {sum, add(sum, negative(previous))};
        for (int i = 0; i < 4 * 6; i++) {
            static const char *const stars[] = {"", "*", "*2", "*3", "*4", "*7"};
            const bool power = i % 2;
            const bool down = i / 2 % 2;
            char text[40];
            snprintf(text, sizeof text, "-3/2%c%c%d%c%s", "^v"[down], "[<"[power], n, "]>"[power],
                     stars[i / 4]);
            const grundy_value star = i < 4 ? 0 : parse(stars[i / 4]);
            const grundy_value term = down ? negative(definitions[power]) : definitions[power];
            const grundy_value value = add(add(term, star), number(-3, 1));
            ck_assert_str_eq(show(value), text);
            ck_assert_uint_eq(parse(text), value);
        }
        previous = sum;
    }
}
END_TEST

START_TEST(numbers_read_back_in_lowest_terms)
{
    int64_t numerator = 0;
    unsigned exponent = 0;
    assert_ok(grundy_value_as_number(context, number(-12, 5), &numerator, &exponent));
    ck_assert(numerator == -3 && exponent == 3);
    assert_ok(grundy_value_as_number(context, number(INT64_MIN, 125), &numerator, &exponent));
    ck_assert(numerator == -1 && exponent == 62);
    assert_ok(grundy_value_as_number(context, number(-INT64_MAX, 62), &numerator, &exponent));
    ck_assert(numerator == -INT64_MAX && exponent == 62);
    ck_assert_uint_eq(number(0, 1000), 0);
    ck_assert_int_eq(grundy_value_as_number(context, parse("*"), &numerator, &exponent),
                     GRUNDY_BAD_INPUT);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, options_give_the_canonical_form);
    tcase_add_test(tests, operations_agree_with_trees);
    tcase_add_test(tests, packed_values_agree_with_trees);
    tcase_add_test(tests, translation_changes_nothing);
    tcase_add_test(tests, values_form_an_ordered_group);
    tcase_add_test(tests, day_three_has_1474_values_in_a_total_order);
    tcase_add_test(tests, powers_of_up_match_their_definitions);
    tcase_add_test(tests, numbers_read_back_in_lowest_terms);
}
