#include "daemon/host/community/alerts.h"

#include "common/strings.h"
#include "daemon/host/community/refusals.h"
#include "daemon/host/community/seeks.h"
#include "daemon/host/games/clocks.h"
#include "daemon/host/people/access.h"
#include "daemon/host/people/blocks.h"

/* How many rows are read to find a few that suit. */
enum { MOST_TRIED = 50 };

struct host_result host_ask_for_alerts(struct host *host, const struct actor *actor,
                                       const struct variant *variant)
{
    struct host_result result =
        actor->is_direct ? community_refuse(host, REFUSED_NEEDS_CHANNEL, 0) : access_check(host, actor);
    if (host_refused(result)) return result;
    alert_store(host->db, &(struct listener){actor->person.id, actor->venue}, variant ? variant->name : NULL,
                actor->received + ALERT_LASTS);
    return NOT_REFUSED;
}

struct host_result host_stop_alerts(struct host *host, const struct actor *actor)
{
    return alerts_remove(host->db, actor->person.id, actor->is_direct ? NULL : actor->venue.channel) > 0
               ? NOT_REFUSED
               : community_refuse(host, REFUSED_NO_ALERTS, 0);
}

static bool is_among(struct listeners listeners, const char *person)
{
    for (size_t i = 0; i < listeners.count; i++)
        if (same_text(listeners.items[i].person, person)) return true;
    return false;
}

void alerts_follow_challenge(struct host *host, struct host_events *events, const struct game_event *event)
{
    const struct game_row *game = &event->loaded->game;
    const struct game_seat *challenger = &game->seats[SEAT_A];
    if (game->seats[SEAT_B].person.id || game->code) return;
    int64_t now = wait_clock(host, game);
    struct venue scope = {challenger->venue.community,
                          challenger->marks & MARK_SEEK ? NULL : challenger->venue.channel, NULL};
    struct listeners due = alerts_due(host->db, &scope, game->variant, now, MOST_TRIED),
                     told = {due.items, 0};
    for (size_t i = 0; i < due.count && told.count < MOST_ALERTED; i++) {
        struct listener it = due.items[i];
        bool can_answer = same_text(it.venue.channel, challenger->venue.channel) ||
                          meets_other_channels(host, it.venue.channel);
        if (!can_answer || same_text(it.person, challenger->person.id) || is_among(told, it.person) ||
            either_has_blocked(host, it.person, challenger->person.id))
            continue;
        alerts_keep_quiet(host->db, it.person, now + ALERT_QUIET);
        told.items[told.count++] = it;
    }
    if (told.count > 0)
        community_add_event(
            host, events,
            (struct community_event){.type = CHALLENGE_OPEN, .loaded = event->loaded, .listeners = told});
}
