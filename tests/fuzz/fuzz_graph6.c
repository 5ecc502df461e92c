/* graph6 alone, in a position, and as the lines of a census. */
#include "targets.h"

#include "buffer.h"
#include "graph6.h"

static void check_round_trip(grundy_context *context, const struct graph6 *graph)
{
    SCOPED_BUFFER matrix = BUFFER(context);
    unsigned bits = 0;
    unsigned count = 0;
    for (size_t high = 1; high < graph->order; high++) {
        for (size_t low = 0; low < high; low++) {
            bits = (bits << 1 | graph6_has_edge(graph, low, high)) % 64;
            if (++count % 6 == 0)
                buffer_print(&matrix, "%c", '?' + bits);
        }
    }
    if (count % 6)
        buffer_print(&matrix, "%c", '?' + (bits << (6 - count % 6)) % 64);
    LAW(strcmp(buffer_text(&matrix), graph->matrix) == 0);
}

void fuzz_graph6(grundy_context *context, const char *text, size_t size)
{
    struct graph6 graph;
    size_t place = 0;
    const bool is_graph = !graph6_read(text, &graph, &place);
    LAW(is_graph || place <= size);
    if (is_graph)
        check_round_trip(context, &graph);

    uint64_t colourings = 0;
    if (accepted(context, count_colourings(context, text, &colourings)) && is_graph)
        LAW(colourings == UINT64_C(1) << graph.order);

    SCOPED_BUFFER position = BUFFER(context);
    buffer_print(&position, "nodekayles graph6 %s", text);
    fuzz_position(context, buffer_text(&position), position.size);
}
