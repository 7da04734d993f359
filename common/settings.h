/* The operator's configuration. Each part of the program declares its keys as a section; the values are
 * checked against those once, when they are loaded. */
#pragma once

#include <stdint.h>

#include "common/problem.h"

enum setting_kind {
    SETTING_TEXT,
    SETTING_SECRET, /* text that no message repeats; it may also come from a systemd credential */
    SETTING_SWITCH,
    SETTING_INTEGER,
};

struct setting {
    const char *key; /* lower case, with underscores */
    enum setting_kind kind;
    const char *initial; /* NULL if it has no default */
    int64_t least, most; /* SETTING_INTEGER */
    /* Optional. NULL if the value will do, or else what a value must be, as in "a URL such as ...". */
    const char *(*check)(const char *value);
};

struct section {
    const char *name;
    const struct setting *settings; /* ends with a NULL key */
};

struct settings;

/* Reads the INI file, unless `path` is NULL, and then the environment, which wins. A mistake is named with
 * its line or variable, and gives NULL. `sections` ends with NULL. */
struct settings *settings_load(const char *path, const struct section *const *sections,
                               struct problem *problem);
void settings_free(struct settings *settings);

/* `name` is "section.key", and must have been declared. Text is NULL if it is unset or empty. */
const char *settings_text(const struct settings *settings, const char *name);
bool settings_switch(const struct settings *settings, const char *name);
int64_t settings_integer(const struct settings *settings, const char *name);
/* Whether the operator set the value, and it is not just the default. */
bool settings_given(const struct settings *settings, const char *name);
bool settings_file_holds_secret(const struct settings *settings);
