#include "daemon/host/people/waits.h"

#include "common/memory.h"
#include "daemon/host/people/identity.h"
#include "daemon/host/people/person_events.h"
#include "storage/tables/moderation.h"

/* By the number of strikes. */
static const int64_t waits[] = {0, 0, 0, 10 * MINUTE, HOUR, 6 * HOUR, DAY, 3 * DAY, 7 * DAY};

static struct no_shows standing_no_shows(struct host *host, const char *community, struct identity who)
{
    struct no_shows stored = no_shows_of(host->db, community, who);
    return host->date - stored.date <= STRIKES_LAST ? stored : (struct no_shows){0};
}

int64_t wait_left(struct host *host, const char *community, const char *person)
{
    int64_t ends = no_shows_of(host->db, community, identity_of(host, person)).wait_ends;
    return ends > host->date ? ends - host->date : 0;
}

struct host_result wait_check(struct host *host, const char *community, const char *person)
{
    int64_t left = wait_left(host, community, person);
    return left ? person_refuse_for(host, REFUSED_MUST_WAIT, left) : NOT_REFUSED;
}

void no_show_note(struct host *host, struct host_events *events, const char *community, struct person person)
{
    struct identity who = identity_of(host, person.id);
    struct no_shows no_shows = standing_no_shows(host, community, who);
    /* One absence can cost many games at once, and the wait that it has earned covers them all. */
    if (no_shows.wait_ends <= host->date) {
        no_shows.strikes += no_shows.strikes + 1 < (int64_t)COUNT_OF(waits);
        no_shows.date = host->date;
        no_shows.wait_ends = host->date + waits[no_shows.strikes];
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
