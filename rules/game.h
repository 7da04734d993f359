/*
 * Playing a game: everything that the host, verifier, referee and computer know of the rules.
 *
 * Nothing here does I/O or keeps state of its own, and only game_all_steps returns memory. Every
 * `repetitions`, `events` and `refusal` argument may be NULL; without repetitions, no game ends by
 * repetition.
 */
#pragma once

#include <stddef.h>

#include "rules/board/board.h"
#include "rules/board/step.h"
#include "rules/endings.h"
#include "rules/events.h"
#include "rules/orders.h"
#include "rules/refusal.h"
#include "rules/setup_fault.h"
#include "rules/variants.h"

struct army;
struct army_kind;

enum { GAME_TURN_LIMIT = 2000 };

enum needs { NEEDS_NOTHING, NEEDS_ROLL, NEEDS_STEP };

struct game_result {
    enum ending reason; /* ENDING_NONE while the game goes on */
    int winner;         /* 1, 2, or 0 for nobody */
};

struct extreme_goal {
    uint8_t pieces, squares;
};

struct extreme_state {
    struct extreme_goal goal; /* what this turn must reach */
    struct extreme_goal
        king_goal; /* a lesser one that will do if the king steps; no pieces if there is none */
    uint8_t pieces_moved;
    uint8_t totals; /* bit n: the steps so far can be counted as n squares */
};

struct chaos_state {
    uint64_t rewound_key; /* the check that the latest Rewinds in a row brought back */
    uint8_t rewinds;
    uint8_t phase;
    /* The last move, with what a Rewind needs to undo it. last_from is NO_SQUARE when there is none. */
    uint8_t last_from, last_to, last_kind, last_victim, last_castling, last_en_passant;
};

struct sade_state {
    uint8_t captured[2][KIND_COUNT]; /* by the colour of the piece that was lost */
    uint8_t phase;
    uint8_t moves_left;
};

struct evolved_state {
    char pieces[SQUARE_COUNT];   /* FEN letters; position.colours agrees with them */
    uint64_t leaders, defensive; /* of both colours */
    uint64_t haste;              /* pieces that have Haste and have not moved */
};

/*
 * A game at one moment. A plain value: copy it to keep a draft, to undo, or to search. Only rules/ writes it.
 */
struct game_state {
    const struct variant *variant;
    const struct army
        *armies[2]; /* by colour, if the game has them; the caller's, and they must outlive the state */
    struct position position;
    uint8_t edition;      /* of the rulings */
    bool house_rules;     /* as in game_setup */
    uint8_t white_player; /* who holds White: 1 or 2 */
    uint8_t needs;        /* enum needs */
    uint8_t dice[2];      /* this turn's faces as rolled, 0 where there is none; kept when a game ends */
    uint8_t steps_made;   /* in this turn */
    uint8_t ending;       /* enum ending */
    uint8_t winner;
    bool turn_has_move;     /* this turn counts toward the quiet count, */
    bool turn_has_progress; /* or restarts it */
    uint8_t occurrences;    /* how often a turn has begun from this turn's position; 0 if it does not count */
    uint16_t quiet;
    uint16_t turns; /* finished so far, passes included */
    uint64_t moved; /* pieces that have had their move in this turn */
    union {
        struct extreme_state extreme;
        struct chaos_state chaos;
        struct sade_state sade;
        struct evolved_state evolved;
    };
};

/* The positions that could still come again. Copy it along with the state whenever a step may be undone. */
struct repetitions {
    size_t count;
    uint64_t keys[GAME_TURN_LIMIT + 1];
};

struct game_setup {
    const char *fen;              /* NULL for the usual first position */
    const struct army *armies[2]; /* White's and Black's, where the variant uses armies: both are needed */
    int edition;                  /* up to EDITION_NEWEST; 0 for that of a new game */
    bool house_rules;             /* players enforce house abilities; false in the referee */
};

/* Begins a game; `setup` may be NULL. A game from a FEN may be over at once. */
enum setup_fault game_start(struct game_state *state, const struct variant *variant,
                            const struct game_setup *setup, struct repetitions *repetitions);

/* Whether the game can begin from this FEN. */
enum setup_fault game_check_fen(const struct variant *variant, const char *fen);

static inline enum needs game_needs(const struct game_state *state)
{
    return (enum needs)state->needs;
}

/* The colour that the player to act holds. */
static inline enum colour game_colour(const struct game_state *state)
{
    return (enum colour)state->position.to_move;
}

static inline int game_player_of(const struct game_state *state, enum colour colour)
{
    return colour == WHITE ? state->white_player : 3 - state->white_player;
}

static inline enum colour game_colour_of(const struct game_state *state, int player)
{
    return player == state->white_player ? WHITE : BLACK;
}

/* Who is to act: 1 or 2. */
static inline int game_player(const struct game_state *state)
{
    return game_player_of(state, game_colour(state));
}

/* The turn in progress, from 1. Each player's turn counts, and so does a pass. */
static inline int game_turn_number(const struct game_state *state)
{
    return state->turns + 1;
}

/*
 * True between the steps of a turn. So a step has finished its turn, or the game, if this is false after it.
 */
static inline bool game_mid_turn(const struct game_state *state)
{
    return state->steps_made > 0;
}

static inline int game_opponent(const struct game_state *state)
{
    return 3 - game_player(state);
}

static inline struct game_result game_result(const struct game_state *state)
{
    return (struct game_result){(enum ending)state->ending, state->winner};
}

/* The FEN letter on a square, or '\0'. */
char game_piece_at(const struct game_state *state, int square);

/* A colour's army, and its kind behind a FEN letter. NULL if there is none, as in a game without armies. */
const struct army *game_army(const struct game_state *state, enum colour colour);
const struct army_kind *game_army_kind(const struct game_state *state, char piece);

/* The royal pieces that are attacked, of both colours. */
uint64_t game_endangered(const struct game_state *state);

/* The pieces that attack this colour's royal piece. */
uint64_t game_royal_attackers(const struct game_state *state, enum colour colour);

enum quick_win_verdict {
    QUICK_WIN_NONE,
    QUICK_WIN_FORCED,
    QUICK_WIN_UNKNOWN, /* the armies have too many moves to search them all */
};

struct quick_win {
    enum quick_win_verdict verdict;
    enum colour winner;
    int moves;           /* the winner needs 1 or 2 */
    struct step opening; /* if White wins: a first move that does it */
};

/* Whether, with these armies, either side can force a win within its first two moves. Its work is bounded. */
struct quick_win game_find_quick_win(const struct variant *variant, const struct army *white,
                                     const struct army *black);
/* The same, but it gives up within about a millisecond. That is enough for ordinary armies. */
struct quick_win game_glance_for_quick_win(const struct variant *variant, const struct army *white,
                                           const struct army *black);

/*
 * Takes a roll; `second` is 0 where there is one die. False, and nothing changes, if no roll is needed or the
 * faces do not fit. A roll may end the turn or the game with no step: look at game_needs again.
 */
bool game_roll(struct game_state *state, int first, int second, struct repetitions *repetitions,
               struct rule_events *events);

/* Enough for any ordinary position. Large armies and crowded set positions can have more. */
enum { GAME_STEPS_USUAL = 512 };

/* Writes up to `capacity` legal steps, each once, and returns how many there are in all, as snprintf does. */
size_t game_list_steps(const struct game_state *state, struct step *steps, size_t capacity);

/* Every legal step in byte order of the referee's notation. The caller frees it. */
struct step *game_all_steps(const struct game_state *state, size_t *count);

/* Whether the step is legal now and, if not, why. */
bool game_check_step(const struct game_state *state, struct step step, struct refusal *refusal);
/* The same with no reason, which is quicker if this thread has just listed the position's steps. */
bool game_allows_step(const struct game_state *state, struct step step);

/* Makes the step if it is legal; otherwise nothing changes. */
bool game_step(struct game_state *state, struct step step, struct repetitions *repetitions,
               struct rule_events *events, struct refusal *refusal);

/* Makes a step that is known to be legal, such as one that was just listed. */
void game_step_unchecked(struct game_state *state, struct step step, struct repetitions *repetitions,
                         struct rule_events *events);

/*
 * Applies an allowed house ability: all of the changes, or none. A change is a step whose `letter`, in a
 * placement, is lower case for Black. With `spend`, the player to act loses the turn.
 */
bool game_house(struct game_state *state, const struct step *changes, size_t count, bool spend,
                struct repetitions *repetitions, struct rule_events *events, struct refusal *refusal);

struct orders game_orders(const struct game_state *state);

/* ENDING_REPETITION or ENDING_QUIET if a draw may be claimed in this turn, else ENDING_NONE. */
enum ending game_draw_claim(const struct game_state *state);

/* True only if no sequence of events could let `player` win. */
bool game_cannot_win(const struct game_state *state, int player);

/*
 * Equal for positions that are the same for the rule of repetition. It leaves out the turn's roll and steps.
 */
uint64_t game_position_key(const struct game_state *state);

/* A saved state takes under 256 bytes, and 8 more for each of its repetitions. */
enum { GAME_STATE_SAVE_MAX = 256, GAME_SAVE_MAX = GAME_STATE_SAVE_MAX + 8 * (GAME_TURN_LIMIT + 1) };

/*
 * Saves a state at any moment, and returns the number of bytes. `bytes` needs room for GAME_SAVE_MAX, or for
 * GAME_STATE_SAVE_MAX without repetitions. The variant is saved; armies are not.
 */
size_t game_save(const struct game_state *state, const struct repetitions *repetitions, uint8_t *bytes);

/*
 * Loads what game_save wrote. `armies` is White's and Black's, or NULL for a game without them. Returns NULL,
 * or a constant sentence that says what is wrong with the bytes, and then changes nothing.
 */
const char *game_load(struct game_state *state, struct repetitions *repetitions, const uint8_t *bytes,
                      size_t length, const struct army *const *armies);

enum { GAME_FEN_SIZE = 104 };

/* The placement field of a FEN, with each army's own letters. */
void game_write_board(const struct game_state *state, char text[GAME_FEN_SIZE]);

/* All six fields, in their usual spelling. */
void game_write_fen(const struct game_state *state, char text[GAME_FEN_SIZE]);
