/* The built-in games. Each is written against the public ruleset interface; some also have a bulk
 * kernel, which only a built-in game can. */
#ifndef GAMES_GAMES_H
#define GAMES_GAMES_H

#include "catalog.h"

extern const grundy_ruleset NIM, GALE, ENDNIM, SPOKE, TOPPLE, CIRCULAR, CIRCULAR_NIM, COINS;
extern const grundy_ruleset SUBTRACTION, OCTAL, GRUNDYS_GAME, CRAM, NODE_KAYLES;
extern const grundy_ruleset CHERRIES, DOMINEERING;

sweep_fn gale_sweep, endnim_sweep;

/* Reads up to `capacity` digits of an octal game, from the one before the point; returns how many
 * it has. */
size_t octal_digits(const grundy_game *game, uint8_t *digits, size_t capacity);

grundy_status add_builtin_games(grundy_context *context);

#endif
