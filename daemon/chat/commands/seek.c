/* `seek`, `seeks` and `notify`. */
#include "daemon/chat/input/game_terms.h"
#include "daemon/chat/input/respond.h"
#include "daemon/chat/output/community_news.h"
#include "daemon/chat/output/game_titles.h"
#include "daemon/host/community/alerts.h"
#include "daemon/host/community/refusals.h"
#include "daemon/host/community/seeks.h"
#include "daemon/host/people/preferences.h"
#include "daemon/text/chess_words.h"

enum { MOST_LISTED = 15 };

static bool take_off(struct request *request)
{
    return take_one_of(request, CHOICES("off", "stop", "cancel"));
}

static void seek(struct request *request)
{
    if (take_off(request)) {
        if (expect_end(request)) respond(request, host_stop_seeking(request->host, request_actor(request)));
        return;
    }
    struct channel_settings settings = channel_settings_of(request->host, request->origin.venue.channel);
    struct game_terms terms = {settings.game, settings.control, false};
    if (take_game_terms(request, &terms))
        respond_to_new_game(request, host_seek(request->host, request_new_seat(request), terms.variant,
                                               terms.control, terms.is_rated));
}

/* With no names, since some are in other channels. */
static void list_seeks(struct request *request)
{
    struct host *host = request->host;
    if (request->message->is_direct) {
        respond(request, community_refuse(host, REFUSED_NEEDS_CHANNEL, 0));
        return;
    }
    struct own_games seeks = seeks_in_view(host, request_actor(request), MOST_LISTED);
    struct message_builder *builder = refusal_new(request);
    say(&builder->text, seeks.count ? WORDS("People are waiting for these games:")
                                    : WORDS("Nobody is waiting for a game. <seek> waits for one, and "
                                            "<notify> tells you when someone else does."));
    for (const struct own_game *it = seeks.items; it < seeks.items + seeks.count; it++) {
        const char *terms =
            game_terms(host_arena(host), it->game.variant, it->game.control, it->game.is_rated);
        const char *options = seek_options(host, &it->game);
        say_line(&builder->text,
                 WORDS("{terms}: <seek {options}>", STYLED("terms", terms), TEXT("options", options)));
        message_add_action(builder,
                           &(struct action){options, arena_format(host_arena(host), "seek %s", options),
                                            ACTION_PLAIN, UNWORDED_IN("button", "Choose the game"), NULL});
    }
    answer_with(request, builder);
}

static void stop_notifying(struct request *request)
{
    if (!expect_end(request) || !respond(request, host_stop_alerts(request->host, request_actor(request))))
        return;
    answer_privately(request, request->message->is_direct
                                  ? WORDS("I will tell you of no more challenges.")
                                  : WORDS("I will tell you of no more challenges here."));
}

static void notify(struct request *request)
{
    take_if(request, "me");
    if (take_off(request)) {
        stop_notifying(request);
        return;
    }
    take_one_of(request, CHOICES("on", "of", "all"));
    const struct variant *variant = take_variant(request);
    if (!expect_end(request) ||
        !respond(request, host_ask_for_alerts(request->host, request_actor(request), variant)))
        return;
    const char *template = variant ? TEMPLATE("For {time}, I will send you a direct message when someone "
                                              "here would like a game of {variant}, "
                                              "at most once an hour. <notify off> stops that.")
                                   : TEMPLATE("For {time}, I will send you a direct message when someone "
                                              "here would like a game, at most once "
                                              "an hour. <notify off> stops that.");
    answer_privately(request, WORDS_FROM(template, DURATION("time", ALERT_LASTS),
                                         STYLED("variant", variant ? variant_title(variant) : NULL)));
}

#define OFF_OPTION(about)                                                                                    \
    {                                                                                                        \
        "off", about, OPTION_FLAG, .lead = "off"                                                             \
    }

const struct command seek_commands[] = {
    {
        {"seek", "find opponent", TEMPLATE("Wait for anyone who wants the same game and clock"),
         OPTIONS(GAME_TERM_OPTIONS(TEMPLATE("10+5 for a live game, or 3d for each turn")),
                 OFF_OPTION(TEMPLATE("Stop waiting")))},
        .usage = TEMPLATE("[GAME] [10+5 | 3d] [rated] | off"),
        .detail = TEMPLATE(
            "It finds someone in any channel of this community, and each of you plays from your own. "
            "Colours are drawn by lot. Whoever was waiting says ready to begin."),
        .topic = TOPIC_COMMUNITY,
        .run = seek,
        .suggest = suggest_game_terms,
    },
    {
        {"seeks", "find seeks", TEMPLATE("List the games that people are waiting for"), NULL},
        .aliases = "seek list, lobby",
        .topic = TOPIC_COMMUNITY,
        .run = list_seeks,
    },
    {
        {"notify", "find notify", TEMPLATE("Get a direct message when someone would like a game"),
         OPTIONS({"game", TEMPLATE("Which game; leave it out for all"), OPTION_TEXT, .completes = true},
                 OFF_OPTION(TEMPLATE("Stop these messages")))},
        .usage = TEMPLATE("[GAME] | off"),
        .detail = TEMPLATE(
            "It covers this channel's open challenges and the community's seeks, for 30 days. In a direct "
            "chat, notify off stops them for every channel."),
        .topic = TOPIC_COMMUNITY,
        .run = notify,
        .suggest = suggest_variants,
    },
    {.spec.name = NULL},
};
