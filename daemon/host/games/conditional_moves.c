#include "daemon/host/games/conditional_moves.h"

#include <string.h>

#include "common/strings.h"
#include "daemon/host/games/access.h"
#include "daemon/host/games/crowds.h"
#include "rules/notation/notation.h"

struct plans *plans_of(struct host *host, const struct game_row *game, enum seat seat)
{
    struct plans *plans = arena_allocate(host_arena(host), 1, sizeof *plans);
    char *lines = arena_string(host_arena(host), game->seats[seat].plans);
    for (char *line; plans->count < MOST_PLANS && (line = strsep(&lines, "\n"));) {
        struct plan plan = {.message = line_unescape(host_arena(host), strsep(&line, " "))};
        for (const char *word; plan.count < MOST_PLANNED_STEPS && (word = strsep(&line, " "));) {
            plan.steps[plan.count] = ANY_STEP;
            plan.count += same_text(word, "any") || step_parse(word, &plan.steps[plan.count]);
        }
        if (plan.count > 0 && plan.count % 2 == 0) plans->items[plans->count++] = plan;
    }
    return plans;
}

static void plans_store(struct host *host, struct game_row *game, enum seat seat, const struct plans *plans)
{
    struct buffer lines = {.arena = host_arena(host)};
    for (const struct plan *plan = plans->items; plan < plans->items + plans->count; plan++) {
        line_escape(&lines, plan->message);
        for (size_t i = 0; i < plan->count; i++)
            buffer_format(&lines, " %s",
                          step_equal(plan->steps[i], ANY_STEP) ? "any" : step_text(plan->steps[i]).text);
        buffer_add_char(&lines, '\n');
    }
    game->seats[seat].plans = lines.data;
    seat_store(host->db, game, seat);
}

void plans_drop(struct host *host, struct game_row *game)
{
    for (enum seat seat = SEAT_A; seat <= SEAT_B; seat++) {
        if (!game->seats[seat].plans) continue;
        game->seats[seat].plans = NULL;
        seat_store(host->db, game, seat);
    }
}

static bool gives_way(const struct plan *old, const struct plan *plan)
{
    size_t shared = 0;
    while (shared < old->count && shared < plan->count && step_equal(old->steps[shared], plan->steps[shared]))
        shared++;
    /* Plans may part at a step of the opponent's, but not at one of the planner's own. */
    return shared == old->count || shared % 2 == 1;
}

static bool plans_add(struct plans *plans, const struct plan *plan)
{
    size_t kept = 0;
    for (size_t i = 0; i < plans->count; i++)
        if (!gives_way(&plans->items[i], plan)) plans->items[kept++] = plans->items[i];
    if (kept == MOST_PLANS) return false;
    plans->items[kept] = *plan;
    plans->count = kept + 1;
    return true;
}

struct host_result plans_check(struct host *host, const struct loaded_game *loaded, const struct actor *actor)
{
    if (actor_is_voter(host, &loaded->game, actor)) return game_refuse(host, loaded, REFUSED_NOT_FOR_CROWDS);
    if (loaded->variant->dice > 0) return game_refuse(host, loaded, REFUSED_PLAN_WITH_DICE);
    if (loaded->game.to_act == own_seat(loaded, actor))
        return game_refuse(host, loaded, REFUSED_PLAN_ON_OWN_TURN);
    return NOT_REFUSED;
}

struct host_result host_add_plan(struct host *host, struct loaded_game *loaded, const struct actor *actor,
                                 struct plan plan)
{
    struct host_result result = game_admit(host, loaded, actor, NEEDS_IN_PLAY);
    if (!host_refused(result)) result = plans_check(host, loaded, actor);
    if (host_refused(result)) return result;
    if (plan.count == 0 || plan.count % 2 == 1) return game_refuse(host, loaded, REFUSED_PLAN_UNANSWERED);

    enum seat seat = own_seat(loaded, actor);
    struct plans *plans = plans_of(host, &loaded->game, seat);
    plan.message = actor->message;
    if (!plans_add(plans, &plan))
        return game_refuse_with(
            host,
            (struct game_refusal){.code = REFUSED_TOO_MANY_PLANS, .loaded = loaded, .amount = MOST_PLANS});
    plans_store(host, &loaded->game, seat, plans);
    return NOT_REFUSED;
}

struct host_result host_clear_plans(struct host *host, struct loaded_game *loaded, const struct actor *actor)
{
    struct host_result result = game_admit(host, loaded, actor, NEEDS_IN_PLAY);
    if (!host_refused(result)) plans_store(host, &loaded->game, own_seat(loaded, actor), &(struct plans){0});
    return result;
}

const char *plans_follow(struct host *host, struct loaded_game *loaded, struct step played,
                         struct step *answer)
{
    struct game_row *game = &loaded->game;
    if (game->stage != GAME_PLAYING || !game->seats[game->to_act].plans) return NULL;
    struct plans *plans = plans_of(host, game, game->to_act);
    const char *message = NULL;
    size_t kept = 0;
    struct step foreseen = ANY_STEP;
    for (size_t i = 0; i < plans->count; i++)
        if (step_equal(plans->items[i].steps[0], played)) foreseen = played;
    for (size_t i = 0; i < plans->count; i++) {
        struct plan plan = plans->items[i];
        if (!step_equal(plan.steps[0], foreseen) || !game_check_step(&loaded->state, plan.steps[1], NULL))
            continue;
        message = plan.message;
        *answer = plan.steps[1];
        plan.count -= 2;
        memmove(plan.steps, plan.steps + 2, plan.count * sizeof *plan.steps);
        if (plan.count > 0) plans->items[kept++] = plan;
    }
    plans->count = kept;
    plans_store(host, game, game->to_act, plans);
    return message;
}
