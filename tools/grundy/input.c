#include "input.h"

#include "output.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

enum { WAIT_MILLISECONDS = 100, REPLACEMENT = 0xfffd };

enum exit_code input_open(struct cli *cli, const char *path, struct input *input)
{
    const bool standard = !path || strcmp(path, "-") == 0;
    input->cli = cli;
    input->name = standard ? "standard input" : path;
    input->descriptor = standard ? STDIN_FILENO : open(path, O_RDONLY | O_CLOEXEC);
    struct stat facts;
    if (input->descriptor < 0 || fstat(input->descriptor, &facts) != 0)
        return complain(cli, EXIT_BAD_INPUT, "cannot read %s: %s", input->name, strerror(errno));
    if (S_ISDIR(facts.st_mode))
        return complain(cli, EXIT_BAD_INPUT, "cannot read %s: it is a folder", input->name);
    return EXIT_DONE;
}

void input_close(struct input *input)
{
    if (input->descriptor > STDIN_FILENO)
        close(input->descriptor);
    free(input->text);
}

/* A NUL would cut the line short, so it turns into a character that no reader accepts. */
static void put_character(struct input *input, uint32_t code)
{
    static const uint8_t LEADS[] = {0x00, 0xc0, 0xe0, 0xf0};
    code = code && code >> 11 != 0x1b ? code : REPLACEMENT;
    const unsigned more = (unsigned)(code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    input->text[input->end++] = (char)(LEADS[more] | code >> 6 * more);
    for (unsigned i = more; i-- > 0;)
        input->text[input->end++] = (char)(0x80 | (code >> 6 * i & 0x3f));
}

static uint32_t unit_at(const struct input *input, size_t at)
{
    const bool big = input->encoding == ENCODING_UTF16_BIG;
    return (uint32_t)input->raw[at + !big] << 8 | input->raw[at + big];
}

/* Returns how many bytes it used; the rest are half a character. */
static size_t decode_utf16(struct input *input)
{
    size_t at = 0;
    for (; at + 2 <= input->raw_size; at += 2) {
        uint32_t code = unit_at(input, at);
        const bool leads_pair = code >> 10 == 0x36;
        if (leads_pair && at + 4 > input->raw_size && !input->ended)
            break;
        if (leads_pair && at + 4 <= input->raw_size && unit_at(input, at + 2) >> 10 == 0x37) {
            at += 2;
            code = 0x10000 + ((code & 0x3ff) << 10 | (unit_at(input, at) & 0x3ff));
        }
        put_character(input, code);
    }
    if (input->ended && at < input->raw_size)
        put_character(input, REPLACEMENT);
    return input->ended ? input->raw_size : at;
}

static void decode(struct input *input)
{
    const uint8_t *const raw = input->raw;
    if (input->encoding == ENCODING_UNKNOWN) {
        if (input->raw_size == 1 && !input->ended && raw[0] != '\n')
            return;
        const bool two = input->raw_size >= 2;
        const bool little = two && ((raw[0] == 0xff && raw[1] == 0xfe) || (raw[0] && !raw[1]));
        const bool big = two && ((raw[0] == 0xfe && raw[1] == 0xff) || (!raw[0] && raw[1]));
        input->encoding = little ? ENCODING_UTF16_LITTLE : big ? ENCODING_UTF16_BIG : ENCODING_UTF8;
    }
    size_t used = input->encoding == ENCODING_UTF8 ? 0 : decode_utf16(input);
    for (; input->encoding == ENCODING_UTF8 && used < input->raw_size; used++) {
        if (raw[used])
            input->text[input->end++] = (char)raw[used];
        else
            put_character(input, 0);
    }
    memmove(input->raw, raw + used, input->raw_size -= used);
}

static bool is_readable(const struct input *input, int milliseconds)
{
    return poll(&(struct pollfd){input->descriptor, POLLIN, 0}, 1, milliseconds) > 0;
}

static grundy_status refill(struct input *input)
{
    if (input->start)
        memmove(input->text, input->text + input->start, input->end - input->start);
    input->scanned -= input->start;
    input->end -= input->start;
    input->start = 0;
    if (input->capacity < input->end + 3 * INPUT_CHUNK + 1)
        input->text = resize_array(
            input->text, input->capacity = input->end + input->end / 4 + 4 * INPUT_CHUNK, 1);
    for (int wait = 0; !is_readable(input, wait); wait = WAIT_MILLISECONDS) {
        if (stop_reason(input->cli) != GRUNDY_OK || !flush_output(input->cli))
            return input->cli->output_error ? GRUNDY_CANCELLED : stop_reason(input->cli);
        clear_progress(input->cli);
    }
    const ssize_t got =
        read(input->descriptor, input->raw + input->raw_size, INPUT_CHUNK - input->raw_size);
    if (got < 0 && errno != EINTR && errno != EAGAIN) {
        input->failure =
            complain(input->cli, EXIT_LIMIT, "cannot read %s: %s", input->name, strerror(errno));
        return GRUNDY_IO;
    }
    input->ended = got == 0;
    input->raw_size += got > 0 ? (size_t)got : 0;
    if (got >= 0)
        decode(input);
    return GRUNDY_OK;
}

/* Moves `scanned` to the end of the next line, if it is all there. */
static bool has_line(struct input *input)
{
    if (input->after_return && input->start < input->end) {
        input->scanned = input->start += input->text[input->start] == '\n';
        input->after_return = false;
    }
    while (input->scanned < input->end && input->text[input->scanned] != '\n' &&
           input->text[input->scanned] != '\r')
        input->scanned++;
    return input->scanned < input->end || input->ended;
}

grundy_status input_line(struct input *input, const char **line, bool *more_ready)
{
    while (!has_line(input) && input->scanned - input->start <= MAX_LINE) {
        const grundy_status status = refill(input);
        if (status != GRUNDY_OK)
            return status;
    }
    input->line_number++;
    if (input->scanned - input->start > MAX_LINE) {
        input->failure = complain(input->cli, EXIT_BAD_INPUT,
                                  "%s: line %" PRIu64 " is longer than the limit of %d bytes",
                                  input->name, input->line_number, MAX_LINE);
        return GRUNDY_BAD_INPUT;
    }
    *line = input->start < input->end ? input->text + input->start : NULL;
    if (*line) {
        input->after_return = input->scanned < input->end && input->text[input->scanned] == '\r';
        input->text[input->scanned] = '\0';
        input->start = input->scanned = MIN(input->scanned + 1, input->end);
        *line += strncmp(*line, "\ufeff", 3) == 0 ? 3 : 0;
    }
    *more_ready = has_line(input);
    return GRUNDY_OK;
}

enum exit_code input_report(const struct input *input, grundy_status status)
{
    if (input->failure != EXIT_DONE)
        return input->failure;
    const bool names_line = strncmp(grundy_error_message(input->cli->context), "line ", 5) == 0;
    return report(input->cli, names_line ? input->name : NULL, status);
}

enum exit_code input_next(struct input *input, const char **line)
{
    const grundy_status status = input_line(input, line, &(bool){false});
    if (status == GRUNDY_OK || input->failure != EXIT_DONE)
        return input->failure;
    return input->cli->output_error ? EXIT_LIMIT : check_stop(input->cli);
}
