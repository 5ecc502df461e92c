/* A plugin as release 0.1 laid it out. It includes no header of grundy, so that every later build
 * meets these very bytes. Do not edit it. */
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct bytes {
    const uint8_t *data;
    size_t size;
};

size_t grundy_unpack(struct bytes position, uint64_t *heaps, size_t capacity);
bool grundy_emit_heaps(void *sink, const uint64_t *heaps, size_t count);

/* Take at most half of a heap. */
static void moves(const void *game, struct bytes position, int side, void *sink)
{
    (void)game, (void)side;
    uint64_t heap = 0;
    grundy_unpack(position, &heap, 1);
    for (uint64_t left = heap - heap / 2; left < heap; left++)
        grundy_emit_heaps(sink, &left, 1);
}

static const struct ruleset {
    size_t size;
    const char *name;
    uint32_t revision;
    uint32_t flags;
    void (*moves)(const void *game, struct bytes position, int side, void *sink);
    void *user;
    const char *texts[5];
    size_t min_heaps;
    size_t max_heaps;
    const void *optional[11];
} HALVING = {sizeof HALVING, "halving", 1, 4, moves, .max_heaps = 1};

static const struct ruleset *const RULESETS[] = {&HALVING, NULL};

const struct {
    uint32_t interface_version;
    const struct ruleset *const *rulesets;
} grundy_plugin_entry = {1, RULESETS};
