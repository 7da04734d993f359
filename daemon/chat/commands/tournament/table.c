#include "daemon/chat/commands/tournament/table.h"

#include "common/strings.h"
#include "daemon/chat/commands/tournament/handlers.h"
#include "daemon/chat/input/fixture_selection.h"
#include "daemon/chat/input/game_options.h"
#include "daemon/chat/input/saved_armies.h"
#include "daemon/chat/input/tournament_selection.h"
#include "daemon/tournament/formats/formats.h"
#include "daemon/tournament/match.h"
#include "daemon/tournament/teams.h"

#define ROUND_OPTION(about)                                                                                  \
    {                                                                                                        \
        "round", about, OPTION_INTEGER, .lead = "round ", .least = 1, .most = CROSSTABLE_MAX_ROUNDS          \
    }
#define ROUNDS_OPTION                                                                                        \
    {                                                                                                        \
        "rounds", TEMPLATE("Swiss: how many rounds. By default, what suits the field"), OPTION_INTEGER,      \
            .lead = "rounds ", .least = 1, .most = MOST_ROUNDS                                               \
    }
#define BEST_OF_OPTION                                                                                       \
    {                                                                                                        \
        "games", TEMPLATE("A match is the best of this many games"), OPTION_INTEGER,                         \
            .lead = "best-of ", .least = 1, .most = LONGEST_MATCH                                            \
    }
#define PLAYER_OPTION                                                                                        \
    {                                                                                                        \
        "player", TEMPLATE("Who"), OPTION_PERSON, .required = true                                           \
    }

void suggest_tournament_terms(struct request *request, struct suggestions *found)
{
    static const char *const clocks[][2] = {
        {UNWORDED("3+2: blitz"), "3+2"},      {UNWORDED("5+3: blitz"), "5+3"},
        {UNWORDED("10+5: rapid"), "10+5"},    {UNWORDED("15+10: rapid"), "15+10"},
        {UNWORDED("12 hours a turn"), "12h"}, {UNWORDED("1 day a turn"), "1d"},
        {UNWORDED("3 days a turn"), "3d"},    {UNWORDED("7 days a turn"), "7d"}};
    if (same_text(found->option, "game")) {
        suggest_variants(request, found);
        return;
    }
    for (size_t i = 0; i < COUNT_OF(clocks); i++)
        suggest(request, found, clocks[i][0], clocks[i][1]);
}

static void suggest_entry(struct request *request, struct suggestions *found)
{
    (same_text(found->option, "army") ? suggest_armies : suggest_tournaments)(request, found);
}

const struct command tournament_commands[] = {
    {{"tournament create", "tournament create", TEMPLATE("Open a tournament for entries"),
      OPTIONS(
          {"name", TEMPLATE("What it is called"), OPTION_TEXT, .required = true},
          {"system", TEMPLATE("How players are paired"), OPTION_TEXT, .lead = "system ", .required = true,
           .choices = tournament_format_names},
          {"clock", TEMPLATE("Such as 10+5 for live games, or 3d a turn"), OPTION_TEXT, .required = true,
           .completes = true},
          {"game", TEMPLATE("Which game. By default, the channel's"), OPTION_TEXT, .lead = "game ",
           .completes = true},
          ROUNDS_OPTION,
          {"for", TEMPLATE("Arena: how long it runs, such as 45m. By default, an hour"), OPTION_TEXT,
           .lead = "for "},
          BEST_OF_OPTION,
          {"third", TEMPLATE("Knockout: the beaten semi-finalists play for third place"), OPTION_FLAG,
           .lead = "third-place"},
          {"boards", TEMPLATE("Teams: how many play for each in a match"), OPTION_INTEGER, .lead = "boards ",
           .least = 1, .most = MOST_BOARDS},
          {"limit", TEMPLATE("The most players"), OPTION_INTEGER, .lead = "limit ", .least = FEWEST_ENTRANTS,
           .most = MOST_ENTRANTS},
          {"rated", TEMPLATE("Its games count for ratings"), OPTION_FLAG, .lead = "rated"},
          {"vacations", TEMPLATE("Whether vacations stop per-turn clocks. By default they do"), OPTION_TEXT,
           .lead = "vacations ", .choices = CHOICES("on", "off")},
          {"together", TEMPLATE("Round robin by correspondence: play every round at once"), OPTION_FLAG,
           .lead = "together"},
          {"price", TEMPLATE("Chess Evolved: the most that an army may cost"), OPTION_INTEGER,
           .lead = "price "},
          {"break", TEMPLATE("Between rounds, such as 10m. By default, 2 minutes"), OPTION_TEXT,
           .lead = "break "},
          {"check-in", TEMPLATE("Drops whoever does not check in this long before the start, such as 15m"),
           OPTION_TEXT, .lead = "check-in "},
          {"round", TEMPLATE("A deadline for each round: 14d, or 14d grace 2d overdue slower pair-on"),
           OPTION_TEXT, .lead = "round "},
          {"start",
           TEMPLATE("When it starts by itself: 2h, 19:30, 1 May 19:30 Europe/Berlin, or every friday 19:30"),
           OPTION_TEXT, .lead = "start "})},
     TEMPLATE("NAME SYSTEM [GAME] CLOCK [OPTIONS]"),
     TEMPLATE(
         "Options: rounds 5 (Swiss), for 45m (arena), double and together (round robin), best-of 3, play-off "
         "3+2 and third-place (knockout), boards 4 (teams), limit 16, rated, "
         "vacations off, "
         "break "
         "10m, "
         "price 300 (evolved), and a start such as in 2h, at 19:30 or every friday 19:30 Europe/Berlin, with "
         "check-in 15m if you like. round 14d gives each round a deadline, with grace 2d, overdue draw, void "
         "or slower, and pair-on. "
         "It is for moderators, and whom the channel allows. The terms of arbiter set work here too."),
     "tournament new, create tournament, new tournament",
     TOPIC_TOURNAMENTS,
     .run = run_tournament_create,
     .suggest = suggest_tournament_terms},
    {{"match", "match", TEMPLATE("Challenge someone to a match of several games"),
      OPTIONS(PLAYER_OPTION,
              {"clock", TEMPLATE("Such as 10+5 for live games, or 3d a turn"), OPTION_TEXT, .required = true,
               .completes = true},
              BEST_OF_OPTION,
              {"game", TEMPLATE("Which game. By default, the channel's"), OPTION_TEXT, .lead = "game ",
               .completes = true},
              {"rated", TEMPLATE("Its games count for ratings"), OPTION_FLAG, .lead = "rated"})},
     TEMPLATE("@PERSON [best-of N] [GAME] CLOCK [rated] [play-off CLOCK]"),
     TEMPLATE("Best of 3 by default, with colours alternating. A level match has up to two faster play-off "
              "games, and then a lot."),
     .topic = TOPIC_START,
     .run = run_match,
     .suggest = suggest_tournament_terms},
    {{"tournament list", "tournament list", TEMPLATE("The tournaments in this channel"),
      OPTIONS({"page", TEMPLATE("A page of the past ones"), OPTION_INTEGER, .lead = "page "})},
     TEMPLATE("[past] [page N]"),
     TEMPLATE("A past tournament is named by its number, as in `=7`."),
     .aliases = "tournaments",
     .topic = TOPIC_TOURNAMENTS,
     .run = run_tournament_list},
    {{"tournament join", "tournament join", TEMPLATE("Enter a tournament, or return to it"),
      OPTIONS(TOURNAMENT_NAME_OPTION, {"army", TEMPLATE("Chess Evolved: your army for every round"),
                                       OPTION_TEXT, .lead = "army ", .completes = true})},
     TEMPLATE("[NAME] [army ARMY]"),
     TEMPLATE("A Swiss takes late entries until its last round is paired. A round that you miss scores "
              "nothing. In "
              "evolved, "
              "join again before the start to change your army."),
     "tournament enter, tournament register, join tournament, join",
     TOPIC_TOURNAMENTS,
     .run = run_tournament_join,
     .suggest = suggest_entry},
    {{"tournament leave", "tournament leave", TEMPLATE("Withdraw from a tournament"),
      OPTIONS(TOURNAMENT_NAME_OPTION)},
     TEMPLATE("[NAME]"),
     TEMPLATE("A game of yours that has not begun is forfeited. One in progress goes on, and counts."),
     "tournament withdraw, leave tournament",
     TOPIC_TOURNAMENTS,
     .run = run_tournament_leave,
     .suggest = suggest_tournaments},
    {{"tournament pause", "tournament pause", TEMPLATE("Stop being paired in an arena, and keep your points"),
      OPTIONS(TOURNAMENT_NAME_OPTION)},
     TEMPLATE("[NAME]"),
     TEMPLATE("A game of yours that has not begun is forfeited. `tournament join` brings you back."),
     .topic = TOPIC_ARENAS,
     .run = run_tournament_pause,
     .suggest = suggest_tournaments},
    {{"tournament start", "tournament start", TEMPLATE("Start a tournament, which then runs by itself"),
      OPTIONS(TOURNAMENT_NAME_OPTION, ROUNDS_OPTION)},
     TEMPLATE("[NAME] [rounds N]"),
     TEMPLATE("For its creator and moderators."),
     "tournament begin, start tournament",
     TOPIC_TOURNAMENTS,
     .run = run_tournament_start,
     .suggest = suggest_tournaments},
    {{"tournament standings", "tournament standings", TEMPLATE("The table, with tie-breaks"),
      OPTIONS(TOURNAMENT_NAME_OPTION,
              {"page", TEMPLATE("For a large field"), OPTION_INTEGER, .lead = "page "})},
     TEMPLATE("[NAME] [page N]"),
     TEMPLATE("Before the start, it lists the entrants."),
     "tournament players, tournament status, tournament table, standings",
     TOPIC_TOURNAMENTS,
     .run = run_tournament_standings,
     .suggest = suggest_tournaments},
    {{"tournament pairings", "tournament pairings", TEMPLATE("Who plays whom, and the results so far"),
      OPTIONS(TOURNAMENT_NAME_OPTION, ROUND_OPTION(TEMPLATE("An earlier round")))},
     TEMPLATE("[NAME] [round N]"),
     .aliases = "tournament results, pairings",
     .topic = TOPIC_TOURNAMENTS,
     .run = run_tournament_pairings,
     .suggest = suggest_tournaments},
    {{"tournament export", "tournament export",
      TEMPLATE("A TRF file, the games as PGN, and every signed record"), OPTIONS(TOURNAMENT_NAME_OPTION)},
     TEMPLATE("[NAME]"),
     .topic = TOPIC_ORGANISING,
     .run = run_tournament_export,
     .suggest = suggest_tournaments},
    {{"tournament remove", "tournament remove", TEMPLATE("Take a player out of a tournament"),
      OPTIONS(TOURNAMENT_NAME_OPTION, PLAYER_OPTION, REASON_OPTION(false))},
     TEMPLATE("[NAME] @PERSON [REASON]"),
     TEMPLATE("For its arbiters. The player forfeits any open game, and cannot join again."),
     "tournament kick",
     TOPIC_ORGANISING,
     .run = run_tournament_remove,
     .suggest = suggest_tournaments},
    {{"tournament readmit", "tournament readmit", TEMPLATE("Let a player who was removed join again"),
      OPTIONS(TOURNAMENT_NAME_OPTION, PLAYER_OPTION, REASON_OPTION(false))},
     TEMPLATE("[NAME] @PERSON [REASON]"),
     TEMPLATE("For its arbiters."),
     .topic = TOPIC_ORGANISING,
     .run = run_tournament_readmit,
     .suggest = suggest_tournaments},
    {{"tournament correct", "tournament correct",
      TEMPLATE("Change what a finished game counts as in its tournament"),
      OPTIONS({"number", TEMPLATE("The game"), OPTION_INTEGER, .lead = "#", .required = true},
              {"result", TEMPLATE("White first; + and - are forfeits"), OPTION_TEXT, .required = true,
               .choices = CHOICES("1-0", "0-1", "draw", "+/-", "-/+", "-/-", "void")})},
     TEMPLATE("#GAME 1-0|0-1|draw|+/-|-/+|-/-|void"),
     TEMPLATE(
         "The game's own record, and ratings, stay as they are. For a pairing that had no game, write [NAME] "
         "@WHITE "
         "@BLACK in place of #GAME."),
     .topic = TOPIC_ORGANISING,
     .for_moderators = true,
     .run = run_tournament_correct},
    {{"tournament cancel", "tournament cancel", TEMPLATE("Call a tournament off"),
      OPTIONS(TOURNAMENT_NAME_OPTION)},
     TEMPLATE("[NAME]"),
     TEMPLATE(
         "For its creator and moderators. Games in progress may be played out, and count for nothing in it."),
     "tournament delete, cancel tournament",
     TOPIC_ORGANISING,
     .run = run_tournament_cancel,
     .suggest = suggest_tournaments},
    {.spec.name = NULL},
};
