#include "daemon/chat/output/ratings.h"

#include <stdlib.h>

#include "daemon/host/people/ratings.h"

const char *rating_figure(struct host *host, double points, double deviation)
{
    return arena_format(host_arena(host), "%d%s", whole_points(points),
                        deviation_is_provisional(deviation) ? "?" : "");
}

const char *rating_change(struct host *host, const struct rated_result *result)
{
    int change = whole_points(result->points_after) - whole_points(result->points_before);
    return arena_format(host_arena(host), "%s%d", change > 0 ? "+" : change < 0 ? "−" : "±", abs(change));
}

void add_rating_changes(struct host *host, struct message_builder *builder, const struct loaded_game *loaded)
{
    const struct game_row *game = &loaded->game;
    struct buffer changes = {.arena = host_arena(host)};
    for (int player = 1; game->is_rated && player <= 2; player++) {
        const struct person *person = &game->seats[seat_of_player(game, player)].person;
        struct rated_result result;
        if (!rated_result_find(host->db, person->id, game->number, &result)) continue;
        list_add(&changes,
                 WORDS("{player} *{rating}* ({change})", PERSON("player", person),
                       TEXT("rating", rating_figure(host, result.points_after, result.deviation_after)),
                       TEXT("change", rating_change(host, &result))));
    }
    if (changes.length > 0)
        say_line(&builder->text, WORDS("Ratings: {changes}.", SERIES("changes", &changes)));
}
