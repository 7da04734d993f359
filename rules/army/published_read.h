/* Translates the published notation, for army_parse(). */
#pragma once

#include "rules/army/tokenizer.h"

/* A price that the text states. */
struct printed_price {
    int line; /* 0 if there is none */
    int price;
};

struct printed_kind {
    struct printed_price whole, abilities[ABILITIES]; /* of `abilities`, only those without routes */
    int count;
};

/* What the text says that follows from the rest of it, and so has to be checked. */
struct printed_figures {
    struct printed_price total;
    struct printed_kind kinds[ARMY_MAX_KINDS];
    struct misprint of_routes;
};

/* Gives our own spelling, with each kind on the line where it began; or NULL, with the reader's error. */
char *published_translate(struct arena *arena, struct army_reader *reader, char *text,
                          struct printed_figures *figures);
/* Refuses ranks that disagree with the counts, and notes a wrong price in the army. */
bool published_check(struct army_reader *reader, const struct printed_figures *figures, struct army *army);
