/* A tournament's table, as text and as a picture. */
#pragma once

#include "daemon/chat/output/message_builder.h"
#include "daemon/host/tournaments/loaded_tournament.h"
#include "daemon/render/scene.h"

/* Up to `count` rows, from `first` (counted from 0), as text that fits a phone. It says if more follow. */
void add_standings(struct message_builder *builder, const struct loaded_tournament *tournament,
                   const struct standing *rows, int first, int count);

/* What the columns and marks mean, where the format is timed. */
void add_timed_key(struct message_builder *builder, const struct loaded_tournament *tournament,
                   const struct standing *rows);

int standings_pages(const struct loaded_tournament *tournament);
/* One page, with its key and the way to the others. Before the start it lists the entrants. `reader` is the
 * person who asked. */
void add_standings_page(struct message_builder *builder, const struct loaded_tournament *tournament, int page,
                        const char *reader);

/* Who is still in, between the rounds of a format in which losers go out. */
void add_survivors(struct message_builder *builder, const struct loaded_tournament *tournament);
void draw_final_standings(struct buffer *drawing, const struct loaded_tournament *tournament,
                          struct standings standings, enum theme theme);
