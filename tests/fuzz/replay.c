/* replay TARGET CORPUS: runs each input of a corpus file, which has one on each line, with %XX for
 * bytes that are not plain. */
#include "targets.h"

#include <stdio.h>
#include <stdlib.h>

static size_t unescape(char *line)
{
    size_t size = 0;
    for (const char *from = line; *from && *from != '\n'; size++) {
        const bool escaped = from[0] == '%' && from[1] && from[2];
        line[size] = (char)(escaped ? strtol((char[]){from[1], from[2], 0}, NULL, 16) : *from);
        from += escaped ? 3 : 1;
    }
    return size;
}

int main(int count, char **arguments)
{
    target_fn *const target = count == 3 ? target_named(arguments[1]) : NULL;
    FILE *const corpus = target ? fopen(arguments[2], "r") : NULL;
    if (!corpus) {
        fputs("usage: replay TARGET CORPUS\n", stderr);
        return EXIT_FAILURE;
    }
    char *line = NULL;
    size_t capacity = 0;
    size_t inputs = 0;
    while (getline(&line, &capacity, corpus) > 0) {
        printf("%zu: %s", ++inputs, line); /* so that the log of a crash ends with its input */
        fflush(stdout);
        target_run(target, (const uint8_t *)line, unescape(line));
    }
    free(line);
    fclose(corpus);
    return inputs ? EXIT_SUCCESS : EXIT_FAILURE;
}
