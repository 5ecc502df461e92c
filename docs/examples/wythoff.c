/* Wythoff's game as a plugin.
 *
 *     cc -shared -fPIC $(pkg-config --cflags grundy) wythoff.c -o wythoff.so */
#include <grundy/grundy.h>

#include <inttypes.h>

static void moves(const grundy_game *game, grundy_bytes position, grundy_side side,
                  grundy_sink *sink)
{
    static const char *const FROM[] = {"", "heap 0", "heap 1", "both heaps"};
    (void)game, (void)side;
    uint64_t heaps[2];
    grundy_unpack(position, heaps, 2);
    for (unsigned which = 1; which <= 3; which++) {
        const uint64_t first = which & 1;
        const uint64_t second = which >> 1;
        for (uint64_t n = 1; n * first <= heaps[0] && n * second <= heaps[1]; n++) {
            const uint64_t after[] = {heaps[0] - n * first, heaps[1] - n * second};
            const bool more = grundy_emit_heaps(sink, after, 2);
            grundy_describe(sink, "take %" PRIu64 " from %s", n, FROM[which]);
            if (!more)
                return;
        }
    }
}

static const grundy_ruleset WYTHOFF = {
    .size = sizeof(grundy_ruleset),
    .name = "wythoff",
    .revision = 1,
    .flags = GRUNDY_THREAD_SAFE,
    .moves = moves,
    .rules = "Take any number from one of two heaps, or the same number from both.",
    .example = "wythoff 3 5",
    .min_heaps = 2,
    .max_heaps = 2,
};

GRUNDY_PLUGIN(&WYTHOFF);
