/* The command table as a network sees it, for those that offer commands with typed options. Such an adapter
 * turns a use back into text: the name, then `lead` and value for each option given, in this order, with
 * spaces between them. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* The slash command that holds what only moderators can do. A network may hide it from others. */
#define MODERATORS_SLASH "moderate"

/* The catalogue has each word of a slash command in this context, which mk/slash-words gives it. */
#define SLASH_NAME_CONTEXT "slash command"

enum option_kind {
    OPTION_TEXT,
    OPTION_INTEGER,
    OPTION_FLAG,      /* if true, the lead alone is written */
    OPTION_PERSON,    /* written as a mention */
    OPTION_LONG_TEXT, /* several lines: ask for it in a form, unless a file was given */
    OPTION_FILE,      /* becomes the attachment */
};

struct option_spec {
    const char *name;
    const char *about;
    enum option_kind kind;
    const char *lead; /* optional, as in "#" or "army " */
    bool required;
    /* Ask the host for suggestions as it is typed. For OPTION_LONG_TEXT, ask once, before the form opens: a
     * suggestion's value fills the form, and its label is the command that takes the result. With no
     * suggestion there is no form. */
    bool completes;
    const char *const *choices; /* optional, ending with NULL: the only values */
    int64_t least, most;        /* OPTION_INTEGER */
    /* Optional, for OPTION_PERSON: what a person's own menu calls the command, with them as this option. */
    const char *menu_name;
};

struct command_spec {
    const char *name;  /* as typed after the prefix: "play", "army save" */
    const char *slash; /* its place among slash commands: "chess play", "army save", "move"; NULL for none */
    const char *about; /* at most 100 characters */
    const struct option_spec *options; /* optional, ending with a NULL name */
};
