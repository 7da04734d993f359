/* A request as its sender's language bears on it. */
#pragma once

#include "daemon/chat/input/request.h"
#include "rules/notation/alphabets.h"
#include "rules/notation/notation.h"

/* The piece letters that the sender is shown for that game, here and in private. NULL if only English. */
const struct alphabets *alphabets_for(const struct request *request, const struct loaded_game *loaded);
/* As text_is_steps(), with the letters of any language on offer. Any thread. */
bool text_is_notation(const char *text, bool any_letter);

/* Where the sender's client is set to a language that they are not being spoken to in, offers it, once. */
void offer_language(const struct request *request);

/* What a match is named in the channel's language, before its number. The name is typed later, so it is
 * fixed. */
const char *word_for_match(const struct request *request);

/* The reading with the sender's own words as its text, to quote back to them. */
NEVER_NULL const struct reading *reading_as_typed(const struct request *request,
                                                  const struct reading *reading);
