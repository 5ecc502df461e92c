/* Reading names such as -3/2^^*4, whose parts stand side by side and are added. A sign belongs to
 * the number alone, since -1^ is how -1 + ^ is printed. */
#include "value_text.h"

bool scan_at_number(const struct scanner *scanner)
{
    struct scanner ahead = *scanner;
    scan_symbol(&ahead, SYMBOL_MINUS);
    return scan_at_digit(&ahead);
}

/* Takes "/ denominator" if it comes next, and gives the denominator's place. */
static grundy_status scan_denominator(struct scanner *scanner, int64_t *denominator, size_t *place)
{
    struct scanner ahead = *scanner;
    scan_spaces(&ahead);
    *denominator = 1;
    if (!scan_text(&ahead, "/"))
        return GRUNDY_OK;
    scan_spaces(&ahead);
    *scanner = ahead;
    *place = scanner->at;
    return scan_integer(scanner, denominator);
}

static grundy_status scan_number(struct scanner *scanner, struct dyadic *number)
{
    const bool negative = scan_symbol(scanner, SYMBOL_MINUS);
    int64_t numerator = 0;
    int64_t denominator = 1;
    size_t place = 0;
    TRY(scan_integer(scanner, &numerator));
    if (scan_peek(scanner) == '.')
        return FAIL_INPUT(scanner, scanner->at, "write a fraction such as 3/2, not a decimal");
    TRY(scan_denominator(scanner, &denominator, &place));
    if (denominator == 0)
        return FAIL_INPUT(scanner, place, "division by zero");
    const unsigned exponent = (unsigned)__builtin_ctzll((uint64_t)denominator);
    const int64_t odd_part = denominator >> exponent;
    if (numerator % odd_part != 0)
        return FAIL_INPUT(scanner, place,
                          "the number is not dyadic: its denominator must be a power of 2");
    dyadic_from_ratio((negative ? -numerator : numerator) / odd_part, exponent, number);
    return GRUNDY_OK;
}

/* Takes <n> or [n]. Without its closing bracket, the '<' of ^<2 is a comparison. */
static grundy_status scan_power(struct scanner *scanner, enum value_kind *kind, int64_t *power)
{
    const char *const next = scanner->text + scanner->at;
    if (*next != '[' && *next != '<')
        return GRUNDY_OK;
    const size_t digits = strspn(next + 1, "0123456789");
    if (*next == '<' && (digits == 0 || next[1 + digits] != '>'))
        return GRUNDY_OK;
    *kind = *next == '<' ? KIND_POWER : KIND_POWER_SUM;
    const size_t place = ++scanner->at;
    TRY(scan_integer(scanner, power));
    if (*power == 0)
        return FAIL_INPUT(scanner, place, "powers of up start at 1");
    return scan_text(scanner, *kind == KIND_POWER ? ">" : "]") ? GRUNDY_OK
                                                               : FAIL_EXPECTED(scanner, "']'");
}

/* Takes a run of one side's arrows, or a single arrow with a count or a power. */
static grundy_status scan_arrows(struct scanner *scanner, grundy_side side, enum value_kind *kind,
                                 int64_t *count)
{
    const bool up = side == GRUNDY_LEFT;
    for (*count = 0;;) {
        if (scan_symbol(scanner, up ? SYMBOL_UP : SYMBOL_DOWN))
            *count += 1;
        else if (scan_symbol(scanner, up ? SYMBOL_DOUBLE_UP : SYMBOL_DOUBLE_DOWN))
            *count += 2;
        else
            break;
    }
    if (*count != 1)
        return GRUNDY_OK;
    return scan_at_digit(scanner) ? scan_integer(scanner, count) : scan_power(scanner, kind, count);
}

grundy_status scan_literal(struct scanner *scanner, grundy_value *value)
{
    const size_t start = scanner->at;
    struct nus nus = {.ups = 0};
    enum value_kind kind = KIND_NUS;
    if (scan_at_number(scanner))
        TRY(scan_number(scanner, &nus.number));
    const size_t arrows = scanner->at;
    FOR_EACH_SIDE (side)
        if (scanner->at == arrows) {
            TRY(scan_arrows(scanner, side, &kind, &nus.ups));
            nus.ups *= side_sign(side);
        }
    if (scan_symbol(scanner, SYMBOL_STAR)) {
        int64_t nimber = 1;
        if (scan_at_digit(scanner))
            TRY(scan_integer(scanner, &nimber));
        nus.nimber = (uint64_t)nimber;
    }
    if (scanner->at == start)
        return FAIL_EXPECTED(scanner, "a value");
    if (kind == KIND_NUS)
        return value_of_nus(scanner->store, nus, value);
    return scan_blame(scanner, start, value_of_power(scanner->store, kind, nus, value));
}
