#include "daemon/chat/output/calendar_news.h"

#include "adapters/limits.h"
#include "common/strings.h"
#include "daemon/chat/output/league_times.h"
#include "daemon/chat/output/season_table.h"
#include "daemon/chat/output/tournament_announcements.h"
#include "daemon/chat/output/tournament_words.h"
#include "daemon/host/people/preferences.h"
#include "daemon/host/tournaments/appointments.h"
#include "daemon/host/tournaments/arbiters.h"
#include "daemon/host/tournaments/round_deadlines.h"
#include "daemon/host/tournaments/timed_start.h"
#include "daemon/tournament/calendar_options.h"

enum { MOST_NAMES_A_MESSAGE = 40 };

/* The slot {round}. Rounds that are played together have one deadline. */
#define DATED_ROUND_OF(tournament, round)                                                                    \
    STYLED("round", (tournament)->row.plays_together ? UNWORDED("all rounds") : round_name(tournament, round))

static void add_overdue_rule(struct buffer *out, const struct loaded_tournament *tournament)
{
    const char *rule = overdue_rule_of(tournament);
    say(out, same_text(rule, OVERDUE_SLOWER)
                 ? WORDS("If it is still open then, whoever has used more time loses.")
             : same_text(rule, OVERDUE_VOID) ? WORDS("If it is still open then, neither player scores.")
                                             : WORDS("If it is still open then, it is a draw."));
}

void add_calendar_terms(struct message_builder *builder, const struct loaded_tournament *tournament)
{
    struct buffer *out = &builder->text;
    const struct recurrence recurrence = recurrence_in(tournament->state.options);
    int64_t starts = tournament->row.starts;
    if (check_in_opens(tournament))
        say_line(out, WORDS("Check in during the last {time} before the start, or lose your place.",
                            DURATION("time", starts - check_in_opens(tournament))));
    if (recurrence.rule)
        say_line(out,
                 WORDS("It repeats, by the clocks of {zone}. The one after this is on {date}.",
                       TEXT("zone", recurrence.zone), DATE("date", recurrence_after(&recurrence, starts))));
    if (!round_time_of(tournament)) return;
    if (tournament->state.format->plays_by_appointment) {
        say_line(out, WORDS("A round lasts {time}, and you agree with your opponent when to play.",
                            DURATION("time", round_time_of(tournament))));
        return;
    }
    say_line(out, WORDS_FROM(tournament->row.plays_together
                                 ? TEMPLATE("All the rounds together last up to {time}.")
                                 : TEMPLATE("A round lasts up to {time}."),
                             DURATION("time", round_time_of(tournament))));
    say(out, WORDS("An unfinished game then goes to the arbiter for {grace}.",
                   DURATION("grace", round_grace_of(tournament))));
    add_overdue_rule(out, tournament);
}

void add_settlement(struct message_builder *builder, const struct tournament_event *cause)
{
    static const char *const templates[] = {
        [SETTLED_BY_RULE] = TEMPLATE("The time for {round} of *{name}* is up, and no arbiter has ruled."),
        [SETTLED_AS_SLOWER] =
            TEMPLATE("The time for {round} of *{name}* is up, so whoever has used more time loses."),
        [SETTLED_AS_UNBEGUN] =
            TEMPLATE("The time for {round} of *{name}* is up, and this game has not begun."),
        [SETTLED_BY_OFFERS] = TEMPLATE("The time for {round} of *{name}* is up, and this game was not "
                                       "played. Who offered times decides it."),
    };
    say(&builder->text, WORDS_FROM(templates[cause->calendar->settlement], NAME_OF(cause->tournament),
                                   DATED_ROUND_OF(cause->tournament, cause->calendar->round)));
}

static void add_start_news(struct message_builder *builder, const struct tournament_event *event)
{
    static const char *const templates[] = {
        [START_NEARS] = TEMPLATE("*{name}* starts in {time}: {start}."),
        [CHECK_IN_CALLED] = TEMPLATE(
            "*{name}* starts in {time}. Say <tournament checkin {name}> before then, or lose your place."),
        [CHECKED_IN] = TEMPLATE("{person} has checked in for *{name}*."),
        [ABSENTEES_DROPPED] = TEMPLATE("These did not check in, and so are not in *{name}*:"),
        [START_PUT_BACK] = TEMPLATE(
            "I was offline when *{name}* was to start, on {date}. It is put back to {start}, in {time}."),
        [START_CALLED_OFF] = TEMPLATE(
            "I was offline when *{name}* was to start, on {start}. It is too late now, so it is called off."),
        [START_OVER_CAPACITY] = TEMPLATE(
            "My server lets me post too slowly to show the turns of so many live games in time, so *{name}* "
            "is called off. Ask my operator to have the server's rate limit lifted for me, or create a "
            "tournament with a clock for each turn, such as `1d`."),
        [EDITIONS_MISSED] =
            TEMPLATE("I was offline when *{name}* was next due, on {date}, so that one is called off."),
        [EDITION_NOT_OPENED] = TEMPLATE(
            "There is no *{name}* on {date}: this channel has too many tournaments, has another of "
            "that name or no longer allows its game, or my operator has suspended it or its creator."),
        [SERIES_LAPSED] =
            TEMPLATE("Nobody has played in *{name}* for a long while, so it will not be repeated."),
        [SERIES_STOPPED] = TEMPLATE(
            "{person} has stopped the series *{name}*. One that is open goes on, unless it is cancelled."),
    };
    const struct loaded_tournament *tournament = event->tournament;
    const struct calendar_event *news = event->calendar;
    int64_t starts = tournament->row.starts, left = starts - tournament->host->date;
    say(&builder->text,
        WORDS_FROM(templates[news->type], NAME_OF(tournament), DATE("start", starts),
                   DATE("date", news->date),
                   DURATION("time", left > MINUTE ? (left + MINUTE / 2) / MINUTE * MINUTE : left),
                   PERSON("person", news->person.id ? &news->person : &tournament->row.organiser)));
    if (news->type == EDITIONS_MISSED && news->count > 1)
        say(&builder->text,
            PLURAL("So is the {count} after it.", "So are the {count} after it.", news->count - 1));
    if (news->type == CHECK_IN_CALLED)
        add_tournament_button(builder, tournament, ACTION_GOOD, WORDS("Check in"), "checkin");
    if (news->type == START_NEARS || news->type == START_PUT_BACK)
        add_tournament_button(builder, tournament, ACTION_PLAIN, WORDS("Leave"), "leave");
}

static void add_season_news(struct message_builder *builder, const struct tournament_event *event)
{
    const struct series *series = &event->calendar->series;
    add_season_table(builder, event->tournament, series, series->season,
                     event->calendar->type == SEASON_ENDED);
}

static void add_overdue_round(struct message_builder *builder, const struct tournament_event *event)
{
    const struct loaded_tournament *tournament = event->tournament;
    struct buffer *out = &builder->text, arbiters = {.arena = out->arena};
    struct arbiter_list named = arbiters_named(tournament, true);
    for (int i = 0; i < named.count; i++) {
        list_next(&arbiters);
        styled_add_person(&arbiters, &named.people[i], true);
    }
    if (named.count == 0) list_add(&arbiters, WORDS("moderators"));
    say(out, WORDS("{Arbiters}: the time for {round} of *{name}* is up. An arbiter can rule on each game "
                   "below until {date}.",
                   SERIES("arbiters", &arbiters), DATED_ROUND_OF(tournament, event->calendar->round),
                   NAME_OF(tournament), DATE("date", event->calendar->date)));
    add_overdue_rule(out, tournament);
    if (event->calendar->is_adjourned)
        say(out, WORDS("Play goes on, and the next round is paired with it counted as a draw for now."));
}

static void add_round_news(struct message_builder *builder, const struct tournament_event *event)
{
    static const char *const templates[] = {
        [ROUND_DATED] = TEMPLATE("*{name}*: the time for {round} ends on {date}."),
        [ROUND_NEARS_END] = TEMPLATE(
            "*{name}*: the time for {round} ends in {time}, on {date}. These games are not finished."),
        [ROUND_PUT_BACK] = TEMPLATE("*{name}*: time stood still while I was offline or it was paused, so the "
                                    "deadline of {round} is put back to {date}."),
        [ROUND_SETTLED] = TEMPLATE("*{name}*: the deadline of {round} has decided these games."),
    };
    const struct loaded_tournament *tournament = event->tournament;
    const struct calendar_event *news = event->calendar;
    say(&builder->text,
        WORDS_FROM(templates[news->type], NAME_OF(tournament), DATED_ROUND_OF(tournament, news->round),
                   DATE("date", news->date),
                   DURATION("time", (news->date - tournament->host->date + MINUTE / 2) / MINUTE * MINUTE)));
    if (tournament->state.format->plays_by_appointment &&
        (news->type == ROUND_DATED || news->type == ROUND_NEARS_END))
        say(&builder->text, WORDS("To agree a time, say <league offer friday 19:30, sunday 3pm>. If you "
                                  "agree none, a player who offered no time {notice} ahead forfeits.",
                                  DURATION("notice", fair_notice_of(tournament))));
}

static void add_time_news(struct message_builder *builder, const struct tournament_event *event)
{
    add_league_news(builder, event->tournament, event->calendar);
}

static const struct announcement {
    void (*add)(struct message_builder *builder, const struct tournament_event *event);
    bool is_answer;   /* the event is what the origin asked for */
    bool is_reminder; /* each person's `reminders` setting says where they get it */
} announcements[] = {
    [START_NEARS] = {add_start_news, .is_reminder = true},
    [CHECK_IN_CALLED] = {.add = add_start_news},
    [CHECKED_IN] = {add_start_news, .is_answer = true},
    [ABSENTEES_DROPPED] = {.add = add_start_news},
    [START_PUT_BACK] = {.add = add_start_news},
    [START_CALLED_OFF] = {.add = add_start_news},
    [START_OVER_CAPACITY] = {.add = add_start_news},
    [EDITIONS_MISSED] = {.add = add_start_news},
    [EDITION_NOT_OPENED] = {.add = add_start_news},
    [SERIES_LAPSED] = {.add = add_start_news},
    [SERIES_STOPPED] = {add_start_news, .is_answer = true},
    [SEASON_SCORED] = {.add = add_season_news},
    [SEASON_ENDED] = {add_season_news, .is_answer = true},
    [ROUND_DATED] = {.add = add_round_news},
    [ROUND_NEARS_END] = {.add = add_round_news},
    [ROUND_PUT_BACK] = {.add = add_round_news},
    [ROUND_OVERDUE] = {.add = add_overdue_round},
    [ROUND_SETTLED] = {.add = add_round_news},
    [TIMES_OFFERED] = {add_time_news, .is_answer = true},
    [TIME_AGREED] = {add_time_news, .is_answer = true},
    [TIME_NEARS] = {.add = add_time_news},
    [TIME_MISSED] = {.add = add_time_news},
};

/* A message that lists people or games, and is sent in as many copies as it takes to notify them all. */
struct call {
    const struct tournament_event *event;
    struct message_builder *builder;
    size_t names, most;
};

static struct message_builder *news_of(const struct tournament_event *event)
{
    struct message_builder *builder = message_new(event->tournament->host, 0);
    announcements[event->calendar->type].add(builder, event);
    return builder;
}

/* Returns the text to add them to. */
static struct buffer *room_for_names(struct call *call, size_t names)
{
    if (call->names + names > call->most) {
        send_to_tournament(call->event->tournament, call->builder, NULL);
        call->builder = news_of(call->event);
        call->names = 0;
    }
    call->names += names;
    return &call->builder->text;
}

/* Sends their own copy to someone who has asked for that. Returns whether to notify them in the channel. */
static bool remind(const struct tournament_event *event, const struct person *person)
{
    const struct loaded_tournament *tournament = event->tournament;
    enum reminders wish = reminders_for(tournament->host, person->id);
    if (wish == REMIND_DIRECTLY)
        send_direct(tournament->host, news_of(event), person->id, &tournament->row.venue);
    return wish == REMIND_IN_CHANNEL || !announcements[event->calendar->type].is_reminder;
}

static void call_people(struct call *call, struct people people)
{
    for (const struct person *it = people.items; it < people.items + people.count; it++) {
        if (!remind(call->event, it)) continue;
        struct buffer *out = room_for_names(call, 1);
        buffer_add_char(out, call->names == 1 ? '\n' : ' ');
        styled_add_person(out, it, true);
    }
}

static void call_players(struct call *call, struct fixtures fixtures)
{
    const struct loaded_tournament *tournament = call->event->tournament;
    for (const struct fixture *it = fixtures.items; it < fixtures.items + fixtures.count; it++) {
        struct buffer *out = room_for_names(call, 2);
        say_line(out, WORDS("#{game} {white} {result} {black}", NUMBER("game", it->game),
                            MENTION("white", player_numbered(tournament, it->white)),
                            STYLED("result", result_label(out->arena, it->result)),
                            MENTION("black", player_numbered(tournament, it->black))));
    }
}

void announce_calendar_news(struct host *host, const struct tournament_event *event,
                            const struct origin *origin)
{
    const struct loaded_tournament *tournament = event->tournament;
    const struct calendar_event *news = event->calendar;
    struct call call = {event, news_of(event), .most = MOST_NAMES_A_MESSAGE};
    if (news->type == CHECKED_IN) {
        call.builder->is_private = true;
        send_answer(host, call.builder, origin);
        return;
    }
    /* Room is left for the arbiters. */
    size_t allowed = network_limits(tournament->row.venue.channel)->mentions_a_message /
                     (news->type == ROUND_OVERDUE ? 2 : 1);
    if (allowed >= 2 && allowed < call.most) call.most = allowed;
    call_people(&call, news->people);
    /* Outside a league, each game's own message has just called its players. */
    if (news->type != ROUND_DATED || tournament->state.format->plays_by_appointment)
        call_players(&call, news->fixtures);
    const int players[] = {news->fixture.white, news->fixture.black};
    for (enum seat seat = SEAT_A; news->fixture.game && seat <= SEAT_B; seat++)
        if (!origin || seat != news->seat) remind(event, player_numbered(tournament, players[seat]));
    send_to_tournament(tournament, call.builder, announcements[news->type].is_answer ? origin : NULL);
}
