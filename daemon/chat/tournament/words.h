/* Words that several of a tournament's messages share. Plain text lives in the host's arena. */
#pragma once

#include "daemon/chat/output/message_builder.h"
#include "daemon/tournament/contest.h"

/* "3½", from half points; "7¼", from quarters. */
const char *halves_text(const struct contest *contest, int halves);
const char *quarters_text(const struct contest *contest, int quarters);
/* "1–0", "½–½", "+/−" or "void"; "–" while there is none. */
const char *result_text(enum fixture_result result);
/* "Swiss", "double round robin". */
const char *system_words(enum tournament_format format);
/* "round 3 of 5", or in a knockout "the semi-finals". */
const char *round_words(const struct contest *contest, int round);
const char *capitalised(const struct contest *contest, const char *text);
/* "Swiss · Chess · 3 days a turn · rated" */
const char *terms_words(const struct contest *contest);
/* Styled: what is happening now, as a clause with no capital or full stop. */
void add_progress(struct buffer *out, const struct contest *contest);
/* The tournament's name, as a file's may be. */
const char *file_stem(const struct contest *contest);

/* Lives in the host's arena, for `%p`. */
const struct person *player_numbered(const struct contest *contest, int entrant);

/* A button for `tournament COMMAND`, about this tournament. */
void add_button(struct message_builder *builder, const struct contest *contest, enum action_style style,
                const char *label, const char *command);
/* To the tournament's channel, and to where the cause came from if that is elsewhere. `cause` may be NULL. */
void announce(const struct contest *contest, const struct message_builder *builder,
              const struct origin *origin);
