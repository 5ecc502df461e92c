/* The stored form of values. */
#include "support.h"

START_TEST(bytes_do_not_depend_on_the_store)
{
    uint64_t seed = 1;
    for (int round = 0; round < 300; round++) {
        const grundy_value value = random_value(&seed, round % 3 ? ANY_GAME : ALL_SMALL, 3);
        SCOPED char *text = NULL;
        SCOPED_BUFFER before = BUFFER(context);
        SCOPED_BUFFER after = BUFFER(context);
        assert_ok(grundy_value_format(context, value, GRUNDY_NOTATION_DEFAULT, &text));
        assert_ok(value_encode(context, value, &before));

        value_store_free(context);
        random_value(&seed, ANY_GAME, 2);
        const grundy_value again = parse(text);
        assert_ok(value_encode(context, again, &after));
        require(before.size == after.size && memcmp(before.data, after.data, after.size) == 0,
                "%.300s has two encodings", text);

        value_store_free(context);
        grundy_value decoded = 0;
        assert_ok(value_decode(context, before.data, before.size, &decoded));
        require(decoded == parse(text), "%.300s decodes wrongly", text);
    }
}
END_TEST

START_TEST(the_format_is_fixed)
{
    static const uint8_t expected[] = {
        0, 6, 0, 0, 0, /* 3 */
        0, 1, 1, 3, 2, /* -1/2vv*2 */
        1, 1, 2, 1,    /* {3|-1/2vv*2} */
        1, 1, 3, 1,    /* the whole, which shares the 3 */
    };
    SCOPED_BUFFER bytes = BUFFER(context);
    assert_ok(value_encode(context, parse("{3||3|-1/2vv*2}"), &bytes));
    ck_assert_uint_eq(bytes.size, sizeof expected);
    ck_assert_mem_eq(bytes.data, expected, sizeof expected);
}
END_TEST

START_TEST(extremes_survive)
{
    const grundy_value value = parse("{9223372036854775807v9223372036854775807*9223372036854775807|"
                                     "-9223372036854775807/4611686018427387904}");
    SCOPED_BUFFER bytes = BUFFER(context);
    grundy_value decoded = 0;
    assert_ok(value_encode(context, value, &bytes));
    assert_ok(value_decode(context, bytes.data, bytes.size, &decoded));
    ck_assert_uint_eq(decoded, value);
}
END_TEST

START_TEST(damaged_bytes_are_refused_or_are_another_value)
{
    uint64_t seed = 2;
    grundy_value decoded = 0;
    ck_assert_int_eq(value_decode(context, NULL, 0, &decoded), GRUNDY_BAD_INPUT);
    for (int round = 0; round < 3000; round++) {
        const grundy_value value = random_value(&seed, ANY_GAME, 2);
        SCOPED_BUFFER bytes = BUFFER(context);
        assert_ok(value_encode(context, value, &bytes));
        const size_t place = random_below(&seed, bytes.size);
        if (round % 4 == 0)
            bytes.size = place;
        else
            bytes.data[place] ^= (uint8_t)(1 << random_below(&seed, 8));
        const grundy_status status = value_decode(context, bytes.data, bytes.size, &decoded);
        require(status == GRUNDY_OK ? decoded != value : status == GRUNDY_BAD_INPUT,
                "damage to %s gives status %d", show(value), status);
    }
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, bytes_do_not_depend_on_the_store);
    tcase_add_test(tests, the_format_is_fixed);
    tcase_add_test(tests, extremes_survive);
    tcase_add_test(tests, damaged_bytes_are_refused_or_are_another_value);
}
