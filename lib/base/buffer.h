/* A growing run of bytes: text, packed numbers, or an array of structs.
 *
 * A failed allocation is sticky: later appends do nothing, and buffer_status() reports it. So code
 * appends freely and checks once. */
#ifndef BASE_BUFFER_H
#define BASE_BUFFER_H

#include "allocate.h"

#include <stdarg.h>
#include <string.h>

struct buffer {
    grundy_context *context;
    uint8_t *data;
    size_t size;
    size_t capacity;
    bool failed;
};

#define BUFFER(owner) ((struct buffer){.context = (owner)})

/* Frees a buffer as it leaves its scope: `SCOPED_BUFFER text = BUFFER(context);` */
#define SCOPED_BUFFER __attribute__((cleanup(buffer_free))) struct buffer

/* A buffer as an array of `type`. */
#define ITEMS(buffer, type) ((type *)(void *)(buffer)->data)
#define ITEM_COUNT(buffer, type) ((buffer)->size / sizeof(type))

/* Releases the memory. The buffer is then empty, and can be used again. */
void buffer_free(struct buffer *buffer);

bool buffer_grow(struct buffer *buffer, size_t more);

/* Makes room for `more` bytes past the end. */
static inline bool buffer_reserve(struct buffer *buffer, size_t more)
{
    if (!buffer->data && buffer->capacity - buffer->size > more)
        __builtin_unreachable(); /* which analysers cannot see */
    return (buffer->capacity - buffer->size > more && !buffer->failed) || buffer_grow(buffer, more);
}

/* Adds `size` bytes that the caller fills in; NULL on failure. */
static inline void *buffer_extend(struct buffer *buffer, size_t size)
{
    if (!buffer_reserve(buffer, size))
        return NULL;
    buffer->size += size;
    return buffer->data + buffer->size - size;
}

static inline void buffer_append(struct buffer *buffer, const void *data, size_t size)
{
    void *const end = buffer_extend(buffer, size);
    if (end && size)
        memcpy(end, data, size);
}

/* Empties the buffer and forgets a failure, keeping the memory. */
static inline void buffer_clear(struct buffer *buffer)
{
    buffer->size = 0;
    buffer->failed = false;
}

static inline grundy_status buffer_status(const struct buffer *buffer)
{
    return buffer->failed ? GRUNDY_NO_MEMORY : GRUNDY_OK;
}

void buffer_print(struct buffer *buffer, const char *format, ...) GRUNDY_PRINTF(2, 3);
void buffer_vprint(struct buffer *buffer, const char *format, va_list arguments)
    GRUNDY_PRINTF(2, 0);

/* The contents as a C string, until the next append. */
const char *buffer_text(struct buffer *buffer);

/* Hands the contents over as a C string, for mem_free(). */
grundy_status buffer_take_text(struct buffer *buffer, char **text);

#endif
