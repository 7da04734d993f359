/* The shapes of a line in the published notation. Each function that cuts, cuts the end of the line. */
#pragma once

#include "common/arena.h"

/* Puts a text that is all on one line back on several. */
void published_break_single_line(char *text);
/* Without the bullet, heading mark or bold of a web page or a chat message. */
char *published_line_trim(char *line);

int published_cut_count(char *line);   /* `x8`, or -1 */
int published_cut_price(char *line);   /* `(28)`, or -1 */
char published_cut_letter(char *line); /* `[R]`, or '\0' */
