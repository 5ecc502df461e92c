/* The stream for four heaps of like size, in one bit for each sorted triple. */
#ifndef SWEEP_GALE_PLANES_H
#define SWEEP_GALE_PLANES_H

#include "gale_batch.h"

struct gale_planes;

/* Whether this stream can do the box, at a cost in proportion to it. */
bool gale_planes_suit(const struct gale_box *box);

/* What the largest share needs, with one worker. */
double gale_planes_bytes(const struct gale_box *box, size_t shares);

grundy_status gale_planes_open(grundy_context *context, const struct gale_box *box,
                               const struct gale_relay *relay, struct gale_planes **opened);
grundy_status gale_planes_run(struct gale_planes *planes, const struct gale_run *run);
void *gale_planes_state(struct gale_planes *planes, uint64_t last, size_t *size);
void gale_planes_free(struct gale_planes *planes);

#endif
