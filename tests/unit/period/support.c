#include "support.h"

#include "engine.h"
#include "games.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

void release_layers(grundy_context *owner)
{
    engine_release(owner);
}

void start_afresh(void)
{
    engine_release(context);
    assert_ok(add_builtin_games(context));
}

struct plain_game plain_octal(const char *code)
{
    if (strcmp(code, "grundy") == 0)
        return (struct plain_game){"grundys_game", {4}, 1, .unequal = true};
    struct plain_game game = {.digits = {(uint8_t)(code[0] - '0')}, .count = strlen(code) - 1};
    snprintf(game.name, sizeof game.name, "octal:%s", code);
    for (size_t k = 1; k < game.count; k++)
        game.digits[k] = (uint8_t)(code[k + 1] - '0');
    return game;
}

struct plain_game random_octal(uint64_t *seed, bool may_split)
{
    char code[8] = {may_split && random_below(seed, 4) == 0 ? '4' : '0', '.'};
    for (size_t k = 1 + random_below(seed, 4); k > 0; k--)
        code[k + 1] = (char)('0' + random_below(seed, may_split ? 8 : 4));
    return plain_octal(code);
}

struct plain_game random_subtraction(uint64_t *seed, size_t largest)
{
    struct plain_game game = {"subtraction:", .count = largest + 1};
    const uint64_t gaps = 1 + random_below(seed, 6);
    for (size_t k = 1; k <= largest; k++) {
        if (k < largest && random_below(seed, gaps) != 0)
            continue;
        game.digits[k] = 3;
        const size_t end = strlen(game.name);
        snprintf(game.name + end, sizeof game.name - end, "%zu%s", k, k < largest ? "," : "");
    }
    return game;
}

uint32_t plain_value(const struct plain_game *game, const uint32_t *values, size_t heap)
{
    uint32_t bits = 1;
    for (size_t n = 0; n < heap; n++)
        bits |= values[n];
    bool *const seen = calloc(2 * (size_t)bits + 2, sizeof *seen);
    require(seen, "out of memory");
    for (size_t k = 0; k < game->count && k <= heap; k++) {
        const size_t left = heap - k;
        if (game->digits[k] & (left ? 2 : 1))
            seen[values[left]] = true;
        for (size_t part = 1; game->digits[k] & 4 && 2 * part + game->unequal <= left; part++)
            seen[values[part] ^ values[left - part]] = true;
    }
    const bool any = memchr(seen, true, 2 * (size_t)bits + 2);
    uint32_t mex = 0;
    while (seen[mex])
        mex++;
    free(seen);
    return any ? mex : game->misere;
}

uint32_t *plain_values(const struct plain_game *game, size_t count)
{
    uint32_t *const values = calloc(count, sizeof *values);
    require(values, "out of memory");
    for (size_t heap = 0; heap < count; heap++)
        values[heap] = plain_value(game, values, heap);
    return values;
}

size_t plain_preperiod(const int64_t *terms, size_t count, size_t period)
{
    size_t n = count - 1 - period;
    const int64_t saltus = terms[count - 1] - terms[n];
    while (n && terms[n - 1 + period] - terms[n - 1] == saltus)
        n--;
    return n;
}

grundy_convention convention_of(bool misere)
{
    return misere ? GRUNDY_MISERE : GRUNDY_NORMAL;
}

grundy_status solve_heap(const struct plain_game *game, uint64_t heap, uint64_t *value)
{
    char text[sizeof game->name + 32];
    snprintf(text, sizeof text, "%s %" PRIu64, game->name, heap);
    grundy_position *position = NULL;
    TRY(grundy_position_parse(context, text, convention_of(game->misere), &position));
    const grundy_status status = grundy_solve_nim_value(position, value);
    grundy_position_free(position);
    return status;
}

uint64_t value_of_heap(const struct plain_game *game, uint64_t heap)
{
    uint64_t value = 0;
    assert_ok(solve_heap(game, heap, &value));
    return value;
}

grundy_period period_of(const char *game, bool misere, uint64_t limit)
{
    grundy_period *found = NULL;
    assert_ok(grundy_period_of_game(context, game, convention_of(misere), limit, &found));
    const grundy_period period = *found;
    grundy_period_free(found);
    return period;
}
