/* The parts of FIDE chess that the games with standard pieces share. */
#pragma once

#include "rules/board/moves.h"
#include "rules/variant_rules.h"

/*
 * Makes a move, and notes it in the trace and the quiet count. Returns the kind captured, or KIND_COUNT.
 */
enum kind chess_make_move(struct game_state *state, struct step move, const struct trace *trace);

/* The same, in a game where no position can come again after a capture or a pawn move. */
void chess_make_final_move(struct game_state *state, struct step move, const struct trace *trace);

/* Puts a piece on an empty square, and notes it as an event of this type. */
void chess_place(struct game_state *state, char piece, int square, enum rule_event_type type,
                 const struct trace *trace);

void chess_list_moves(const struct game_state *state, struct step_sink *sink);

/* Adds a placement of this kind on each of the squares. */
void sink_add_placements(struct step_sink *sink, char letter, uint64_t squares);

/* Ends the game by checkmate or stalemate if the player to act has no legal move. */
void chess_judge_mate(struct game_state *state, const struct trace *trace);

/* The two readings of the draw by `material`. */
bool chess_lacks_material(const struct position *position);
bool chess_has_only_kings(const struct position *position);

/* Two answers to `cannot_win`: by FIDE checkmate, and in any game where a lone king is harmless. */
bool chess_cannot_mate(const struct game_state *state, enum colour colour);
bool chess_is_bare(const struct game_state *state, enum colour colour);
