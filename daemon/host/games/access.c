#include "daemon/host/games/access.h"

#include <stdlib.h>

#include "common/strings.h"
#include "daemon/host/games/clocks.h"
#include "daemon/host/games/crowds.h"
#include "daemon/host/games/deadlines.h"
#include "daemon/host/games/restored.h"
#include "daemon/host/people/access.h"
#include "daemon/host/people/bans.h"
#include "daemon/host/people/preferences.h"

bool actor_is_in_channel_of(const struct game_row *game, enum seat seat, const struct actor *actor)
{
    return same_text(actor->venue.channel, game->seats[seat].venue.channel);
}

static bool is_in_its_channels(const struct game_row *game, const struct actor *actor)
{
    return actor_is_in_channel_of(game, SEAT_A, actor) || actor_is_in_channel_of(game, SEAT_B, actor);
}

bool game_is_visible(const struct game_row *game, const struct actor *actor)
{
    enum seat seat;
    bool is_invited = game->stage == GAME_OFFERED && game->code && same_text(actor->invitation, game->code);
    return is_in_its_channels(game, actor) || seat_of_actor(game, actor, &seat) || is_invited;
}

bool game_is_in_reach(struct host *host, const struct game_row *game, const struct actor *actor)
{
    enum seat seat;
    return !seat_of_actor(game, actor, &seat) ||
           channel_is_in_reach(host, game->seats[seat].venue.channel, actor->venue.channel);
}

bool actor_moderates(const struct game_row *game, const struct actor *actor)
{
    return actor->is_moderator && is_in_its_channels(game, actor);
}

/* A turn that was held up between servers was meant for the position of its own time. */
static bool is_older_than_position(const struct host *host, const struct game_row *game,
                                   const struct actor *actor)
{
    bool was_date_set_back = game->revised > host->date;
    return actor->written && !actor->is_reread && actor->written < game->revised && !was_date_set_back;
}

/* Whether a voter of that seat is where the other crowd votes. */
static bool has_crossed_over(const struct game_row *game, enum seat seat, const struct actor *actor)
{
    return !actor_is_in_channel_of(game, seat, actor) ||
           (game->to_act != seat && game_is_put_to_vote(game) && !game_has_two_channels(game));
}

struct host_result game_check(struct host *host, const struct loaded_game *loaded, const struct actor *actor,
                              unsigned needs)
{
    const struct game_row *game = &loaded->game;
    const char *seen = actor->position_seen;
    enum seat seat;
    bool is_voter = seat_of_voter(host, game, actor, &seat);
    bool is_player = is_voter || seat_of_actor(game, actor, &seat);
    bool has_begun = game->stage == GAME_PLAYING || game->stage == GAME_OVER;
    bool is_play = needs & NEED_TURN || (needs & NEEDS_SET_UP) == NEEDS_SET_UP;
    const struct {
        bool fails;
        enum game_refusal_code code;
    } checks[] = {
        {!game_is_visible(game, actor) || !game_is_in_reach(host, game, actor), REFUSED_NOT_VISIBLE},
        {needs & NEED_SEAT && !is_player, REFUSED_NOT_A_PLAYER},
        {needs & NEED_SEAT_OR_MODERATOR && !is_player && !actor_moderates(game, actor), REFUSED_NOT_A_PLAYER},
        {needs & NEED_OPEN && !game_is_open(game), REFUSED_CLOSED},
        {needs & NEED_BEGUN && game->stage == GAME_WITHDRAWN, REFUSED_CLOSED},
        {needs & NEED_BEGUN && !has_begun, REFUSED_NOT_BEGUN},
        {needs & NEED_UNBEGUN && has_begun, REFUSED_BEGUN},
        {needs & NEED_SEATED && game->stage == GAME_OFFERED, REFUSED_NOT_BEGUN},
        {needs & NEED_OVER && game->stage != GAME_OVER, REFUSED_NOT_OVER},
        {needs & NEED_CURRENT && seen && strtoll(seen, NULL, 10) != game->revision, REFUSED_STALE_POSITION},
        {needs & NEED_CURRENT && actor->offer_seen && actor->offer_seen != game->offers_made,
         REFUSED_STALE_OFFER},
        {is_play && game->wait == WAIT_PAUSED, REFUSED_PAUSED},
        {needs & NEED_VOTER && !is_voter, REFUSED_NOT_A_VOTER},
        {needs & NEED_TURN && is_voter && has_crossed_over(game, seat, actor), REFUSED_OTHER_SIDES_VOTE},
        {needs & NEED_TURN && game->to_act != seat, REFUSED_NOT_YOUR_TURN},
        {needs & NEED_TURN && game->wait == WAIT_FOR_MODERATOR, REFUSED_AWAITS_MODERATOR},
        {needs & NEED_TURN && is_older_than_position(host, game, actor), REFUSED_OLDER_THAN_POSITION},
        {needs & NEED_SAME_DRAFT && seen && !same_text(seen, position_tag(host, loaded)),
         REFUSED_STALE_DRAFT},
        {needs & NEED_INVITED && is_voter && seat == SEAT_A && game->seats[SEAT_B].person.id,
         REFUSED_NOT_INVITED},
        {needs & NEED_INVITED && is_player && seat == SEAT_A, REFUSED_OWN_CHALLENGE},
        {needs & NEED_INVITED && !is_player && game->seats[SEAT_B].person.id, REFUSED_NOT_INVITED},
    };
    for (size_t i = 0; i < COUNT_OF(checks); i++)
        if (checks[i].fails) return game_refuse(host, loaded, checks[i].code);
    /* A game that a ban has left can be played out, but no other can be shown or joined. */
    return is_player && !is_voter && game_is_open(game)
               ? NOT_REFUSED
               : ban_check(host, actor->venue.community, actor->person.id);
}

/* Nothing confirms a vote in the channel, so none is taken again after a restore. */
static struct host_result check_voter(struct host *host, const struct loaded_game *loaded,
                                      const struct actor *actor, unsigned needs)
{
    enum seat seat;
    if (!(needs & (NEED_SEAT | FOR_VOTERS_TOO)) || !seat_of_voter(host, &loaded->game, actor, &seat))
        return NOT_REFUSED;
    if (!(needs & FOR_VOTERS_TOO)) return game_refuse(host, loaded, REFUSED_NOT_FOR_CROWDS);
    if (actor->is_reread && loaded->game.stage == GAME_PLAYING)
        return game_refuse(host, loaded, REFUSED_UNCONFIRMED);
    return access_check(host, actor);
}

struct host_result game_admit(struct host *host, struct loaded_game *loaded, const struct actor *actor,
                              unsigned needs)
{
    struct host_result result = game_check(host, loaded, actor, needs);
    if (!host_refused(result)) result = check_voter(host, loaded, actor, needs);
    if (!host_refused(result))
        result = (needs & IS_PROVISIONAL ? restore_check_provisional : restore_check)(host, loaded, actor);
    enum seat seat;
    if (!host_refused(result) && seat_of_actor(&loaded->game, actor, &seat))
        seat_note_relay(&loaded->game.seats[seat], actor);
    return host_refused(result) ? result : host_check_deadline(host, loaded, actor);
}

enum seat own_seat(const struct loaded_game *loaded, const struct actor *actor)
{
    enum seat seat;
    seat_of_actor(&loaded->game, actor, &seat);
    return seat;
}
