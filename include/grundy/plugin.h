/* Games in a shared object, loaded at run time. */
#ifndef GRUNDY_PLUGIN_H
#define GRUNDY_PLUGIN_H

#include <grundy/ruleset.h>

#ifdef __cplusplus
#define GRUNDY_C_LINKAGE extern "C"
#else
#define GRUNDY_C_LINKAGE extern
#endif

/* Raised when plugins built with a new header cannot work with an older library. */
#define GRUNDY_PLUGIN_INTERFACE 1

/* A plugin's one entry point is a constant of this type named grundy_plugin_entry. */
typedef struct grundy_plugin {
    uint32_t interface_version;
    const grundy_ruleset *const *rulesets; /* ends with NULL */
} grundy_plugin;

/* Defines the entry point, at file scope: GRUNDY_PLUGIN(&first_ruleset, &second_ruleset); */
#define GRUNDY_PLUGIN(...)                                                             \
    static const grundy_ruleset *const grundy_plugin_rulesets[] = {__VA_ARGS__, NULL}; \
    GRUNDY_C_LINKAGE GRUNDY_API const grundy_plugin grundy_plugin_entry;               \
    const grundy_plugin grundy_plugin_entry = {GRUNDY_PLUGIN_INTERFACE, grundy_plugin_rulesets}

/* Loads a plugin, which runs its code, and adds all its games or none. A digest of the file is part
 * of their cache keys, so a changed plugin never meets the old one's values. */
GRUNDY_C_LINKAGE GRUNDY_API grundy_status grundy_load_plugin(grundy_context *context,
                                                             const char *path);

#endif
