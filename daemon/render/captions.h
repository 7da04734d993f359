/* The few words that a picture carries. They are kept unworded in a scene's notes, each of SCENE_NOTE_SIZE
 * bytes. */
#pragma once

#include "daemon/record/record.h"
#include "daemon/render/scene.h"

/* Adds the event to what a player has done in this turn. */
void caption_play(char *last_play, const struct rule_event *event);
/* Events do not say what game they are of, and an army's letters are the same in every language. */
void caption_keep_army_letters(char *last_play);
/* What a die did by itself, or NULL if the event is nothing of the sort. */
const char *caption_effect(const struct rule_event *event);

void caption_orders(char *note, const struct game_state *state, const struct orders *orders);
/* "stalemate" */
const char *caption_reason(enum ending ending);
void caption_ending(char *note, const struct game_state *state, const struct scene_options *options);
/* Says how a game that is over ended, if the position does not. */
void show_outcome(struct scene_options *options, const struct variant *variant, struct outcome outcome);
