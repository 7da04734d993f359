#include "daemon/host/tournaments/permissions.h"

#include "common/moment.h"
#include "common/strings.h"
#include "daemon/host/people/bans.h"
#include "daemon/host/people/preferences.h"
#include "daemon/tournament/teams.h"

enum tournament_reason may_create_tournament(struct host *host, const struct actor *actor)
{
    if (actor->is_direct) return TOURNAMENT_NEEDS_CHANNEL;
    struct channel_settings settings = channel_settings_of(host, actor->venue.channel);
    return actor->is_moderator || channel_lets_organise(&settings, actor->person.id)
               ? TOURNAMENT_ALLOWS
               : TOURNAMENT_NEEDS_ORGANISER;
}

static bool is_in_channel(const struct loaded_tournament *tournament, const struct actor *actor)
{
    return same_text(actor->venue.channel, tournament->row.venue.channel);
}

enum tournament_reason may_see_tournament(const struct loaded_tournament *tournament,
                                          const struct actor *actor)
{
    bool is_in_sight =
        is_in_channel(tournament, actor) ||
        (actor->is_direct && entrant_of_person(&tournament->state, actor->person.id) &&
         channel_is_in_reach(tournament->host, tournament->row.venue.channel, actor->venue.channel));
    return is_in_sight ? TOURNAMENT_ALLOWS : TOURNAMENT_IS_ELSEWHERE;
}

enum tournament_reason may_act_in_tournament(const struct loaded_tournament *tournament,
                                             const struct actor *actor)
{
    enum tournament_reason reason = may_see_tournament(tournament, actor);
    if (reason) return reason;
    return stage_is_over(tournament->row.stage) ? TOURNAMENT_IS_OVER : TOURNAMENT_ALLOWS;
}

enum tournament_reason may_manage_tournament(const struct loaded_tournament *tournament,
                                             const struct actor *actor)
{
    enum tournament_reason reason = may_act_in_tournament(tournament, actor);
    if (reason) return reason;
    /* The captain who challenged has a side, and so no more say than the other. */
    if (is_team_challenge(&tournament->state) && !moderates_tournament(tournament, actor))
        return TEAM_MATCH_NEEDS_MODERATOR;
    if (is_banned(tournament->host, tournament->row.venue.community, actor->person.id))
        return TOURNAMENT_NEEDS_MANAGER;
    return moderates_tournament(tournament, actor) ||
                   same_text(actor->person.id, tournament->row.organiser.id)
               ? TOURNAMENT_ALLOWS
               : TOURNAMENT_NEEDS_MANAGER;
}

/* Everyone moderates their own direct chat, which gives them no say in the tournament's channel. */
bool moderates_tournament(const struct loaded_tournament *tournament, const struct actor *actor)
{
    return actor->is_moderator && is_in_channel(tournament, actor);
}

/* A message that the host could have seen was waiting with `create`, as after an outage, and so is read just
 * after it. Later than that, an early date means only that the network's clock is behind ours. */
bool may_seed_lots(const struct loaded_tournament *tournament, const struct actor *actor)
{
    int64_t created = tournament->row.created;
    return actor->sent == 0 || actor->sent >= created || tournament->host->date - created > 10 * SECOND;
}

struct listed_tournaments tournaments_in_sight(struct host *host, const struct actor *actor)
{
    const char *here = actor->venue.channel;
    if (!actor->is_direct) return tournaments_listed(host->db, here, actor->person.id);
    struct listed_tournaments all = tournaments_listed(host->db, NULL, actor->person.id),
                              kept = {all.items, 0};
    for (size_t i = 0; i < all.count; i++) {
        struct tournament_row row;
        if (tournament_find(host->db, all.items[i].number, &row) &&
            channel_is_in_reach(host, row.venue.channel, here))
            kept.items[kept.count++] = all.items[i];
    }
    return kept;
}
