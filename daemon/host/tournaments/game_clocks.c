#include "daemon/host/tournaments/game_clocks.h"

#include "common/strings.h"
#include "daemon/host/games/access.h"
#include "daemon/host/games/clocks.h"
#include "daemon/host/games/official_clocks.h"
#include "daemon/host/games/rulings.h"
#include "daemon/host/people/moderation_log.h"
#include "daemon/host/tournaments/acts.h"
#include "daemon/host/tournaments/arbiters.h"

static bool gets_time(const struct game_row *game, enum seat seat, struct clock_order order)
{
    if (order.person && !same_text(order.person, game->seats[seat].person.id)) return false;
    /* The two share the time for `ready`. */
    if (game->stage != GAME_PLAYING) return order.person || seat == SEAT_A;
    return seat_can_gain_time(game, seat);
}

static struct host_result check_order(struct host *host, const struct loaded_game *loaded,
                                      struct clock_order order)
{
    const struct game_row *game = &loaded->game;
    bool adds = order.change == CLOCK_ADD_TIME;
    if (order.change == CLOCK_PAUSE && wait_is_stopped(game))
        return game_refuse(host, loaded,
                           game->wait == WAIT_PAUSED ? REFUSED_PAUSED : REFUSED_AWAITS_MODERATOR);
    if (order.change == CLOCK_RESUME && !wait_is_stopped(game))
        return game_refuse(host, loaded, REFUSED_NOT_PAUSED);
    if (order.change != CLOCK_RESUME && game_has_two_communities(game))
        return game_refuse(host, loaded, REFUSED_CLOCKS_OF_TWO_COMMUNITIES);
    if (adds && (order.amount < SECOND || order.amount > MOST_TIME_ADDED))
        return game_refuse(host, loaded, REFUSED_TIME_TO_ADD);
    if (adds && !gets_time(game, SEAT_A, order) && !gets_time(game, SEAT_B, order))
        return game_refuse(host, loaded, REFUSED_NO_CLOCK_TO_ADD_TO);
    return NOT_REFUSED;
}

static enum tournament_reason record_order(struct loaded_tournament *tournament, const struct game_row *game,
                                           const struct actor *actor, struct clock_order order)
{
    static const char *const kinds[] = {
        [CLOCK_PAUSE] = ACT_PAUSE_GAME, [CLOCK_RESUME] = ACT_RESUME_GAME, [CLOCK_ADD_TIME] = ACT_ADD_TIME};
    struct fixture fixture;
    if (!fixture_awaiting(tournament->host->db, game->tournament, game->number, &fixture)) return ACT_NOT_NOW;
    struct act act = {kinds[order.change], .numbers = {fixture.number}, .by = actor->person.id,
                      .reason = order.reason};
    if (order.change == CLOCK_ADD_TIME) {
        bool white = gets_time(game, SEAT_A, order), black = gets_time(game, SEAT_B, order);
        act.words[0] = game->stage != GAME_PLAYING ? "ready"
                       : white && black            ? "both"
                       : white                     ? "white"
                                                   : "black";
        act.numbers[1] = order.amount;
    }
    return tournament_act(tournament, act);
}

static void log_order(struct host *host, const struct game_row *game, const struct actor *actor,
                      struct clock_order order)
{
    static const char *const commands[] = {[CLOCK_PAUSE] = "arbiter pause",
                                           [CLOCK_RESUME] = "arbiter resume",
                                           [CLOCK_ADD_TIME] = "arbiter time"};
    struct moderation_act act = {commands[order.change], .game = game->number, .tournament = game->tournament,
                                 .reason = order.reason,
                                 .span = order.change == CLOCK_ADD_TIME ? order.amount : 0};
    enum seat seat;
    if (order.person && seat_of_person(game, order.person, &seat)) act.person = game->seats[seat].person;
    moderation_log(host, actor, act);
}

struct host_result host_change_clocks(struct host *host, struct loaded_game *loaded,
                                      const struct actor *actor, struct clock_order order)
{
    const struct game_row *game = &loaded->game;
    struct host_result result = game_check(host, loaded, actor, NEED_OPEN);
    if (host_refused(result)) return result;
    struct loaded_tournament *tournament =
        game->tournament ? loaded_tournament_read(host, game->tournament) : NULL;
    /* The games that a cancelled tournament leaves are like any other. */
    if (tournament && stage_is_over(tournament->row.stage)) tournament = NULL;
    struct tournament_refusal refusal = {.tournament = tournament};
    if (tournament)
        refusal.reason = may_judge(tournament, actor);
    else
        result = ruling_check_moderator(host, loaded, actor);
    if (refusal.reason) return tournament_refuse(host, refusal);
    if (!host_refused(result)) result = check_order(host, loaded, order);
    if (host_refused(result)) return result;
    if (tournament) refusal.reason = record_order(tournament, game, actor, order);
    if (refusal.reason) return tournament_refuse(host, refusal);

    log_order(host, game, actor, order);
    struct host_events events = {0};
    struct official_act act = {actor->person, order.reason};
    if (order.change == CLOCK_PAUSE) game_pause(host, &events, loaded, act);
    if (order.change == CLOCK_RESUME) game_resume(host, &events, loaded, act);
    for (enum seat seat = SEAT_A; order.change == CLOCK_ADD_TIME && seat <= SEAT_B; seat++)
        if (gets_time(game, seat, order)) game_add_time(host, &events, loaded, seat, order.amount, act);
    return tournament ? tournament_finish(tournament, &events) : host_finish(host, &events);
}
