#include "daemon/chat/output/community_news.h"

#include <inttypes.h>

#include "common/strings.h"
#include "daemon/chat/output/announcements.h"
#include "daemon/chat/output/board_view.h"
#include "daemon/chat/output/challenges.h"
#include "daemon/chat/output/game_titles.h"
#include "daemon/chat/output/ladder_news.h"

/* Of notices that wait for one person. Past this, more would only be stale when they came. */
enum { MOST_WAITING = 10 };

const char *seek_options(struct host *host, const struct game_row *game)
{
    return arena_format(host_arena(host), "%s %s%s", game->variant, clock_typed(game->control).text,
                        game->is_rated ? " rated" : "");
}

static void announce_match(struct host *host, const struct community_event *event,
                           const struct origin *origin)
{
    const struct game_row *game = &event->loaded->game;
    struct message_builder *builder = message_new(host, game->number);
    say(&builder->text,
        WORDS("{newcomer} and {seeker} want the same game.", PERSON("newcomer", &game->seats[SEAT_B].person),
              PERSON("seeker", &game->seats[SEAT_A].person)));
    say_line(&builder->text, WORDS("Game #{game} · {terms}", NUMBER("game", game->number),
                                   STYLED("terms", game_terms(host_arena(host), game->variant, game->control,
                                                              game->is_rated))));
    say_line(&builder->text,
             WORDS("{seeker}, say <ready #{game}> within {time} to begin.",
                   MENTION("seeker", &game->seats[SEAT_A].person), NUMBER("game", game->number),
                   DURATION("time", (game->timeout + MINUTE / 2) / MINUTE * MINUTE)));
    /* The newcomer's channel has yet to see the commitment. */
    tell_challenge(host, event->loaded, builder, game_has_two_channels(game) ? event->commitment : NULL,
                   origin);
}

/* A notice is no part of its game, so it goes only when nothing else waits, and holds nothing up. */
static struct message_builder *notice_new(struct host *host)
{
    struct message_builder *builder = message_new(host, 0);
    builder->most_urgency = URGENCY_SPARE;
    return builder;
}

static bool has_room(struct host *host, const struct listener *listener)
{
    return outbox_backlog(host->db, network_of(host, listener->venue.channel), listener->person).count <
           MOST_WAITING;
}

static void tell_of_challenge(struct host *host, const struct game_row *game, const struct listener *listener)
{
    const struct game_seat *challenger = &game->seats[SEAT_A];
    struct message_builder *builder = notice_new(host);
    struct buffer *text = &builder->text, link = {.arena = text->arena};
    say(text, WORDS("🔔 {challenger} would like a game: {terms}", PERSON("challenger", &challenger->person),
                    STYLED("terms", game_terms(text->arena, game->variant, game->control, game->is_rated))));
    if (same_text(listener->venue.channel, challenger->venue.channel)) {
        add_game_link(host, &link, game, SEAT_A);
        say_line(text,
                 WORDS("To play, go to challenge {link} and accept it there.", STYLED("link", link.data)));
    } else {
        say_line(text, WORDS("To play, say <seek {options}> in the channel where you asked to be told.",
                             TEXT("options", seek_options(host, game))));
    }
    say_line(text, WORDS("<notify off> stops these messages."));
    message_add_button(builder, ACTION_PLAIN, WORDS_IN("button", "Stop telling me"), "notify off");
    send_direct(host, builder, listener->person, &listener->venue);
}

static void add_followed_turn(struct message_builder *builder, const struct community_event *event)
{
    const struct loaded_game *loaded = event->loaded;
    const struct game_row *game = &loaded->game;
    const struct game_event *turn = event->turn;
    struct players players = players_of(game);
    players.people[0].id = players.people[1].id = NULL; /* they are not in this chat */
    struct buffer *text = &builder->text, words = {.arena = text->arena};
    say(text, WORDS("👀 Game #{game}: {title}", NUMBER("game", game->number),
                    STYLED("title", game_title(text->arena, game, NULL))));
    if (turn)
        narrate_turn(&words, &players,
                     &(struct turn_story){turn->before, turn->steps->items, turn->steps->count,
                                          turn->happened, &loaded->state, true});
    message_add_lines(builder, buffer_text(&words));
    if (game_is_open(game)) {
        message_add_button(builder, ACTION_PLAIN, WORDS_IN("button", "Stop following"), "unfollow #%" PRId64,
                           game->number);
        return;
    }
    message_break_line(builder);
    narrate_ending(text, &players, &loaded->state, loaded->outcome);
}

static void tell_followers(struct host *host, const struct community_event *event)
{
    struct message_builder *builder = notice_new(host);
    struct scene *scene = scene_kept(host, (struct bytes){0});
    add_followed_turn(builder, event);
    if (event->turn) scene_add_events(scene, event->turn->happened);
    scene_show(host, scene, event->loaded, &event->loaded->state, 0);
    for (size_t i = 0; i < event->listeners.count; i++) {
        const struct listener *it = &event->listeners.items[i];
        if (game_is_open(&event->loaded->game) && !has_room(host, it)) continue;
        message_set_scene(host, builder, scene, it->person, it->venue.channel);
        send_direct(host, builder, it->person, &it->venue);
    }
}

/* The speaker reads the same whether or not it is passed on. */
static void pass_line_on(struct host *host, const struct community_event *event, const struct origin *origin)
{
    const struct game_row *game = &event->loaded->game;
    enum seat other = other_seat(event->seat);
    struct message_builder *answer = message_new(host, game->number), *line = message_new(host, game->number);
    answer->is_private = true;
    say(&answer->text,
        WORDS("For {opponent} in game #{game}, unless they have turned such lines off: “{text}”",
              PERSON("opponent", &game->seats[other].person), NUMBER("game", game->number),
              TEXT("text", event->text)));
    send_answer(host, answer, origin);
    if (!event->is_passed_on) return;
    line->most_urgency = URGENCY_ANSWER;
    say(&line->text, WORDS("💬 {player} says, in game #{game}: “{text}”",
                           PERSON("player", &game->seats[event->seat].person), NUMBER("game", game->number),
                           TEXT("text", event->text)));
    say_line(&line->text,
             WORDS("<say #{game} WORDS> answers. <say off> stops such lines.", NUMBER("game", game->number)));
    send_to_seat(host, line, game, other, NULL);
}

void announce_community_event(struct host *host, const struct community_event *event,
                              const struct origin *origin)
{
    switch (event->type) {
    case LADDER_JOINED:
    case LADDER_LEFT:
    case LADDER_TERMS_SET:
    case LADDER_DECIDED:
    case LADDER_WINS_VOIDED:
    case LADDER_TIDIED: announce_ladder_event(host, event, origin); break;
    case SEEK_MATCHED: announce_match(host, event, origin); break;
    case CHALLENGE_OPEN:
        for (size_t i = 0; i < event->listeners.count; i++)
            if (has_room(host, &event->listeners.items[i]))
                tell_of_challenge(host, &event->loaded->game, &event->listeners.items[i]);
        break;
    case FOLLOWED_GAME: tell_followers(host, event); break;
    case LINE_SAID: pass_line_on(host, event, origin); break;
    }
}
