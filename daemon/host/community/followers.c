#include "daemon/host/community/followers.h"

#include "common/strings.h"
#include "daemon/host/community/refusals.h"
#include "daemon/host/games/access.h"
#include "daemon/host/people/access.h"

struct host_result host_follow(struct host *host, struct loaded_game *loaded, const struct actor *actor)
{
    struct game_row *game = &loaded->game;
    struct host_result result = game_check(host, loaded, actor, NEED_OPEN | NEED_BEGUN);
    if (!host_refused(result)) result = access_check(host, actor);
    if (host_refused(result)) return result;
    enum seat seat;
    if (seat_of_person(game, actor->person.id, &seat))
        return community_refuse(host, REFUSED_FOLLOWING_OWN_GAME, 0);
    struct listeners others = followers_of(host->db, game->number);
    for (size_t i = 0; i < others.count; i++)
        if (same_text(others.items[i].person, actor->person.id))
            return community_refuse(host, REFUSED_FOLLOWING_ALREADY, game->number);
    if (others.count >= MOST_FOLLOWERS)
        return community_refuse(host, REFUSED_TOO_MANY_FOLLOWERS, MOST_FOLLOWERS);
    if (games_followed_by(host->db, actor->person.id) >= MOST_FOLLOWED)
        return community_refuse(host, REFUSED_FOLLOWING_TOO_MANY, MOST_FOLLOWED);

    follower_store(host->db, game->number, &(struct listener){actor->person.id, actor->venue});
    /* The mark spares every other game a query at each turn. */
    game->seats[SEAT_A].marks |= MARK_FOLLOWED;
    game_store(host->db, game);
    return NOT_REFUSED;
}

struct host_result host_unfollow(struct host *host, const struct actor *actor, int64_t game)
{
    return follower_remove(host->db, game, actor->person.id) > 0
               ? NOT_REFUSED
               : community_refuse(host, REFUSED_NOT_FOLLOWING, 0);
}

/* A turn that ends the game tells the end too, and so leaves nobody for its GAME_ENDED to tell. */
void followers_follow_game(struct host *host, struct host_events *events, const struct game_event *event)
{
    const struct game_row *game = &event->loaded->game;
    if (!(game->seats[SEAT_A].marks & MARK_FOLLOWED)) return;
    if (game_is_open(game) && clock_is_live(game->control) &&
        event->loaded->state.turns % LIVE_TURNS_APART != 0)
        return;
    struct listeners followers = followers_of(host->db, game->number);
    if (followers.count == 0) return;
    if (!game_is_open(game)) followers_remove(host->db, game->number);
    community_add_event(host, events,
                        (struct community_event){.type = FOLLOWED_GAME,
                                                 .loaded = event->loaded,
                                                 .listeners = followers,
                                                 .turn = event->type == TURN_PLAYED ? event : NULL});
}
