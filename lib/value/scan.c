/* The characters of an expression. Text is UTF-8, and no locale is consulted. */
#include "value_text.h"

#include <inttypes.h>

enum { SPELLINGS = 3 };

static const char *const spellings[][SPELLINGS] = {
    [SYMBOL_SPACE] = {"\u00a0", "\u2009", "\u202f"}, /* no-break, thin, and both */
    [SYMBOL_MINUS] = {"-", "−"},
    [SYMBOL_PLUS_MINUS] = {"+-", "±", "+−"},
    [SYMBOL_UP] = {"^", "↑"},
    [SYMBOL_DOWN] = {"v", "↓"},
    [SYMBOL_DOUBLE_UP] = {"⇑"},
    [SYMBOL_DOUBLE_DOWN] = {"⇓"},
    [SYMBOL_STAR] = {"*", "∗"},
};

bool scan_text(struct scanner *scanner, const char *text)
{
    size_t length = 0;
    for (; text[length]; length++)
        if (scanner->text[scanner->at + length] != text[length])
            return false;
    scanner->at += length;
    return true;
}

bool scan_symbol(struct scanner *scanner, enum symbol symbol)
{
    for (size_t i = 0; i < SPELLINGS && spellings[symbol][i]; i++)
        if (scan_text(scanner, spellings[symbol][i]))
            return true;
    return false;
}

unsigned scan_relation(struct scanner *scanner)
{
    enum { IF_UNEQUAL = IF_LESS | IF_GREATER | IF_CONFUSED };
    static const struct {
        const char *text;
        unsigned accepted;
    } operators[] = {
        {"==", IF_EQUAL},
        {"!=", IF_UNEQUAL},
        {"≠", IF_UNEQUAL},
        {"<>", IF_CONFUSED},
        {"<=", IF_LESS | IF_EQUAL},
        {"≤", IF_LESS | IF_EQUAL},
        {">=", IF_GREATER | IF_EQUAL},
        {"≥", IF_GREATER | IF_EQUAL},
        {"<", IF_LESS},
        {">", IF_GREATER},
    };
    for (size_t i = 0; i < COUNT_OF(operators); i++)
        if (scan_text(scanner, operators[i].text))
            return operators[i].accepted;
    return 0;
}

void scan_spaces(struct scanner *scanner)
{
    for (;;) {
        const unsigned char next = (unsigned char)scan_peek(scanner);
        if (next == ' ' || (next >= '\t' && next <= '\r'))
            scanner->at++;
        else if (next < 0x80 || !scan_symbol(scanner, SYMBOL_SPACE))
            return;
    }
}

grundy_status scan_integer(struct scanner *scanner, int64_t *integer)
{
    if (!scan_at_digit(scanner))
        return FAIL_EXPECTED(scanner, "a digit");
    const size_t start = scanner->at;
    for (*integer = 0; scan_at_digit(scanner); scanner->at++)
        if (__builtin_mul_overflow(*integer, 10, integer) ||
            __builtin_add_overflow(*integer, scan_peek(scanner) - '0', integer))
            return FAIL_INPUT(scanner, start, "overflow: the largest integer is %" PRId64,
                              INT64_MAX);
    return GRUNDY_OK;
}

static bool is_letter(char character)
{
    return (character >= 'a' && character <= 'z') || (character >= 'A' && character <= 'Z') ||
           character == '_';
}

static size_t word_length(const char *text)
{
    size_t length = 0;
    while (is_letter(text[length]) || (length > 0 && text[length] >= '0' && text[length] <= '9'))
        length++;
    return length;
}

size_t scan_name_length(const struct scanner *scanner)
{
    const char *const name = scanner->text + scanner->at;
    size_t length = word_length(name);
    if (*name == 'v') {
        const size_t downs = strspn(name, "v");
        if (downs + strspn(name + downs, "0123456789") == length && name[length] != '(')
            return 0;
    }
    /* A name is never a value by itself, so a hyphen after one is not a minus: end-nim(1, 2). */
    while (length > 0 && name[length] == '-' && is_letter(name[length + 1]))
        length += 1 + word_length(name + length + 1);
    return length;
}

/* The bytes of the next character if it can be shown, or 0. */
static int printable_length(const char *text)
{
    const unsigned char lead = (unsigned char)text[0];
    if (lead < 0xc2 || lead > 0xf4)
        return lead > ' ' && lead < 0x7f;
    const int length = lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4;
    for (int i = 1; i < length; i++)
        if (((unsigned char)text[i] & 0xc0) != 0x80)
            return 0;
    return length;
}

void scan_unexpected(const struct scanner *scanner, const char *expected)
{
    const char *const next = scanner->text + scanner->at;
    const int length = printable_length(next);
    grundy_context *const context = scanner->store->context;
    record_failure(context, GRUNDY_BAD_INPUT, scanner->text, scanner->at, "expected %s", expected);
    if (length > 0)
        failure_suffix(context, ", not '%.*s'", length, next);
    else if (*next == '\0')
        failure_suffix(context, ", but the text ends");
}

grundy_status scan_blame(const struct scanner *scanner, size_t offset, grundy_status status)
{
    grundy_context *const context = scanner->store->context;
    if ((status == GRUNDY_BAD_INPUT || status == GRUNDY_TOO_LARGE) && !context->has_excerpt)
        failure_place(context, scanner->text, offset);
    return status;
}
