#include "daemon/chat/output/vacations.h"

#include "common/strings.h"
#include "common/table.h"
#include "daemon/host/games/seat_kinds.h"
#include "daemon/host/games/vacations.h"
#include "daemon/host/people/preferences.h"

static const struct game_seat *opponent_in(const struct own_game *own)
{
    return &own->game.seats[other_seat(own->seat)];
}

static bool is_told_in(const struct own_game *own, const char *channel)
{
    return same_text(opponent_in(own)->venue.channel, channel) && own->pause_possible > 0 &&
           seat_kind_of(&own->game, other_seat(own->seat))->is_prompted;
}

static struct message_builder *news_for(struct host *host, const struct game_event *event,
                                        const char *channel, bool wakes_player)
{
    struct message_builder *builder = message_new(host, 0);
    if (event->amount > 0)
        say(&builder->text,
            WORDS("{player} is on vacation for {duration}, until {date}. Their per-turn clocks are stopped.",
                  PERSON("player", &event->by), DURATION("duration", event->amount),
                  DATE("date", host->date + event->amount)));
    else
        say(&builder->text, WORDS("{player} is back from vacation, and their clocks run again.",
                                  PERSON_OR_MENTION("player", &event->by, wakes_player)));
    struct buffer opponents = {.arena = host_arena(host)};
    for (const struct own_game *own = event->games.items; own < event->games.items + event->games.count;
         own++)
        if (is_told_in(own, channel))
            list_add(&opponents, WORDS("{opponent} (#{game})", MENTION("opponent", &opponent_in(own)->person),
                                       NUMBER("game", own->game.number)));
    if (opponents.length > 0)
        say_line(&builder->text, WORDS("Opponents: {opponents}", SERIES("opponents", &opponents)));
    return builder;
}

/* The Nth of the places that may be told: each game's opponent's, and then the player's own. */
static const struct venue *venue_to_tell(struct own_games games, size_t index, bool tells_player)
{
    const struct own_game *own = &games.items[index % games.count];
    if (index >= games.count) return tells_player ? &own->game.seats[own->seat].venue : NULL;
    const struct venue *venue = &opponent_in(own)->venue;
    return is_told_in(own, venue->channel) ? venue : NULL;
}

/* A vacation that runs out by itself has no origin, and is news to the player too. */
static void tell_other_channels(struct host *host, const struct game_event *event,
                                const struct origin *origin)
{
    struct own_games games = event->games;
    enum reminders how = origin ? REMIND_NEVER : reminders_for(host, event->by.id);
    bool tells_player = how == REMIND_IN_CHANNEL;
    struct table told = {0};
    if (origin) table_put(&told, origin->venue.channel, &told);
    for (size_t i = 0; i < 2 * games.count; i++) {
        const struct venue *venue = venue_to_tell(games, i, tells_player);
        if (!venue || table_get(&told, venue->channel)) continue;
        table_put(&told, venue->channel, &told);
        send_to_venue(host, news_for(host, event, venue->channel, tells_player),
                      &(struct venue){venue->community, venue->channel, NULL}, NULL);
    }
    table_free(&told, NULL);
    if (how != REMIND_DIRECTLY) return;
    struct message_builder *builder = message_new(host, 0);
    say(&builder->text,
        WORDS("Your vacation is over, and your clocks run again. <games> shows what waits for you."));
    send_direct(host, builder, event->by.id, &games.items->game.seats[games.items->seat].venue);
}

static void add_exceptions(struct buffer *text, const struct game_event *event)
{
    for (const struct own_game *own = event->games.items; own < event->games.items + event->games.count;
         own++) {
        if (own->pause_possible >= event->amount) continue;
        const char *template =
            own->pause_possible <= 0
                ? TEMPLATE("*Game #{game} runs on:* its tournament allows no more vacation.")
                : TEMPLATE(
                      "*Game #{game} stops for {duration} at most,* so as not to hold up its tournament.");
        say_line(text, WORDS_FROM(template, NUMBER("game", own->game.number),
                                  DURATION("duration", own->pause_possible)));
    }
}

void add_vacation_allowance(struct host *host, struct buffer *text, const char *person)
{
    say_line(text, WORDS("Allowance left this year: {duration}.",
                         DURATION("duration", vacation_standing(host, person).allowance)));
}

void announce_vacation(struct host *host, const struct game_event *event, const struct origin *origin)
{
    tell_other_channels(host, event, origin);
    if (!origin) return;
    struct message_builder *builder = news_for(host, event, origin->venue.channel, false);
    if (event->amount > 0) add_exceptions(&builder->text, event);
    add_vacation_allowance(host, &builder->text, event->by.id);
    if (event->amount > 0)
        say(&builder->text, WORDS("<vacation off> ends it early, and gives the rest back."));
    send_answer(host, builder, origin);
}
