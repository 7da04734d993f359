#include "daemon/host/moderation/voiding.h"

#include <stdlib.h>

#include "common/strings.h"
#include "daemon/host/games/rated_games.h"
#include "daemon/host/games/rulings.h"
#include "daemon/host/moderation/permissions.h"
#include "daemon/host/people/moderation_log.h"
#include "storage/tables/rating_gains.h"

static struct host_result find_games(struct host *host, const struct actor *actor, struct void_order order,
                                     struct voiding *voiding, struct rated_games *games)
{
    *voiding = (struct voiding){0};
    struct host_result result = moderator_check_sanction(host, actor, &order.person, order.reason);
    if (host_refused(result)) return result;
    int64_t since = order.span > 0 && order.span < host->date ? host->date - order.span : 0;
    *games = rated_games_of(host->db, order.person.id, actor->venue.community, since);
    for (size_t i = 0; i < games->count; i++)
        if (!same_text(games->items[i].opponent, actor->person.id))
            games->items[voiding->games++] = games->items[i];
    voiding->own_games = games->count - voiding->games;
    return NOT_REFUSED;
}

struct host_result voiding_check(struct host *host, const struct actor *actor, struct void_order order,
                                 struct voiding *voiding)
{
    return find_games(host, actor, order, voiding, &(struct rated_games){0});
}

static void add_refund(struct voiding *voiding, struct person person, double points)
{
    size_t at = 0;
    while (at < voiding->refund_count && !same_text(voiding->refunds[at].person.id, person.id))
        at++;
    if (at == voiding->refund_count) voiding->refunds[voiding->refund_count++].person = person;
    voiding->refunds[at].points += points;
}

static int largest_first(const void *one, const void *other)
{
    const struct refund *a = one, *b = other;
    return (a->points < b->points) - (a->points > b->points);
}

static void void_game(struct host *host, const char *community, int64_t number, struct voiding *voiding)
{
    struct game_row game;
    if (!game_find(host->db, number, &game)) return;
    for (enum seat seat = SEAT_A; seat <= SEAT_B; seat++) {
        double points;
        if (same_text(game.seats[seat].venue.community, community) &&
            game_unrate_seat(host, &game, seat, &points))
            add_refund(voiding, game.seats[seat].person, points);
    }
    /* So that no later ruling rates it again. For another community it still counts. */
    game.is_rated = game_has_two_communities(&game);
    game_store(host->db, &game);
}

struct host_result host_void_games(struct host *host, const struct actor *actor, struct void_order order,
                                   struct voiding *voiding)
{
    struct rated_games games = {0};
    struct host_result result = find_games(host, actor, order, voiding, &games);
    if (host_refused(result) || voiding->games == 0) return result;
    voiding->voided = voiding->games < MOST_VOIDED_AT_ONCE ? voiding->games : MOST_VOIDED_AT_ONCE;
    voiding->refunds = arena_allocate(host_arena(host), voiding->voided + 1, sizeof *voiding->refunds);
    for (size_t i = 0; i < voiding->voided; i++)
        void_game(host, actor->venue.community, games.items[i].number, voiding);
    qsort(voiding->refunds, voiding->refund_count, sizeof *voiding->refunds, largest_first);
    moderation_log(host, actor,
                   (struct moderation_act){"void", order.person, .span = order.span, .reason = order.reason});
    return NOT_REFUSED;
}
