/* `profile`: a person's results, with a graph of their rating. */
#include "common/strings.h"
#include "daemon/chat/input/game_options.h"
#include "daemon/chat/output/looks.h"
#include "daemon/chat/output/ratings.h"
#include "daemon/host/community/loaded_ladder.h"
#include "daemon/host/people/preferences.h"
#include "daemon/host/people/ratings.h"
#include "daemon/render/drawing.h"
#include "daemon/text/chess_words.h"
#include "storage/tables/result_totals.h"

enum { RATINGS_SHOWN = 8 };

struct profile {
    struct person person;
    const struct variant *variant; /* NULL for every game */
    bool is_everywhere;            /* their own, in a direct chat */
};

static bool is_shown(const struct request *request, const struct profile *profile, const char *place,
                     const char *variant)
{
    return variant_find(variant) && (!profile->variant || same_text(variant, profile->variant->name)) &&
           channel_is_in_reach(request->host, place, request->origin.venue.channel);
}

static void add_tally(struct tally *sum, struct tally more)
{
    *sum = (struct tally){sum->wins + more.wins, sum->draws + more.draws, sum->losses + more.losses};
}

/* A channel's own, since games elsewhere are not its business. */
static void add_results(const struct request *request, struct buffer *text, const struct profile *profile)
{
    struct host *host = request->host;
    struct results_by_channel all = results_of(host->db, profile->person.id,
                                               profile->is_everywhere ? NULL : request->origin.venue.channel);
    struct tally total = {0};
    struct buffer lines = {.arena = text->arena};
    for (size_t i = 0; i < variant_count(); i++) {
        struct tally tally = {0};
        for (const struct channel_results *it = all.items; it < all.items + all.count; it++)
            if (same_text(it->variant, variant_at(i)->name) &&
                is_shown(request, profile, it->channel, it->variant))
                add_tally(&tally, it->tally);
        if (tally_games(tally) == 0) continue;
        add_tally(&total, tally);
        say_line(&lines, WORDS("{title}: {tally}.", STYLED("title", variant_title(variant_at(i))),
                               STYLED("tally", tally_words(host, tally))));
    }
    say(text, profile->is_everywhere
                  ? PLURAL("*{player}* has {count} result.", "*{player}* has {count} results.",
                           tally_games(total), PERSON("player", &profile->person))
                  : PLURAL("*{player}* has {count} result in this channel.",
                           "*{player}* has {count} results in this channel.", tally_games(total),
                           PERSON("player", &profile->person)));
    if (lines.length > 0) buffer_format(text, "\n%s", lines.data);
}

static void add_rung(const struct request *request, struct buffer *text, const struct profile *profile)
{
    if (!ladder_in_channel(request->host->db, request->origin.venue.channel)) return;
    const struct loaded_ladder *ladder = ladder_at(request->host, &request->origin.venue);
    size_t number = rung_number(ladder, profile->person.id);
    if (number)
        say_line(text, WORDS("🪜 Rung {rung} of {rungs} on the ladder: {tally}.", NUMBER("rung", number),
                             NUMBER("rungs", ladder->rungs.count),
                             STYLED("tally", tally_words(request->host, rung_at(ladder, number)->tally))));
}

static void draw_rating(const struct request *request, struct message_builder *builder,
                        const struct profile *profile, const struct rating *rating)
{
    struct host *host = request->host;
    struct rated_results latest = rated_results_latest(host->db, rating, DRAWN_VALUES_MAX - 1);
    if (latest.count == 0) return;
    int values[DRAWN_VALUES_MAX] = {whole_points(latest.items[latest.count - 1].points_before)};
    for (size_t i = 0; i < latest.count; i++)
        values[latest.count - i] = whole_points(latest.items[i].points_after);
    /* It may have been corrected since the last game. */
    values[latest.count] = whole_points(rating->strength.points);
    struct looks looks = looks_for(host, request->sender.id, request->origin.venue.channel);
    struct drawn_graph graph = {
        .title = profile->person.name,
        .subtitle =
            unworded(host_arena(host),
                     PLURAL("{title} rating, over {count} game", "{title} rating, over {count} games",
                            latest.count, STYLED("title", variant_title(variant_find(rating->variant))))),
        .values = values,
        .count = latest.count + 1,
    };
    drawing_add_graph(&builder->drawing, &graph, looks.theme);
    builder->look = looks.look;
}

/* The graph is of the one that has been played most. */
static void add_ratings(const struct request *request, struct message_builder *builder,
                        const struct profile *profile)
{
    struct host *host = request->host;
    struct ratings all = ratings_of(host->db, profile->person.id,
                                    profile->is_everywhere ? NULL : request->origin.venue.community);
    size_t shown = 0;
    for (struct rating *it = all.items; it < all.items + all.count && shown < RATINGS_SHOWN; it++) {
        if (!is_shown(request, profile, it->community, it->variant)) continue;
        rating_age(host, it);
        if (shown++ == 0) {
            say_line(&builder->text,
                     WORDS_IN("heading", "*{title}*", STYLED("title", UNWORDED("Rated games"))));
            draw_rating(request, builder, profile, it);
        }
        add_rating_line(host, builder, it);
    }
    if (shown == 0)
        say_line(&builder->text,
                 WORDS("There is no rating to draw yet. <play rated> starts a game that counts."));
}

static void show_profile(struct request *request)
{
    const struct variant *variant = take_variant(request);
    const struct person *person = take_mention(request);
    struct profile profile = {person ? *person : request->sender, variant ? variant : take_variant(request),
                              false};
    profile.is_everywhere = request->message->is_direct && same_text(profile.person.id, request->sender.id);
    if (same_text(profile.person.id, "self")) {
        refuse(request, WORDS("Games against the computer are unrated."));
        return;
    }
    if (!expect_end(request)) return;
    struct message_builder *builder = answer_new(request);
    add_results(request, &builder->text, &profile);
    add_rung(request, &builder->text, &profile);
    add_ratings(request, builder, &profile);
    answer_with(request, builder);
}

const struct command profile_commands[] = {
    {
        {"profile", "player profile", TEMPLATE("A person's results, with a graph of their rating"),
         OPTIONS({"player", TEMPLATE("Whose, if not yours"), OPTION_PERSON, .lead = ""}, VARIANT_OPTION)},
        .usage = TEMPLATE("[@PERSON] [GAME]"),
        .detail =
            TEMPLATE("It counts their games in this channel, and draws the rating that they have played for "
                     "most in this community. In a direct chat it shows your own from everywhere."),
        .topic = TOPIC_PERSONAL,
        .run = show_profile,
        .suggest = suggest_variants,
    },
    {.spec.name = NULL},
};
