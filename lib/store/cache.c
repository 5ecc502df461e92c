#include "database.h"

#include "hash.h"
#include "varint.h"

#include <grundy/cache.h>

enum { QUEUE_BYTES = 1 << 20, CHEAP_QUESTIONS = 64 };
static const double QUEUE_SECONDS = 5;

bool cache_in_use(const grundy_context *context)
{
    return context->cache && !context->cache->given_up;
}

bool cache_takes_cheap_question(grundy_context *context)
{
    return context->cache->cheap_questions++ < CHEAP_QUESTIONS;
}

/* Passes on whether all went well. If not, it warns once and leaves the file alone from then on. */
static bool settle(grundy_context *context, bool well)
{
    struct cache *const cache = context->cache;
    if (!well) {
        context_warn(context, "going on without the cache %s: %s", cache->path,
                     cache->database.trouble);
        cache->given_up = true;
        database_close(&cache->database);
        buffer_free(&cache->queue);
    }
    return well;
}

static bool ready(grundy_context *context, enum access access)
{
    return cache_in_use(context) &&
           settle(context, database_open(&context->cache->database, access));
}

bool cache_get(grundy_context *context, struct shelf shelf, grundy_bytes key, struct buffer *value)
{
    const struct record wanted = {.shelf = shelf, .key = key};
    bool found = false;
    if (ready(context, ACCESS_READ) &&
        settle(context, database_find(&context->cache->database, &wanted, value, &found)))
        context_count(context, found ? GRUNDY_CACHE_HITS : GRUNDY_CACHE_MISSES, 1);
    return found;
}

void cache_put(grundy_context *context, struct shelf shelf, grundy_bytes key, grundy_bytes value,
               const char *label)
{
    if (!cache_in_use(context))
        return;
    struct cache *const cache = context->cache;
    struct buffer *const queue = &cache->queue;
    const size_t before = queue->size;
    buffer_counted(queue, shelf.game, strlen(shelf.game) + 1);
    buffer_varint(queue, shelf.misere);
    buffer_varint(queue, shelf.kind);
    buffer_counted(queue, key.data, key.size);
    buffer_counted(queue, value.data, value.size);
    buffer_counted(queue, label, strlen(label) + 1);
    if (queue->failed) { /* the record is lost, and those before it are kept */
        queue->size = before;
        queue->failed = false;
    }
    if (before == 0)
        cache->queued_since = clock_seconds();
    if (queue->size >= MIN(QUEUE_BYTES, context->memory_limit / 16) ||
        clock_seconds() > cache->queued_since + QUEUE_SECONDS)
        cache_flush(context);
}

static bool store_queue(grundy_context *context)
{
    struct cache *const cache = context->cache;
    for (struct reader queue = READER(cache->queue.data, cache->queue.size); queue.left;) {
        struct record record;
        size_t length = 0;
        record.shelf.game = (const char *)read_counted(&queue, &length);
        record.shelf.misere = read_varint(&queue);
        record.shelf.kind = (enum record_kind)read_varint(&queue);
        record.key.data = read_counted(&queue, &record.key.size);
        record.value.data = read_counted(&queue, &record.value.size);
        record.label = (const char *)read_counted(&queue, &length);
        if (!database_store(&cache->database, &record))
            return false;
        context_count(context, GRUNDY_CACHE_WRITES, 1);
    }
    return true;
}

void cache_flush(grundy_context *context)
{
    if (!context->cache || !context->cache->queue.size || !ready(context, ACCESS_WRITE))
        return;
    struct database *const database = &context->cache->database;
    settle(context, database_begin(database) && database_end(database, store_queue(context)));
    buffer_free(&context->cache->queue);
}

struct reading {
    cache_take_fn *take;
    void *user;
    bool sound;
    uint64_t count;
};

static bool pass_on(void *user, const struct record *record, bool sound)
{
    struct reading *const reading = user;
    reading->sound = sound;
    reading->count += sound;
    return sound && reading->take(reading->user, record->value);
}

void cache_read_shelf(grundy_context *context, struct shelf shelf, cache_take_fn *take, void *user)
{
    if (!ready(context, ACCESS_READ))
        return;
    struct database *const database = &context->cache->database;
    struct reading reading = {take, user, true, 0};
    settle(context, database_scan(database, &shelf, pass_on, &reading) &&
                        (reading.sound || database_unsound(database)));
    context_count(context, GRUNDY_CACHE_HITS, reading.count);
}

static bool store_shelf(grundy_context *context, struct shelf shelf, cache_fill_fn *fill,
                        void *user)
{
    struct database *const database = &context->cache->database;
    SCOPED_BUFFER value = BUFFER(context);
    bool well = database_drop(database, shelf);
    for (; well && fill(user, &value) && !value.failed; buffer_clear(&value)) {
        uint8_t key[VARINT_MAX];
        const size_t size = (size_t)(varint_put(key, checksum(0, value.data, value.size)) - key);
        well = database_store(database, &(struct record){shelf, {key, size}, bytes_of(&value), ""});
        context_count(context, GRUNDY_CACHE_WRITES, 1);
    }
    return well;
}

void cache_write_shelf(grundy_context *context, struct shelf shelf, cache_fill_fn *fill, void *user)
{
    if (!ready(context, ACCESS_WRITE))
        return;
    struct database *const database = &context->cache->database;
    settle(context, database_begin(database) &&
                        database_end(database, store_shelf(context, shelf, fill, user)));
}

void cache_free(grundy_context *context)
{
    struct cache *const cache = context->cache;
    if (!cache)
        return;
    cache_flush(context);
    database_close(&cache->database);
    buffer_free(&cache->queue);
    mem_free(cache->path);
    mem_free(cache);
    context->cache = NULL;
}

grundy_status grundy_set_cache(grundy_context *context, const char *path)
{
    cache_free(context);
    if (!path)
        return GRUNDY_OK;
    if (!path[0])
        return FAIL(context, GRUNDY_BAD_INPUT, "the name of the cache file is empty");
    SCOPED struct cache *cache = mem_new(context, 1, sizeof *cache);
    if (!cache || !(cache->path = mem_text(context, path, strlen(path))))
        return GRUNDY_NO_MEMORY;
    cache->database.path = cache->path;
    cache->queue = BUFFER(context);
    context->cache = cache;
    cache = NULL;
    return GRUNDY_OK;
}
