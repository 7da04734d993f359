/* A scene is all that one board shows. It is a plain value that points to nothing, so it can be queued (see
 * drawing.h) and drawn later, on any thread, whatever has become of its game. Its clocks and notes are
 * unworded, so one scene serves every language. */
#pragma once

#include "daemon/render/theme.h"
#include "rules/game.h"
#include "rules/travel_route.h"

enum orientation { FACING_PLAYER_TO_ACT, FACING_WHITE, FACING_BLACK };

/* What a game's state does not say. `{0}` will do, and any string may be NULL. Long names are cut. The
 * clocks and the ending may be unworded. */
struct scene_options {
    const char *names[2];  /* of players 1 and 2 */
    const char *clocks[2]; /* short labels, such as "9:58" or "2d 4h" */
    enum orientation orientation;
    enum theme theme;
    uint64_t selected; /* a square_bit(): that piece's targets are shown */

    /* For a game that ended outside the rules, a few words such as "resignation" or "out of time". */
    const char *ending;
    int winner;   /* with `ending`: 1, 2, or 0 for nobody */
    bool is_void; /* with `ending` and no winner: it was no draw either, as when a game is aborted */
};

/* The numbers are stored: add new ones at the end. */
enum trace_type {
    TRACE_MOVE,
    TRACE_MARCH,
    TRACE_TELEPORT,
    TRACE_UNDO,
    TRACE_APPEAR,
    TRACE_RETURN,
    TRACE_REMOVE,
    TRACE_SHOT,
    TRACE_PROPOSAL, /* a step that has votes, and has not been played */
    TRACE_LEADING_PROPOSAL,
    TRACE_TYPES
};

/* What one event leaves on the board. `from` equals `to` where nothing travelled. */
struct trace {
    uint8_t type, from, to;
    char piece; /* for a shot, the victim */
    struct bends bends;
};

enum { SCENE_TRACES_MAX = 64, SCENE_NAME_SIZE = 96, SCENE_CLOCK_SIZE = 96, SCENE_NOTE_SIZE = 256 };

struct scene_seat {
    char name[SCENE_NAME_SIZE];
    char clock[SCENE_CLOCK_SIZE];
    char last_play[SCENE_NOTE_SIZE]; /* what the player last did: "Ng1–f3" */
    uint8_t dice[2];                 /* 0 where there is none */
};

/* How one kind of piece is drawn. */
struct look {
    uint8_t kind; /* the enum kind that it moves like, or KIND_COUNT to show its letter */
    bool leader, defensive;
};

enum { SCENE_LETTERS = 26 };

struct scene {
    enum theme theme;
    enum colour bottom;
    char pieces[SQUARE_COUNT];
    struct look looks[2][SCENE_LETTERS]; /* by colour and letter */

    struct scene_seat seats[2]; /* of players 1 and 2 */
    uint8_t white_player;
    bool over;
    uint8_t featured_player;      /* the player to act; once it is over, the winner or 0 */
    char effect[SCENE_NOTE_SIZE]; /* what this turn's roll has done by itself */
    char note[SCENE_NOTE_SIZE];   /* what is to be done, or how the game ended */

    uint64_t endangered, movable, selected;
    uint64_t targets, shots; /* where the selected piece, or one to be placed, may go and shoot */
    size_t trace_count;
    struct trace traces[SCENE_TRACES_MAX];
};

/* `events` are those since the last board. It and `options` may be NULL. */
void scene_build(struct scene *scene, const struct game_state *state, const struct rule_events *events,
                 const struct scene_options *options);

/* The two halves of scene_build(), for showing a kept scene again: with a draft's further events, or
 * with other clocks, options or state. What was traced before stays. */
void scene_add_events(struct scene *scene, const struct rule_events *events);
void scene_update(struct scene *scene, const struct game_state *state, const struct scene_options *options);

/* Shows what a turn that has been proposed would do: its moves as arrows, and other squares as selected. */
void scene_add_proposal(struct scene *scene, const struct rule_events *events, bool is_leading);

/* Sets a clock or a note. Unworded text cannot be cut, so if it is too long it is worded in English first. */
void scene_copy_words(char *out, size_t size, const char *text);

static inline struct look scene_look(const struct scene *scene, char piece)
{
    return scene->looks[piece_colour(piece)][piece_letter(piece) - 'A'];
}

static inline int scene_player(const struct scene *scene, enum colour colour)
{
    return colour == WHITE ? scene->white_player : 3 - scene->white_player;
}

/* The square in a row and column of the board as it is shown, from the top left; and the reverse. */
static inline int scene_square(const struct scene *scene, int row, int column)
{
    return square_at(column, row) ^ (scene->bottom == WHITE ? 56 : 7);
}

static inline int scene_row(const struct scene *scene, int square)
{
    return scene->bottom == WHITE ? 7 - square_rank(square) : square_rank(square);
}

static inline int scene_column(const struct scene *scene, int square)
{
    return scene->bottom == WHITE ? square_file(square) : 7 - square_file(square);
}

static inline bool square_is_dark(int square)
{
    return (square_file(square) + square_rank(square)) % 2 == 0;
}

/* Where the last turn's steps began and ended. */
uint64_t scene_played(const struct scene *scene);
