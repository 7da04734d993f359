/* The commands for checking in, for a series, and for agreeing the time of a league game. */
#include "daemon/chat/input/respond.h"
#include "daemon/chat/input/start_time.h"
#include "daemon/chat/input/tournament_selection.h"
#include "daemon/chat/output/league_times.h"
#include "daemon/chat/output/season_table.h"
#include "daemon/host/tournaments/permissions.h"
#include "daemon/host/tournaments/series.h"
#include "daemon/host/tournaments/timed_start.h"
#include "daemon/tournament/formats/formats.h"

static void check_in(struct request *request)
{
    struct loaded_tournament *tournament = take_tournament(request, WANT_MINE, NULL);
    if (tournament && expect_end(request))
        respond(request, host_check_in(tournament, request_actor(request)));
}

static void show_season(struct request *request)
{
    struct loaded_tournament *edition = take_tournament(request, WANT_ANY, "season");
    struct series series = {0};
    if (!edition ||
        !expect_allowed_by_host(request, edition,
                                series_of(request->host->db, edition->row.number, &series) ? TOURNAMENT_ALLOWS
                                                                                           : SERIES_IS_NONE))
        return;
    int season = series.season;
    if (!take_count(request, "season", 1, series.season, &season) || !expect_end(request)) return;
    struct message_builder *builder = answer_new(request);
    add_season_table(builder, edition, &series, season, false);
    add_own_season_place(builder, request->host, &series, season, request->sender.id);
    answer_with(request, builder);
}

static void end_season(struct request *request)
{
    struct loaded_tournament *edition = take_tournament(request, WANT_ANY, NULL);
    if (edition && expect_end(request)) respond(request, host_end_season(edition, request_actor(request)));
}

static void stop_series(struct request *request)
{
    struct loaded_tournament *edition = take_tournament(request, WANT_ANY, NULL);
    if (edition && expect_end(request)) respond(request, host_stop_series(edition, request_actor(request)));
}

/* The sender's one league here, or 0. */
static int64_t only_league(const struct request *request)
{
    struct listed_tournaments list = tournaments_in_sight(request->host, request_actor(request));
    int64_t number = 0;
    for (const struct listed_tournament *it = list.items; it < list.items + list.count; it++) {
        const struct tournament_format *format = format_of_code(it->format);
        if (!it->has_person || stage_is_over(it->stage) || !format || !format->plays_by_appointment) continue;
        if (number) return 0;
        number = it->number;
    }
    return number;
}

/* Times are read first, since a league may be called Friday. Returns NULL after refusing the command. */
static struct loaded_tournament *take_league(struct request *request, struct arrangement *arrangement)
{
    struct request ahead = *request;
    int64_t unused;
    bool is_unnamed = !peek_word(request) || take_date(&ahead, &unused) ||
                      take_integer(&ahead, 1, MOST_TIMES_OFFERED, &unused);
    int64_t number = is_unnamed ? only_league(request) : 0;
    struct loaded_tournament *league =
        number ? loaded_tournament_read(request->host, number)
               : take_tournament(request, WANT_MINE, is_unnamed ? peek_word(request) : NULL);
    return league && expect_allowed_by_host(request, league,
                                            check_arrangement(league, request_actor(request), arrangement))
               ? league
               : NULL;
}

/* A button gives a time in seconds, so an offer has no finer parts. */
static bool take_time(struct request *request, int64_t *time)
{
    if (!take_date(request, time))
        return refuse(request, WORDS("Give each time with its day, as in <league offer friday 19:30, sunday "
                                     "3pm>. They are read in your zone, which <set zone> shows."));
    *time -= *time % SECOND;
    return expect_no_zone(request);
}

static void offer_times(struct request *request)
{
    struct arrangement arrangement;
    struct loaded_tournament *league = take_league(request, &arrangement);
    if (!league) return;
    int64_t times[MOST_TIMES_OFFERED];
    int count = 0;
    do {
        if (count == MOST_TIMES_OFFERED) {
            refuse(request, WORDS("Offer up to {most} times at once.", NUMBER("most", MOST_TIMES_OFFERED)));
            return;
        }
        take_one_of(request, CHOICES("or", "and"));
        if (!take_time(request, &times[count++])) return;
    } while (peek_word(request));
    respond(request, host_offer_times(league, request_actor(request), times, count));
}

static void answer_with_times(const struct request *request, const struct loaded_tournament *league,
                              const struct arrangement *arrangement)
{
    struct message_builder *builder = refusal_new(request);
    add_arrangement(builder, league, arrangement);
    answer_with(request, builder);
}

static void accept_time(struct request *request)
{
    struct arrangement arrangement;
    struct loaded_tournament *league = take_league(request, &arrangement);
    if (!league) return;
    const struct appointment_side *theirs = &arrangement.appointment.sides[other_seat(arrangement.seat)];
    int64_t number = 1, time;
    if (!peek_word(request) && theirs->time_count != 1) {
        answer_with_times(request, league, &arrangement);
        return;
    }
    struct request ahead = *request;
    if (!peek_word(request) || (take_integer(&ahead, 1, MOST_TIMES_OFFERED, &number) && !peek_word(&ahead)))
        time = theirs->times[number - 1];
    else if (!take_time(request, &time) || !expect_end(request))
        return;
    respond(request, host_accept_time(league, request_actor(request), time));
}

static void show_times(struct request *request)
{
    struct arrangement arrangement;
    struct loaded_tournament *league = take_league(request, &arrangement);
    if (league && expect_end(request)) answer_with_times(request, league, &arrangement);
}

const struct command calendar_commands[] = {
    {{"tournament checkin", "tournament checkin", TEMPLATE("Say that you are here, just before a start"),
      OPTIONS(TOURNAMENT_NAME_OPTION)},
     TEMPLATE("[NAME]"),
     TEMPLATE("Where a tournament has a check-in, entrants who miss it are dropped."),
     "tournament check in, check in",
     TOPIC_TOURNAMENTS,
     .run = check_in,
     .suggest = suggest_tournaments},
    {{"series table", "series table", TEMPLATE("The season table of a tournament that repeats"),
      OPTIONS(TOURNAMENT_NAME_OPTION,
              {"season", TEMPLATE("An earlier season"), OPTION_INTEGER, .lead = "season "})},
     TEMPLATE("[NAME] [season N]"),
     .aliases = "series standings, series, season",
     .topic = TOPIC_SERIES,
     .run = show_season,
     .suggest = suggest_tournaments},
    {{"series close", "series close", TEMPLATE("End the season, name its winner, and begin the next"),
      OPTIONS(TOURNAMENT_NAME_OPTION)},
     TEMPLATE("[NAME]"),
     TEMPLATE("For its creator and moderators."),
     "season close, season end",
     TOPIC_SERIES,
     .run = end_season,
     .suggest = suggest_tournaments},
    {{"series stop", "series stop", TEMPLATE("Stop a tournament from repeating"),
      OPTIONS(TOURNAMENT_NAME_OPTION)},
     TEMPLATE("[NAME]"),
     TEMPLATE("For its creator and moderators. To skip one date, cancel that tournament."),
     "series cancel, stop series",
     TOPIC_SERIES,
     .run = stop_series,
     .suggest = suggest_tournaments},
    {{"league offer", "league offer", TEMPLATE("Offer your opponent times for your league game"),
      OPTIONS(TOURNAMENT_NAME_OPTION,
              {"times", TEMPLATE("Up to five, in your own zone: friday 19:30, sunday 3pm"), OPTION_TEXT,
               .required = true})},
     TEMPLATE("[NAME] TIMES"),
     TEMPLATE("Up to five, in your own zone. They replace those that you offered before."),
     "league propose",
     TOPIC_LEAGUES,
     .run = offer_times,
     .suggest = suggest_tournaments},
    {{"league accept", "league accept", TEMPLATE("Take one of the times that your opponent has offered"),
      OPTIONS(TOURNAMENT_NAME_OPTION, {"number", TEMPLATE("Which of the times"), OPTION_INTEGER, .least = 1,
                                       .most = MOST_TIMES_OFFERED})},
     TEMPLATE("[NAME] [NUMBER]"),
     .topic = TOPIC_LEAGUES,
     .run = accept_time,
     .suggest = suggest_tournaments},
    {{"league times", "league times", TEMPLATE("When your league game is, or what has been offered"),
      OPTIONS(TOURNAMENT_NAME_OPTION)},
     TEMPLATE("[NAME]"),
     .aliases = "league",
     .topic = TOPIC_LEAGUES,
     .run = show_times,
     .suggest = suggest_tournaments},
    {.spec.name = NULL},
};
