/* Offered actions as buttons, menus and forms. Each carries its own command, so it works after any restart.
 */
#pragma once

#include "adapters/message.h"
#include "common/json.h"

/* Sets the body's rows. Discord has five, each of five buttons or one menu of 25; what is beyond is left out.
 */
void components_write(struct json_object *body, const struct action *actions, size_t count);
/* The same for a merged message, whose rows are settled. */
void components_write_rows(struct json_object *body, const struct outgoing *merged);

struct press {
    const char *command; /* NULL if the component is none of ours */
    const char *asks;    /* optional: the label of a form to show first */
};

/* Reads a component interaction's data. */
struct press components_read(struct arena *arena, struct json_object *data);

enum { LONGEST_FORM_TEXT = 4000 };

/* A form of one long text that completes `command`. */
struct form {
    const char *title, *label, *command;
    const char *text; /* optional: what it starts with, of at most LONGEST_FORM_TEXT characters */
};

/* NULL if the command is too long to travel with it. */
struct json_object *form_write(const struct form *wanted, enum incoming_kind kind);

/* Reads a submitted form: its command with the text added, or NULL if the form is none of ours. */
const char *form_read(struct arena *arena, struct json_object *data, enum incoming_kind *kind);
