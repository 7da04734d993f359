/* The names of the squares, such as "e4". */
#pragma once

/* Text returned by value, so that it can stand in a call: printf("%s", step_text(step).text). */
struct short_text {
    char text[16];
};

/* "e4" */
struct short_text square_text(int square);

/* The square that `text` starts with, in either case, or NO_SQUARE. */
int square_parse(const char *text);
