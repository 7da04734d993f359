#include "daemon/chat/output/reminders.h"

#include <inttypes.h>

#include "common/strings.h"
#include "daemon/chat/output/announcements.h"
#include "daemon/chat/output/board_view.h"
#include "daemon/chat/output/challenges.h"
#include "daemon/chat/output/game_titles.h"
#include "daemon/chat/output/unfinished_turns.h"
#include "daemon/host/games/clocks.h"
#include "daemon/host/games/deadlines.h"
#include "daemon/host/people/preferences.h"

enum { MOST_LISTED = 12 };

static const struct game_seat *seat_in(const struct own_game *own)
{
    return &own->game.seats[own->seat];
}

static const char *link_to(struct host *host, const struct game_row *game, enum seat seat)
{
    struct buffer link = {.arena = host_arena(host)};
    add_game_link(host, &link, game, seat);
    return buffer_text(&link);
}

static const char *time_left(struct host *host, const struct game_row *game, enum seat seat)
{
    struct buffer words = {.arena = host_arena(host)};
    add_time_left(host, &words, game, seat);
    return buffer_text(&words);
}

/* About those of the games that are in `channel`, or about all if that is NULL. */
static struct message_builder *reminder(struct host *host, struct own_games games, const char *channel)
{
    struct arena *arena = host_arena(host);
    struct message_builder *builder = message_new(host, 0);
    struct buffer lines = {.arena = arena}, others = {.arena = arena};
    const struct person *player = &seat_in(games.items)->person;
    size_t count = 0;
    for (const struct own_game *own = games.items; own < games.items + games.count; own++) {
        const struct game_row *game = &own->game;
        if (channel && !same_text(channel, seat_in(own)->venue.channel)) continue;
        builder->game = ++count == 1 ? game->number : 0;
        if (count > MOST_LISTED)
            list_add_text(&others, arena_format(arena, "#%" PRId64, game->number));
        else
            say_line(&lines,
                     WORDS("{link} {title}: {time_left}", STYLED("link", link_to(host, game, own->seat)),
                           STYLED("title", game_title(arena, game, player->id)),
                           STYLED("time_left", time_left(host, game, own->seat))));
        const char *needed = count <= MOST_LISTED ? still_needed(host, game, channel) : NULL;
        if (needed) say_line(&lines, WORDS("⚠ Take care: {needed}.", STYLED("needed", needed)));
    }
    if (count > MOST_LISTED) say_line(&lines, WORDS("Also {games}", SERIES("games", &others)));
    say(&builder->text, count == 1
                            ? WORDS("⏰ {player}, a reminder: it is your turn.", MENTION("player", player))
                            : PLURAL("⏰ {player}, a reminder: it is your turn in {count} game.",
                                     "⏰ {player}, a reminder: it is your turn in {count} games.", count,
                                     MENTION("player", player)));
    message_add_lines(builder, buffer_text(&lines));
    if (builder->game)
        message_add_button(builder, ACTION_MAIN, WORDS_IN("button", "Show the board"), "board #%" PRId64,
                           builder->game);
    return builder;
}

static void send_to_channels(struct host *host, struct own_games games)
{
    for (size_t i = 0; i < games.count; i++) {
        const struct own_game *own = &games.items[i];
        const struct venue *venue = &seat_in(own)->venue;
        size_t first = 0;
        while (!same_text(seat_in(&games.items[first])->venue.channel, venue->channel))
            first++;
        if (first < i) continue;
        struct message_builder *builder =
            reminder(host, (struct own_games){games.items + i, games.count - i}, venue->channel);
        if (builder->game)
            send_to_seat(host, builder, &own->game, own->seat, NULL);
        else
            send_to_venue(host, builder, &(struct venue){venue->community, venue->channel, NULL}, NULL);
    }
}

void announce_turns_overdue(struct host *host, const struct game_event *event)
{
    if (event->games.count == 0) return;
    const struct game_seat *seat = seat_in(event->games.items);
    enum reminders how = reminders_for(host, seat->person.id);
    if (how == REMIND_IN_CHANNEL) send_to_channels(host, event->games);
    if (how != REMIND_DIRECTLY) return;
    struct message_builder *builder = reminder(host, event->games, NULL);
    builder->purpose = PURPOSE_REMINDER;
    send_direct(host, builder, seat->person.id, &seat->venue);
}

void remind_in_channels(struct host *host, const char *person)
{
    send_to_channels(host, overdue_games_of(host, person));
}

static struct message_builder *message_to_awaited(struct host *host, const struct game_row *game)
{
    struct message_builder *builder = message_new(host, game->number);
    for (enum seat seat = SEAT_A; seat <= SEAT_B; seat++) {
        if (!game_waits_for(game, seat)) continue;
        if (builder->text.length > 0) buffer_add_char(&builder->text, ' ');
        styled_add_person(&builder->text, &game->seats[seat].person, true);
    }
    return builder;
}

void announce_ready_overdue(struct host *host, const struct game_event *event)
{
    const struct game_row *game = &event->loaded->game;
    struct message_builder *builder = message_to_awaited(host, game);
    say(&builder->text,
        WORDS("Game #{game} waits for your <ready #{game}>: {time_left}", NUMBER("game", game->number),
              STYLED("time_left", time_left(host, game, game_awaited_seat(game)))));
    offer_ready_button(builder, game);
    send_to_game(host, builder, game, NULL);
}

void announce_game_idle(struct host *host, const struct game_event *event)
{
    const struct game_row *game = &event->loaded->game;
    struct message_builder *builder = message_to_awaited(host, game);
    say(&builder->text,
        WORDS("Game {link} has waited {duration} for you.", STYLED("link", link_to(host, game, game->to_act)),
              DURATION("duration", IDLE_LIMIT - event->amount)));
    say(&builder->text,
        WORDS_FROM(event->outcome.winner ? TEMPLATE("In {duration} it will be put away, as a loss.")
                                         : TEMPLATE("In {duration} it will be put away, with no result."),
                   DURATION("duration", event->amount)));
    /* With two channels, neither has seen all that the other has. */
    const char *needed =
        still_needed(host, game, game_has_two_channels(game) ? "" : game->seats[SEAT_A].venue.channel);
    if (needed) say(&builder->text, WORDS("⚠ Take care: {needed}.", STYLED("needed", needed)));
    say(&builder->text, WORDS("<board #{game}> shows it.", NUMBER("game", game->number)));
    send_to_game(host, builder, game, NULL);
}

void add_moderator_awaited(struct host *host, struct buffer *text, const struct game_row *game)
{
    const char *template =
        game->is_prompt_shown ? TEMPLATE("{player}'s time ran out in game #{game}, but a fault on my side "
                                         "had lost a message of theirs.")
        : game->stage == GAME_PLAYING
            ? TEMPLATE("{player}'s time ran out in game #{game}, but I could not show them that it was their "
                       "turn.")
            : TEMPLATE("The time to get ready for game #{game} ran out, but I could not show its pairing.");
    say_line(text, WORDS_FROM(template, PERSON("player", &game->seats[game_awaited_seat(game)].person),
                              NUMBER("game", game->number)));
    say(text, WORDS("A moderator who is not playing decides: <adjudicate #{game} RESULT>, or <arbiter resume "
                    "#{game}> to play on. Without a ruling "
                    "by {date}, neither player scores.",
                    NUMBER("game", game->number),
                    DATE("date", host->date + wait_deadline(game) - wait_clock(host, game))));
}

void announce_moderator_awaited(struct host *host, const struct game_event *event,
                                const struct origin *origin)
{
    const struct game_row *game = &event->loaded->game;
    struct message_builder *builder = message_new(host, game->number);
    add_moderator_awaited(host, &builder->text, game);
    builder->purpose = PURPOSE_REVIEW;
    builder->revision = game->revision;
    send_to_game(host, builder, game, origin);
}
