/* A game's stored row, with the position and armies made ready for the rules. It lives in the host's arena.
 *
 * A use case takes one that was read in this transaction, and changes it in place. It must not be used again
 * once another copy of the same game has been changed. */
#pragma once

#include "daemon/host/host.h"
#include "daemon/record/record.h"
#include "rules/army/army.h"
#include "storage/tables/games.h"

/* A message of the player to act that could mean several steps, and waits for them to say which. */
struct open_question {
    const char *about; /* that message, or NULL */
    int64_t asked;     /* on the clock of the player's network */
};

struct loaded_game {
    struct game_row game;
    const struct variant *variant;
    const struct army *armies[2]; /* by seat, in a game of armies */
    struct game_state state;      /* before the draft; before play, the first position */
    struct repetitions repetitions;
    struct turn_steps draft;
    struct open_question question; /* it goes on from the draft */
    struct outcome outcome;        /* once it is over */
    int lot;                       /* its face, if it has just been drawn */
};

/* NULL if there is no such game. One that cannot be read also marks the transaction failed. */
struct loaded_game *loaded_game_read(struct host *host, int64_t number);
/* Stores the game's progress, and sets its timer. */
void loaded_game_save(struct host *host, struct loaded_game *loaded);
/* Reads the seats' armies, and sets up the first position for the players as they now are. */
bool loaded_game_set_board(struct host *host, struct loaded_game *loaded);

/* Parses an army into the host's arena; NULL text is the standard army. `error` may be NULL. */
const struct army *host_army(struct host *host, const char *text, struct army_error *error);

/* The draft and its question as they are stored, and back. The text may be NULL. */
const char *loaded_game_draft_text(struct host *host, const struct loaded_game *loaded);
void loaded_game_read_draft(struct host *host, struct loaded_game *loaded, const char *text);

/* From a game's stored draft, which may be NULL. */
struct open_question question_in_draft(struct host *host, const char *draft);

static inline void loaded_game_drop_draft(struct loaded_game *loaded)
{
    loaded->draft.count = 0;
    loaded->question.about = NULL;
}

static inline bool game_is_open(const struct game_row *game)
{
    return game->stage <= GAME_PLAYING;
}

static inline enum seat seat_of_player(const struct game_row *game, int player)
{
    return player == 1 ? game->player_one : other_seat(game->player_one);
}

static inline int player_of_seat(const struct game_row *game, enum seat seat)
{
    return seat == game->player_one ? 1 : 2;
}

/* False if the person has no seat there. */
bool seat_of_person(const struct game_row *game, const char *person, enum seat *seat);
/* Whether the game cannot go on until that seat acts. */
bool stage_waits_for(enum game_stage stage, enum seat to_act, enum seat seat, unsigned marks);
bool game_waits_for(const struct game_row *game, enum seat seat);

/* The first such seat. */
static inline enum seat game_awaited_seat(const struct game_row *game)
{
    return game_waits_for(game, SEAT_A) ? SEAT_A : SEAT_B;
}

/* Both seats are ready, so play has begun. It stays true once the game is over. */
static inline bool game_is_ready(const struct game_row *game)
{
    return game->seats[SEAT_A].marks & game->seats[SEAT_B].marks & MARK_READY;
}

static inline bool game_has_both_moved(const struct game_row *game)
{
    return game->seats[SEAT_A].marks & game->seats[SEAT_B].marks & MARK_MOVED;
}

static inline bool game_is_for_rung(const struct game_row *game)
{
    return game->seats[SEAT_A].marks & MARK_LADDER;
}

/* Until a lot or roll is out, leaving a game outside a tournament or ladder gains nobody anything. */
static inline bool game_is_binding(const struct game_row *game)
{
    return game->rolls > 0 || game->tournament || game_is_for_rung(game);
}

bool game_has_two_channels(const struct game_row *game);
bool loaded_game_has_house_abilities(const struct loaded_game *loaded);

struct game_state loaded_game_after_draft(const struct loaded_game *loaded, struct rule_events *events);
/* If so, it waits to be confirmed. */
bool draft_is_whole_turn(const struct loaded_game *loaded);
/* Names the position and the draft, as "REVISION.HASH", so that an answer to an earlier one can be refused.
 */
const char *position_tag(struct host *host, const struct loaded_game *loaded);

/* The generation of keys that the game began under. NULL marks the transaction failed. */
const struct key_generation *loaded_game_keys(struct host *host, const struct loaded_game *loaded);
/* The record so far, signed afresh. */
struct buffer loaded_game_proof(struct host *host, const struct loaded_game *loaded);
/* Reads the result of record_standing_parts(), the record less what was taken back, into the host's arena.
 * NULL marks the transaction failed. */
const struct record *loaded_game_read_record(struct host *host, const struct loaded_game *loaded,
                                             struct record_parts parts);
