/* Line editing at a terminal, with libedit. Since libedit blocks, it has a thread of its own. That thread
 * alone writes to the terminal, so that it can lift the line being typed while a reply is printed. */
#pragma once

#include "adapters/console/console.h"

struct editor;

/* NULL unless input and output are both a terminal that can move its cursor. */
struct editor *editor_start(struct port *port, const struct console_options *options);
/* Finished lines are read from this, as they would be from standard input. */
int editor_lines(const struct editor *editor);
/* Takes whole lines of text, and never blocks. */
void editor_print(struct editor *editor, struct buffer *text);
/* Prints what is left, and gives the terminal back as it was. Stop polling editor_lines() first. */
void editor_stop(struct editor *editor);
