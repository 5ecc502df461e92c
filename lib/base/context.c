#include "context.h"

#include "allocate.h"
#include "machine.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

static const double PROGRESS_INTERVAL = 0.1;

void context_init(grundy_context *context)
{
    memset(context, 0, sizeof *context);
    context->threads = 1;
    context->isa = machine_isa();
    context->task = "working";
    context->task_done = -1;
    grundy_set_memory_limit(context, 0);
}

double clock_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

static bool on_calling_thread(const grundy_context *context)
{
    return !context->parallel || pthread_equal(pthread_self(), context->caller);
}

grundy_status context_poll(grundy_context *context)
{
    const grundy_status failure = atomic_load(&context->first_failure);
    if (failure != GRUNDY_OK)
        return failure;
    if (atomic_load_explicit(&context->cancelled, memory_order_relaxed))
        return FAIL(context, GRUNDY_CANCELLED, "interrupted");
    if (context->deadline == 0 && !context->on_progress)
        return GRUNDY_OK;
    const double now = clock_seconds();
    if (context->deadline != 0 && now > context->deadline)
        return FAIL(context, GRUNDY_TIMEOUT, "the time limit ran out");
    if (context->on_progress && on_calling_thread(context) && now >= context->next_progress) {
        context->next_progress = now + PROGRESS_INTERVAL;
        context->on_progress(context->progress_user, context->task, context->task_done);
    }
    return GRUNDY_OK;
}

void context_progress(grundy_context *context, const char *task, double done)
{
    if (on_calling_thread(context)) {
        context->task = task;
        context->task_done = done;
    }
}

void context_warn(grundy_context *context, const char *format, ...)
{
    if (!context->on_warning)
        return;
    char message[MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    context->on_warning(context->warning_user, message);
}

void grundy_set_threads(grundy_context *context, size_t threads)
{
    const size_t wanted = threads ? threads : machine_processors();
    context->threads = MIN(wanted, MAX_THREADS);
}

void grundy_set_memory_limit(grundy_context *context, size_t bytes)
{
    context->memory_limit = bytes ? bytes : machine_memory() / 4 * 3;
}

void grundy_set_time_limit(grundy_context *context, double seconds)
{
    context->deadline = seconds > 0 ? clock_seconds() + seconds : 0;
}

grundy_status grundy_set_checkpoint(grundy_context *context, const char *path)
{
    char *copy = NULL;
    if (path && !(copy = mem_text(context, path, strlen(path))))
        return GRUNDY_NO_MEMORY;
    mem_free(context->checkpoint_path);
    context->checkpoint_path = copy;
    return GRUNDY_OK;
}

void grundy_on_progress(grundy_context *context, grundy_progress_fn *hear, void *user)
{
    context->on_progress = hear;
    context->progress_user = user;
}

void grundy_on_warning(grundy_context *context, grundy_warning_fn *hear, void *user)
{
    context->on_warning = hear;
    context->warning_user = user;
}

void grundy_cancel(grundy_context *context, bool cancelled)
{
    atomic_store_explicit(&context->cancelled, cancelled, memory_order_relaxed);
}

uint64_t grundy_statistic(const grundy_context *context, grundy_counter counter)
{
    return (size_t)counter < COUNTER_COUNT ? atomic_load(&context->counters[counter]) : 0;
}
