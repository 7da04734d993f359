/* What a player does in a game, where there is more to it than calling one use case. */
#include <stdlib.h>

#include "common/strings.h"
#include "daemon/host/games/challenges.h"
#include "daemon/host/games/conditional_moves.h"
#include "daemon/host/games/house.h"
#include "daemon/host/games/offers.h"
#include "daemon/host/games/turns.h"
#include "daemon/web/routes/handlers.h"
#include "daemon/web/routes/offer_names.h"
#include "rules/notation/notation.h"
#include "storage/tables/armies.h"

enum steps_of { OF_TURN, OF_PLAN, OF_HOUSE_ABILITY };

/* Steps mean nothing without the position that they answer. */
static bool read_steps(struct call *call, struct step *steps, size_t most, size_t *count, enum steps_of kind)
{
    struct json_object *array = json_get_array(call->body, "steps");
    *count = json_count(array);
    if (!call->actor.position_seen) return answer_error(call, 400, "bad_request", "`revision` is missing.");
    if (*count == 0 || *count > most)
        return answer_error(call, 400, "bad_request",
                            arena_format(host_arena(call->host), "`steps` must list from 1 to %zu.", most));
    for (size_t i = 0; i < *count; i++) {
        const char *text = json_as_text(json_item(array, i));
        if (kind == OF_PLAN && i % 2 == 0 && same_text(text, "any"))
            steps[i] = ANY_STEP;
        else if (!text || !(kind == OF_HOUSE_ABILITY ? house_change_parse : step_parse)(text, &steps[i]))
            return answer_error(call, 400, "bad_request",
                                "A step is not in the referee's notation, as e2e4 is.");
    }
    return true;
}

/* The page sends a turn from its first step, so it replaces whatever draft was begun in chat. */
static bool read_turn(struct call *call, struct turn_steps *steps)
{
    if (!read_steps(call, steps->items, COUNT_OF(steps->items), &steps->count, OF_TURN)) return false;
    if (strtoll(call->actor.position_seen, NULL, 10) == call->loaded->game.revision)
        call->actor.position_seen = position_tag(call->host, call->loaded);
    return true;
}

void play_turn(struct call *call)
{
    struct turn_steps steps;
    if (!read_turn(call, &steps)) return;
    struct host_result result = host_play_turn(call->host, call->loaded, &call->actor, &steps);
    /* The page has its own undo, so it needs no second step from one who confirms their turns in chat. */
    if (!host_refused(result) && draft_is_whole_turn(call->loaded)) {
        call->actor.position_seen = NULL;
        result = host_confirm_turn(call->host, call->loaded, &call->actor);
    }
    answer_result(call, result);
}

void offer_draw(struct call *call)
{
    struct turn_steps steps;
    if (!json_member(call->body, "steps"))
        answer_result(call, host_offer_draw(call->host, call->loaded, &call->actor));
    else if (read_turn(call, &steps))
        answer_result(call, host_claim_with_turn(call->host, call->loaded, &call->actor, &steps));
}

void propose_house_ability(struct call *call)
{
    struct proposal proposal = {.spends_turn = json_get_flag(call->body, "spends_turn")};
    if (read_steps(call, proposal.changes, COUNT_OF(proposal.changes), &proposal.count, OF_HOUSE_ABILITY))
        answer_result(call, host_propose_house_ability(call->host, call->loaded, &call->actor, &proposal));
}

void add_plan(struct call *call)
{
    struct plan plan = {0};
    if (read_steps(call, plan.steps, COUNT_OF(plan.steps), &plan.count, OF_PLAN))
        answer_result(call, host_add_plan(call->host, call->loaded, &call->actor, plan));
}

/* 0 after answering with an error. */
static unsigned read_offer(struct call *call)
{
    call->actor.offer_seen = json_get_integer(call->body, "offer_number", 0);
    for (size_t i = 0; i < COUNT_OF(offer_names) && call->actor.offer_seen > 0; i++)
        if (same_text(json_get_text(call->body, "offer"), offer_names[i].name)) return offer_names[i].mark;
    return answer_error(call, 400, "bad_request",
                        "`offer` and `offer_number` must say which offer is meant.");
}

static void answer_offer(struct call *call, bool accepts)
{
    unsigned offer = read_offer(call);
    if (offer) answer_result(call, host_answer_offer(call->host, call->loaded, &call->actor, offer, accepts));
}

void agree_to_offer(struct call *call)
{
    answer_offer(call, true);
}

void decline_offer(struct call *call)
{
    answer_offer(call, false);
}

void withdraw_offer(struct call *call)
{
    unsigned offer = read_offer(call);
    if (offer) answer_result(call, host_withdraw_offer(call->host, call->loaded, &call->actor, offer));
}

void accept_challenge(struct call *call)
{
    struct host *host = call->host;
    const char *name = json_get_text(call->body, "army");
    struct army_choice army = {.is_named = name != NULL};
    if (name) {
        const struct shipped_army *shipped = army_find_shipped(name);
        army.text = saved_army_text(host->db, call->actor.person.id, army_key(host_arena(host), name));
        if (!army.text && !shipped) {
            answer_error(call, 404, "not_found", "You have no army of that name.");
            return;
        }
        if (!army.text && !same_text(shipped->text, army_standard_text())) army.text = shipped->text;
    }
    answer_result(call, host_accept(host, call->loaded, &call->actor, army));
}
