#include "catalog.h"

#include "hash.h"

#include <grundy/plugin.h>

#include <dlfcn.h>
#include <errno.h>
#include <inttypes.h>
#include <link.h>
#include <stdio.h>
#include <sys/stat.h>

enum { PIECE = 4096 };

static grundy_status digest_file(grundy_context *context, const char *path, uint64_t *digest)
{
    struct stat facts;
    if (stat(path, &facts) == 0 && !S_ISREG(facts.st_mode))
        return FAIL(context, GRUNDY_BAD_INPUT, "the plugin %s is not a regular file", path);
    FILE *const file = fopen(path, "rbe");
    uint8_t piece[PIECE];
    uint64_t sum = 0;
    for (size_t size = 0; file && (size = fread(piece, 1, sizeof piece, file)) > 0;)
        sum = checksum(sum, piece, size);
    const int error = errno;
    const bool read = file && !ferror(file);
    if (file)
        fclose(file);
    *digest = sum | 1;
    return read ? GRUNDY_OK
                : FAIL(context, GRUNDY_BAD_INPUT, "cannot read the plugin %s: %s", path,
                       strerror(error));
}

/* The loader maps what the headers promise, and would crash on a file that ends before that. */
static bool is_cut_short(const char *path)
{
    FILE *const file = fopen(path, "rbe");
    if (!file)
        return false;
    struct stat facts;
    ElfW(Ehdr) header;
    ElfW(Phdr) segment;
    const bool is_elf =
        fstat(fileno(file), &facts) == 0 && fread(&header, sizeof header, 1, file) == 1 &&
        memcmp(header.e_ident, ELFMAG, SELFMAG) == 0 && header.e_phentsize == sizeof segment &&
        fseeko(file, (off_t)header.e_phoff, SEEK_SET) == 0;
    bool cut = false;
    for (size_t i = 0; is_elf && !cut && i < header.e_phnum; i++)
        cut = fread(&segment, sizeof segment, 1, file) != 1 ||
              (segment.p_type == PT_LOAD &&
               segment.p_offset + segment.p_filesz > (uint64_t)facts.st_size);
    fclose(file);
    return cut;
}

static grundy_status add_games(grundy_context *context, const char *path, void *handle,
                               uint64_t digest)
{
    const grundy_plugin *const plugin = dlsym(handle, "grundy_plugin_entry");
    if (!plugin)
        return FAIL(context, GRUNDY_BAD_INPUT,
                    "%s is not a grundy plugin: it has no GRUNDY_PLUGIN(...) entry point", path);
    if (plugin->interface_version > GRUNDY_PLUGIN_INTERFACE)
        return FAIL(context, GRUNDY_BAD_INPUT,
                    "the plugin %s is built for a later interface (version %" PRIu32
                    "; this grundy has %d)",
                    path, plugin->interface_version, GRUNDY_PLUGIN_INTERFACE);
    if (!plugin->rulesets || !plugin->rulesets[0])
        return FAIL(context, GRUNDY_BAD_INPUT, "the plugin %s has no games", path);
    uint64_t again = 0;
    TRY(digest_file(context, path, &again));
    if (again != digest)
        return FAIL(context, GRUNDY_BAD_INPUT, "the plugin %s changed while it was loaded", path);
    for (const grundy_ruleset *const *rules = plugin->rulesets; *rules; rules++)
        TRY(catalog_add(context, *rules, NULL, digest));
    return catalog_keep_plugin(context, handle);
}

grundy_status grundy_load_plugin(grundy_context *context, const char *path)
{
    uint64_t digest = 0;
    TRY(digest_file(context, path, &digest));
    if (is_cut_short(path))
        return FAIL(context, GRUNDY_BAD_INPUT, "the plugin %s is cut short", path);
    /* The loader knows a file by its name, and would hand back old code that another context still
     * holds. So the name spells the digest, as a run of "./" and ".//" that changes nothing. */
    SCOPED_BUFFER name = BUFFER(context);
    buffer_print(&name, "%s", path[0] == '/' ? "/" : "");
    for (unsigned bit = 0; bit < 64; bit++)
        buffer_print(&name, "%s", digest >> bit & 1 ? ".//" : "./");
    const size_t lead = name.size;
    buffer_print(&name, "%s", path);
    TRY(buffer_status(&name));
    void *const handle = dlopen(buffer_text(&name), RTLD_NOW | RTLD_LOCAL);
    if (!handle) {
        const char *why = dlerror();
        why += strncmp(why, buffer_text(&name), lead) == 0 ? lead : 0;
        return FAIL(context, GRUNDY_BAD_INPUT, "%s is not a plugin that this grundy can load: %s%s",
                    path, why,
                    strstr(why, "undefined symbol: grundy_")
                        ? "; link it with -lgrundy, or it may need a later version"
                        : "");
    }
    const size_t known = catalog_count(context);
    const grundy_status status = add_games(context, path, handle, digest);
    if (status != GRUNDY_OK) {
        catalog_truncate(context, known);
        dlclose(handle);
    }
    return status;
}
