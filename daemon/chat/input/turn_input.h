/* Reads a message as the steps of a turn, or as the answer to a question about one. */
#pragma once

#include "daemon/host/games/loaded_game.h"
#include "rules/notation/notation.h"

/* A whole turn is far shorter, and talk is not worth reading further. */
enum { LONGEST_BARE_MOVE = 400 };

struct request;

struct attempt {
    struct turn_steps steps; /* from the start of the turn */
    size_t kept;             /* how many of those were there before */
    struct game_state state;
    struct reading reading; /* the last */
    bool has_surplus;
};

/* Reads steps that go on from the draft, or that replace a previewed one. False if they cannot be played. */
bool attempt_turn(struct attempt *attempt, const struct loaded_game *loaded, const char *text,
                  const struct alphabets *alphabets);
/* People who have begun a draft often send the whole turn again. */
bool attempt_afresh(struct attempt *attempt, const struct loaded_game *loaded, const char *text,
                    const struct alphabets *alphabets);
bool attempt_asks(const struct attempt *attempt);
/* Says why the request's steps, made from `before`, cannot be played. */
void add_attempt_fault(struct buffer *text, const struct request *request, const struct game_state *before,
                       const struct attempt *attempt);

/* The text that `reading` is a part of, with that step in its place. */
const char *with_step(struct arena *arena, const char *text, const struct reading *reading, struct step step);

/* If the text answers the game's open question: the message that raised it, with the answer put in. Else
 * NULL.
 */
const char *with_answer(struct arena *arena, const struct loaded_game *loaded, const char *text,
                        const struct alphabets *alphabets);
/* The message without filler words and quotes; or, if it answers the open question, the one that it
 * completes. */
const char *tidied_steps(struct arena *arena, const struct loaded_game *loaded, const char *text,
                         const struct alphabets *alphabets);
