#include "daemon/host/people/cooldowns.h"

#include "common/memory.h"
#include "daemon/host/configuration.h"
#include "daemon/host/people/identity.h"
#include "daemon/host/people/person_events.h"
#include "storage/tables/moderation.h"

#define FREE_STRIKES "limits.no_shows"

/* For each strike after the free ones. */
static const int64_t cooldowns[] = {10 * MINUTE, HOUR, 6 * HOUR, DAY, 3 * DAY, 7 * DAY};

static struct no_shows standing_no_shows(struct host *host, const char *community, struct identity who)
{
    struct no_shows stored = no_shows_of(host->db, community, who);
    return host->date - stored.date <= STRIKES_LAST ? stored : (struct no_shows){0};
}

int64_t cooldown_left(struct host *host, const char *community, const char *person)
{
    int64_t ends = no_shows_of(host->db, community, identity_of(host, person)).wait_ends;
    return ends > host->date ? ends - host->date : 0;
}

bool cooldowns_apply_to(const struct host *host, const struct actor *actor)
{
    return actor_limit(host, actor, FREE_STRIKES) != INT64_MAX;
}

struct host_result cooldown_check(struct host *host, const struct actor *actor, const char *community)
{
    int64_t left = cooldowns_apply_to(host, actor) ? cooldown_left(host, community, actor->person.id) : 0;
    return left ? person_refuse_for(host, REFUSED_MUST_WAIT, left) : NOT_REFUSED;
}

void no_show_note(struct host *host, struct host_events *events, const char *community, struct person person)
{
    struct identity who = identity_of(host, person.id);
    struct no_shows no_shows = standing_no_shows(host, community, who);
    int64_t free_strikes = settings_integer(host->settings, FREE_STRIKES),
            most = free_strikes + (int64_t)COUNT_OF(cooldowns);
    /* One absence can cost many games at once, and the cooldown that it has earned covers them all. */
    if (free_strikes > 0 && no_shows.wait_ends <= host->date) {
        no_shows.strikes = no_shows.strikes < most ? no_shows.strikes + 1 : most;
        no_shows.date = host->date;
        if (no_shows.strikes > free_strikes)
            no_shows.wait_ends = host->date + cooldowns[no_shows.strikes - free_strikes - 1];
        no_shows_store(host->db, community, who, no_shows);
    }
    person_follow_up(host, events, &(struct person_event){PERSON_STAYED_AWAY, person, community, NULL});
}

void no_show_forgive(struct host *host, const char *community, const char *person)
{
    struct identity who = identity_of(host, person);
    struct no_shows no_shows = standing_no_shows(host, community, who);
    if (no_shows.strikes == 0) return;
    no_shows.strikes--;
    no_shows_store(host->db, community, who, no_shows);
}
