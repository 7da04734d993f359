#include "daemon/host/people/erasure.h"

#include <inttypes.h>

#include "common/moment.h"
#include "common/packing.h"
#include "common/strings.h"
#include "daemon/host/people/identity.h"
#include "daemon/host/people/person_events.h"
#include "daemon/host/people/preferences.h"
#include "daemon/tournament/record/record.h"
#include "storage/erasure.h"
#include "storage/tables/armies.h"
#include "storage/tables/calendar.h"
#include "storage/tables/conversations.h"
#include "storage/tables/exercises.h"
#include "storage/tables/moderation.h"
#include "storage/tables/page.h"
#include "storage/tables/people.h"
#include "storage/tables/rating_gains.h"
#include "storage/tables/ratings.h"
#include "storage/tables/reviews.h"
#include "storage/tables/set_aside.h"
#include "storage/tables/teams.h"
#include "storage/tables/tournaments.h"
#include "storage/tables/votes.h"

#define WARNED_AT "forget-warned" /* a preference: the reading of the person's network's clock */
#define WARNING_LASTS HOUR

enum { GAMES_AT_ONCE = 150 };

struct holdings host_warn_of_erasure(struct host *host, const struct actor *actor)
{
    const char *person = actor->person.id;
    preference_store(host->db, person, WARNED_AT,
                     arena_format(host_arena(host), "%" PRId64, actor->received));
    return (struct holdings){
        .armies = armies_of(host->db, person).count,
        .ratings = ratings_of(host->db, person, NULL).count,
        .open_games = seat_summaries_of(host->db, person, NULL).count,
    };
}

static void erase_from_games(struct host *host, const char *person, int64_t closed)
{
    bool has_more = games_forget_name(host->db, person, GAMES_AT_ONCE, &closed);
    has_more |= rated_results_forget(host->db, person, GAMES_AT_ONCE);
    if (!has_more) {
        erasure_request(host->db);
        return;
    }
    struct buffer detail = {.arena = host_arena(host)};
    pack_u64(&detail, (uint64_t)closed);
    job_add(host->db,
            &(struct job){.kind = ERASURE_JOB, .detail = buffer_bytes(&detail), .owner = person, .cost = 1});
}

struct host_result host_continue_erasure(struct host *host, const struct job *job, struct bytes result)
{
    (void)result;
    erase_from_games(host, job->owner, (int64_t)unpack_u64(&(struct unpacker){.rest = job->detail}));
    return NOT_REFUSED;
}

struct host_result host_erase_person(struct host *host, const char *person)
{
    /* The names go first, so that the news of their leaving does not repeat them. */
    erase_from_games(host, person, INT64_MIN);
    tournaments_forget_name(host->db, person);
    struct host_events events = {0};
    person_follow_up(host, &events,
                     &(struct person_event){PERSON_FORGOTTEN, {person, unnamed_person}, NULL, NULL});
    struct host_result result = host_finish(host, &events);

    struct identity who = identity_of(host, person);
    moderation_forget(host->db, who);
    rating_gains_forget(host->db, who);
    preferences_forget(host->db, person);
    exercises_forget(host->db, person);
    armies_forget(host->db, person);
    page_links_remove(host->db, person, NULL);
    ratings_forget(host->db, person);
    conversations_forget(host->db, person);
    check_ins_forget(host->db, person);
    teams_forget(host->db, person);
    reviews_forget(host->db, person);
    voters_forget(host->db, person);
    set_aside_forget(host->db, person);
    tournament_records_change(host->db, person, tournament_write_without_reasons);
    return result;
}

struct host_result host_erase(struct host *host, const struct actor *actor)
{
    const char *person = actor->person.id, *kept = chosen_by(host, person, WARNED_AT);
    int64_t warned;
    if (!kept || !read_integer(kept, 0, INT64_MAX, &warned) || actor->received - warned > WARNING_LASTS)
        return person_refuse(host, REFUSED_NOT_WARNED);
    return host_erase_person(host, person);
}
