#ifndef RULES_POSITION_H
#define RULES_POSITION_H

#include "game.h"

struct term {
    grundy_game *game;
    grundy_bytes bytes;
};

/* One block: this, the terms, then their bytes. */
struct grundy_position {
    grundy_context *context;
    bool misere;
    size_t count;
    struct term terms[];
};

/* Copies terms into a new position. */
grundy_status position_make(grundy_context *context, const struct term *terms, size_t count,
                            bool misere, grundy_position **position);

/* A copy with other bytes for one term. */
grundy_status position_replace(const grundy_position *from, size_t term, grundy_bytes bytes,
                               grundy_position **position);

grundy_status terms_print(const struct term *terms, size_t count, struct buffer *out);

/* Refuses a number that is no grundy_convention. */
grundy_status check_convention(grundy_context *context, grundy_convention convention);

/* Whether a game is played misère when `convention` is asked for. */
bool plays_misere(const grundy_game *game, grundy_convention convention);

#define SCOPED_POSITION __attribute__((cleanup(position_free_variable))) grundy_position
void position_free_variable(grundy_position *const *position);

#endif
