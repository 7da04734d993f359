/* The `arbiter` commands, and a player's `dispute` and `tournament bye`. */
#include "common/strings.h"
#include "daemon/chat/input/fixture_selection.h"
#include "daemon/chat/input/respond.h"
#include "daemon/chat/input/start_time.h"
#include "daemon/chat/input/tournament_selection.h"
#include "daemon/chat/input/tournament_terms.h"
#include "daemon/chat/output/arbiter_acts.h"
#include "daemon/host/tournaments/amend.h"
#include "daemon/host/tournaments/disputes.h"
#include "daemon/host/tournaments/game_clocks.h"
#include "daemon/host/tournaments/holds.h"
#include "daemon/host/tournaments/pairing_changes.h"

static void run_list(struct request *request)
{
    struct loaded_tournament *tournament = take_tournament(request, WANT_ANY, NULL);
    if (!tournament || !expect_end(request)) return;
    struct message_builder *builder = answer_new(request);
    add_arbiters_overview(builder, tournament);
    answer_with(request, builder);
}

static void run_appoint(struct request *request)
{
    struct person person;
    struct loaded_tournament *tournament = take_people(request, WANT_ANY, &person, 1);
    if (tournament)
        respond(request,
                host_appoint_arbiter(tournament, request_actor(request), &person, take_reason(request)));
}

static void run_dismiss(struct request *request)
{
    struct person person;
    struct loaded_tournament *tournament = take_people(request, WANT_ANY, &person, 1);
    if (tournament)
        respond(request,
                host_dismiss_arbiter(tournament, request_actor(request), &person, take_reason(request)));
}

static void run_dispute(struct request *request)
{
    struct loaded_tournament *tournament = NULL;
    const struct fixture *fixture = take_fixture(request, &tournament);
    if (fixture)
        respond(request,
                host_dispute(tournament, request_actor(request), fixture->number, take_reason(request)));
}

static void rule(struct request *request, bool was_played_elsewhere)
{
    struct loaded_tournament *tournament = NULL;
    const struct fixture *fixture = take_fixture(request, &tournament);
    if (!fixture ||
        !expect_allowed_by_host(request, tournament, may_judge(tournament, request_actor(request))))
        return;
    struct arbiter_ruling ruling = {fixture->number, .was_played_elsewhere = was_played_elsewhere};
    bool stands = !was_played_elsewhere && take_one_of(request, CHOICES("stands", "stand", "uphold"));
    if (!stands && !take_fixture_result(request, &ruling.result)) return;
    ruling.rates_again = take_one_of(request, CHOICES("rerate", "re-rate"));
    ruling.reason = take_reason(request);
    respond(request, host_rule(tournament, request_actor(request), ruling));
}

static void run_rule(struct request *request)
{
    rule(request, false);
}

static void run_result(struct request *request)
{
    rule(request, true);
}

static void run_reopen(struct request *request)
{
    struct loaded_tournament *tournament = NULL;
    const struct fixture *fixture = take_fixture(request, &tournament);
    if (fixture)
        respond(request,
                host_reopen(tournament, request_actor(request), fixture->number, take_reason(request)));
}

static void change_clocks(struct request *request, int64_t number, struct clock_order order)
{
    struct loaded_game *loaded = loaded_game_read(request->host, number);
    order.reason = take_reason(request);
    if (loaded)
        respond(request, host_change_clocks(request->host, loaded, request_actor(request), order));
    else
        refuse(request, WORDS("There is no game #{game} here.", NUMBER("game", number)));
}

static void run_time(struct request *request)
{
    struct clock_order order = {.change = CLOCK_ADD_TIME};
    int64_t number = take_game_number(request);
    if (!number) number = request->origin.thread_game;
    const struct person *person = take_mention(request);
    request->rest = skip_spaces(request->rest);
    request->rest += *request->rest == '+';
    if (!number || !take_one_span(request, &order.amount)) {
        refuse_usage(request, WORDS("Name the game, and the time to add, as in `#12 2m`."));
        return;
    }
    if (!person) person = take_mention(request);
    order.person = person ? person->id : NULL;
    change_clocks(request, number, order);
}

typedef struct host_result tournament_order(struct loaded_tournament *tournament, const struct actor *actor,
                                            const char *reason);

static void order_tournament(struct request *request, tournament_order *order)
{
    struct loaded_tournament *tournament = take_tournament(request, WANT_UNFINISHED, "because");
    if (tournament) respond(request, order(tournament, request_actor(request), take_reason(request)));
}

/* In a game's thread, with no name, it is about that game. */
static void order_game_or_tournament(struct request *request, enum clock_change change,
                                     tournament_order *order)
{
    int64_t number = take_game_number(request);
    if (!number && (!peek_word(request) || same_word(peek_word(request), "because")))
        number = request->origin.thread_game;
    if (number)
        change_clocks(request, number, (struct clock_order){.change = change});
    else
        order_tournament(request, order);
}

static void run_pause(struct request *request)
{
    order_game_or_tournament(request, CLOCK_PAUSE, host_pause_tournament);
}

static void run_resume(struct request *request)
{
    order_game_or_tournament(request, CLOCK_RESUME, host_resume_tournament);
}

static void run_release(struct request *request)
{
    order_tournament(request, host_release_round);
}

static void order_two(struct request *request,
                      struct host_result (*order)(struct loaded_tournament *, const struct actor *,
                                                  struct two_players))
{
    struct person people[2];
    struct loaded_tournament *tournament = take_people(request, WANT_UNFINISHED, people, 2);
    if (tournament)
        respond(request, order(tournament, request_actor(request),
                               (struct two_players){people[0], people[1], take_reason(request)}));
}

static void run_swap(struct request *request)
{
    order_two(request, host_swap_players);
}

static void run_apart(struct request *request)
{
    order_two(request, host_keep_apart);
}

static void run_allow(struct request *request)
{
    order_two(request, host_let_meet);
}

static void run_bye(struct request *request)
{
    bool cancels = take_one_of(request, CHOICES("cancel", "off"));
    int64_t typed = 0;
    int round = 0;
    take_integer(request, 1, MOST_ROUNDS, &typed);
    struct loaded_tournament *tournament = take_tournament(request, WANT_MINE, "round");
    if (!tournament || !take_count(request, "round", 1, MOST_ROUNDS, &round)) return;
    take_integer(request, 1, MOST_ROUNDS, &typed);
    cancels |= take_one_of(request, CHOICES("cancel", "off"));
    if (expect_end(request))
        respond(request, (cancels ? host_cancel_bye : host_ask_bye)(tournament, request_actor(request),
                                                                    round ? round : (int)typed));
}

static enum taken take_change(struct request *request, struct tournament_terms *terms)
{
    for (const struct term_reader *reader = arbiter_terms; reader->take; reader++) {
        enum taken taken = reader->take(request, terms);
        if (taken != NOT_THERE) return taken;
    }
    if (same_word(peek_word(request), "boards")) return team_terms->take(request, terms);
    if (same_word(peek_word(request), "rounds"))
        return take_count(request, "rounds", 1, MOST_ROUNDS, &terms->rounds) ? TAKEN : TAKEN_AMISS;
    if (take_if(request, "start")) return take_start_time(request, &terms->starts) ? TAKEN : TAKEN_AMISS;
    if (!take_if(request, "clock")) return NOT_THERE;
    enum taken taken = take_clock(request, &terms->control);
    if (taken == TAKEN_AMISS || terms->control.time > 0) return taken;
    expect_allowed_by_host(request, NULL, TERMS_NEED_CLOCK);
    return TAKEN_AMISS;
}

static const char *next_if_setting(struct request ahead)
{
    const char *word = peek_word(&ahead);
    return take_one_of(&ahead, CHOICES("clock", "rounds", "start", "ready", "review", "byes", "no", "rating",
                                       "boards", "games", "points", "tiebreaks", "tie-breaks"))
               ? word
               : NULL;
}

static void run_set(struct request *request)
{
    struct loaded_tournament *tournament =
        take_tournament(request, WANT_UNFINISHED, next_if_setting(*request));
    if (!tournament ||
        !expect_allowed_by_host(request, tournament, may_arbitrate(tournament, request_actor(request))))
        return;
    struct tournament_terms terms = {0};
    enum taken taken = take_change(request, &terms);
    if (taken == NOT_THERE) refuse_usage(request, WORDS("Say what is to change."));
    if (taken != TAKEN) return;
    while (taken == TAKEN)
        taken = take_change(request, &terms);
    if (taken == TAKEN_AMISS || (!same_word(peek_word(request), "because") && !expect_end(request))) return;
    respond(request, host_amend_tournament(tournament, request_actor(request),
                                           (struct amendment){terms.control, terms.rounds, terms.starts,
                                                              terms.options, take_reason(request)}));
}

#define GAME(is_required)                                                                                    \
    {                                                                                                        \
        "number", TEMPLATE("The game"), OPTION_INTEGER, .lead = "#", .required = (is_required)               \
    }
#define WHO(name)                                                                                            \
    {                                                                                                        \
        name, TEMPLATE("Who"), OPTION_PERSON, .required = true                                               \
    }
#define SETTING(name, about)                                                                                 \
    {                                                                                                        \
        name, about, OPTION_TEXT, .lead = name " "                                                           \
    }
#define ROW(handler) .topic = TOPIC_ARBITERS, .run = (handler), .suggest = suggest_tournaments

const struct command arbiter_commands[] = {
    {{"dispute", "tournament dispute", TEMPLATE("Call the arbiters about a tournament game of yours"),
      OPTIONS(GAME(true), REASON_OPTION(true))},
     TEMPLATE("#GAME REASON"),
     TEMPLATE("The game and the tournament go on unless an arbiter pauses them."),
     "tournament dispute, appeal",
     TOPIC_TOURNAMENTS,
     .run = run_dispute},
    {{"tournament bye", "tournament bye", TEMPLATE("Sit out a round of a Swiss, for the points of a draw"),
      OPTIONS({"cancel", TEMPLATE("Take the request back"), OPTION_FLAG, .lead = "cancel"},
              TOURNAMENT_NAME_OPTION,
              {"round", TEMPLATE("By default, the next"), OPTION_INTEGER, .lead = "round ", .least = 1,
               .most = MOST_ROUNDS})},
     TEMPLATE("[cancel] [NAME] [round N]"),
     TEMPLATE("Ask before the round is paired. There is none in the last round."),
     .topic = TOPIC_TOURNAMENTS,
     .run = run_bye,
     .suggest = suggest_tournaments},
    {{"arbiter list", "arbiter list", TEMPLATE("A tournament's arbiters, its terms and its open disputes"),
      OPTIONS(TOURNAMENT_NAME_OPTION)},
     TEMPLATE("[NAME]"),
     .aliases = "arbiters, disputes",
     ROW(run_list)},
    {{"arbiter add", "arbiter add", TEMPLATE("Name an arbiter for a tournament"),
      OPTIONS(TOURNAMENT_NAME_OPTION, WHO("person"), REASON_OPTION(false))},
     TEMPLATE("[NAME] @PERSON [REASON]"),
     TEMPLATE("For its creator and moderators, who are arbiters already. Nobody who plays in a tournament "
              "can use an "
              "arbiter's powers there once it has started."),
     "arbiter appoint",
     .topic = TOPIC_ORGANISING,
     .run = run_appoint,
     .suggest = suggest_tournaments},
    {{"arbiter dismiss", "arbiter dismiss", TEMPLATE("Take an arbiter's powers away"),
      OPTIONS(TOURNAMENT_NAME_OPTION, WHO("person"), REASON_OPTION(false))},
     TEMPLATE("[NAME] @PERSON [REASON]"),
     .topic = TOPIC_ORGANISING,
     .run = run_dismiss,
     .suggest = suggest_tournaments},
    {{"arbiter rule", "arbiter rule", TEMPLATE("Decide a game or a dispute"),
      OPTIONS(GAME(true),
              {"result", TEMPLATE("White first; + and - are forfeits"), OPTION_TEXT, .required = true,
               .choices = CHOICES("1-0", "0-1", "draw", "+/-", "-/+", "-/-", "void", "stands")},
              {"rerate", TEMPLATE("Put the ratings right too"), OPTION_FLAG, .lead = "rerate"},
              REASON_OPTION(true))},
     TEMPLATE("#GAME RESULT|stands [rerate] REASON"),
     TEMPLATE("It ends an open game, or changes what a finished one counts as. A result is 1-0, 0-1, draw, "
              "void, or a "
              "forfeit: +/-, -/+, -/-. With rerate, a finished game is rated by the new result."),
     ROW(run_rule)},
    {{"arbiter result", "arbiter result", TEMPLATE("Enter the result of a game that was played elsewhere"),
      OPTIONS(GAME(true),
              {"result", TEMPLATE("White first"), OPTION_TEXT, .required = true,
               .choices = CHOICES("1-0", "0-1", "draw")},
              REASON_OPTION(false))},
     TEMPLATE("#GAME 1-0|0-1|draw [REASON]"),
     TEMPLATE("It counts as a played game, and is not rated."),
     "arbiter enter",
     ROW(run_result)},
    {{"arbiter reopen", "arbiter reopen", TEMPLATE("Let a forfeited game be played after all"),
      OPTIONS(GAME(true), REASON_OPTION(true))},
     TEMPLATE("#GAME REASON"),
     TEMPLATE("Until the next round is paired."),
     ROW(run_reopen)},
    {{"arbiter time", "arbiter time", TEMPLATE("Add time to a game's clocks, or to its time for ready"),
      OPTIONS(GAME(true), {"time", TEMPLATE("Such as 2m or 1d"), OPTION_TEXT, .required = true},
              {"player", TEMPLATE("Who gets it. By default, both"), .kind = OPTION_PERSON},
              REASON_OPTION(false))},
     TEMPLATE("#GAME TIME [@PERSON] [REASON]"),
     TEMPLATE("Outside tournaments it is for moderators."),
     ROW(run_time)},
    {{"arbiter pause", "arbiter pause", TEMPLATE("Stop the clocks of a tournament, or of one game"),
      OPTIONS(GAME(false), TOURNAMENT_NAME_OPTION, REASON_OPTION(false))},
     TEMPLATE("[NAME|#GAME] [because REASON]"),
     TEMPLATE("Nobody can move, and no round begins. A pause ends by itself after 30 days."),
     ROW(run_pause)},
    {{"arbiter resume", "arbiter resume",
      TEMPLATE("End a pause, or play on in a game that waits for a moderator"),
      OPTIONS(GAME(false), TOURNAMENT_NAME_OPTION, REASON_OPTION(false))},
     TEMPLATE("[NAME|#GAME] [because REASON]"),
     ROW(run_resume)},
    {{"arbiter swap", "arbiter swap",
      TEMPLATE("Have two players change places in pairings that are under review"),
      OPTIONS(TOURNAMENT_NAME_OPTION, WHO("player"), WHO("other"), REASON_OPTION(false))},
     TEMPLATE("[NAME] @PERSON @PERSON [REASON]"),
     TEMPLATE("Swapping two opponents swaps their colours. A Swiss holds its pairings if it has the option "
              "review."),
     ROW(run_swap)},
    {{"arbiter release", "arbiter release",
      TEMPLATE("End the review of a round's pairings, and open its games"),
      OPTIONS(TOURNAMENT_NAME_OPTION, REASON_OPTION(false))},
     TEMPLATE("[NAME] [because REASON]"),
     ROW(run_release)},
    {{"arbiter apart", "arbiter apart", TEMPLATE("Keep two players from being paired in a Swiss"),
      OPTIONS(TOURNAMENT_NAME_OPTION, WHO("player"), WHO("other"), REASON_OPTION(false))},
     TEMPLATE("[NAME] @PERSON @PERSON [REASON]"),
     TEMPLATE("They meet only if a round has no other legal pairing."),
     ROW(run_apart)},
    {{"arbiter allow", "arbiter allow", TEMPLATE("Let two players who were kept apart be paired again"),
      OPTIONS(TOURNAMENT_NAME_OPTION, WHO("player"), WHO("other"), REASON_OPTION(false))},
     TEMPLATE("[NAME] @PERSON @PERSON [REASON]"),
     ROW(run_allow)},
    {{"arbiter set", "arbiter set", TEMPLATE("Change a tournament's terms"),
      OPTIONS(
          TOURNAMENT_NAME_OPTION, SETTING("clock", TEMPLATE("Such as 10+5 or 3d")),
          SETTING("rounds", TEMPLATE("Swiss: how many")),
          SETTING("start", TEMPLATE("Such as in 2h, or friday 19:30")),
          SETTING("ready", TEMPLATE("How long players have to say ready, such as 10m")),
          SETTING("review", TEMPLATE("Swiss: how long pairings wait for an arbiter, such as 10m; or off")),
          SETTING("byes", TEMPLATE("Swiss: how many each player may ask for. By default, 1")),
          SETTING("rating", TEMPLATE("Who may enter: 1200-1800, 1500+, under 1600, or any")),
          SETTING("games", TEMPLATE("How many rated games an entrant must have played")),
          SETTING("boards", TEMPLATE("Teams: how many play for each in a match")),
          SETTING("points", TEMPLATE("For a win, a draw and a loss, such as 3-1-0")),
          SETTING("tiebreaks", TEMPLATE("In order, such as DE,BH/C1,SB")), REASON_OPTION(false))},
     TEMPLATE("[NAME] CHANGES [because REASON]"),
     TEMPLATE("At any time: ready 10m, review 5m. Before the start: clock 5+3, rounds 5, start in 2h, byes "
              "2, rating "
              "1200-1800, games 10, boards 4, points 3-1-0, tiebreaks DE,BH/C1,SB. All of these work in "
              "tournament "
              "create too."),
     .topic = TOPIC_ORGANISING,
     .run = run_set,
     .suggest = suggest_tournaments},
    {.spec.name = NULL},
};
