#include "daemon/chat/output/ratings.h"

#include <stdlib.h>

#include "daemon/host/people/preferences.h"
#include "daemon/host/people/rating_caps.h"
#include "daemon/host/people/ratings.h"
#include "daemon/text/chess_words.h"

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

const char *rated_game_title(const char *name)
{
    const struct variant *variant = variant_find(name);
    return variant ? variant_title(variant) : name;
}

const char *tally_words(struct host *host, struct tally tally)
{
    return unworded(host_arena(host),
                    WORDS("{wins} won, {draws} drawn, {losses} lost", NUMBER("wins", tally.wins),
                          NUMBER("draws", tally.draws), NUMBER("losses", tally.losses)));
}

void add_rating_line(struct host *host, struct message_builder *builder, const struct rating *rating)
{
    struct ranking_place place =
        place_in_ranking(host, rating->community, rating->variant, rating->person.id);
    struct strength strength = rating->strength;
    const char *community = community_name(host, rating->community);
    const char *template =
        community
            ? TEMPLATE(
                  "{title}: *{rating}* ±{deviation}, place {place} of {players} in {community}. {tally}.")
            : TEMPLATE("{title}: *{rating}* ±{deviation}, place {place} of {players}. {tally}.");
    say_line(&builder->text,
             WORDS_FROM(template, TEXT("community", community),
                        STYLED("title", rated_game_title(rating->variant)),
                        TEXT("rating", rating_figure(host, strength.points, strength.deviation)),
                        NUMBER("deviation", whole_points(strength.deviation)), NUMBER("place", place.number),
                        NUMBER("players", place.players), STYLED("tally", tally_words(host, rating->tally))));
}

static void explain_empty_win(struct buffer *text, const struct game_row *game, const struct person *winner)
{
    say_line(text, game_has_both_moved(game)
                       ? WORDS("{player} has reached a cap: a rating gains at most {each} points from one "
                               "opponent, and {all} from all newcomers.",
                               PERSON("player", winner), NUMBER("each", MOST_FROM_ONE_OPPONENT),
                               NUMBER("all", MOST_FROM_NEWCOMERS))
                       : WORDS("A win gives points only once both players have moved."));
}

void add_rating_changes(struct host *host, struct message_builder *builder, const struct loaded_game *loaded)
{
    const struct game_row *game = &loaded->game;
    struct buffer changes = {.arena = host_arena(host)};
    const struct person *unrewarded = NULL;
    for (int player = 1; game->is_rated && player <= 2; player++) {
        const struct person *person = &game->seats[seat_of_player(game, player)].person;
        struct rated_result result;
        if (!rated_result_find(host->db, person->id, game->number, &result)) continue;
        if (result.halves == HALVES_WIN && result.points_after <= result.points_before) unrewarded = person;
        list_add(&changes,
                 WORDS("{player} *{rating}* ({change})", PERSON("player", person),
                       TEXT("rating", rating_figure(host, result.points_after, result.deviation_after)),
                       TEXT("change", rating_change(host, &result))));
    }
    if (changes.length > 0)
        say_line(&builder->text, WORDS("Ratings: {changes}.", SERIES("changes", &changes)));
    if (unrewarded) explain_empty_win(&builder->text, game, unrewarded);
}
