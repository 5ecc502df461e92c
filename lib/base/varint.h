/* Numbers in keys and files: seven bits a byte, least first (LEB128), so no byte order shows. */
#ifndef BASE_VARINT_H
#define BASE_VARINT_H

#include "buffer.h"

enum { VARINT_MAX = 10 };

/* Returns the byte after the number. */
static inline uint8_t *varint_put(uint8_t *to, uint64_t number)
{
    for (; number >= 0x80; number >>= 7)
        *to++ = (uint8_t)(number | 0x80);
    *to++ = (uint8_t)number;
    return to;
}

static inline void buffer_varint(struct buffer *buffer, uint64_t number)
{
    if (buffer_reserve(buffer, VARINT_MAX))
        buffer->size = (size_t)(varint_put(buffer->data + buffer->size, number) - buffer->data);
}

/* Interleaves the signs: 0, -1, 1, -2, ... */
static inline void buffer_signed(struct buffer *buffer, int64_t number)
{
    buffer_varint(buffer, (uint64_t)number << 1 ^ (number < 0 ? UINT64_MAX : 0));
}

/* A length, then the bytes. */
static inline void buffer_counted(struct buffer *buffer, const void *data, size_t size)
{
    buffer_varint(buffer, size);
    buffer_append(buffer, data, size);
}

/* Reads bytes that may be damaged. Past the end it yields zeros and sets `broken`. */
struct reader {
    const uint8_t *next;
    size_t left;
    bool broken;
};

#define READER(data, size) ((struct reader){(data), (size), false})

static inline uint64_t read_varint(struct reader *reader)
{
    uint64_t number = 0;
    for (unsigned shift = 0; reader->left && shift < 64; shift += 7) {
        const uint8_t byte = *reader->next++;
        reader->left--;
        number |= (uint64_t)(byte & 0x7f) << shift;
        if (byte < 0x80)
            return number;
    }
    reader->broken = true;
    return 0;
}

static inline int64_t read_signed(struct reader *reader)
{
    const uint64_t number = read_varint(reader);
    return (int64_t)(number >> 1 ^ -(number & 1));
}

/* Reads what buffer_counted() wrote. */
static inline const uint8_t *read_counted(struct reader *reader, size_t *size)
{
    const uint64_t length = read_varint(reader);
    const uint8_t *const data = reader->next;
    reader->broken |= length > reader->left;
    *size = reader->broken ? 0 : (size_t)length;
    if (*size) {
        reader->next += *size;
        reader->left -= *size;
    }
    return data;
}

#endif
