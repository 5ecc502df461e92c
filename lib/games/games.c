#include "games.h"

static const struct {
    const grundy_ruleset *rules;
    sweep_fn *sweep;
} BUILTIN_GAMES[] = {
    {&NIM, NULL},
    {&GALE, gale_sweep},
    {&ENDNIM, endnim_sweep},
    {&SPOKE, NULL},
    {&TOPPLE, NULL},
    {&CIRCULAR, NULL},
    {&CIRCULAR_NIM, NULL},
    {&COINS, NULL},
    {&SUBTRACTION, heap_sweep},
    {&OCTAL, heap_sweep},
    {&GRUNDYS_GAME, heap_sweep},
    {&CRAM, NULL},
    {&NODE_KAYLES, NULL},
    {&CHERRIES, NULL},
    {&DOMINEERING, NULL},
};

grundy_status add_builtin_games(grundy_context *context)
{
    for (size_t i = 0; i < COUNT_OF(BUILTIN_GAMES); i++)
        TRY(catalog_add(context, BUILTIN_GAMES[i].rules, BUILTIN_GAMES[i].sweep, 0));
    return GRUNDY_OK;
}
