/* The first byte picks a job, and the rest is its checkpoint. Unless that byte's top bit is set,
 * the lengths and checksums are first put right, so that the readers behind them are reached. */
#include "targets.h"

#include "allocate.h"
#include "bulk.h"
#include "hash.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { HEAD_SIZE_AT = 16, PREAMBLE_SIZE = 48, UNSEALED = 0x80, JOBS = 8, PATH_SIZE = 512 };

static void seal(uint8_t *file, size_t size)
{
    const uint8_t *const head = file + PREAMBLE_SIZE;
    const size_t head_size = MIN(little_endian(file + HEAD_SIZE_AT, 8), size - PREAMBLE_SIZE);
    const size_t bulk_size = size - PREAMBLE_SIZE - head_size;
    const uint64_t fields[] = {head_size, bulk_size, checksum(0, head, head_size),
                               bulk_sum(head + head_size, bulk_size)};
    for (size_t i = 0; i < sizeof fields; i++)
        file[HEAD_SIZE_AT + i] = (uint8_t)(fields[i / 8] >> 8 * (i % 8));
}

static grundy_status solve(grundy_context *context, const char *text, bool wants_value)
{
    grundy_position *position = NULL;
    TRY(grundy_position_parse(context, text, GRUNDY_GAME_DEFAULT, &position));
    const grundy_status status = wants_value ? grundy_solve_nim_value(position, &(uint64_t){0})
                                             : grundy_solve_outcome(position, &(grundy_outcome){0});
    grundy_position_free(position);
    return status;
}

static grundy_status count(grundy_context *context, const char *text, const char *ranges)
{
    grundy_formula *claim = NULL;
    TRY(grundy_formula_parse(context, text, ranges, GRUNDY_GAME_DEFAULT, &claim));
    const grundy_status status = grundy_find(claim, 0, NULL, NULL, &(uint64_t){0});
    grundy_formula_free(claim);
    return status;
}

static grundy_status verify(grundy_context *context, const char *claims)
{
    return grundy_verify_claims(context, claims, "", GRUNDY_GAME_DEFAULT, keep_verdict,
                                &(grundy_verdict){0});
}

static grundy_status run_job(grundy_context *context, unsigned job)
{
    switch (job) {
    case 0:
        return solve(context, "gale 2 3 70", true);
    case 1:
        return solve(context, "gale 9 10 11 12", false);
    case 2:
        return count(context, "gale(a,b,c,d) == 0", "a=1..6 b=a..6 c=b..6 d=c..6");
    case 3:
        return count(context, "a + b == 7", "a=1..20 b=a..20");
    case 4:
        return verify(context, "nim(a) == 2 for a=1..1\na < 50 for a=1..20");
    case 5:
        return verify(context, "gale(a,b,c,d) == 0 implies d < 9 for a=1..6 b=a..6 c=b..6 d=c..6");
    case 6:
        return verify(context, "coins(n) < 4 for n=0..30");
    default:
        return count_colourings(context, "Bw\nCr\nDQc", &(uint64_t){0});
    }
}

void fuzz_checkpoint(grundy_context *context, const char *text, size_t size)
{
    if (size == 0)
        return;
    const unsigned mode = (uint8_t)text[0];
    SCOPED uint8_t *bytes = (uint8_t *)mem_text(context, text + 1, --size);
    if (!(mode & UNSEALED) && size >= PREAMBLE_SIZE)
        seal(bytes, size);
    const char *const folder = getenv("TMPDIR");
    char path[PATH_SIZE];
    snprintf(path, sizeof path, "%s/grundy-fuzz-XXXXXX", folder ? folder : "/tmp");
    const int file = mkstemp(path);
    LAW(file >= 0 && write(file, bytes, size) == (ssize_t)size && close(file) == 0);
    LAW(grundy_set_checkpoint(context, path) == GRUNDY_OK);
    /* A sealed lie, such as a false counterexample, may be caught as two evaluations that differ.
     */
    const grundy_status status = run_job(context, mode % JOBS);
    const bool finished = status != GRUNDY_BAD_RULESET && accepted(context, status);
    LAW((unlink(path) != 0) == finished);
}
