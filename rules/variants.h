/*
 * The table of games, in rules/variants.c. Code outside rules/ never names a game: it reads the trait that it
 * cares about. If none says it, add one here.
 */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* The editions of the rulings. A game keeps the one that it began under. The numbers are stored. */
enum { EDITION_FIRST = 1, EDITION_EXTREME_KING = 2, EDITION_NEWEST = EDITION_EXTREME_KING };

/* The piece whose loss, or mate, ends the game. */
enum royal_piece { ROYAL_KING, ROYAL_LEADER };

/* What restarts the count of quiet turns, besides a capture. */
enum quiet_reset { RESET_BY_PAWN_MOVE, RESET_BY_CHANGE_OF_KIND };

enum { MOST_NICKNAMES = 3 };

/* Rows are constant, and last as long as the program. */
struct variant {
    /* Names that are never translated: they are typed, or written in files. What players read is in
     * daemon/text. */
    const char *name;                          /* in commands and records: "dice-classic" */
    const char *title;                         /* as published, in PGN and the verifier's verdict */
    const char *nicknames[MOST_NICKNAMES + 1]; /* what else people type for it; NULL after the last */
    const char *solo_name;     /* optional: the published name for playing it alone, against the computer */
    const char *face_names[6]; /* the published names of a die's faces, if any, in PGN */

    int edition;         /* the last that changed this game, under which new games are played */
    bool is_plain_chess; /* FIDE chess, which PGN readers assume */
    int dice;            /* how many a roll has: 0, 1 or 2 */
    bool several_steps;  /* a turn may have more than one */
    bool allows_draws;
    bool can_end_quickly; /* luck can decide it within three turns, so one game says little */
    bool takes_fen;       /* it can begin from a set position */
    bool uses_armies;     /* each player brings a priced army: see rules/army/army.h */
    bool has_own_pieces;  /* its kinds are not the standard six: any letter but X may be one, and has its own
                             name */
    bool has_check;       /* an attack on the royal piece is check; otherwise it is only worth a warning */
    bool has_castling;
    bool has_ranged_takes; /* a move may also remove a piece elsewhere: e2e4xd5 */
    enum royal_piece royal;
    enum quiet_reset quiet_reset;

    const struct variant_rules *rules;   /* private to rules/: see rules/variant_rules.h */
    const struct evaluation *evaluation; /* for the computer: see rules/evaluation/evaluation.h */
};

size_t variant_count(void);
/* NULL past the last. */
const struct variant *variant_at(size_t index);
/* The game with exactly this name, or NULL. */
const struct variant *variant_find(const char *name);

/* The game for a bare position, such as a FEN to be drawn. */
const struct variant *variant_plain_chess(void);
/* The game that is meant where someone names an army but no game. */
const struct variant *variant_for_armies(void);
/* What a host plays when nobody has chosen. */
#define DEFAULT_VARIANT_NAME "dice"
