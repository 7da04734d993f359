#include "daemon/host/moderation/banning.h"

#include "common/strings.h"
#include "daemon/host/games/crowds.h"
#include "daemon/host/games/game_flow.h"
#include "daemon/host/games/offers.h"
#include "daemon/host/games/rulings.h"
#include "daemon/host/games/seat_kinds.h"
#include "daemon/host/moderation/permissions.h"
#include "daemon/host/people/bans.h"
#include "daemon/host/people/cooldowns.h"
#include "daemon/host/people/identity.h"
#include "daemon/host/people/moderation_log.h"
#include "storage/tables/tournaments.h"

#define LONGEST_BAN (3653 * DAY)

struct host_result host_ban(struct host *host, const struct actor *actor, struct ban_order order)
{
    struct host_result result = moderator_check_sanction(host, actor, &order.person, order.reason);
    if (host_refused(result)) return result;
    if (order.has_length && (order.length < MINUTE || order.length > LONGEST_BAN))
        return person_refuse(host, REFUSED_BAN_LENGTH);

    const char *community = actor->venue.community;
    ban_remove(host->db, community, identity_of(host, order.person.id));
    ban_add(host->db, community,
            &(struct ban){order.person, host->date,
                          order.has_length ? host->date + order.length : BAN_FOR_GOOD, order.reason});
    moderation_log(
        host, actor,
        (struct moderation_act){"ban", order.person, .span = order.length, .reason = order.reason});
    struct host_events events = {0};
    person_follow_up(host, &events, &(struct person_event){PERSON_BANNED, order.person, community, actor});
    return host_finish(host, &events);
}

struct host_result host_unban(struct host *host, const struct actor *actor, const struct person *person,
                              const char *reason)
{
    struct host_result result = moderator_check(host, actor);
    if (!host_refused(result)) result = reason_check(host, reason);
    if (host_refused(result)) return result;
    const char *community = actor->venue.community;
    if (!is_banned(host, community, person->id) && !cooldown_left(host, community, person->id))
        return person_refuse(host, REFUSED_NOT_BANNED);

    struct identity who = identity_of(host, person->id);
    ban_remove(host->db, community, who);
    no_shows_store(host->db, community, who, (struct no_shows){0});
    moderation_log(host, actor, (struct moderation_act){"unban", *person, .reason = reason});
    return NOT_REFUSED;
}

static bool is_in_community(const struct game_row *game, enum seat seat, const char *community)
{
    return same_text(game->seats[seat].venue.community, community);
}

/* `seat` is the banned person's. */
static bool is_settled_by(struct host *host, const struct game_row *game, enum seat seat,
                          const struct person_event *ban)
{
    bool is_from_here = is_in_community(game, seat, ban->community);
    if (game->stage != GAME_PLAYING && !game->tournament)
        return is_from_here || is_in_community(game, other_seat(seat), ban->community);
    enum seat moderators;
    /* As with any ruling, a moderator cannot give their own community a win over another. */
    return is_from_here && !seat_of_actor(game, ban->by, &moderators) &&
           !actor_has_voted(host, game, ban->by) && !plays_in_its_tournament(host, game, ban->by->person.id);
}

void games_follow_ban(struct host *host, struct host_events *events, const struct person_event *ban)
{
    struct seat_summaries open = seat_summaries_of(host->db, ban->person.id, NULL);
    for (const struct seat_summary *it = open.items; it < open.items + open.count; it++) {
        struct loaded_game *loaded = loaded_game_read(host, it->game);
        if (!loaded || !is_settled_by(host, &loaded->game, it->seat, ban)) continue;
        struct game_row *game = &loaded->game;
        struct outcome loss = {player_of_seat(game, other_seat(it->seat)), CLOSED_ADJUDICATION, ENDING_NONE};
        bool is_lost = game->stage == GAME_PLAYING && !game_may_be_dropped(game);
        /* Or a moderator could hand points to a friend, or to a second account. */
        game->is_rated = false;
        game_close(host, events, loaded, is_lost ? loss : ABORTED,
                   (struct game_event){.why = WHY_BANNED, .seat = it->seat});
    }
}

struct unsettled ban_unsettled(struct host *host, const char *community, const char *person)
{
    struct unsettled left = {0};
    struct seat_summaries open = seat_summaries_of(host->db, person, NULL);
    for (const struct seat_summary *it = open.items; it < open.items + open.count; it++) {
        struct game_row game;
        left.games += game_find(host->db, it->game, &game) && (is_in_community(&game, SEAT_A, community) ||
                                                               is_in_community(&game, SEAT_B, community));
    }
    struct listed_tournaments entered = tournaments_listed(host->db, NULL, person);
    for (const struct listed_tournament *it = entered.items; it < entered.items + entered.count; it++) {
        struct tournament_row row;
        left.tournaments += it->has_person && !stage_is_over(it->stage) &&
                            tournament_find(host->db, it->number, &row) &&
                            same_text(row.venue.community, community);
    }
    return left;
}
