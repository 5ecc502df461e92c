/* libFuzzer's entry point. GRUNDY_FUZZ_TARGET names the target. */
#include "targets.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    target_fn *const target = target_named(getenv("GRUNDY_FUZZ_TARGET"));
    if (!target)
        abort();
    target_run(target, data, size);
    return 0;
}
