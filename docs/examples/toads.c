/* Toads and Frogs, a partizan plugin with a syntax of its own. A position's bytes are its picture.
 *
 *     cc -shared -fPIC $(pkg-config --cflags grundy) toads.c -o toads.so */
#include <grundy/grundy.h>

#include <string.h>

static void parse(const grundy_game *game, const char *const *words, size_t count,
                  grundy_sink *sink)
{
    (void)game;
    const size_t length = count ? strspn(words[0], "TF.") : 0;
    if (count != 1)
        grundy_reject(sink, count ? words[1] : NULL, "expected one row, such as TT..FF");
    else if (words[0][length])
        grundy_reject(sink, words[0] + length, "a square is T (toad), F (frog) or . (empty)");
    else
        grundy_emit(sink, words[0], length);
}

static void format(const grundy_game *game, grundy_bytes position, grundy_sink *sink)
{
    (void)game;
    grundy_print(sink, "%.*s", (int)position.size, (const char *)position.data);
}

static void moves(const grundy_game *game, grundy_bytes position, grundy_side side,
                  grundy_sink *sink)
{
    (void)game;
    const uint8_t own = side == GRUNDY_LEFT ? 'T' : 'F';
    const uint8_t other = side == GRUNDY_LEFT ? 'F' : 'T';
    const size_t step = side == GRUNDY_LEFT ? 1 : SIZE_MAX; /* off either end is past the size */
    uint8_t *const row = grundy_scratch(sink, position.size, 1);
    for (size_t from = 0; row && from < position.size; from++) {
        size_t to = from + step;
        if (to < position.size && position.data[to] == other)
            to += step;
        if (position.data[from] != own || to >= position.size || position.data[to] != '.')
            continue;
        memcpy(row, position.data, position.size);
        row[from] = '.';
        row[to] = own;
        grundy_emit(sink, row, position.size);
        grundy_describe(sink, "move from square %zu", from);
    }
}

/* Frogs at the left end and toads at the right end never move again, and nothing can pass them. */
static void reduce(const grundy_game *game, grundy_bytes position, grundy_sink *sink)
{
    (void)game;
    size_t start = 0;
    size_t end = position.size;
    while (start < end && position.data[start] == 'F')
        start++;
    while (start < end && position.data[end - 1] == 'T')
        end--;
    if (start < end)
        grundy_emit(sink, position.data + start, end - start);
}

static const grundy_ruleset TOADS = {
    .size = sizeof(grundy_ruleset),
    .name = "toads",
    .revision = 1,
    .flags = GRUNDY_PARTIZAN | GRUNDY_THREAD_SAFE,
    .moves = moves,
    .aliases = "toads-and-frogs",
    .rules = "Left moves a toad to the right, and Right a frog to the left: onto the next square "
             "if it is empty, or over one of the other kind onto an empty square.",
    .syntax = "a row of T (toad), F (frog) and . (empty)",
    .example = "toads T.TFF",
    .parse = parse,
    .format = format,
    .reduce = reduce,
    .move_prompt = "the square to move from",
};

GRUNDY_PLUGIN(&TOADS);
