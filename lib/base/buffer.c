#include "buffer.h"

#include <stdio.h>

enum { FIRST_CAPACITY = 64, GENTLE_GROWTH_FROM = 1 << 20 };

void buffer_free(struct buffer *buffer)
{
    mem_free(buffer->data);
    *buffer = BUFFER(buffer->context);
}

/* A spare byte always follows the contents, for buffer_text() to write its NUL. */
bool buffer_grow(struct buffer *buffer, size_t more)
{
    if (buffer->failed)
        return false;
    const size_t old = buffer->capacity;
    const size_t needed = more < SIZE_MAX - buffer->size ? buffer->size + more + 1 : SIZE_MAX;
    const size_t roomy = old < GENTLE_GROWTH_FROM ? MAX(2 * old, FIRST_CAPACITY) : old + old / 4;
    const size_t capacity = MAX(needed, roomy);
    uint8_t *const data = mem_resize(buffer->context, buffer->data, capacity, 1);
    buffer->failed = !data;
    if (data) {
        buffer->data = data;
        buffer->capacity = capacity;
    }
    return data != NULL;
}

void buffer_vprint(struct buffer *buffer, const char *format, va_list arguments)
{
    if (!buffer_reserve(buffer, 0))
        return;
    va_list again;
    va_copy(again, arguments);
    const size_t room = buffer->capacity - buffer->size;
    const int printed = vsnprintf((char *)buffer->data + buffer->size, room, format, arguments);
    const size_t length = printed > 0 ? (size_t)printed : 0;
    char *const end = buffer_extend(buffer, length);
    if (end && length >= room)
        vsnprintf(end, length + 1, format, again);
    va_end(again);
}

void buffer_print(struct buffer *buffer, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    buffer_vprint(buffer, format, arguments);
    va_end(arguments);
}

const char *buffer_text(struct buffer *buffer)
{
    if (!buffer->data)
        return "";
    buffer->data[buffer->size] = '\0';
    return (const char *)buffer->data;
}

grundy_status buffer_take_text(struct buffer *buffer, char **text)
{
    if (!buffer_reserve(buffer, 0))
        return GRUNDY_NO_MEMORY;
    buffer->data[buffer->size] = '\0';
    *text = (char *)buffer->data;
    *buffer = BUFFER(buffer->context);
    return GRUNDY_OK;
}
