/* Three plain one-thread ways to solve four-heap Gale's Nim, for grundy to be measured against.
 * `yardstick METHOD N` prints how many P-positions have 1 <= a <= b <= c <= d <= N. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LARGEST = 4096 };

/* How many sorted pairs, triples and quadruples have all heaps below n. */
static size_t pairs[LARGEST + 2], triples[LARGEST + 2], quadruples[LARGEST + 2];

static void *zeroed(size_t count, size_t size)
{
    void *const block = calloc(count, size);
    if (!block) {
        fputs("yardstick: out of memory\n", stderr);
        exit(EXIT_FAILURE);
    }
    return block;
}

/* Marks the value of each position in which one heap is below `heap` and the rest are p, q, r. */
static inline void mark_options(const uint16_t *values, size_t heap, size_t p, size_t q, size_t r,
                                uint64_t *marks, uint64_t mark)
{
    size_t less = 0;
    for (; less < heap && less <= p; less++)
        marks[values[less + pairs[p] + triples[q] + quadruples[r]]] = mark;
    for (; less < heap && less <= q; less++)
        marks[values[p + pairs[less] + triples[q] + quadruples[r]]] = mark;
    for (; less < heap && less <= r; less++)
        marks[values[p + pairs[q] + triples[less] + quadruples[r]]] = mark;
    for (; less < heap; less++)
        marks[values[p + pairs[q] + triples[r] + quadruples[less]]] = mark;
}

/* A dense table of values, and a mex over every option. */
static uint64_t plain(size_t largest)
{
    uint16_t *const values = zeroed(quadruples[largest + 1], sizeof *values);
    uint64_t *const marks = zeroed(4 * largest + 1, sizeof *marks);
    uint64_t mark = 0;
    uint64_t found = 0;
    for (size_t d = 1; d <= largest; d++)
        for (size_t c = 1; c <= d; c++)
            for (size_t b = 0; b <= c; b++)
                for (size_t a = 0; a <= b; a++) {
                    mark_options(values, a, b, c, d, marks, ++mark);
                    mark_options(values, b, a, c, d, marks, mark);
                    mark_options(values, c, a, b, d, marks, mark);
                    mark_options(values, d, a, b, c, marks, mark);
                    size_t mex = 0;
                    while (marks[mex] == mark)
                        mex++;
                    values[a + pairs[b] + triples[c] + quadruples[d]] = (uint16_t)mex;
                    found += a && !mex;
                }
    free(values);
    free(marks);
    return found;
}

/* Adds the least number that none of the sets holds to them all, and returns it. If there is none
 * in `words` words, it returns the first beyond. */
static inline size_t take_mex(uint64_t *const *sets, size_t count, size_t words)
{
    for (size_t word = 0; word < words; word++) {
        uint64_t held = 0;
        for (size_t i = 0; i < count; i++)
            held |= sets[i][word];
        if (held == UINT64_MAX)
            continue;
        for (size_t i = 0; i < count; i++)
            sets[i][word] |= ~held & (held + 1);
        return 64 * word + (size_t)__builtin_ctzll(~held);
    }
    return 64 * words;
}

/* For each three heaps, the set of values seen so far as the fourth grows. */
static uint64_t lines(size_t largest)
{
    const size_t words = largest / 16 + 1;
    uint64_t *const seen = zeroed(triples[largest + 1] * words, sizeof *seen);
    uint64_t found = 0;
    for (size_t d = 0; d <= largest; d++) {
        seen[triples[d] * words] |= 1; /* 0 0 0 d has no move */
        seen[0] |= 1;
        for (size_t c = 1; c <= d; c++)
            for (size_t b = 0; b <= c; b++)
                for (size_t a = 0; a <= b; a++) {
                    uint64_t *const sets[] = {seen + (b + pairs[c] + triples[d]) * words,
                                              seen + (a + pairs[c] + triples[d]) * words,
                                              seen + (a + pairs[b] + triples[d]) * words,
                                              seen + (a + pairs[b] + triples[c]) * words};
                    found += take_mex(sets, 4, words) == 0 && a;
                }
    }
    free(seen);
    return found;
}

/* Three heaps have one completion to a P-position: the mex of their options' completions. */
static uint64_t zeros(size_t largest)
{
    const size_t words = largest / 64 + 1;
    uint64_t *const used = zeroed(pairs[largest + 1] * words, sizeof *used);
    uint64_t found = 0;
    for (size_t c = 1; c <= largest; c++) {
        used[pairs[c] * words] |= 1; /* 0 completes 0 0 c */
        for (size_t b = 1; b <= c; b++)
            for (size_t a = 0; a <= b; a++) {
                uint64_t *const sets[] = {used + (b + pairs[c]) * words,
                                          used + (a + pairs[c]) * words,
                                          used + (a + pairs[b]) * words};
                const size_t d = take_mex(sets, 3, words);
                found += a && c <= d && d <= largest;
            }
    }
    free(used);
    return found;
}

int main(int count, char **arguments)
{
    static const struct {
        const char *name;
        uint64_t (*count)(size_t largest);
    } methods[] = {{"plain", plain}, {"lines", lines}, {"zeros", zeros}};
    for (size_t n = 1; n <= LARGEST + 1; n++) {
        pairs[n] = pairs[n - 1] + n;
        triples[n] = triples[n - 1] + pairs[n];
        quadruples[n] = quadruples[n - 1] + triples[n];
    }
    const size_t largest = count == 3 ? strtoul(arguments[2], NULL, 10) : 0;
    for (size_t i = 0; largest && largest <= LARGEST && i < sizeof methods / sizeof *methods; i++)
        if (strcmp(arguments[1], methods[i].name) == 0)
            return printf("%" PRIu64 "\n", methods[i].count(largest)) < 0;
    fputs("usage: yardstick plain|lines|zeros N, with N from 1 to 4096\n", stderr);
    return EXIT_FAILURE;
}
