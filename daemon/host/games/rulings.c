#include "daemon/host/games/rulings.h"

#include "common/strings.h"
#include "daemon/host/games/access.h"
#include "daemon/host/games/crowds.h"
#include "daemon/host/games/game_flow.h"
#include "daemon/host/people/moderation_log.h"
#include "storage/tables/teams.h"
#include "storage/tables/tournaments.h"

bool game_has_two_communities(const struct game_row *game)
{
    return !same_text(game->seats[SEAT_A].venue.community, game->seats[SEAT_B].venue.community);
}

bool moderator_speaks_for(const struct game_row *game, enum seat seat, const struct actor *actor)
{
    return !game_has_two_communities(game) || actor_is_in_channel_of(game, seat, actor);
}

bool plays_in_its_tournament(struct host *host, const struct game_row *game, const char *person)
{
    struct entrants entrants =
        game->tournament ? entrants_of(host->db, game->tournament) : (struct entrants){0};
    for (int i = 0; i < entrants.count; i++)
        if (same_text(entrants.items[i].person, person)) return true;
    return entrants.count > 0 && entrants.items[0].team &&
           has_team_in_tournament(host->db, game->tournament, person);
}

static void log_ruling(struct host *host, const struct game_row *game, const struct actor *actor,
                       struct outcome outcome, enum why_closed why)
{
    static const char *const results[] = {"draw", "1-0", "0-1"};
    struct moderation_act act = {"abort", .game = game->number};
    if (why == WHY_RULED) {
        act.command = "adjudicate";
        act.detail = outcome.closing == CLOSED_ABORTED ? "void" : results[outcome.winner];
    }
    moderation_log(host, actor, act);
}

struct host_result ruling_make(struct host *host, struct loaded_game *loaded, const struct actor *actor,
                               struct outcome outcome, enum why_closed why)
{
    struct game_row *game = &loaded->game;
    if (plays_in_its_tournament(host, game, actor->person.id))
        return game_refuse(host, loaded, REFUSED_RULING_ON_RIVAL);
    enum seat side = actor_is_in_channel_of(game, SEAT_A, actor) ? SEAT_A : SEAT_B;
    enum seat_mark mark = outcome.winner                      ? RULED_OWN_WIN
                          : outcome.closing == CLOSED_ABORTED ? RULED_VOID
                                                              : RULED_DRAW;
    bool concedes = outcome.winner == player_of_seat(game, other_seat(side));
    bool is_agreed = !outcome.winner && game->seats[other_seat(side)].marks & mark;
    /* Before a game begins, nobody has anything to lose by its being called off. */
    bool is_final = !game_has_two_communities(game) || game->stage != GAME_PLAYING || concedes || is_agreed;
    unsigned *marks = &game->seats[side].marks;
    if (!is_final && *marks & mark) return game_refuse(host, loaded, REFUSED_RULING_STANDS);
    log_ruling(host, game, actor, outcome, why);
    if (is_final)
        return game_conclude(host, loaded, outcome, (struct game_event){.why = why, .by = actor->person});

    *marks = (*marks & ~(unsigned)ALL_RULINGS) | mark;
    return game_save_with_event(
        host, loaded,
        (struct game_event){.type = RULING_PROPOSED, .by = actor->person, .seat = side, .outcome = outcome});
}

struct host_result ruling_check_moderator(struct host *host, const struct loaded_game *loaded,
                                          const struct actor *actor)
{
    const struct game_row *game = &loaded->game;
    enum seat seat;
    if (!actor_moderates(game, actor)) return game_refuse(host, loaded, REFUSED_NOT_ITS_MODERATOR);
    if (game->stage != GAME_PLAYING && !game->tournament)
        return game_refuse(host, loaded, REFUSED_RULING_ON_CHALLENGE);
    if (game->wait == WAIT_FOR_MODERATOR && seat_of_actor(game, actor, &seat))
        return game_refuse(host, loaded, REFUSED_AWAITS_MODERATOR);
    /* Even with nothing at stake, a moderator could void a game to be rid of a roll. */
    if (seat_of_actor(game, actor, &seat) && !seat_acts_by_itself(game, other_seat(seat)))
        return game_refuse(host, loaded, REFUSED_RULING_ON_OWN_GAME);
    if (actor_has_voted(host, game, actor) && !seat_acts_by_itself(game, SEAT_B))
        return game_refuse(host, loaded, REFUSED_RULING_ON_OWN_GAME);
    return NOT_REFUSED;
}

struct host_result host_adjudicate(struct host *host, struct loaded_game *loaded, const struct actor *actor,
                                   struct ruling ruling)
{
    struct host_result result = game_admit(host, loaded, actor, NEED_OPEN | NEED_CURRENT);
    if (!host_refused(result)) result = ruling_check_moderator(host, loaded, actor);
    if (host_refused(result)) return result;
    if (ruling.is_void) return ruling_make(host, loaded, actor, ABORTED, WHY_RULED);
    if (!ruling.winner && !loaded->variant->allows_draws)
        return game_refuse(host, loaded, REFUSED_RULING_OF_DRAW);
    return ruling_make(host, loaded, actor, (struct outcome){ruling.winner, CLOSED_ADJUDICATION, ENDING_NONE},
                       WHY_RULED);
}
