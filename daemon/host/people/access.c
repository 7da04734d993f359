#include "daemon/host/people/access.h"

#include "common/strings.h"
#include "daemon/host/configuration.h"
#include "daemon/host/people/bans.h"

struct host_result access_check(struct host *host, const struct actor *actor)
{
    if (actor->is_unlisted) return person_refuse(host, REFUSED_COMMUNITY_UNLISTED);
    struct access_marks marks = access_marks_of(host->db, actor->venue.community, actor->person.id);
    for (size_t i = 0; i < marks.count; i++)
        if (same_text(marks.items[i].kind, ACCESS_SUSPENDED))
            return person_refuse(host, same_text(marks.items[i].subject, actor->person.id)
                                           ? REFUSED_SUSPENDED
                                           : REFUSED_COMMUNITY_SUSPENDED);
    return ban_check(host, actor->venue.community, actor->person.id);
}

const struct access_mark *access_mark_of(struct host *host, const char *subject, const char *kind)
{
    struct access_marks marks = access_marks_of(host->db, subject, subject);
    for (size_t i = 0; i < marks.count; i++)
        if (same_text(marks.items[i].kind, kind)) return &marks.items[i];
    return NULL;
}

static int64_t community_limit(struct host *host, const struct actor *actor, const char *kind)
{
    const struct access_mark *own = access_mark_of(host, actor->venue.community, kind);
    if (!own) return actor_limit(host, actor, kind);
    return own->amount > 0 ? own->amount : INT64_MAX;
}

static struct host_result check_room(struct host *host, const struct actor *actor, const char *kind,
                                     int64_t (*count)(struct db *db, const char *community),
                                     enum person_refusal_code code)
{
    struct host_result result = access_check(host, actor);
    if (host_refused(result)) return result;
    int64_t most = community_limit(host, actor, kind);
    return most != INT64_MAX && count(host->db, actor->venue.community) >= most ? person_refuse(host, code)
                                                                                : NOT_REFUSED;
}

struct host_result access_check_new_game(struct host *host, const struct actor *actor)
{
    return check_room(host, actor, ACCESS_GAME_LIMIT, community_open_games, REFUSED_COMMUNITY_GAMES);
}

struct host_result access_check_new_tournament(struct host *host, const struct actor *actor)
{
    return check_room(host, actor, ACCESS_TOURNAMENT_LIMIT, community_open_tournaments,
                      REFUSED_COMMUNITY_TOURNAMENTS);
}

void host_note_removal(struct host *host, const char *community)
{
    access_mark_remove(host->db, community, ACCESS_LEAVING);
    access_mark_store(host->db, &(struct access_mark){community, ACCESS_REMOVED, host->date, 0, NULL});
}

void host_note_presence(struct host *host, const char *community)
{
    if (access_mark_of(host, community, ACCESS_REMOVED))
        access_mark_remove(host->db, community, ACCESS_REMOVED);
}
