#include "daemon/host/games/offers.h"

#include "daemon/host/games/access.h"
#include "daemon/host/games/challenges.h"
#include "daemon/host/games/game_flow.h"
#include "daemon/host/games/house.h"
#include "daemon/host/games/rulings.h"
#include "daemon/host/games/takebacks.h"
#include "daemon/host/games/votes.h"
#include "daemon/host/people/moderation_log.h"
#include "daemon/record/turn_steps.h"
#include "rules/mate_search.h"

/* FIDE 11.5 forbids unreasonable offers, and leaves the measure to the arbiter. */
enum { OWN_TURNS_BETWEEN_DRAW_OFFERS = 10 };

static struct host_result end_plainly(struct host *host, struct loaded_game *loaded, int winner,
                                      enum closing closing)
{
    return game_conclude(host, loaded, (struct outcome){winner, closing, ENDING_NONE},
                         (struct game_event){0});
}

static struct host_result carry_out(struct host *host, struct loaded_game *loaded, const struct actor *actor,
                                    enum seat maker, enum seat_mark offer)
{
    switch (offer) {
    case OFFER_DRAW: return end_plainly(host, loaded, 0, CLOSED_AGREEMENT);
    case OFFER_TAKEBACK: return takeback_carry_out(host, loaded, maker);
    case OFFER_HOUSE: return proposal_carry_out(host, loaded, actor);
    default: return end_plainly(host, loaded, 0, CLOSED_ABORTED);
    }
}

static struct host_result refuse_offers(struct host *host, const struct loaded_game *loaded,
                                        enum game_refusal_code code, unsigned offers)
{
    return game_refuse_with(host, (struct game_refusal){.code = code, .loaded = loaded, .offers = offers});
}

static struct host_result check_draw_ration(struct host *host, const struct loaded_game *loaded,
                                            enum seat maker)
{
    int64_t to_wait = loaded->game.seats[maker].next_draw_offer - loaded->state.turns;
    if (to_wait <= 0) return NOT_REFUSED;
    return game_refuse_with(
        host,
        (struct game_refusal){.code = REFUSED_DRAW_TOO_SOON, .loaded = loaded, .amount = (to_wait + 1) / 2});
}

struct host_result draw_check(struct host *host, const struct loaded_game *loaded, enum seat seat)
{
    if (!loaded->variant->allows_draws) return game_refuse(host, loaded, REFUSED_NO_DRAWS);
    bool needs_no_offer = loaded->game.seats[other_seat(seat)].marks & OFFER_DRAW ||
                          game_draw_claim(&loaded->state) != ENDING_NONE;
    struct host_result result = needs_no_offer ? NOT_REFUSED : check_draw_ration(host, loaded, seat);
    return host_refused(result) && game_proves_dead(&loaded->state) ? NOT_REFUSED : result;
}

/* An offer from the other side shows that a draw is worth talking about again. */
static struct host_result ration_draw_offer(struct host *host, struct loaded_game *loaded, enum seat maker)
{
    struct game_seat *seats = loaded->game.seats;
    int64_t turns = loaded->state.turns;
    struct host_result result = check_draw_ration(host, loaded, maker);
    if (host_refused(result)) return result;
    /* It ends with a turn of the maker's own, whether they offer before their move or after it. */
    seats[maker].next_draw_offer = turns + 2 * OWN_TURNS_BETWEEN_DRAW_OFFERS - (loaded->game.to_act == maker);
    seats[other_seat(maker)].next_draw_offer = 0;
    return NOT_REFUSED;
}

static struct host_result make_offer(struct host *host, struct loaded_game *loaded, const struct actor *actor,
                                     enum seat_mark offer)
{
    struct game_row *game = &loaded->game;
    enum seat maker = own_seat(loaded, actor), other = other_seat(maker);
    const struct seat_kind *kind = seat_kind_of(game, other);
    if (!(kind->considers & offer)) return refuse_offers(host, loaded, REFUSED_NOT_CONSIDERED, offer);
    if (game->seats[other].marks & offer) return carry_out(host, loaded, actor, other, offer);
    if (game->seats[maker].marks & offer) return refuse_offers(host, loaded, REFUSED_OFFER_STANDS, offer);
    if (kind->accepts && kind->accepts(loaded, other, offer))
        return carry_out(host, loaded, actor, maker, offer);

    if (!kind->accepts) {
        struct host_result result =
            offer == OFFER_DRAW ? ration_draw_offer(host, loaded, maker) : NOT_REFUSED;
        if (host_refused(result)) return result;
        game->seats[maker].marks |= offer;
        game->offers_made++;
    }
    return game_save_with_event(host, loaded,
                                (struct game_event){.type = kind->accepts ? OFFER_DECLINED : OFFER_MADE,
                                                    .seat = maker,
                                                    .offer = offer});
}

static bool opponent_offers(const struct loaded_game *loaded, const struct actor *actor, enum seat_mark offer)
{
    return loaded->game.seats[other_seat(own_seat(loaded, actor))].marks & offer;
}

struct host_result host_resign(struct host *host, struct loaded_game *loaded, const struct actor *actor)
{
    if (actor_is_voter(host, &loaded->game, actor))
        return host_vote_on_motion(host, loaded, actor, MOTION_RESIGN);
    struct host_result result = game_admit(host, loaded, actor, NEEDS_IN_PLAY);
    if (host_refused(result)) return result;
    return end_plainly(host, loaded, player_of_seat(&loaded->game, other_seat(own_seat(loaded, actor))),
                       CLOSED_RESIGNATION);
}

/* Whether the steps are a whole, legal turn, after which a draw can be claimed or is automatic. */
static bool turn_brings_draw(struct host *host, const struct loaded_game *loaded,
                             const struct turn_steps *steps)
{
    if (!turn_steps_finish_turn(&loaded->state, steps)) return false;
    struct repetitions *repetitions =
        arena_bytes(host_arena(host), &loaded->repetitions, sizeof *repetitions);
    struct game_state state = loaded->state;
    for (size_t i = 0; i < steps->count; i++)
        game_step_unchecked(&state, steps->items[i], repetitions, NULL);
    return game_draw_claim(&state) != ENDING_NONE ||
           (game_needs(&state) == NEEDS_NOTHING && !game_result(&state).winner);
}

struct host_result host_claim_with_turn(struct host *host, struct loaded_game *loaded,
                                        const struct actor *actor, const struct turn_steps *steps)
{
    struct host_result result = game_admit(host, loaded, actor, NEEDS_OWN_TURN | NEED_SAME_DRAFT);
    if (host_refused(result)) return result;
    if (!loaded->variant->allows_draws) return game_refuse(host, loaded, REFUSED_NO_DRAWS);
    if (turn_brings_draw(host, loaded, steps)) return game_play_and_claim(host, loaded, steps, actor);
    if (game_draw_claim(&loaded->state) != ENDING_NONE) return end_plainly(host, loaded, 0, CLOSED_CLAIM);
    return game_refuse(host, loaded, REFUSED_NO_CLAIM);
}

struct host_result host_offer_draw(struct host *host, struct loaded_game *loaded, const struct actor *actor)
{
    if (actor_is_voter(host, &loaded->game, actor))
        return host_vote_on_motion(host, loaded, actor, MOTION_DRAW);
    struct host_result result = game_admit(host, loaded, actor, NEEDS_IN_PLAY);
    if (host_refused(result)) return result;
    if (!loaded->variant->allows_draws) return game_refuse(host, loaded, REFUSED_NO_DRAWS);
    if (opponent_offers(loaded, actor, OFFER_DRAW)) return make_offer(host, loaded, actor, OFFER_DRAW);
    if (game_draw_claim(&loaded->state) != ENDING_NONE) return end_plainly(host, loaded, 0, CLOSED_CLAIM);
    if (game_proves_dead(&loaded->state)) return end_plainly(host, loaded, 0, CLOSED_DEAD_POSITION);
    if (loaded->game.to_act == own_seat(loaded, actor) && turn_brings_draw(host, loaded, &loaded->draft))
        return game_play_and_claim(host, loaded, &loaded->draft, actor);
    return make_offer(host, loaded, actor, OFFER_DRAW);
}

struct host_result host_ask_takeback(struct host *host, struct loaded_game *loaded, const struct actor *actor)
{
    struct host_result result = game_admit(host, loaded, actor, NEEDS_IN_PLAY);
    if (host_refused(result)) return result;
    if (!opponent_offers(loaded, actor, OFFER_TAKEBACK))
        result = takeback_check(host, loaded, own_seat(loaded, actor));
    return host_refused(result) ? result : make_offer(host, loaded, actor, OFFER_TAKEBACK);
}

bool game_may_be_dropped(const struct game_row *game)
{
    return !game_is_binding(game) && !game_has_both_moved(game);
}

struct host_result host_abort(struct host *host, struct loaded_game *loaded, const struct actor *actor)
{
    const struct game_row *game = &loaded->game;
    struct host_result result =
        game_admit(host, loaded, actor, NEED_SEAT_OR_MODERATOR | NEED_OPEN | NEED_CURRENT);
    if (host_refused(result)) return result;

    /* A moderator who plays in the game is a player like any other: otherwise they could roll again. */
    enum seat seat;
    bool may_rule = actor_moderates(game, actor) && !actor_has_voted(host, game, actor);
    if (!may_rule && actor_is_voter(host, game, actor))
        return game->stage == GAME_PLAYING ? host_vote_on_motion(host, loaded, actor, MOTION_ABORT)
                                           : host_cancel_challenge(host, loaded, actor);
    if (!seat_of_actor(game, actor, &seat)) return ruling_make(host, loaded, actor, ABORTED, WHY_CALLED_OFF);
    if (game->stage != GAME_PLAYING) return host_cancel_challenge(host, loaded, actor);
    if (game_may_be_dropped(game))
        return game_conclude(host, loaded, ABORTED,
                             (struct game_event){.why = WHY_CALLED_OFF, .by = actor->person});
    if (game->tournament) return game_refuse(host, loaded, REFUSED_TOURNAMENT_ABORT);
    return make_offer(host, loaded, actor, OFFER_ABORT);
}

static struct host_result check_one_stands(struct host *host, const struct loaded_game *loaded,
                                           unsigned standing)
{
    if (!standing) return game_refuse(host, loaded, REFUSED_NO_SUCH_OFFER);
    return standing & (standing - 1) ? refuse_offers(host, loaded, REFUSED_SEVERAL_OFFERS, standing)
                                     : NOT_REFUSED;
}

static struct host_result drop_offer(struct host *host, struct loaded_game *loaded, struct game_event event)
{
    loaded->game.seats[event.seat].marks &= ~(unsigned)event.offer;
    if (event.offer == OFFER_HOUSE) loaded->game.proposal = NULL;
    return game_save_with_event(host, loaded, event);
}

static struct host_result vote_on_offer(struct host *host, struct loaded_game *loaded,
                                        const struct actor *actor, unsigned meant, bool accepts)
{
    unsigned standing =
        loaded->game.seats[other_seat(seat_acted_for(host, loaded, actor))].marks & meant & ALL_OFFERS;
    struct host_result result = check_one_stands(host, loaded, standing);
    if (host_refused(result)) return result;
    enum motion motion = standing == OFFER_DRAW ? MOTION_DRAW : MOTION_ABORT;
    return host_vote_on_motion(host, loaded, actor, accepts ? motion : MOTION_NONE);
}

struct host_result host_answer_offer(struct host *host, struct loaded_game *loaded, const struct actor *actor,
                                     unsigned meant, bool accepts)
{
    const struct game_row *game = &loaded->game;
    if (actor_is_voter(host, game, actor)) return vote_on_offer(host, loaded, actor, meant, accepts);
    enum seat seat;
    bool settles_dispute =
        !seat_of_actor(game, actor, &seat) && actor_moderates(game, actor) && game->proposal;
    struct host_result result =
        game_admit(host, loaded, actor, NEEDS_IN_PLAY & ~(settles_dispute ? (unsigned)NEED_SEAT : 0));
    if (host_refused(result)) return result;

    enum seat maker = settles_dispute ? proposal_seat(game) : other_seat(seat);
    unsigned standing = game->seats[maker].marks & meant & (settles_dispute ? OFFER_HOUSE : ALL_OFFERS);
    result = check_one_stands(host, loaded, standing);
    if (host_refused(result)) return result;
    if (settles_dispute && accepts && !moderator_speaks_for(game, other_seat(maker), actor))
        return game_refuse(host, loaded, REFUSED_OTHER_SIDES_TO_ALLOW);
    if (settles_dispute)
        moderation_log(
            host, actor,
            (struct moderation_act){accepts ? "accept" : "decline", .game = game->number, .detail = "house"});
    enum seat_mark offer = (enum seat_mark)standing;
    if (!accepts)
        return drop_offer(
            host, loaded,
            (struct game_event){.type = OFFER_DECLINED, .by = actor->person, .seat = maker, .offer = offer});
    return carry_out(host, loaded, actor, maker, offer);
}

struct host_result host_withdraw_offer(struct host *host, struct loaded_game *loaded,
                                       const struct actor *actor, unsigned meant)
{
    struct host_result result = game_admit(host, loaded, actor, NEEDS_IN_PLAY);
    if (host_refused(result)) return result;
    enum seat seat = own_seat(loaded, actor);
    unsigned standing = loaded->game.seats[seat].marks & meant & ALL_OFFERS;
    result = check_one_stands(host, loaded, standing);
    if (host_refused(result)) return result;
    /* One offer may have been a slip, and is not held against the player. */
    struct game_seat *maker = &loaded->game.seats[seat];
    if (standing == OFFER_DRAW && !(maker->marks & MARK_WITHDREW_DRAW)) {
        maker->marks |= MARK_WITHDREW_DRAW;
        maker->next_draw_offer = 0;
    }
    return drop_offer(
        host, loaded,
        (struct game_event){.type = OFFER_WITHDRAWN, .seat = seat, .offer = (enum seat_mark)standing});
}
