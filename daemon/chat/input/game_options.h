/* Games and clocks, as people type them. */
#pragma once

#include "daemon/chat/input/command.h"
#include "daemon/host/time_control.h"

/* Reads a game's name or title, such as `dice-classic`, `dice classic` or `Marquis de Sade`; or gives NULL.
 */
const struct variant *take_variant(struct request *request);
const struct variant *variant_misspelt(const char *word);
void suggest_variants(struct request *request, struct suggestions *found);
/* An item for each game: its name, as code. */
void list_variant_names(struct buffer *list);

enum taken { NOT_THERE, TAKEN, TAKEN_AMISS /* and the command has been refused */ };

/* Reads those whole words, with any gaps or dashes between them. */
bool take_phrase(struct request *request, const char *phrase);
/* Reads `10+5`, `10 + 5`, `10 min`, `3d`, `3 days` or `noclock`. */
enum taken take_clock(struct request *request, struct time_control *control);
/* Says what clocks there are. Returns false. */
bool refuse_clock(const struct request *request, const char *typed);
/* Reads a span such as `5d` or `5 days`. */
bool take_span(struct request *request, int64_t *span);
