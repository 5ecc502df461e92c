/* Regions on bitboards. Bit r * stride + c is the cell in row r and column c. */
#include "region.h"

#include "context.h"
#include "hash.h"

#define EACH_BYTE(byte) (UINT64_C(0x0101010101010101) * (byte))
#define BOTH_HALVES(word) ((bits)(word) << 64 | (word))

static uint64_t swap_bits(uint64_t word, uint64_t low_mask, unsigned distance)
{
    return (word >> distance & low_mask) | (word & low_mask) << distance;
}

static uint64_t mirror_nibbles(uint64_t word)
{
    return swap_bits(swap_bits(word, EACH_BYTE(0x55), 1), EACH_BYTE(0x33), 2);
}

static uint64_t swap_nibbles(uint64_t word)
{
    return swap_bits(word, EACH_BYTE(0x0f), 4);
}

static uint64_t transpose(uint64_t word)
{
    uint64_t swap = (word ^ word >> 7) & UINT64_C(0x00aa00aa00aa00aa);
    word ^= swap ^ swap << 7;
    swap = (word ^ word >> 14) & UINT64_C(0x0000cccc0000cccc);
    word ^= swap ^ swap << 14;
    swap = (word ^ word >> 28) & UINT64_C(0x00000000f0f0f0f0);
    return word ^ swap ^ swap << 28;
}

static unsigned bit_length(uint64_t word)
{
    return 64 - (unsigned)__builtin_clzll(word);
}

static uint64_t count_by_byte(uint64_t word)
{
    word -= word >> 1 & EACH_BYTE(0x55);
    word = (word & EACH_BYTE(0x33)) + (word >> 2 & EACH_BYTE(0x33));
    return (word + (word >> 4)) & EACH_BYTE(0x0f);
}

/* Cells and pairs of neighbours: a thin region is far easier than a fat one of the same size. */
static uint32_t weight_of(uint64_t cells, unsigned stride)
{
    const uint64_t across = cells & cells >> 1 & EACH_BYTE(stride == 8 ? 0x7f : 0x77);
    const uint64_t counts =
        count_by_byte(cells) + count_by_byte(across) + count_by_byte(cells & cells >> stride);
    return (uint32_t)(EACH_BYTE(counts) >> 56);
}

static uint64_t columns_in_use(uint64_t word)
{
    word |= word >> 32;
    word |= word >> 16;
    return (word | word >> 8) & 0xff;
}

static void put_word(uint8_t *to, uint64_t word)
{
    word = little_endian((const uint8_t *)&word, sizeof word);
    memcpy(to, &word, sizeof word);
}

static uint64_t least_reflection(uint64_t cells, unsigned rows, unsigned columns)
{
    const uint64_t mirrored = swap_nibbles(mirror_nibbles(cells)) >> (8 - columns);
    const uint64_t flipped = __builtin_bswap64(cells) >> (64 - 8 * rows);
    const uint64_t rotated = __builtin_bswap64(mirrored) >> (64 - 8 * rows);
    const uint64_t upright = MIN(cells, mirrored);
    const uint64_t inverted = MIN(flipped, rotated);
    return MIN(upright, inverted);
}

static inline void emit_square(uint64_t cells, unsigned traits, bool turned, grundy_sink *sink)
{
    if (turned)
        cells = transpose(cells);
    const uint64_t in_use = columns_in_use(cells);
    const unsigned margin = (unsigned)__builtin_ctzll(in_use);
    const unsigned columns = bit_length(in_use) - margin;
    cells >>= ((unsigned)__builtin_ctzll(cells) & ~7U) + margin;
    const unsigned rows = (bit_length(cells) + 7) / 8;
    uint64_t least = least_reflection(cells, rows, columns);
    if (traits & REGION_TRANSPOSES) {
        const uint64_t other = least_reflection(transpose(cells), columns, rows);
        least = MIN(least, other);
    }
    uint8_t key[9] = {REGION_SQUARE};
    put_word(key + 1, least);
    grundy_emit(sink, key, sizeof key);
    grundy_weigh(sink, weight_of(least, 8));
}

static uint64_t spread_nibbles(uint64_t word)
{
    word = (word | word << 16) & UINT64_C(0x0000ffff0000ffff);
    word = (word | word << 8) & UINT64_C(0x00ff00ff00ff00ff);
    return (word | word << 4) & EACH_BYTE(0x0f);
}

static inline bits mirror_rows(bits cells, unsigned stride)
{
    const uint64_t low = mirror_nibbles((uint64_t)cells);
    const uint64_t high = mirror_nibbles((uint64_t)(cells >> 64));
    return stride == 4 ? (bits)high << 64 | low
                       : (bits)swap_nibbles(high) << 64 | swap_nibbles(low);
}

static inline bits reverse_rows(bits cells, unsigned stride)
{
    const uint64_t low = __builtin_bswap64((uint64_t)(cells >> 64));
    const uint64_t high = __builtin_bswap64((uint64_t)cells);
    return stride == 8 ? (bits)high << 64 | low
                       : (bits)swap_nibbles(high) << 64 | swap_nibbles(low);
}

static inline void emit_strip(bits cells, unsigned stride, unsigned traits, bool turned,
                              grundy_sink *sink)
{
    uint64_t in_use = columns_in_use((uint64_t)cells | (uint64_t)(cells >> 64));
    in_use = stride == 4 ? (in_use | in_use >> 4) & 0xf : in_use;
    const unsigned margin = (unsigned)__builtin_ctzll(in_use);
    const unsigned first = (uint64_t)cells
                               ? (unsigned)__builtin_ctzll((uint64_t)cells)
                               : 64 + (unsigned)__builtin_ctzll((uint64_t)(cells >> 64));
    cells >>= first / stride * stride + margin;
    const uint64_t high = (uint64_t)(cells >> 64);
    const unsigned length = high ? 64 + bit_length(high) : bit_length((uint64_t)cells);
    const unsigned rows = (length + stride - 1) / stride;
    if (rows <= 8) {
        emit_square(stride == 4 ? spread_nibbles((uint64_t)cells) : (uint64_t)cells, traits, turned,
                    sink);
        return;
    }
    const bits mirrored = mirror_rows(cells, stride) >> (stride + margin - bit_length(in_use));
    const bits flipped = reverse_rows(cells, stride) >> (128 - stride * rows);
    const bits rotated = reverse_rows(mirrored, stride) >> (128 - stride * rows);
    const bits upright = MIN(cells, mirrored);
    const bits inverted = MIN(flipped, rotated);
    const bits least = MIN(upright, inverted);
    const unsigned form = stride == 4 ? REGION_NARROW : REGION_LONG;
    uint8_t key[17] = {(uint8_t)(turned ? form + REGION_TURNED : form)};
    put_word(key + 1, (uint64_t)least);
    put_word(key + 9, (uint64_t)(least >> 64));
    grundy_emit(sink, key, 1 + MAX(8, (rows * stride + 7) / 8));
    grundy_weigh(sink, weight_of((uint64_t)cells, stride) + weight_of(high, stride) + (high != 0));
}

#define WORD uint64_t
#define STRIDE 8
#define FIRST_COLUMN EACH_BYTE(0x01)
#define SPLIT split_square
#define EMIT emit_square
#include "bitboard_split.h"

#define WORD bits
#define STRIDE 4
#define FIRST_COLUMN BOTH_HALVES(EACH_BYTE(0x11))
#define SPLIT split_narrow
#define EMIT(region, ...) emit_strip(region, 4, __VA_ARGS__)
#include "bitboard_split.h" /* NOLINT(readability-duplicate-include): once for each layout */

#define WORD bits
#define STRIDE 8
#define FIRST_COLUMN BOTH_HALVES(EACH_BYTE(0x01))
#define SPLIT split_long
#define EMIT(region, ...) emit_strip(region, 8, __VA_ARGS__)
#include "bitboard_split.h" /* NOLINT(readability-duplicate-include): once for each layout */

static void split(const struct bitboard *board, bits cells, unsigned traits, grundy_sink *sink)
{
    if (board->stride == 4)
        split_narrow(cells, traits, board->turned, sink);
    else if (cells >> 64)
        split_long(cells, traits, board->turned, sink);
    else
        split_square((uint64_t)cells, traits, board->turned, sink);
}

bool bitboard_option(const struct bitboard *board, bits cells, unsigned traits, grundy_sink *sink)
{
    split(board, cells, traits, sink);
    return grundy_end_option(sink);
}

bool bitboard_read(grundy_bytes part, struct bitboard *board)
{
    const unsigned form = part.data[0] % REGION_TURNED;
    if (form < REGION_SQUARE || form == REGION_BOARD)
        return false;
    board->cells = little_endian(part.data + 1, 8);
    if (part.size > 9)
        board->cells |= (bits)little_endian(part.data + 9, part.size - 9) << 64;
    board->stride = form == REGION_NARROW ? 4 : 8;
    board->first_column = BOTH_HALVES(EACH_BYTE(form == REGION_NARROW ? 0x11 : 0x01));
    board->turned = part.data[0] >= REGION_TURNED;
    return true;
}

bool bitboard_emit_fitting(const struct board *board, unsigned traits, grundy_sink *sink)
{
    const size_t width = MIN(board->rows, board->columns);
    const size_t length = MAX(board->rows, board->columns);
    const bool turned = board->columns > board->rows;
    struct bitboard fitted = {.stride = width <= 4 ? 4 : 8,
                              .turned = turned && !(traits & REGION_TRANSPOSES)};
    if (width > 8 || length * fitted.stride > 128)
        return false;
    for (size_t along = 0; along < length; along++)
        for (size_t across = 0; across < width; across++)
            if (turned ? board_has(board, across, along) : board_has(board, along, across))
                fitted.cells |= (bits)1 << (along * fitted.stride + across);
    split(&fitted, fitted.cells, traits, sink);
    return true;
}
