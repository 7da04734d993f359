/* Pairings and standings, as parts of a message. */
#pragma once

#include "daemon/chat/output/message_builder.h"
#include "daemon/render/scene.h"
#include "daemon/tournament/contest.h"

enum { ALL_ROUNDS = 0 };

/* As many lines as a message holds, and then all of them as the post's file. `reader`, if given, gets links
 * to their own games; without one, a player who has no game is notified. */
void add_pairings(struct message_builder *builder, const struct contest *contest, int round,
                  const struct entrant *reader);

/* Up to `count` rows, from `first` (counted from 0), as text that fits a phone. */
void add_standings(struct message_builder *builder, const struct contest *contest,
                   const struct standing *rows, int first, int count);
/* Who is still in a knockout, between its rounds. */
void add_survivors(struct message_builder *builder, const struct contest *contest);
/* Makes the table, or a knockout's bracket, the post's drawing. */
void draw_outcome(struct message_builder *builder, const struct contest *contest, const struct standing *rows,
                  int winners);
/* The bracket alone. */
void draw_bracket(struct message_builder *builder, const struct contest *contest, enum theme theme);
