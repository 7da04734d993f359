/* Every word said about the rules in play. Each call adds unworded text (common/sentence.h) to `out`, as
 * whole sentences or lines with no line feed at the end, and needs nothing but its arguments. */
#pragma once

#include "common/sentence.h"
#include "daemon/record/record.h"
#include "rules/notation/notation.h"

struct players {
    struct person people[2]; /* player 1, then player 2 */
};

static inline const struct person *person_of(const struct players *players, int player)
{
    return &players->people[player == 2];
}

/* A finished turn and all that followed it, up to the next step or the end of the game. */
struct turn_story {
    const struct game_state *before; /* just before the first step; NULL at the start of a game */
    const struct step *steps;
    size_t step_count;
    const struct rule_events *events; /* one log, of those steps and every roll since; may be NULL */
    const struct game_state *now;
    bool is_answered; /* the next turn follows in the same message, so nobody is asked for it */
};

/* Who played what, passes, effects, then the new roll and what it means, with a mention of who is to act. If
 * the game is over it stops after the effects: go on with narrate_ending(). After a takeback or a house
 * ability, give no steps. */
void narrate_turn(struct buffer *out, const struct players *players, const struct turn_story *story);

/* Who is to act and what they must do, as for `board` or a reminder. The game needs a step. */
void narrate_prompt(struct buffer *out, const struct players *players, const struct game_state *state,
                    bool notify);

/* The steps of an unfinished turn, made from `before`, and what is left to do. */
void narrate_draft(struct buffer *out, const struct players *players, const struct game_state *before,
                   const struct step *steps, size_t count);

/* Legal steps made from `before`, as bare SAN in bold: for a preview, or "X was undone". */
void narrate_steps(struct buffer *out, const struct game_state *before, const struct step *steps,
                   size_t count);

/* The same, for a STYLED() slot. */
const char *steps_words(struct arena *arena, const struct game_state *before, const struct step *steps,
                        size_t count);

/* Who won and why, for any outcome. `state` is the last position. */
void narrate_ending(struct buffer *out, const struct players *players, const struct game_state *state,
                    struct outcome outcome);

/* The refusal or question for any reading but READ_STEP. `state` is what it was read against; `earlier`
 * counts the good steps before it in the same message, none of which is played. */
void narrate_reading(struct buffer *out, const struct game_state *state, const struct reading *reading,
                     size_t earlier);
/* For a message that goes on after `count` steps, made from `before`, have finished the turn. */
void narrate_surplus(struct buffer *out, const struct game_state *before, const struct step *steps,
                     size_t count);
/* For a refusal from game_house(). */
void narrate_house_refusal(struct buffer *out, const struct game_state *state, const struct refusal *refusal);

/* House changes that are legal in `state`, as a list for a sentence's slot: "move the white Pawn from e2 to
 * e4 and remove the black Rook from a8". */
void narrate_house_changes(struct buffer *out, const struct game_state *state, const struct step *changes,
                           size_t count);

/* With no styles, for a menu: "Knight from g1 takes the pawn on f3". The step is legal. */
void narrate_step_plainly(struct buffer *out, const struct game_state *state, struct step step);

enum { NARRATION_PAGE = 1800 }; /* characters of English: none of the three below adds more */

/* What is legal now, in a game that needs a step: everything if `square` is NO_SQUARE, else for one square.
 */
void narrate_moves(struct buffer *out, const struct game_state *state, int square);
/* The same for the pieces on those squares, which all have that name (from piece_words()). */
void narrate_moves_from(struct buffer *out, const struct game_state *state, uint64_t squares,
                        const char *name);

/* One page of the turns that stand. Pages count from 1; 0, or one past the end, gives the latest. It names
 * other pages as {history #GAME PAGE}. Fails only if the record does not replay. */
bool narrate_history(struct buffer *out, const struct players *players, const struct record *record, int page,
                     struct problem *problem);

void narrate_rules(struct buffer *out, const struct variant *variant);

/* A template: the game in one short sentence, for lists and challenges. */
const char *narration_summary(const struct variant *variant);
