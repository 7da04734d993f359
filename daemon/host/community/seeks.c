#include "daemon/host/community/seeks.h"

#include "common/strings.h"
#include "daemon/host/community/refusals.h"
#include "daemon/host/games/challenges.h"
#include "daemon/host/games/clocks.h"
#include "daemon/host/games/game_flow.h"
#include "daemon/host/games/seat_kinds.h"
#include "daemon/host/people/armies.h"
#include "daemon/host/people/blocks.h"
#include "daemon/host/people/preferences.h"

/* Short, since whoever has just been matched with the seek will not stay long. */
#define LIVE_READY_TIME (5 * MINUTE)

/* How many rows are read to find a few that suit. */
enum { MOST_TRIED = 50 };

bool meets_other_channels(struct host *host, const char *channel)
{
    return same_text(settings_channel(host, channel), channel);
}

struct own_games seeks_in_view(struct host *host, const struct actor *actor, int64_t most)
{
    const struct venue *venue = &actor->venue;
    struct wanted_game wanted = {.venue = venue,
                                 .whole_community = meets_other_channels(host, venue->channel)};
    struct game_numbers found = challenges_wanted(host->db, &wanted, most);
    struct own_games seeks = {arena_allocate(host_arena(host), found.count + 1, sizeof *seeks.items), 0};
    for (size_t i = 0; i < found.count; i++) {
        struct game_row *game = &seeks.items[seeks.count].game;
        const struct game_seat *seeker = &game->seats[SEAT_A];
        /* One in this channel is there for all to see, so to leave it out would show the block. */
        seeks.count += game_find(host->db, found.items[i], game) &&
                       (same_text(seeker->venue.channel, venue->channel) ||
                        !either_has_blocked(host, seeker->person.id, actor->person.id));
    }
    return seeks;
}

/* The game waits for its challenger's `ready`. That shows that they are still there, and gives the dice a
 * seed that was sent after the commitment, which the newcomer's own message need not have been. */
static struct host_result match(struct host *host, struct loaded_game *loaded, const struct actor *actor,
                                const struct game_seat *seat)
{
    struct game_row *game = &loaded->game;
    game->seats[SEAT_A].marks |= MARK_SEEK;
    if (clock_is_live(game->control)) game->timeout = LIVE_READY_TIME;
    game_fill_seat(host, loaded, seat);
    seat_note_relay(&game->seats[SEAT_B], actor);
    game_mark_ready(loaded, SEAT_B, NULL);
    wait_follow_vacations(host, game);
    loaded_game_save(host, loaded);
    struct signed_commitment commitment = game_commitment(host, loaded);
    return community_finish(host,
                            (struct community_event){
                                .type = SEEK_MATCHED,
                                .loaded = loaded,
                                .commitment = arena_bytes(host_arena(host), &commitment, sizeof commitment)});
}

/* Nobody is matched with a crowd, or with an army that they have not seen. */
static bool is_plain(const struct game_row *game, const struct actor *actor)
{
    return seat_kind_of(game, SEAT_A) == seat_kind_of_id(actor->person.id) &&
           army_text_is_shipped(game->seats[SEAT_A].army) && game->wait == WAIT_RUNNING &&
           game->restore_stage == RESTORE_NONE;
}

struct host_result host_seek(struct host *host, const struct actor *actor, const struct variant *variant,
                             struct time_control control, bool is_rated)
{
    if (actor->is_direct) return community_refuse(host, REFUSED_NEEDS_CHANNEL, 0);
    struct wanted_game wanted = {&actor->venue, meets_other_channels(host, actor->venue.channel),
                                 variant->name, control, is_rated};
    struct game_numbers found = challenges_wanted(host->db, &wanted, actor->is_reread ? 0 : MOST_TRIED);
    const struct game_seat seat = {.person = actor->person, .venue = actor->venue};
    for (size_t i = 0; i < found.count; i++) {
        struct loaded_game *loaded = loaded_game_read(host, found.items[i]);
        if (!loaded) return NOT_REFUSED;
        if (same_text(loaded->game.seats[SEAT_A].person.id, actor->person.id))
            return community_refuse(host, REFUSED_SEEKING_ALREADY, found.items[i]);
        /* A refusal is not passed on, since it could reveal a block. If the cause lies with the actor,
         * host_challenge() gives it again. */
        if (is_plain(&loaded->game, actor) && !host_refused(challenge_check_seat(host, loaded, actor, &seat)))
            return match(host, loaded, actor, &seat);
    }
    return host_challenge(host, actor,
                          (struct challenge){.variant = variant,
                                             .first = FIRST_BY_LOT,
                                             .control = control,
                                             .is_rated = is_rated,
                                             .marks = wanted.whole_community ? MARK_SEEK : 0});
}

struct host_result host_stop_seeking(struct host *host, const struct actor *actor)
{
    struct host_events events = {0};
    struct seat_summaries own = seat_summaries_of(host->db, actor->person.id, NULL);
    for (const struct seat_summary *it = own.items; it < own.items + own.count; it++) {
        struct loaded_game *loaded =
            it->stage == GAME_OFFERED && it->seat == SEAT_A ? loaded_game_read(host, it->game) : NULL;
        if (!loaded || loaded->game.seats[SEAT_B].person.id || loaded->game.code) continue;
        bool is_in_view = same_text(it->channel, actor->venue.channel) ||
                          (it->marks[SEAT_A] & MARK_SEEK &&
                           same_text(loaded->game.seats[SEAT_A].venue.community, actor->venue.community));
        if (is_in_view && !actor->is_reread)
            game_close(host, &events, loaded, ABORTED,
                       (struct game_event){.why = WHY_CANCELLED, .by = actor->person});
    }
    return events.count > 0 ? host_finish(host, &events) : community_refuse(host, REFUSED_NOT_SEEKING, 0);
}
