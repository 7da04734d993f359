/* FIDE chess. */
#include "rules/games/chess.h"
#include "rules/legality.h"

static enum refusal_reason judge_step(const struct game_state *state, struct step step,
                                      struct refusal *refusal)
{
    return judge_chess_move(&state->position, game_colour(state), step, refusal);
}

static void make_step(struct game_state *state, struct step step, const struct trace *trace)
{
    chess_make_final_move(state, step, trace);
    turn_end(state, TURN_PLAYED, trace);
}

const struct variant_rules rules_standard = {
    .begin_turn = chess_judge_mate,
    .is_dead = chess_lacks_material,
    .list_steps = chess_list_moves,
    .judge_step = judge_step,
    .make_step = make_step,
    .cannot_win = chess_cannot_mate,
};
