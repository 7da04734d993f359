/* The commands of organisers and moderators: start, cancel and correct. */
#include "daemon/host/tournaments/admin.h"

#include "common/strings.h"
#include "daemon/chat/commands/tournament/handlers.h"
#include "daemon/chat/input/respond.h"
#include "daemon/chat/input/tournament_selection.h"
#include "daemon/chat/output/tournament_words.h"
#include "daemon/tournament/record/record.h"

void run_tournament_start(struct request *request)
{
    struct loaded_tournament *tournament = take_managed_tournament(request, WANT_UNSTARTED, "rounds");
    int rounds = 0;
    if (tournament && take_count(request, "rounds", 1, MOST_ROUNDS, &rounds) && expect_end(request))
        respond(request, host_start_tournament(tournament, request_actor(request), rounds));
}

void run_tournament_cancel(struct request *request)
{
    struct loaded_tournament *tournament = take_tournament(request, WANT_UNFINISHED, NULL);
    if (tournament && expect_end(request))
        respond(request, host_cancel_tournament(tournament, request_actor(request)));
}

static bool take_result(struct request *request, enum fixture_result *result)
{
    static const struct {
        const char *word;
        enum fixture_result result;
    } others[] = {
        {"white", FIXTURE_WHITE_WON},   {"black", FIXTURE_BLACK_WON},    {"draw", FIXTURE_DRAWN},
        {"½-½", FIXTURE_DRAWN},         {"0.5-0.5", FIXTURE_DRAWN},      {"1/2", FIXTURE_DRAWN},
        {"=", FIXTURE_DRAWN},           {"+-", FIXTURE_BLACK_FORFEITED}, {"-+", FIXTURE_WHITE_FORFEITED},
        {"0-0", FIXTURE_BOTH_FORFEITED}};
    for (*result = FIXTURE_WHITE_WON; *result <= FIXTURE_VOID; ++*result)
        if (take_if(request, recorded_results[*result])) return true;
    for (size_t i = 0; i < COUNT_OF(others); i++)
        if (take_if(request, others[i].word)) return *result = others[i].result, true;
    return refuse_usage(request, WORDS("Give the result, with White first; + and - are forfeits."));
}

static int64_t take_game_number(struct request *request)
{
    int64_t number = 0;
    const char *word = peek_word(request);
    if (word && *word == '#' && read_integer(word + 1, 1, INT64_MAX, &number)) take_word(request);
    return number;
}

static struct fixture *fixture_of_game(struct request *request, int64_t number,
                                       struct loaded_tournament **tournament)
{
    struct game_row game;
    bool is_here = game_find(request->host->db, number, &game) && game.tournament &&
                   same_text(game.seats[SEAT_A].venue.channel, request->message->channel);
    *tournament = is_here ? loaded_tournament_read(request->host, game.tournament) : NULL;
    for (int i = 0; *tournament && i < (*tournament)->state.fixture_count; i++)
        if ((*tournament)->state.fixtures[i].game == number) return &(*tournament)->state.fixtures[i];
    refuse(request, WORDS("#{game} is no game of a tournament in this channel.", NUMBER("game", number)));
    return NULL;
}

static struct fixture *take_fixture_of_players(struct request *request, struct loaded_tournament **tournament)
{
    *tournament = take_tournament(request, WANT_ANY, NULL);
    if (!*tournament) return NULL;
    const struct tournament_state *state = &(*tournament)->state;
    const struct person *white = take_mention(request), *black = take_mention(request);
    if (!black) return refuse_usage(request, WORDS("Name the game.")), NULL;
    for (int i = state->fixture_count - 1; i >= 0; i--) {
        struct fixture *it = &state->fixtures[i];
        if (it->black != NOBODY && same_text(entrant_numbered(state, it->white)->person, white->id) &&
            same_text(entrant_numbered(state, it->black)->person, black->id))
            return it;
    }
    refuse(request, WORDS("{white} has not had White against {black} in *{name}*.", PERSON("white", white),
                          PERSON("black", black), NAME_OF(*tournament)));
    return NULL;
}

static struct fixture *take_fixture(struct request *request, struct loaded_tournament **tournament)
{
    int64_t number = take_game_number(request);
    if (number) return fixture_of_game(request, number, tournament);
    if (request->message->mention_count > 0) return take_fixture_of_players(request, tournament);
    if (request->origin.thread_game) return fixture_of_game(request, request->origin.thread_game, tournament);
    return refuse_usage(request, WORDS("Name the game.")), NULL;
}

void run_tournament_correct(struct request *request)
{
    struct loaded_tournament *tournament = NULL;
    const struct fixture *fixture = take_fixture(request, &tournament);
    enum fixture_result result;
    if (fixture && take_result(request, &result) && expect_end(request))
        respond(request, host_correct_result(tournament, request_actor(request), fixture->number, result));
}
