/* The steps from a challenge to the first turn. The use cases that call them check first, and save
 * afterwards. */
#pragma once

#include "daemon/host/games/events.h"
#include "daemon/host/time_control.h"

#define PAUSE_UNLIMITED (36500 * DAY)
/* How long a challenge for a rung waits for its answer. */
#define LADDER_ANSWER_TIME (3 * DAY)

enum { CODE_LENGTH = 16 };

struct terms {
    int64_t number; /* one from game_reserve(), or 0 for the next */
    const struct variant *variant;
    const char *fen; /* one that the game takes, or NULL */
    enum first_seat first;
    struct time_control control;
    int64_t vote_window; /* if a crowd is to play */
    bool is_rated, is_invitation, has_thread;
    int64_t tournament, rematch_of;
    int64_t timeout; /* how long to wait for an answer or for `ready`; 0 for the usual time */
    unsigned marks;  /* MARK_LADDER, MARK_SEEK or neither */
};

/* What the host commits itself to, and must post with the challenge. Empty without dice or a lot. */
struct signed_commitment {
    struct link_text commitment;
    struct signature_text signature;
};

/* Each seat gives its person, venue, army and pause_left. Seat b's person is NULL if anyone may accept.
 * Returns NULL after marking the transaction failed; the engine rolls it back. */
struct loaded_game *game_create(struct host *host, const struct terms *terms, const struct game_seat seats[2],
                                struct signed_commitment *commitment);
/* The commitment of a game that has not begun, again. Empty if it has none. */
struct signed_commitment game_commitment(struct host *host, const struct loaded_game *loaded);
/* Fills seat b. The game is then set up, and waits for each seat that lacks MARK_READY. */
void game_fill_seat(struct host *host, struct loaded_game *loaded, const struct game_seat *taker);
/* `message` is the one that says so, or NULL. */
void game_mark_ready(struct loaded_game *loaded, enum seat seat, const char *message);
/* Draws any lot, and rolls until someone has a step to make. */
void game_begin(struct host *host, struct loaded_game *loaded, struct rule_events *happened);

enum why_unrated why_unrated(const struct loaded_game *loaded);
