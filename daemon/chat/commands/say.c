/* `say`. It chooses its game itself, because a "#1" among the words must stay a word. */
#include <string.h>

#include "common/strings.h"
#include "daemon/chat/input/command.h"
#include "daemon/chat/input/game_selection.h"
#include "daemon/chat/input/respond.h"
#include "daemon/host/community/say.h"
#include "daemon/host/games/access.h"
#include "daemon/host/people/preferences.h"

static bool take_switch(struct request *request)
{
    struct request ahead = *request;
    bool is_off = take_if(&ahead, "off");
    if ((!is_off && !take_if(&ahead, "on")) || peek_word(&ahead)) return false;
    host_set_preference(request->host, request_actor(request), SAY_SETTING, is_off ? "off" : NULL);
    answer_privately(request, is_off ? WORDS("I will pass none of your opponents' lines on to you, and they "
                                             "will not be told. <say on> undoes that.")
                                     : WORDS("I will pass your opponents' lines on to you."));
    return true;
}

static void take_leading_number(struct request *request)
{
    struct request ahead = *request;
    const char *word = take_word(&ahead);
    if (word && *word == '#' &&
        read_integer(arena_bytes(host_arena(request->host), word + 1, strcspn(word + 1, ":")), 1, INT64_MAX,
                     &request->named))
        request->rest = ahead.rest;
}

static struct seat_summaries games_between_channels(const struct request *request)
{
    struct seat_summaries own = own_seats_in_view(request), kept = {own.items, 0};
    for (size_t i = 0; i < own.count; i++) {
        struct game_row game;
        if (own.items[i].stage == GAME_PLAYING && game_find(request->host->db, own.items[i].game, &game) &&
            game_has_two_channels(&game))
            kept.items[kept.count++] = own.items[i];
    }
    return kept;
}

/* NULL if the command has been answered. */
static const struct loaded_game *choose_listeners_game(struct request *request)
{
    int64_t number = game_pointed_at(request);
    if (!number) {
        struct seat_summaries found = games_between_channels(request);
        if (found.count > 1) {
            ask_which_game(request, found);
            return NULL;
        }
        number = found.count
                     ? found.items[0].game
                     : game_last_ended(request->host->db, request->sender.id, channel_in_view(request));
    }
    const struct loaded_game *loaded = number ? loaded_game_read(request->host, number) : NULL;
    if (loaded && !host_refused(game_check(request->host, loaded, request_actor(request), NEED_SEAT)))
        return loaded;
    refuse(request,
           WORDS("<say> is for a game of yours against someone in another channel, and I find none here."));
    return NULL;
}

/* As one line, with mentions as names. It may still be too long, but not by much. */
static const char *line_of(const struct request *request)
{
    char *text = arena_string(host_arena(request->host), request->rest);
    for (char *at = text; (at = strpbrk(at, "\n\t"));)
        *at = ' ';
    return quoted_up_to(request, trim_spaces(text), LONGEST_LINE_SAID + 1);
}

static void say_to_opponent(struct request *request)
{
    if (take_switch(request)) return;
    take_leading_number(request);
    const struct loaded_game *loaded = choose_listeners_game(request);
    if (loaded) respond(request, host_say(request->host, loaded, request_actor(request), line_of(request)));
}

const struct command say_commands[] = {
    {
        {"say", "player say", TEMPLATE("Pass a line to an opponent in another channel"),
         OPTIONS(GAME_OPTION, {"words", TEMPLATE("What to say; or off, to take no such lines"), OPTION_TEXT,
                               .required = true})},
        .usage = TEMPLATE("[#GAME] WORDS | off | on"),
        .detail = TEMPLATE(
            "Up to 200 characters, three times between turns. Everyone in their channel can read it. say off "
            "stops the lines that are meant for you."),
        .topic = TOPIC_COMMUNITY,
        .run = say_to_opponent,
    },
    {.spec.name = NULL},
};
