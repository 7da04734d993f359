/*
 * Why a step with standard pieces is illegal. A game calls these in the order given here, with its own rules
 * in between; each assumes that those before it passed, and returns REFUSED_NOTHING if it has no objection.
 */
#pragma once

#include "rules/board/position.h"
#include "rules/refusal.h"

/* That the step is a move, by a piece of this colour. */
enum refusal_reason judge_mover(const struct position *position, enum colour colour, struct step step);

/* That the piece goes that way and nothing stands in it; for castling, all its conditions. */
enum refusal_reason judge_way(const struct position *position, struct step move, struct refusal *refusal);

/* Only the last part of judge_way: that the target holds no friend and no king. */
enum refusal_reason judge_landing(const struct position *position, struct step move, struct refusal *refusal);

/* That the mover's king is not left attacked. */
enum refusal_reason judge_safety(const struct position *position, struct step move, struct refusal *refusal);

enum refusal_reason judge_promotion(const struct position *position, struct step move,
                                    struct refusal *refusal);

/* All of the above. */
enum refusal_reason judge_chess_move(const struct position *position, enum colour colour, struct step step,
                                     struct refusal *refusal);

/* That the step puts `piece` on an empty square. */
enum refusal_reason judge_placement(const struct position *position, char piece, struct step step,
                                    struct refusal *refusal);

/* Returns `reason`, and names the first of `culprits` as the refusal's other piece. */
enum refusal_reason refuse_for(enum refusal_reason reason, const struct position *position, uint64_t culprits,
                               struct refusal *refusal);
