/* `vacation`. */
#include <inttypes.h>

#include "common/strings.h"
#include "daemon/chat/input/game_options.h"
#include "daemon/host/games/challenges.h"
#include "daemon/host/games/clocks.h"
#include "daemon/host/people/vacations.h"

#define SHORTEST_VACATION HOUR

struct games {
    struct game_row *items;
    size_t count;
};

static struct games slow_games(const struct request *request)
{
    struct seat_summaries own = seat_summaries_of(request->host->db, request->sender.id, NULL);
    struct games games = {arena_allocate(host_arena(request->host), own.count, sizeof *games.items), 0};
    for (const struct seat_summary *it = own.items; it < own.items + own.count; it++)
        if (it->is_per_turn && it->stage != GAME_OFFERED)
            games.count += game_find(request->host->db, it->game, &games.items[games.count]);
    return games;
}

static const struct game_seat *seat_in(const struct request *request, const struct game_row *game,
                                       bool is_own)
{
    enum seat seat;
    seat_of_person(game, request->sender.id, &seat);
    return &game->seats[is_own ? seat : other_seat(seat)];
}

/* How long a vacation can still stop the sender's clock there. */
static int64_t pause_possible(const struct request *request, const struct game_row *game)
{
    const struct game_seat *own = seat_in(request, game, true);
    bool is_waited_for = game_waits_for(game, (enum seat)(own - game->seats));
    return own->pause_left + (is_waited_for ? clock_stopped_for(request->host, game) : 0);
}

static bool is_told_in(const struct request *request, const struct game_row *game, const char *channel)
{
    const struct game_seat *opponent = seat_in(request, game, false);
    return same_text(opponent->venue.channel, channel) && !computer_level(&opponent->person) &&
           pause_possible(request, game) > 0;
}

static void add_news(const struct request *request, struct message_builder *builder, struct games games,
                     const char *channel, int64_t span)
{
    if (span > 0) {
        message_add_line(builder, "%p is on vacation for %s, until ", &request->sender,
                         duration_words(span).text);
        add_date(&builder->text, request->host->date + span);
        styled_add(&builder->text, ". Their per-turn clocks are stopped.");
    } else {
        message_add_line(builder, "%p is back from vacation, and their clocks run again.", &request->sender);
    }
    size_t told = 0;
    for (const struct game_row *game = games.items; game < games.items + games.count; game++) {
        if (!is_told_in(request, game, channel)) continue;
        styled_add(&builder->text, "%s@%p (#%" PRId64 ")",
                   told++ ? ", " : "\nOpponents: ", &seat_in(request, game, false)->person, game->number);
    }
}

static void tell_opponents_elsewhere(const struct request *request, struct games games, int64_t span)
{
    for (size_t i = 0; i < games.count; i++) {
        const struct venue *venue = &seat_in(request, &games.items[i], false)->venue;
        size_t first = 0;
        while (first < games.count && !is_told_in(request, &games.items[first], venue->channel))
            first++;
        if (first != i || same_text(venue->channel, request->origin.venue.channel)) continue;
        struct message_builder *builder = message_new(request->host, 0);
        add_news(request, builder, games, venue->channel, span);
        send_to_venue(request->host, builder, &(struct venue){venue->community, venue->channel, NULL}, NULL);
    }
}

static void add_exceptions(const struct request *request, struct message_builder *builder, struct games games,
                           int64_t span)
{
    for (const struct game_row *game = games.items; game < games.items + games.count; game++) {
        int64_t possible = pause_possible(request, game);
        if (possible <= 0)
            message_add_line(builder, "*Game #%" PRId64 " runs on:* its tournament allows no more vacation.",
                             game->number);
        else if (possible < span)
            message_add_line(builder,
                             "*Game #%" PRId64 " stops for %s at most,* so as not to hold up its tournament.",
                             game->number, duration_words(possible).text);
    }
}

static void change_vacation(struct request *request, int64_t span)
{
    struct games games = slow_games(request);
    struct message_builder *builder = answer_new(request);
    add_news(request, builder, games, request->origin.venue.channel, span);
    tell_opponents_elsewhere(request, games, span);
    if (span > 0) add_exceptions(request, builder, games, span);
    vacation_set(request->host, request->sender.id, span);
    message_add_line(builder, "Allowance left this year: %s.",
                     duration_words(vacation_standing(request->host, request->sender.id).allowance).text);
    if (span > 0) styled_add(&builder->text, " {vacation off} ends it early, and gives the rest back.");
    answer_with(request, builder);
}

static void show_standing(struct request *request, struct vacation_standing standing)
{
    struct message_builder *builder = refusal_new(request);
    if (standing.remaining > 0)
        message_add_line(builder, "Your vacation has %s to go. {vacation off} ends it.",
                         duration_short(standing.remaining).text);
    else
        message_add_line(builder,
                         "You are not on vacation. {vacation 5d} stops your per-turn clocks for five days.");
    message_add_line(builder, "Allowance left this year: %s.", duration_words(standing.allowance).text);
    answer_with(request, builder);
}

static bool take_length(struct request *request, int64_t *span)
{
    int64_t days;
    take_if(request, "for");
    if (take_span(request, span)) return true;
    if (!take_integer(request, 0, 100000, &days))
        return refuse_usage(request, "Say for how long, as in `5d` or `2 weeks`.");
    *span = days * DAY;
    return true;
}

static void vacation(struct request *request)
{
    struct vacation_standing standing = vacation_standing(request->host, request->sender.id);
    int64_t span = 0, most = standing.allowance + standing.remaining;
    bool is_asking = !peek_word(request), is_ending = take_one_of(request, CHOICES("off", "end", "stop"));
    if (!(is_asking || is_ending || take_length(request, &span)) || !expect_end(request)) return;
    if (is_asking || (is_ending && standing.remaining == 0))
        show_standing(request, standing);
    else if (!is_ending && most < SHORTEST_VACATION)
        refuse(request, "You have no vacation allowance left this year.");
    else if (!is_ending && (span < SHORTEST_VACATION || span > most))
        refuse(request,
               "A vacation lasts from 1 hour to what is left of your allowance this year, which is %s.",
               duration_words(most).text);
    else
        change_vacation(request, span);
}

const struct command vacation_commands[] = {
    {
        {"vacation", "player vacation", "Stop your per-turn clocks for a while",
         OPTIONS({"length", "Such as 5d; or off, to come back", OPTION_TEXT, .lead = ""})},
        .usage = "[5d | off]",
        .detail = "It comes out of a yearly allowance, and your opponents are told. You can still move. Live "
                  "clocks do not stop, and a tournament stops for a week a round at most, or not at all.",
        .aliases = "holiday",
        .topic = TOPIC_PERSONAL,
        .run = vacation,
    },
    {.spec.name = NULL},
};
