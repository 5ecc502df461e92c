/* The arithmetic of thermographs, from temperature -1 upwards.
 *
 * Each wall is held as its owner sees it, which negates Right's. So every wall, and every scaffold,
 * is a run of pieces that stay level or fall with slope 1, and one code serves both sides. */
#ifndef VALUE_WALLS_H
#define VALUE_WALLS_H

#include "value_followers.h"

/* A piece lasts until the next one starts, and the two differ in slope. */
struct piece {
    struct dyadic temperature;
    struct dyadic stop;
    bool falling;
};

/* Walls are runs in a shared array of pieces. The last piece of each is the mast. */
struct walls {
    size_t first[2];
    size_t count[2];
    struct dyadic temperature;
    struct dyadic mean;
};

struct wall_builder {
    struct buffer pieces;
    struct buffer scaffold[2];
    struct buffer taxed, merged;
    bool overflow; /* sticky, until walls_close() reports it */
};

#define SCOPED_WALL_BUILDER __attribute__((cleanup(wall_builder_free))) struct wall_builder

struct wall_builder wall_builder(grundy_context *context);
void wall_builder_free(struct wall_builder *builder);

grundy_status walls_of_integer(struct wall_builder *builder, int64_t integer, struct walls *walls);

/* Raises a side's scaffold by one of its options. */
void walls_add_option(struct wall_builder *builder, grundy_side side, const struct walls *option);

/* Makes walls from the options added since the last call. Both sides need one. */
grundy_status walls_close(struct wall_builder *builder, struct walls *walls);

/* thermograph.c: fills an array with the walls of every follower. */
grundy_status walls_of_followers(struct wall_builder *builder, const struct followers *followers,
                                 struct buffer *all_walls);

#endif
