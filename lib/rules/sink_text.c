/* The parts of a sink that are for people: texts, complaints, questions and drawings. */
#include "sink.h"

#include "text.h"

#include <stdio.h>

void grundy_print(grundy_sink *sink, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    buffer_vprint(&sink->text, format, arguments);
    va_end(arguments);
    sink_note(sink, buffer_status(&sink->text));
}

/* A callback that goes on after "enough" must not add to the note of the last move kept. */
static struct note *last_note(const grundy_sink *sink)
{
    if (!sink->notes.size || sink->overrun || sink->status != GRUNDY_OK)
        return NULL;
    return &ITEMS(&sink->notes, struct note)[ITEM_COUNT(&sink->notes, struct note) - 1];
}

void grundy_describe(grundy_sink *sink, const char *format, ...)
{
    if (sink->takes_notes && !sink->notes.size && sink->status == GRUNDY_OK)
        sink->status = FAIL(sink->context, GRUNDY_BAD_RULESET,
                            "the ruleset describes a move before it emits it");
    if (!last_note(sink))
        return;
    va_list arguments;
    va_start(arguments, format);
    buffer_vprint(&sink->text, format, arguments);
    va_end(arguments);
    sink_note(sink, buffer_status(&sink->text));
}

void grundy_locate(grundy_sink *sink, size_t piece, double dx, double dy)
{
    struct note *const note = last_note(sink);
    if (note)
        *note = (struct note){note->description, piece, dx, dy};
}

void grundy_reject(grundy_sink *sink, const char *place, const char *format, ...)
{
    if (sink->status != GRUNDY_OK)
        return;
    char message[MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    const uintptr_t offset = (uintptr_t)place - (uintptr_t)sink->words;
    const bool in_words = place && offset <= sink->source_length;
    sink->status = FAIL_AT(sink->context, GRUNDY_BAD_INPUT, sink->source,
                           in_words ? offset : sink->default_place, "%s", message);
}

bool grundy_read_number(grundy_sink *sink, const char *word, const char *what, uint64_t max,
                        uint64_t *number)
{
    char why[MESSAGE_SIZE];
    if (parse_number(SLICE(word), what, max, number, why))
        return true;
    grundy_reject(sink, word, "%s", why);
    return false;
}

void grundy_ask(grundy_sink *sink, const char *what, const char *noun, uint64_t low, uint64_t high)
{
    buffer_clear(&sink->text);
    buffer_append(&sink->text, what, strlen(what) + 1);
    buffer_append(&sink->text, noun, strlen(noun) + 1);
    const char *const texts = buffer_text(&sink->text);
    if (sink_note(sink, buffer_status(&sink->text)))
        sink->question = (grundy_question){texts, texts + strlen(texts) + 1, low, high};
}

void grundy_draw_piece(grundy_sink *sink, grundy_shape shape, double x, double y, uint64_t number)
{
    const grundy_piece piece = {shape, x, y, number};
    buffer_append(&sink->pieces, &piece, sizeof piece);
    sink_note(sink, buffer_status(&sink->pieces));
}

void grundy_draw_link(grundy_sink *sink, size_t from, size_t to)
{
    const grundy_link link = {from, to};
    if (MAX(from, to) >= ITEM_COUNT(&sink->pieces, grundy_piece))
        grundy_reject(sink, NULL, "the ruleset links a piece that it has not drawn");
    else
        buffer_append(&sink->links, &link, sizeof link);
    sink_note(sink, buffer_status(&sink->links));
}
