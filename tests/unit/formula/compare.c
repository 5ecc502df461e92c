#include "compare.h"

#include "machine.h"

#include <grundy/formula.h>

#include <stdlib.h>
#include <string.h>

/* A case, or the start of one whose next range has no value. */
struct sample {
    int64_t shell;
    int64_t variables[MODEL_VARIABLES];
    int64_t value;
    bool faulty;
};

struct samples {
    const struct problem *problem;
    char formula[MODEL_TEXT];
    char ranges[MODEL_TEXT];
    struct sample *at;
    size_t count;
    size_t next; /* the first that the library has not yet passed */
    bool heard;
};

#define agree(samples, condition)                                                                 \
    require(condition, "%s: '%s' '%s'%s (%s)", #condition, (samples)->formula, (samples)->ranges, \
            (samples)->problem->misere ? " --misere" : "", grundy_error_message(context))

static void collect(struct samples *samples, struct sample sample, size_t level)
{
    const struct problem *const problem = samples->problem;
    int64_t low = 0;
    int64_t high = 0;
    if (level == problem->variables) {
        sample.faulty =
            !tree_value(problem->root, sample.variables, problem->misere, &sample.value);
    } else if (tree_value(problem->low[level], sample.variables, false, &low) &&
               tree_value(problem->high[level], sample.variables, false, &high)) {
        for (const int64_t shell = sample.shell; low <= high; low++) {
            sample.variables[level] = low;
            sample.shell = MAX(shell, low);
            collect(samples, sample, level + 1);
            if (low == INT64_MAX)
                break;
        }
        return;
    } else {
        sample.faulty = true;
        for (size_t i = level; i < problem->variables; i++)
            sample.variables[i] = INT64_MIN;
    }
    if (!(samples->count & (samples->count - 1))) {
        struct sample *const more = realloc(samples->at, (2 * samples->count + 1) * sizeof sample);
        require(more, "out of memory");
        samples->at = more;
    }
    samples->at[samples->count++] = sample;
}

static int by_shell(const void *first, const void *second)
{
    const struct sample *const a = first;
    const struct sample *const b = second;
    if (a->shell != b->shell)
        return a->shell < b->shell ? -1 : 1;
    for (size_t i = 0; i < MODEL_VARIABLES; i++)
        if (a->variables[i] != b->variables[i])
            return a->variables[i] < b->variables[i] ? -1 : 1;
    return 0;
}

/* The first sample from `next` on that is faulty or has this truth; NULL if there is none. */
static const struct sample *seek(struct samples *samples, bool truth)
{
    while (samples->next < samples->count) {
        const struct sample *const sample = &samples->at[samples->next++];
        if (sample->faulty || sample->value == truth)
            return sample;
    }
    return NULL;
}

static bool is_case(const struct samples *samples, const struct sample *sample,
                    const int64_t *variables)
{
    return sample && !sample->faulty &&
           !memcmp(sample->variables, variables, samples->problem->variables * sizeof *variables);
}

static bool hear_cell(void *user, const int64_t *variables, int64_t value)
{
    struct samples *const samples = user;
    agree(samples, samples->next < samples->count);
    const struct sample *const sample = &samples->at[samples->next++];
    agree(samples, is_case(samples, sample, variables) && value == sample->value);
    return true;
}

static void compare_table(struct samples *samples, grundy_formula *formula)
{
    samples->next = 0;
    const grundy_status status = grundy_tabulate(formula, hear_cell, samples);
    const bool whole = samples->next == samples->count;
    uint64_t count = 0;
    agree(samples, !whole || (grundy_formula_cases(formula, 100, &count) == GRUNDY_OK &&
                              count == MIN(samples->count, 100)));
    agree(samples, whole || samples->at[samples->next].faulty);
    agree(samples, status == (whole && samples->count ? GRUNDY_OK : GRUNDY_BAD_INPUT));
}

static bool hear_found(void *user, const int64_t *variables, int64_t value)
{
    agree((struct samples *)user, value == 1 && is_case(user, seek(user, true), variables));
    return true;
}

static void compare_find(struct samples *samples, grundy_formula *claim, uint64_t limit, bool lists)
{
    uint64_t expected = 0;
    const struct sample *last = NULL;
    samples->next = 0;
    while ((!limit || expected < limit) && (last = seek(samples, true)) && !last->faulty)
        expected++;
    uint64_t count = 0;
    samples->next = 0;
    const grundy_status status =
        grundy_find(claim, limit, lists ? hear_found : NULL, samples, &count);
    agree(samples, status == (last && last->faulty ? GRUNDY_BAD_INPUT : GRUNDY_OK));
    agree(samples, count == expected || (status != GRUNDY_OK && !lists));
}

static bool hear_verdict(void *user, const grundy_verdict *verdict)
{
    struct samples *const samples = user;
    samples->next = 0;
    const struct sample *const first = seek(samples, false);
    agree(samples, verdict->holds ? !first && verdict->cases == samples->count
                                  : is_case(samples, first, verdict->at));
    samples->heard = true;
    return true;
}

static void compare_verify(struct samples *samples, grundy_formula *claim,
                           struct census_of_problems *census)
{
    samples->next = 0;
    const struct sample *const first = seek(samples, false);
    const bool faulty = first ? first->faulty : samples->count == 0;
    const grundy_status status = grundy_verify(claim, hear_verdict, samples);
    agree(samples, status == (faulty ? GRUNDY_BAD_INPUT : GRUNDY_OK) && samples->heard == !faulty);
    ++*(faulty ? &census->faulty : first ? &census->failed : &census->held);
}

/* What is checked is the formula as the library prints it, read a second time. */
static grundy_formula *read_twice(const struct samples *samples)
{
    const grundy_convention convention = samples->problem->misere ? GRUNDY_MISERE : GRUNDY_NORMAL;
    grundy_formula *formulas[2] = {NULL, NULL};
    for (size_t i = 0; i < 2; i++) {
        const char *const text = i ? grundy_formula_text(formulas[0]) : samples->formula;
        agree(samples, grundy_formula_parse(context, text, samples->ranges, convention,
                                            &formulas[i]) == GRUNDY_OK);
    }
    grundy_formula_free(formulas[0]);
    return formulas[1];
}

void compare_with_model(const struct problem *problem, uint64_t *seed,
                        struct census_of_problems *census)
{
    struct samples samples = {problem};
    problem_print(problem, samples.formula, samples.ranges);
    collect(&samples, (struct sample){.shell = INT64_MIN}, 0);
    grundy_formula *const formula = read_twice(&samples);
    grundy_set_threads(context, 1 + random_below(seed, 4));
    context->isa = (enum isa)random_below(seed, machine_isa() + 1);
    compare_table(&samples, formula);
    if (samples.count)
        qsort(samples.at, samples.count, sizeof *samples.at, by_shell);
    compare_verify(&samples, formula, census);
    compare_find(&samples, formula, 0, true);
    compare_find(&samples, formula, 0, false);
    compare_find(&samples, formula, 1 + random_below(seed, 1 + samples.count / 8), true);
    grundy_formula_free(formula);
    free(samples.at);
}
