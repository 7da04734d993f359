#include "daemon/host/games/challenge_limits.h"

#include "common/strings.h"
#include "daemon/host/configuration.h"
#include "daemon/host/games/clocks.h"
#include "daemon/host/games/live_capacity.h"
#include "daemon/host/games/meetings.h"
#include "daemon/host/games/page_turns.h"
#include "daemon/host/page.h"
#include "daemon/host/people/access.h"
#include "daemon/host/people/preferences.h"

struct host_result variant_check_allowed(struct host *host, const struct variant *variant,
                                         const char *channel, const struct actor *actor)
{
    struct channel_settings settings = channel_settings_of(host, channel);
    if (channel_allows_game(&settings, variant)) return NOT_REFUSED;
    /* Another channel's settings are not the actor's to read. */
    bool is_here = same_text(channel, actor->venue.channel);
    return game_refuse_with(
        host, (struct game_refusal){.code = is_here ? REFUSED_VARIANT_BARRED : REFUSED_VARIANT_BARRED_THERE,
                                    .variant = variant,
                                    .text = is_here ? settings.games : NULL});
}

struct host_result variant_check_both_allow(struct host *host, const struct variant *variant,
                                            const struct game_seat *a, const struct game_seat *b,
                                            const struct actor *actor)
{
    struct host_result result = variant_check_allowed(host, variant, a->venue.channel, actor);
    return host_refused(result) ? result : variant_check_allowed(host, variant, b->venue.channel, actor);
}

struct host_result challenge_check_counts(struct host *host, const struct actor *actor, bool is_challenge)
{
    struct host_result access = (is_challenge ? access_check_new_game : access_check)(host, actor);
    if (host_refused(access)) return access;
    int64_t most_games = actor_limit(host, actor, "limits.games");
    int64_t most_challenges = is_challenge ? actor_limit(host, actor, "limits.challenges") : INT64_MAX;
    if (most_games == INT64_MAX && most_challenges == INT64_MAX) return NOT_REFUSED;

    struct seat_summaries own = seat_summaries_of(host->db, actor->person.id, NULL);
    struct game_refusal games = {.code = REFUSED_TOO_MANY_GAMES},
                        challenges = {.code = REFUSED_TOO_MANY_CHALLENGES};
    for (const struct seat_summary *it = own.items; it < own.items + own.count; it++) {
        /* What others offer is not held against anyone. */
        games.amount += it->stage != GAME_OFFERED || it->seat == SEAT_A;
        challenges.amount += it->stage != GAME_PLAYING && it->seat == SEAT_A;
    }
    if (challenges.amount >= most_challenges) return game_refuse_with(host, challenges);
    return games.amount >= most_games ? game_refuse_with(host, games) : NOT_REFUSED;
}

/* Each of a person's commands looks through their open games, so others may not add to them without end. The
 * limit is well above what one challenger can fill. */
struct host_result challenge_check_waiting(struct host *host, const struct actor *actor, const char *opponent)
{
    int64_t most = actor_limit(host, actor, "limits.games");
    if (most == INT64_MAX) return NOT_REFUSED;
    struct seat_summaries theirs = seat_summaries_of(host->db, opponent, NULL);
    struct game_refusal waiting = {.code = REFUSED_TOO_MANY_WAITING};
    for (const struct seat_summary *it = theirs.items; it < theirs.items + theirs.count; it++)
        waiting.amount += it->stage == GAME_OFFERED && it->seat == SEAT_B;
    return waiting.amount >= most ? game_refuse_with(host, waiting) : NOT_REFUSED;
}

struct host_result challenge_check_live_room(struct host *host, struct time_control control,
                                             const struct venue *venue, bool has_thread)
{
    enum live_room room = live_room_for(host, control, venue, has_thread, 1);
    if (room == LIVE_ROOM_ENOUGH) return NOT_REFUSED;
    enum game_refusal_code code =
        room == LIVE_ROOM_NOT_IN_CHANNEL ? REFUSED_CHANNEL_FULL : REFUSED_NETWORK_FULL;
    return game_refuse_with(host, (struct game_refusal){.code = code, .amount = PROMPT_GRACE});
}

struct host_result challenge_check_seat(struct host *host, const struct loaded_game *loaded,
                                        const struct actor *actor, const struct game_seat *seat)
{
    const struct game_row *game = &loaded->game;
    const struct game_seat *challenger = &game->seats[SEAT_A];
    /* A defender who could not accept would lose their rung. */
    if (game_is_for_rung(game)) return access_check(host, actor);
    struct host_result result = challenge_check_counts(host, actor, false);
    if (!host_refused(result)) result = meeting_check_accept(host, actor, game, seat);
    /* Other games may have begun since the challenge. */
    bool needs_room =
        !actor->is_reread && !seats_are_at_board(host, (struct game_seat[]){*challenger, *seat}, ANY_BOARD);
    if (!host_refused(result) && needs_room)
        result = challenge_check_live_room(host, game->control, &challenger->venue, game->has_thread);
    if (!host_refused(result) && needs_room &&
        !same_text(seat->venue.channel, game->seats[SEAT_B].venue.channel))
        result = challenge_check_live_room(host, game->control, &seat->venue, game->has_thread);
    return host_refused(result) ? result
                                : variant_check_both_allow(host, loaded->variant, challenger, seat, actor);
}
