/* Splitting a bitboard into regions. bitboard.c includes this once for each layout, so that shifts
 * are by constants and the usual layout works in one register. It needs WORD, STRIDE, FIRST_COLUMN,
 * SPLIT (the function's name) and EMIT. */
#define NORTH(cells) ((cells) >> STRIDE)
#define SOUTH(cells) ((cells) << STRIDE)
#define WEST(cells) (((cells) & ~FIRST_COLUMN) >> 1)
#define EAST(cells) ((cells) << 1 & ~FIRST_COLUMN)

static void SPLIT(WORD cells, unsigned traits, bool turned, grundy_sink *sink)
{
    /* The cells that have a neighbour on each side. */
    const WORD north = cells & SOUTH(cells);
    const WORD south = cells & NORTH(cells);
    const WORD west = cells & EAST(cells);
    const WORD east = cells & WEST(cells);
    if (traits & REGION_DROPS_SINGLES)
        cells &= north | south | west | east;
    if (traits & REGION_DROPS_TWIN_ENDS) {
        /* The cells that have a dead end on each side; the first such side keeps its own. */
        const WORD above = SOUTH(south & ~(north | west | east));
        const WORD below = NORTH(north & ~(south | west | east));
        const WORD left = EAST(east & ~(north | south | west));
        const WORD right = WEST(west & ~(north | south | east));
        cells &= ~(SOUTH(below & above) | WEST(left & (above | below)) |
                   EAST(right & (above | below | left)));
    }
    const WORD joins_west = cells & EAST(cells);
    while (cells) {
        WORD region = cells & -cells;
        for (WORD before = 0; region != before && region != cells;) {
            before = region;
            region |= (NORTH(region) | SOUTH(region)) & cells;
            region |= (region & joins_west) >> 1;
            /* A carry runs east along a whole row of joined cells at once. */
            const WORD seeds = region << 1 & joins_west;
            region |= seeds | (((joins_west + seeds) ^ joins_west) & joins_west);
        }
        cells ^= region;
        EMIT(region, traits, turned, sink);
    }
}

#undef NORTH
#undef SOUTH
#undef WEST
#undef EAST
#undef WORD
#undef STRIDE
#undef FIRST_COLUMN
#undef SPLIT
#undef EMIT
