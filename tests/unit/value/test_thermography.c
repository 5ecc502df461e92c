/* Thermographs, cooling, heating and atomic weight. */
#include "support.h"

#ifndef ROUNDS
#define ROUNDS 400
#endif

/* Temperatures from -1 to 7, and stops, in units of 1/256. */
enum { UNIT_BITS = 8, UNIT = 1 << UNIT_BITS, SAMPLES = 8 * UNIT, MAX_SAMPLED = 256 };

struct sampled {
    grundy_value value;
    int32_t wall[2][SAMPLES];
    int32_t temperature;
};

static struct sampled samples[MAX_SAMPLED];
static size_t sample_count;

static int32_t in_units(grundy_value value)
{
    int64_t numerator = 0;
    unsigned exponent = 0;
    assert_ok(grundy_value_as_number(context, value, &numerator, &exponent));
    require(exponent <= UNIT_BITS, "%s is too fine", show(value));
    return (int32_t)numerator * (UNIT >> exponent);
}

static const struct sampled *sample(grundy_value value);

static void sample_scaffold(grundy_value value, grundy_side side, int32_t *scaffold)
{
    const int sign = side == GRUNDY_LEFT ? 1 : -1;
    for (uint64_t i = 0; i < option_count(value, side); i++) {
        const int32_t *const reply = sample(option(value, side, i))->wall[!side];
        for (int at = 0; at < SAMPLES; at++) {
            const int32_t taxed = reply[at] - sign * (at - UNIT);
            if (i == 0 || sign * taxed > sign * scaffold[at])
                scaffold[at] = taxed;
        }
    }
}

/* The walls from their definition, one temperature at a time, with no case but the integers. */
static const struct sampled *sample(grundy_value value)
{
    for (size_t i = 0; i < sample_count; i++)
        if (samples[i].value == value)
            return &samples[i];
    require(sample_count < MAX_SAMPLED, "too many followers");
    struct sampled *const game = &samples[sample_count++];
    game->value = value;
    if (option_count(value, GRUNDY_LEFT) == 0 || option_count(value, GRUNDY_RIGHT) == 0) {
        game->wall[0][0] = game->wall[1][0] = in_units(value);
    } else {
        sample_scaffold(value, GRUNDY_LEFT, game->wall[GRUNDY_LEFT]);
        sample_scaffold(value, GRUNDY_RIGHT, game->wall[GRUNDY_RIGHT]);
    }
    int at = 0;
    while (game->wall[GRUNDY_LEFT][at] > game->wall[GRUNDY_RIGHT][at])
        at++;
    game->temperature = at - UNIT;
    for (const int32_t mean = game->wall[GRUNDY_LEFT][at]; at < SAMPLES; at++)
        game->wall[GRUNDY_LEFT][at] = game->wall[GRUNDY_RIGHT][at] = mean;
    return game;
}

static void check_wall(const struct sampled *game, const grundy_thermograph *graph, size_t side)
{
    int32_t t = -UNIT;
    int32_t stop = in_units(graph->corners[side][0].stop);
    require(in_units(graph->corners[side][0].temperature) == t && game->wall[side][0] == stop,
            "the foot of %s", show(game->value));
    for (size_t i = 1; i < graph->corner_count[side]; i++) {
        const int32_t end = in_units(graph->corners[side][i].temperature);
        require(end > t, "a corner of %s is out of order", show(game->value));
        const int32_t slope = (in_units(graph->corners[side][i].stop) - stop) / (end - t);
        while (t < end) {
            stop += slope;
            require(game->wall[side][++t + UNIT] == stop, "a wall of %s", show(game->value));
        }
    }
    require(t == game->temperature, "the mast of %s", show(game->value));
}

START_TEST(thermographs_match_their_definition)
{
    uint64_t seed = 1;
    for (int round = 0; round < ROUNDS; round++) {
        const grundy_value value = random_value(&seed, ANY_GAME, (unsigned)round % 4);
        sample_count = 0;
        const struct sampled *const game = sample(value);
        grundy_thermograph *graph = NULL;
        assert_ok(grundy_value_thermograph(context, value, &graph));
        check_wall(game, graph, GRUNDY_LEFT);
        check_wall(game, graph, GRUNDY_RIGHT);
        grundy_thermograph_free(graph);
        require(in_units(apply(grundy_value_temperature, value)) == game->temperature &&
                    in_units(apply(grundy_value_mean, value)) == game->wall[0][SAMPLES - 1],
                "the mast of %s", show(value));
        for (int t = 0; t < 3 * UNIT; t += UNIT * 3 / 8) {
            const grundy_value cooled = apply2(grundy_value_cool, value, number(t, UNIT_BITS));
            require(in_units(apply(grundy_value_left_stop, cooled)) == game->wall[0][t + UNIT] &&
                        in_units(apply(grundy_value_right_stop, cooled)) == game->wall[1][t + UNIT],
                    "the stops of %s, cooled", show(value));
        }
    }
}
END_TEST

START_TEST(cooling_and_means_are_additive)
{
    uint64_t seed = 2;
    for (int round = 0; round < ROUNDS; round++) {
        const grundy_value a = random_value(&seed, ANY_GAME, 2);
        const grundy_value b = random_value(&seed, ANY_GAME, 1);
        const grundy_value sum = add(a, b);
        const grundy_value t = number((int64_t)random_below(&seed, 12) - 3, 2);
        require(apply2(grundy_value_cool, sum, t) ==
                    add(apply2(grundy_value_cool, a, t), apply2(grundy_value_cool, b, t)),
                "cooling %s + %s by %s", show(a), show(b), show(t));
        require(apply(grundy_value_mean, sum) ==
                    add(apply(grundy_value_mean, a), apply(grundy_value_mean, b)),
                "the mean of %s + %s", show(a), show(b));
        const grundy_value hottest = apply(grundy_value_temperature, sum);
        require(at_most(hottest, apply(grundy_value_temperature, a)) ||
                    at_most(hottest, apply(grundy_value_temperature, b)),
                "the temperature of %s + %s", show(a), show(b));
    }
}
END_TEST

START_TEST(cooling_undoes_heating)
{
    uint64_t seed = 3;
    for (int round = 0; round < ROUNDS; round++) {
        const grundy_value value = random_value(&seed, round % 2 ? ANY_GAME : ALL_SMALL, 2);
        const grundy_value t = number(1 + (int64_t)random_below(&seed, 5), 1);
        require(apply2(grundy_value_cool, apply2(grundy_value_heat, value, t), t) == value,
                "heating %s by %s", show(value), show(t));
    }
}
END_TEST

START_TEST(atomic_weights_add_and_foretell_the_winner)
{
    uint64_t seed = 4;
    const grundy_value remote = parse("*64");
    const grundy_value tiny = parse("Tiny(1)");
    for (int round = 0; round < ROUNDS; round++) {
        const grundy_value a = random_value(&seed, ALL_SMALL, 2);
        const grundy_value b = random_value(&seed, ALL_SMALL, 1);
        const grundy_value weight = apply(grundy_value_atomic_weight, a);
        require(apply(grundy_value_atomic_weight, add(a, b)) ==
                    add(weight, apply(grundy_value_atomic_weight, b)),
                "the weight of %s + %s", show(a), show(b));
        require(apply(grundy_value_atomic_weight, negative(a)) == negative(weight), "-%s", show(a));
        require(!at_most(number(2, 0), weight) || at_most(0, a), "two ahead in %s", show(a));
        require(at_most(number(1, 0), weight) == at_most(remote, a), "%s and a star", show(a));
        require(apply(grundy_value_atomic_weight, add(a, tiny)) == weight, "%s + tiny", show(a));
    }
}
END_TEST

START_TEST(known_values)
{
    static const struct example examples[] = {
        {"temperature(7)", "-1"},
        {"temperature(-3/8)", "-1/8"},
        {"temperature(1/2^*)", "0"},
        {"temperature({5|{4|-10}})", "1"},
        {"mean({{10|0}|-2})", "0"},
        {"cool(+-2, 2)", "*"},
        {"cool(+-2, 9/4)", "0"},
        {"cool({2|-1/2}, 1)", "{1|1/2}"},
        {"cool(*, -1/2)", "+-1/2"},
        {"cool(1/2, -1/2)", "1/2*"},
        {"cool(^, 0)", "^"},
        {"heat(*2, 2)", "+-{2,{4|0}}"},
        {"heat(^*, 2)", "{2,{4|0}|-2}"},
        {"heat(^^, 2)", "{2||0,+-2|-4}"},
        {"heat(^^, *)", "0"},
        {"atomic_weight(v9*8)", "-9"},
        {"atomic_weight(^<2>)", "0"},
        {"atomic_weight(^[4])", "1"},
        {"atomic_weight({0||0|v3})", "0"},
        {"atomic_weight({^^|vv})", "*"},
        {"atomic_weight({^^|v})", "1/2"},
        {"atomic_weight({0,*|0,*,*2})", "-1"},
        {"atomic_weight(Miny({5||3|1}))", "0"},
        {"atomic_weight({1|^^||^})", "2"},
        {"atomic_weight(^^ + Tiny(1))", "2"},
    };
    check_examples(examples, COUNT_OF(examples), NULL, GRUNDY_NOTATION_DEFAULT);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, thermographs_match_their_definition);
    tcase_add_test(tests, cooling_and_means_are_additive);
    tcase_add_test(tests, cooling_undoes_heating);
    tcase_add_test(tests, atomic_weights_add_and_foretell_the_winner);
    tcase_add_test(tests, known_values);
}
