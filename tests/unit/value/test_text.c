/* The three notations. */
#include "support.h"

#ifndef ROUNDS
#define ROUNDS 600
#endif

static void check_round_trips(grundy_value value)
{
    for (grundy_notation notation = GRUNDY_NOTATION_DEFAULT; notation <= GRUNDY_NOTATION_CGSUITE;
         notation++) {
        SCOPED char *text = NULL;
        assert_ok(grundy_value_format(context, value, notation, &text));
        require(parse(text) == value, "%.300s reads back wrongly", text);
    }
}

START_TEST(what_is_printed_reads_back)
{
    uint64_t seed = 1;
    for (int round = 0; round < ROUNDS; round++) {
        const grundy_value value =
            random_value(&seed, round % 3 ? ANY_GAME : ALL_SMALL, (unsigned)round % 4);
        const grundy_value x = number((int64_t)random_below(&seed, 5) - 2, 1);
        const grundy_value tiny = add(x, pair(0, pair(0, value)));
        check_round_trips(value);
        check_round_trips(pair(value, negative(value)));
        check_round_trips(round % 2 ? tiny : negative(tiny));
    }
}
END_TEST

START_TEST(default_notation)
{
    static const struct example examples[] = {
        {"{|}", "0"},
        {"-1 + ^", "-1^"},
        {"-(1^)", "-1v"},
        {"73/16 + v9 + *8", "73/16v9*8"},
        {"^ + ^ + ^", "^3"},
        {"1 + *2", "1*2"},
        {"{1/2|-1/2}", "+-1/2"},
        {"{1*|-1*}", "+-(1*)"},
        {"{1*,1|-1,-1*}", "+-{1,1*}"},
        {"{{3|2}|{-2|-3}}", "+-{3|2}"},
        {"+-(1 + Tiny(1))", "+-(1Tiny(1))"},
        {"{0|||0||-1|-2}", "Tiny({2|1})"},
        {"{5||3|1|||0||||0}", "Miny({5||3|1})"},
        {"-2 + Miny(1/4)", "-2Miny(1/4)"},
        {"{0||0|v3}", "{0||0|v3}"},
        {"{0,*|v}", "^<2>*"},
        {"{0,^*|0}", "^[2]*"},
        {"{0|*||*|||*||||*}", "^[4]"},
        {"{0||0|v*}", "{0|^<2>}"},
        {"{3|{2|1}}", "{3||2|1}"},
        {"{6|{5|{4|{3|{2|1}}}}}", "{6|{5||||4|||3||2|1}}"},
        {"{5|+-1,*3,0}", "{5|0,*3,+-1}"},
        {"{5|^*,+-1,0}", "{5|0,^*,+-1}"},
        {"{3/2*|1/2||{-1*,{-1/2|-1*}|-5/2},{0|-3}}", "{3/2*|1/2||{0|-3},{-1*,{-1/2|-1*}|-5/2}}"},
        {"+-{{2Tiny(2),{2|0}|Miny(2),{2|0}},0}", "+-{0,{{2|0},2Tiny(2)|{2|0},Miny(2)}}"},
    };
    check_examples(examples, COUNT_OF(examples), NULL, GRUNDY_NOTATION_DEFAULT);
}
END_TEST

START_TEST(braces_notation)
{
    static const struct example examples[] = {
        {"-5/4", "-5/4"},          {"^", "{0|{0|0}}"},
        {"1*", "{1|1}"},           {"*2", "{0,{0|0}|0,{0|0}}"},
        {"+-1", "{1|-1}"},         {"Tiny(2)", "{0|{0|-2}}"},
        {"{3||2|1}", "{3|{2|1}}"},
    };
    check_examples(examples, COUNT_OF(examples), NULL, GRUNDY_NOTATION_BRACES);
}
END_TEST

START_TEST(cgsuite_notation)
{
    static const struct example examples[] = {
        {"1*2", "1+*2"},      {"-1/2v3*", "-1/2+v3*"},   {"^^*4", "^^*4"},
        {"+-1/2", "+-(1/2)"}, {"+-{1,1*}", "+-{1,1+*}"}, {"2Tiny(2)", "2+Tiny(2)"},
        {"^<2>", "{0|v*}"},   {"^[3]", "{^|*||*}"},      {"{3||2*|1*}", "{3||2+*|1+*}"},
    };
    check_examples(examples, COUNT_OF(examples), NULL, GRUNDY_NOTATION_CGSUITE);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, what_is_printed_reads_back);
    tcase_add_test(tests, default_notation);
    tcase_add_test(tests, braces_notation);
    tcase_add_test(tests, cgsuite_notation);
}
