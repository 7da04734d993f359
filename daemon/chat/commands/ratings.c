/* `rating` and `top`. */
#include "daemon/chat/output/ratings.h"

#include <inttypes.h>

#include "common/strings.h"
#include "daemon/chat/input/command.h"
#include "daemon/chat/input/game_options.h"
#include "daemon/chat/output/looks.h"
#include "daemon/host/people/ratings.h"
#include "daemon/render/drawing.h"
#include "daemon/text/chess_words.h"

enum { RATINGS_SHOWN = 8, RESULTS_SHOWN = 5, RIVALS_SHOWN = 3, PLACES_SHOWN = 10 };

static const struct sentence *const provisional_note =
    WORDS("A ? marks a provisional rating, which needs more games.");

struct inquiry {
    struct person person;
    const char *variant;   /* NULL for every game */
    const char *community; /* NULL for all of the sender's own, in a direct chat */
};

static const char *name_or_other(const struct person *person)
{
    return person->name ? person->name : UNWORDED("someone");
}

static void add_latest(struct host *host, struct message_builder *builder, const struct rating *rating)
{
    static const char *const templates[] = {
        [HALVES_LOSS] = TEMPLATE("lost #{game} ({change})"),
        [HALVES_DRAW] = TEMPLATE("drew #{game} ({change})"),
        [HALVES_WIN] = TEMPLATE("won #{game} ({change})"),
    };
    struct rated_results latest = rated_results_latest(host->db, rating, RESULTS_SHOWN);
    struct buffer results = {.arena = host_arena(host)};
    for (const struct rated_result *it = latest.items; it < latest.items + latest.count; it++)
        list_add(&results, WORDS_FROM(templates[it->halves], NUMBER("game", it->game),
                                      TEXT("change", rating_change(host, it))));
    if (latest.count > 0) say_line(&builder->text, WORDS("Latest: {results}.", SERIES("results", &results)));
}

static struct ratings ratings_asked_for(struct host *host, const struct inquiry *inquiry)
{
    struct ratings all = ratings_of(host->db, inquiry->person.id, inquiry->community), kept = {all.items, 0};
    for (size_t i = 0; i < all.count; i++) {
        rating_age(host, &all.items[i]);
        if (!inquiry->variant || same_text(all.items[i].variant, inquiry->variant))
            kept.items[kept.count++] = all.items[i];
    }
    return kept;
}

static void add_ratings(struct host *host, struct message_builder *builder, const struct inquiry *inquiry,
                        struct ratings ratings)
{
    if (inquiry->community)
        say_line(&builder->text, PLURAL("*{player}*'s rating", "*{player}*'s ratings", ratings.count,
                                        PERSON("player", &inquiry->person)));
    else
        say_line(&builder->text, PLURAL("*{player}*'s rating, with a line for each community",
                                        "*{player}*'s ratings, with a line for each community", ratings.count,
                                        PERSON("player", &inquiry->person)));
    for (size_t i = 0; i < ratings.count && i < RATINGS_SHOWN; i++)
        add_rating_line(host, builder, &ratings.items[i]);
    if (ratings.count > RATINGS_SHOWN)
        say_line(&builder->text,
                 PLURAL("…and {count} more. Name a game to see it.",
                        "…and {count} more. Name a game to see it.", ratings.count - RATINGS_SHOWN));
    if (ratings.count == 1) add_latest(host, builder, &ratings.items[0]);
}

static void add_head_to_head(struct request *request, struct message_builder *builder,
                             const struct inquiry *inquiry, const struct person *opponent)
{
    const char *community = request->message->is_direct ? NULL : request->message->community;
    struct tally tally =
        head_to_head(request->host->db, request->sender.id, opponent->id, community, inquiry->variant);
    if (tally_games(tally) == 0) return;
    say_line(&builder->text,
             WORDS("{player} against {opponent}: {tally}.", PERSON("player", &request->sender),
                   STYLED("opponent", name_or_other(opponent)),
                   STYLED("tally", tally_words(request->host, tally))));
}

static void add_rivalries(struct request *request, struct message_builder *builder,
                          const struct inquiry *inquiry)
{
    struct person other = inquiry->person;
    struct rivals rivals = {&other, 1};
    if (same_text(other.id, request->sender.id))
        rivals = rivals_of(request->host->db, other.id, inquiry->community, inquiry->variant, RIVALS_SHOWN);
    for (size_t i = 0; i < rivals.count; i++)
        add_head_to_head(request, builder, inquiry, &rivals.items[i]);
}

static bool any_is_provisional(struct ratings ratings, size_t shown)
{
    for (size_t i = 0; i < ratings.count && i < shown; i++)
        if (deviation_is_provisional(ratings.items[i].strength.deviation)) return true;
    return false;
}

static bool take_inquiry(struct request *request, struct inquiry *inquiry)
{
    const struct variant *variant = take_variant(request);
    const struct person *person = take_mention(request);
    if (!variant) variant = take_variant(request);
    *inquiry = (struct inquiry){person ? *person : request->sender, variant ? variant->name : NULL,
                                request->message->community};
    if (request->message->is_direct && same_text(inquiry->person.id, request->sender.id))
        inquiry->community = NULL;
    if (person && same_text(person->id, "self"))
        return refuse(request, WORDS("Games against the computer are unrated."));
    return expect_end(request);
}

static void add_no_rating(struct message_builder *builder, const struct inquiry *inquiry)
{
    const char *template;
    if (inquiry->variant)
        template =
            inquiry->community
                ? TEMPLATE("{player} has no {title} rating here yet. <play {name} rated> starts a game that "
                           "counts.")
                : TEMPLATE(
                      "{player} has no {title} rating yet. <play {name} rated> starts a game that counts.");
    else
        template = inquiry->community
                       ? TEMPLATE("{player} has no rating here yet. <play rated> starts a game that counts.")
                       : TEMPLATE("{player} has no rating yet. <play rated> starts a game that counts.");
    say(&builder->text,
        WORDS_FROM(template, PERSON("player", &inquiry->person), TEXT("name", inquiry->variant),
                   STYLED("title", inquiry->variant ? rated_game_title(inquiry->variant) : NULL)));
}

static void show_rating(struct request *request)
{
    struct inquiry inquiry;
    if (!take_inquiry(request, &inquiry)) return;
    struct ratings ratings = ratings_asked_for(request->host, &inquiry);
    struct message_builder *builder = answer_new(request);
    if (ratings.count > 0)
        add_ratings(request->host, builder, &inquiry, ratings);
    else
        add_no_rating(builder, &inquiry);
    add_rivalries(request, builder, &inquiry);
    if (any_is_provisional(ratings, RATINGS_SHOWN)) say_line(&builder->text, provisional_note);
    answer_with(request, builder);
}

static void draw_places(struct request *request, struct message_builder *builder, const char *variant,
                        struct ratings ranked)
{
    static const char *const headings[] = {"#", UNWORDED_IN("column", "Player"),
                                           UNWORDED_IN("column", "Rating"), UNWORDED_IN("column", "Games")};
    struct arena *arena = host_arena(request->host);
    const char *cells[PLACES_SHOWN][COUNT_OF(headings)];
    size_t rows = ranked.count < PLACES_SHOWN ? ranked.count : PLACES_SHOWN;
    for (size_t i = 0; i < rows; i++) {
        const struct rating *rating = &ranked.items[i];
        cells[i][0] = arena_format(arena, "%zu", i + 1);
        cells[i][1] = name_or_other(&rating->person);
        cells[i][2] = rating_figure(request->host, rating->strength.points, rating->strength.deviation);
        cells[i][3] = arena_format(arena, "%" PRId64, tally_games(rating->tally));
    }
    struct looks looks = looks_for(request->host, request->sender.id, request->message->channel);
    struct drawn_table table = {
        .title = rated_game_title(variant),
        .subtitle = UNWORDED("The highest ratings"),
        .columns = COUNT_OF(headings),
        .rows = rows,
        .headings = headings,
        .cells = &cells[0][0],
        .name_column = 1,
        .score_column = 2,
        .winners = !any_is_provisional(ranked, 1),
    };
    drawing_add_table(&builder->drawing, &table, looks.theme);
    builder->look = looks.look;
}

static void add_leaders(struct request *request, struct message_builder *builder, const char *variant,
                        struct ratings ranked)
{
    const struct rating *first = &ranked.items[0];
    struct ranking_place place =
        place_in_ranking(request->host, first->community, variant, request->sender.id);
    say(&builder->text,
        PLURAL(
            "*{player}* leads in {title} with {rating}, of {count} rated player.",
            "*{player}* leads in {title} with {rating}, of {count} rated players.", place.players,
            STYLED("player", name_or_other(&first->person)), STYLED("title", rated_game_title(variant)),
            TEXT("rating", rating_figure(request->host, first->strength.points, first->strength.deviation))));
    struct rating senders;
    if (place.number > 1 &&
        rating_find(request->host->db, first->community, variant, request->sender.id, &senders)) {
        rating_age(request->host, &senders);
        struct strength own = senders.strength;
        say(&builder->text, WORDS("{player} is in place {place}, with {rating}.",
                                  PERSON("player", &request->sender), NUMBER("place", place.number),
                                  TEXT("rating", rating_figure(request->host, own.points, own.deviation))));
    }
    if (any_is_provisional(ranked, PLACES_SHOWN)) {
        say_line(&builder->text, provisional_note);
        say(&builder->text, WORDS("Those come last."));
    }
    draw_places(request, builder, variant, ranked);
}

static void add_other_games(struct message_builder *builder, struct variant_names rated, const char *shown)
{
    struct buffer commands = {.arena = builder->text.arena};
    for (size_t i = 0; i < rated.count; i++)
        if (!same_text(rated.items[i], shown))
            list_add(&commands, WORDS("<top {name}>", TEXT("name", rated.items[i])));
    if (commands.length > 0)
        say_line(&builder->text, WORDS("Other tables: {commands}.", SERIES("commands", &commands)));
}

static void show_top(struct request *request)
{
    const struct variant *asked = take_variant(request);
    if (!expect_end(request)) return;
    const char *community = request->message->community;
    struct variant_names rated = variants_rated_in(request->host->db, community);
    const char *variant = asked ? asked->name : rated.count > 0 ? rated.items[0] : NULL;
    struct ratings ranked =
        variant ? ratings_ranked(request->host, community, variant, PLACES_SHOWN) : (struct ratings){0};

    struct message_builder *builder = answer_new(request);
    if (ranked.count > 0)
        add_leaders(request, builder, variant, ranked);
    else if (request->message->is_direct)
        say_line(&builder->text,
                 WORDS("Each community has its own table, so ask in a channel. <rating> shows your places."));
    else if (asked)
        say_line(&builder->text,
                 WORDS("Nobody here is rated in {title} yet. <play {name} rated> starts a game that counts.",
                       STYLED("title", variant_title(asked)), TEXT("name", asked->name)));
    else
        say_line(&builder->text, WORDS("Nobody here is rated yet. <play rated> starts a game that counts."));
    add_other_games(builder, rated, variant);
    answer_with(request, builder);
}

const struct command rating_commands[] = {
    {
        .spec = {"rating", "player rating", TEMPLATE("Your ratings and results, or someone else's"),
                 OPTIONS({.name = "player", .about = TEMPLATE("Whose, if not yours"), .kind = OPTION_PERSON},
                         VARIANT_OPTION)},
        .usage = TEMPLATE("[@PERSON] [GAME]"),
        .detail =
            TEMPLATE("Each game has its own rating in each community. Name a person to see how you have done "
                     "against them. In a direct chat it shows your ratings everywhere."),
        .aliases = "ratings",
        .topic = TOPIC_PERSONAL,
        .run = show_rating,
        .suggest = suggest_variants,
    },
    {
        .spec = {"top", "player top", TEMPLATE("The highest ratings here"), OPTIONS(VARIANT_OPTION)},
        .usage = TEMPLATE("[GAME]"),
        .detail = TEMPLATE("With no game named, it shows the one that is played most here."),
        .aliases = "leaderboard",
        .topic = TOPIC_PERSONAL,
        .run = show_top,
        .suggest = suggest_variants,
    },
    {.spec.name = NULL},
};
