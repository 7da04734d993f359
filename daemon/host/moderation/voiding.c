#include "daemon/host/moderation/voiding.h"

#include <stdlib.h>

#include "common/strings.h"
#include "daemon/host/community/ladder.h"
#include "daemon/host/games/rated_games.h"
#include "daemon/host/games/rulings.h"
#include "daemon/host/moderation/permissions.h"
#include "daemon/host/people/moderation_log.h"
#include "storage/tables/rating_gains.h"

static int64_t start_of(const struct host *host, struct void_order order)
{
    return order.span > 0 && order.span < host->date ? host->date - order.span : 0;
}

static struct rated_games find_games(struct host *host, const struct actor *actor, struct void_order order,
                                     size_t *own_games)
{
    struct rated_games all = rated_games_of(host->db, order.person.id, actor->venue.community,
                                            start_of(host, order)),
                       others = {all.items, 0};
    for (size_t i = 0; i < all.count; i++)
        if (!same_text(all.items[i].opponent, actor->person.id)) others.items[others.count++] = all.items[i];
    *own_games = all.count - others.count;
    return others;
}

struct host_result voiding_check(struct host *host, const struct actor *actor, struct void_order order,
                                 struct voiding *voiding)
{
    *voiding = (struct voiding){0};
    struct host_result result = moderator_check_sanction(host, actor, &order.person, order.reason);
    if (host_refused(result)) return result;
    voiding->games = find_games(host, actor, order, &voiding->own_games).count;
    struct ladder_wins wins = ladder_wins_to_void(host, actor, order.person.id, start_of(host, order));
    voiding->ladder_wins = wins.count;
    voiding->ladder_wins_kept = wins.kept;
    return NOT_REFUSED;
}

void voiding_add_refund(struct host *host, struct voiding *voiding, struct refund refund)
{
    for (size_t i = 0; i < voiding->refund_count; i++) {
        if (!same_text(voiding->refunds[i].person.id, refund.person.id)) continue;
        voiding->refunds[i].points += refund.points;
        return;
    }
    voiding->refunds =
        arena_make_room(host_arena(host), voiding->refunds, voiding->refund_count, sizeof refund);
    voiding->refunds[voiding->refund_count++] = refund;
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
            voiding_add_refund(host, voiding, (struct refund){game.seats[seat].person, points});
    }
    /* So that no later ruling rates it again. For another community it still counts. */
    game.is_rated = game_has_two_communities(&game);
    game_store(host->db, &game);
}

void host_void_more(struct host *host, const struct actor *actor, struct void_order order,
                    struct voiding *voiding)
{
    struct rated_games games = find_games(host, actor, order, &(size_t){0});
    size_t batch = games.count < MOST_VOIDED_AT_ONCE ? games.count : MOST_VOIDED_AT_ONCE;
    for (size_t i = 0; i < batch; i++)
        void_game(host, actor->venue.community, games.items[i].number, voiding);
    if (voiding->refunds)
        qsort(voiding->refunds, voiding->refund_count, sizeof *voiding->refunds, largest_first);
    voiding->is_done = true;
    voiding->voided += batch;
    voiding->left = games.count - batch;
}

struct host_result host_void_games(struct host *host, const struct actor *actor, struct void_order order,
                                   struct voiding *voiding)
{
    struct host_result result = voiding_check(host, actor, order, voiding);
    if (host_refused(result) || voiding->games + voiding->ladder_wins == 0) return result;
    struct host_events events = {0};
    ladder_void_wins(host, &events, ladder_wins_to_void(host, actor, order.person.id, start_of(host, order)));
    host_void_more(host, actor, order, voiding);
    moderation_log(host, actor,
                   (struct moderation_act){"void", order.person, .span = order.span, .reason = order.reason});
    return host_finish(host, &events);
}
