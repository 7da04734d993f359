#include "daemon/host/games/crowds.h"

#include "common/seat_ids.h"
#include "common/strings.h"
#include "daemon/host/games/access.h"
#include "daemon/host/games/challenges.h"

#define USUAL_WINDOW MINUTE
#define LONGEST_USUAL_WINDOW (12 * HOUR)
/* Ends the id of a channel's second half, since two seats of one game may not share an id. */
#define SECOND_HALF "/b"

static struct person crowd_of(struct host *host, const char *channel, const char *half, const char *name)
{
    return (struct person){arena_format(host_arena(host), CROWD_ID_PREFIX "%s%s", channel, half), name};
}

static int64_t usual_window(struct time_control control)
{
    if (!control.is_per_turn) return USUAL_WINDOW;
    return control.time / 4 < LONGEST_USUAL_WINDOW ? control.time / 4 : LONGEST_USUAL_WINDOW;
}

struct host_result crowd_take_seat(struct host *host, const struct actor *actor, struct challenge *challenge,
                                   struct game_seat seats[2])
{
    const char *channel = actor->venue.channel;
    bool has_opponent = challenge->opponent.id || challenge->computer_level || challenge->is_invitation;
    if (!challenge->vote_window) challenge->vote_window = usual_window(challenge->control);
    if (actor->is_direct) return game_refuse(host, NULL, REFUSED_NO_CROWD_HERE);
    if (challenge->vote_window < SHORTEST_VOTE_WINDOW || challenge->vote_window > LONGEST_VOTE_WINDOW)
        return game_refuse(host, NULL, REFUSED_NO_SUCH_WINDOW);
    if (challenge->crowd == CROWD_HALVES && has_opponent)
        return game_refuse(host, NULL, REFUSED_HALVES_WITH_OPPONENT);

    if (challenge->crowd == CROWD_HALVES) {
        seats[SEAT_A].person = crowd_of(host, channel, "", CROWD_NAME " A");
        seats[SEAT_B].person = crowd_of(host, channel, SECOND_HALF, CROWD_NAME " B");
        seats[SEAT_B].army = seats[SEAT_A].army;
    } else {
        seats[has_opponent ? SEAT_A : SEAT_B].person =
            crowd_of(host, channel, "", challenge->is_invitation ? CROWD_NAME " A" : CROWD_NAME);
    }
    return NOT_REFUSED;
}

struct person crowd_or_guest(struct host *host, const struct game_row *game, const struct actor *actor)
{
    const struct person *asked = &game->seats[SEAT_B].person;
    if (seat_votes(game, SEAT_B)) return *asked;
    bool is_for_a_channel = seat_votes(game, SEAT_A) && !asked->id && !actor->is_direct;
    return is_for_a_channel ? crowd_of(host, actor->venue.channel, "", CROWD_NAME " B") : actor->person;
}

struct host_result crowd_check_room(struct host *host, const struct game_seat *seat)
{
    if (!seat_kind_of_id(seat->person.id)->votes) return NOT_REFUSED;
    struct seat_summaries all = seat_summaries_of(host->db, seat->person.id, NULL);
    struct game_refusal full = {.code = REFUSED_TOO_MANY_CROWD_GAMES};
    /* What others offer is not held against it. */
    for (const struct seat_summary *it = all.items; it < all.items + all.count; it++)
        full.amount += it->stage != GAME_OFFERED || it->seat == SEAT_A;
    return full.amount < MOST_CROWD_GAMES ? NOT_REFUSED : game_refuse_with(host, full);
}

void crowd_note_sponsor(struct host *host, const struct game_row *game, const struct actor *actor)
{
    if (actor_is_voter(host, game, actor))
        voter_store(host->db, poll_of(game), &(struct voter){.person = actor->person, .is_sponsor = true});
}

struct host_result crowd_check_sponsor(struct host *host, const struct loaded_game *loaded,
                                       const struct actor *actor)
{
    const struct game_row *game = &loaded->game;
    bool may_withdraw = !actor_is_voter(host, game, actor) || actor->is_moderator ||
                        voter_of(host->db, poll_of(game), actor->person).is_sponsor;
    return may_withdraw ? NOT_REFUSED : game_refuse(host, loaded, REFUSED_NOT_SPONSOR);
}

void crowds_follow_ban(struct host *host, struct host_events *events, const struct person_event *event)
{
    (void)events;
    votes_withdraw(host->db, event->person.id, event->community);
}

struct seat_summaries crowd_games_in(struct host *host, const char *channel)
{
    return seat_summaries_of(host->db, crowd_of(host, channel, "", NULL).id, channel);
}

struct seat_summaries crowd_seats_of(struct host *host, const struct actor *actor)
{
    struct seat_summaries all = crowd_games_in(host, actor->venue.channel), kept = {all.items, 0};
    for (size_t i = 0; i < all.count; i++) {
        struct seat_summary summary = all.items[i];
        struct game_row game;
        if (!game_find(host->db, summary.game, &game) || !seat_of_voter(host, &game, actor, &summary.seat))
            continue;
        summary.is_per_turn = game.vote_window > LONGEST_LIVE_WINDOW;
        kept.items[kept.count++] = summary;
    }
    return kept;
}

static bool is_member(const struct game_row *game, enum seat seat, const struct actor *actor)
{
    return seat_votes(game, seat) && actor_is_in_channel_of(game, seat, actor);
}

bool seat_of_voter(struct host *host, const struct game_row *game, const struct actor *actor, enum seat *seat)
{
    enum seat own;
    if (!game->vote_window || seat_of_actor(game, actor, &own)) return false;
    enum seat nearest = is_member(game, game->to_act, actor) ? game->to_act : other_seat(game->to_act);
    if (!is_member(game, nearest, actor)) return false;
    struct voter voter = voter_of(host->db, poll_of(game), actor->person);
    *seat = voter.has_side && game_is_open(game) ? voter.side : nearest;
    return true;
}

bool actor_is_voter(struct host *host, const struct game_row *game, const struct actor *actor)
{
    enum seat seat;
    return seat_of_voter(host, game, actor, &seat);
}

enum seat seat_acted_for(struct host *host, const struct loaded_game *loaded, const struct actor *actor)
{
    enum seat seat;
    return seat_of_voter(host, &loaded->game, actor, &seat) ? seat : own_seat(loaded, actor);
}

bool actor_has_voted(struct host *host, const struct game_row *game, const struct actor *actor)
{
    return game->vote_window && voter_of(host->db, poll_of(game), actor->person).has_side;
}

bool voter_take_up(struct host *host, struct loaded_game *loaded, const struct actor *actor, enum seat *seat)
{
    if (!seat_of_voter(host, &loaded->game, actor, seat)) return false;
    if (game_is_put_to_vote(&loaded->game))
        loaded_game_read_draft(host, loaded, voter_of(host->db, poll_of(&loaded->game), actor->person).draft);
    return true;
}
