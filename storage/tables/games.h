/* Games, their seats and their records. The numbers of every enum here are stored. */
#pragma once

#include "common/seat.h"
#include "common/styled.h"
#include "storage/db.h"

enum game_stage {
    GAME_OFFERED = 0, /* a challenge */
    GAME_SET_UP = 1,  /* both seats are taken, and someone has yet to say `ready` */
    GAME_PLAYING = 2,
    GAME_OVER = 3,
    GAME_WITHDRAWN = 4, /* it never began */
    GAME_RESERVED = 5,  /* only a number so far, which game_find() does not find */
};

/* What a game waits for after a restore. */
enum restore_stage {
    RESTORE_NONE = 0,
    RESTORE_REREADING = 1,  /* for the messages that were sent since the backup */
    RESTORE_ANNOUNCING = 2, /* for the post that gives its position and its fresh commitment */
};

enum wait_state {
    WAIT_UNSTARTED = 0, /* the game is closed, or its timer has yet to start a wait from before an upgrade */
    WAIT_RUNNING = 1,
    WAIT_FOR_MODERATOR = 2, /* the time ran out, but the prompt had never been shown */
    WAIT_PAUSED = 3,        /* by an official */
};

/* Where someone plays from. */
struct venue {
    const char *community;
    const char *channel;
    const char *thread; /* optional */
};

struct time_control {
    int64_t time; /* for the game or for each turn; 0 if there is no clock */
    int64_t increment;
    bool is_per_turn;
};

enum seat_mark {
    MARK_READY = 1,
    MARK_MOVED = 2,
    OFFER_DRAW = 4,
    OFFER_TAKEBACK = 8,
    OFFER_ABORT = 16,
    OFFER_HOUSE = 32,
    ALL_OFFERS = OFFER_DRAW | OFFER_TAKEBACK | OFFER_ABORT | OFFER_HOUSE,
    /* What a moderator of this seat's community has ruled, while it waits for the other's to agree. */
    RULED_OWN_WIN = 64,
    RULED_DRAW = 128,
    RULED_VOID = 256,
    ALL_RULINGS = RULED_OWN_WIN | RULED_DRAW | RULED_VOID,
    MARK_WITHDREW_DRAW = 512,
    MARK_RELAYED = 1024, /* its messages come through another server */
    /* These are about the whole game, and are kept with seat a. */
    MARK_UNWANTED = 1 << 15, /* a challenge to someone who has blocked the challenger */
    MARK_LADDER = 1 << 16,   /* it is played for a rung */
    MARK_SEEK = 1 << 17,     /* a `seek` from another channel of the community may take seat b, or one has */
    MARK_FOLLOWED = 1 << 18, /* someone has asked for its turns */
};

struct game_seat {
    struct person person; /* with a NULL id while anyone may take it */
    struct venue venue;
    const char *army;  /* its text, in a game of armies; NULL for the standard one */
    const char *plans; /* conditional moves */

    unsigned marks;
    int64_t time_left;       /* at the start of the current turn */
    int64_t pause_left;      /* how much longer vacations may stop this clock */
    int64_t next_draw_offer; /* how many turns the game must have had before this seat offers a draw again */
};

struct game_row {
    /* Fixed by the challenge. */
    int64_t number;
    const char *variant;
    const char *fen;
    enum first_seat first;
    struct time_control control;
    int64_t vote_window; /* how long a crowd votes on a turn; 0 if no crowd sits here */
    bool has_thread;     /* of its own */
    const char *code;    /* of an invitation */
    int64_t tournament, rematch_of;
    uint32_t key_generation;
    int64_t created;

    enum game_stage stage;
    bool is_rated;
    enum seat player_one, to_act;
    int64_t revision; /* grows whenever the stage or the position changes */
    int64_t revised;  /* the date from which the players could know of that */
    struct bytes state;
    const char *draft; /* steps in the referee's notation; then `?TIME TEXT`, if a question is open */
    struct bytes chain;
    unsigned rolls;
    unsigned earlier_rolls; /* those of them that came from a chain that a restore replaced */
    enum restore_stage restore_stage;
    int64_t restore_announced; /* the date of that post, until the game goes on; or 0 */
    const char *last_message;  /* its id seeds the next roll */
    int64_t last_part;         /* of its record */
    int64_t edits;             /* takebacks and house abilities so far */
    int64_t offers_made;
    const char *proposal; /* of a house ability */

    /* The pending deadline, on the clock of the network of the player to act. A vacation moves `began`
     * forward. */
    int64_t began;
    int64_t grace; /* how long after `began` is free, while the prompt has not been shown */
    enum wait_state wait;
    bool is_prompt_shown;
    bool is_reminded;
    int64_t timeout; /* how long a challenge or a set-up may wait */
    int64_t alarm;   /* when the game's timer is due, or 0 */

    int winner; /* player 1 or 2, or 0 */
    const char *reason;

    struct game_seat seats[2];
};

/* A number for a game that is to be added soon. */
int64_t game_reserve(struct db *db, int64_t tournament);
bool game_is_reserved(struct db *db, int64_t number);
/* Gives the game a number, unless it has a reserved one. Then store its progress and both seats. */
void game_add(struct db *db, struct game_row *game);
void game_store(struct db *db, const struct game_row *game);
/* The person, venue, army and plans. */
void seat_store(struct db *db, const struct game_row *game, enum seat seat);
/* Takes the game off the lists of open ones. */
void seats_close(struct db *db, const struct game_row *game, int64_t date);
/* Makes that thread the channel of every seat in it. */
void seats_move_from_thread(struct db *db, const char *channel, const char *thread);

bool game_find(struct db *db, int64_t number, struct game_row *game);
/* 0 if there is none. */
int64_t game_with_code(struct db *db, const char *code);

/* One seat of an open game: enough to choose among them. */
struct seat_summary {
    int64_t game;
    enum seat seat;
    bool is_taken;
    const char *channel, *thread;
    enum game_stage stage;
    enum seat to_act;
    bool is_per_turn;
    int64_t rematch_of;
    unsigned marks[2];
    const char *draft;
};

struct seat_summaries {
    struct seat_summary *items;
    size_t count;
};

/* Oldest first. With a NULL channel, everywhere. A person's leave out unwanted challenges to them. */
struct seat_summaries seat_summaries_of(struct db *db, const char *person, const char *channel);
struct seat_summaries seat_summaries_in(struct db *db, const char *channel);
/* Newest first. */
struct seat_summaries seat_summaries_newest_in(struct db *db, const char *channel, int64_t most);
/* The seats that anyone may take. */
struct seat_summaries seat_summaries_free_in(struct db *db, const char *channel);
/* The game that ended last there, or 0. Either may be NULL, for anyone or anywhere, but not both. */
int64_t game_last_ended(struct db *db, const char *person, const char *channel);
int64_t game_last_between(struct db *db, const char *person, const char *opponent, const char *channel);

/* `names` is NULL, or the person whose name these lines hold. The game must then be stored. */
void record_append(struct db *db, struct game_row *game, const char *lines, const char *names);
struct buffer record_stored(struct db *db, const struct game_row *game);

/* What one record_append() added. */
struct record_part {
    int64_t number;
    const char *lines;
    bool has_clocks;
    int64_t time_left[2]; /* by seat, just after those lines, in a live game */
};

struct record_parts {
    struct record_part *items;
    size_t count;
};

/* `returns_to` is the last part that still stands. */
void record_append_takeback(struct db *db, struct game_row *game, const char *line, int64_t returns_to);
/* Oldest first, without those takebacks and what they undid. The lines make a record of the same position. */
struct record_parts record_standing_parts(struct db *db, const struct game_row *game);

/* Takes a person's name out of at most that many seats and records, and drops their conditional moves. True
 * if there may be more. `closed` says where to go on, and begins as INT64_MIN. */
bool games_forget_name(struct db *db, const char *person, int64_t most, int64_t *closed);
