/* The part of a `piece` line after its colon. */
#pragma once

#include "rules/army/routes.h"
#include "rules/army/tokenizer.h"

/* Reads the rest of the line into `kind`, checks it, and prices it. What the kind keeps goes in `memory`. */
bool army_read_abilities(struct army_reader *reader, struct arena *memory, struct army_kind *kind);

const char *ability_keyword(enum ability ability); /* "take" */
/* Reads one form, such as `cardinal 3`, and adds its routes. */
bool army_read_route(struct army_reader *reader, struct route_set *set);
int army_price_routes(enum ability ability, bool only, const struct route_set *set);
