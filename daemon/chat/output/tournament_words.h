/* Words that several of a tournament's messages share. Each is unworded text in the host's arena. */
#pragma once

#include "daemon/chat/output/message_builder.h"
#include "daemon/host/tournaments/loaded_tournament.h"
#include "daemon/text/chess_words.h"

/* The slot {name}. */
#define NAME_OF(tournament) TEXT("name", (tournament)->row.name)
/* The slot {round}: "round 3 of 5", or where losers go out "the semi-finals". */
#define ROUND_OF(tournament, round) STYLED("round", round_name(tournament, round))
/* The slot {format}: "Swiss", "double round robin". */
#define FORMAT_OF(format) PHRASE("format", WORDS_FROM((format)->title))

const char *round_name(const struct loaded_tournament *tournament, int round);
/* "3½", from half points; "7¼", from quarters. */
const char *halves_text(struct arena *arena, int halves);
const char *quarters_text(struct arena *arena, int quarters);
/* "1–0", "½–½", "+/−" or "void"; "–" while there is none. */
const char *result_label(struct arena *arena, enum fixture_result result);
/* "Swiss · Chess · 3 days a turn · rated" */
const char *terms_label(const struct loaded_tournament *tournament);
/* Adds one more item to such a label. */
void add_term(struct buffer *out, const struct sentence *term);
/* "open for entries", "round 2 of 5, 3 games to finish", "finished". */
const char *progress_label(const struct loaded_tournament *tournament);

/* Adds the titles of the formats that pass the test to a list. A format's doubled form is left out. */
void list_formats(struct buffer *list, bool (*passes)(const struct tournament_format *format));
/* The tournament's name, as a file's may be. */
const char *file_stem(const struct loaded_tournament *tournament);
const struct person *player_numbered(const struct loaded_tournament *tournament, int entrant);

struct drawn_table; /* render/drawing.h */

/* As text that fits a phone. */
void add_written_table(struct message_builder *builder, const struct loaded_tournament *tournament,
                       const struct drawn_table *table);

/* A button for `tournament COMMAND`, about this tournament. */
void add_tournament_button(struct message_builder *builder, const struct loaded_tournament *tournament,
                           enum action_style style, const struct sentence *label, const char *command);
