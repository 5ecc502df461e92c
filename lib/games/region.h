/* The parts of a board: its connected regions, each cropped and turned to one fixed orientation.
 *
 * A part's first byte says how it is stored. Nearly all fit a bitboard, on which finding regions
 * and trying symmetries takes a few dozen word operations. The rest are stored as boards. */
#ifndef GAMES_REGION_H
#define GAMES_REGION_H

#include "board.h"

typedef unsigned __int128 bits;

/* Lower first bytes are free for a game's own kinds of part. */
enum region_form {
    REGION_SQUARE = 16, /* within 8 by 8, a byte a row */
    REGION_NARROW = 17, /* within 32 rows of 4 columns, half a byte a row */
    REGION_LONG = 18,   /* within 16 rows of 8 columns */
    REGION_BOARD = 19,
    REGION_TURNED = 32 /* added to NARROW or LONG if rows stand for columns, where that matters */
};

/* What a game allows to be done to its regions. */
enum region_trait {
    REGION_TRANSPOSES = 1,
    REGION_DROPS_SINGLES = 2, /* a cell with no neighbour has no move */
    /* Of several dead-end cells beside one cell, only one can ever be covered by a domino. */
    REGION_DROPS_TWIN_ENDS = 4
};

struct bitboard {
    bits cells;
    unsigned stride;
    bits first_column;
    bool turned;
};

/* False for a part that is not a bitboard. */
bool bitboard_read(grundy_bytes part, struct bitboard *board);

/* Emits the regions of `cells`, which lie on `board`, and ends the option. */
bool bitboard_option(const struct bitboard *board, bits cells, unsigned traits, grundy_sink *sink);

static inline bits shift_north(const struct bitboard *board, bits cells)
{
    return board->stride == 8 ? cells >> 8 : cells >> 4;
}

static inline bits shift_south(const struct bitboard *board, bits cells)
{
    return board->stride == 8 ? cells << 8 : cells << 4;
}

static inline bits shift_west(const struct bitboard *board, bits cells)
{
    return (cells & ~board->first_column) >> 1;
}

static inline bits shift_east(const struct bitboard *board, bits cells)
{
    return cells << 1 & ~board->first_column;
}

/* Emits a cropped region in a game's own way, or returns false. */
typedef bool region_special_fn(const struct board *region, grundy_sink *sink);

/* Where a game's moves on a board go: out as positions, or as the parts that they leave. */
struct board_output {
    grundy_sink *sink;
    bool as_parts;
    unsigned traits;
    region_special_fn *special;
    uint8_t *labels; /* work space, made on first use */
    uint32_t *queue;
    struct board crop[2];
};

/* Emits the regions of a board. */
void regions_emit(const struct board *board, struct board_output *output);

/* Emits the board after one move. */
bool board_output_move(const struct board *board, struct board_output *output);

/* Reads a part of the form REGION_BOARD. */
bool region_read_board(grundy_bytes part, grundy_sink *sink, struct board *board);

/* Emits the regions of a board that fits a bitboard; false if it does not. */
bool bitboard_emit_fitting(const struct board *board, unsigned traits, grundy_sink *sink);

#endif
