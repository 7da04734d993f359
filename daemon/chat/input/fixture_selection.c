#include "daemon/chat/input/fixture_selection.h"

#include <string.h>

#include "common/strings.h"
#include "daemon/chat/input/tournament_selection.h"
#include "daemon/chat/output/tournament_words.h"
#include "daemon/host/games/access.h"
#include "daemon/host/tournaments/permissions.h"
#include "daemon/tournament/record/limits.h"

bool take_fixture_result(struct request *request, enum fixture_result *result)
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

int64_t take_game_number(struct request *request)
{
    int64_t number = 0;
    const char *word = peek_word(request);
    if (word && *word == '#' && read_integer(word + 1, 1, INT64_MAX, &number)) take_word(request);
    return number;
}

/* 0 if the sender cannot see one. A league's game is only a number until its time has come. */
static int64_t tournament_of_game(const struct request *request, int64_t number)
{
    struct db *db = request->host->db;
    struct game_row game;
    struct fixture fixture;
    if (game_find(db, number, &game))
        return game_is_visible(&game, request_actor(request)) ? game.tournament : 0;
    struct listed_tournaments list = tournaments_in_sight(request->host, request_actor(request));
    for (const struct listed_tournament *it = list.items; it < list.items + list.count; it++)
        if (!stage_is_over(it->stage) && fixture_awaiting(db, it->number, number, &fixture))
            return it->number;
    return 0;
}

static struct fixture *fixture_of_game(struct request *request, int64_t number,
                                       struct loaded_tournament **tournament)
{
    *tournament = loaded_tournament_read(request->host, tournament_of_game(request, number));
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

struct fixture *take_fixture(struct request *request, struct loaded_tournament **tournament)
{
    int64_t number = take_game_number(request);
    if (number) return fixture_of_game(request, number, tournament);
    /* Further on, a mention may be part of a reason. */
    struct request ahead = *request;
    bool names_players =
        request->origin.thread_game ? take_mention(&ahead) != NULL : request->message->mention_count > 1;
    if (names_players) return take_fixture_of_players(request, tournament);
    if (request->origin.thread_game) return fixture_of_game(request, request->origin.thread_game, tournament);
    return refuse_usage(request, WORDS("Name the game.")), NULL;
}

struct loaded_tournament *take_people(struct request *request, enum wanted wanted, struct person *people,
                                      int count)
{
    int taken = 0;
    struct loaded_tournament *tournament = NULL;
    for (int pass = 0; pass < 2; pass++) {
        for (const struct person *person; taken < count && (person = take_mention(request));) {
            people[taken++] = *person;
            if (taken < count) take_one_of(request, CHOICES("and", "with", "from"));
        }
        /* After the people, what is no tournament's name is a reason. */
        const char *reason = taken == count && !strspn(skip_spaces(request->rest), "0123456789")
                                 ? peek_word(request)
                                 : "because";
        if (pass == 0 && !(tournament = take_tournament(request, wanted, reason))) return NULL;
    }
    if (taken == count) return tournament;
    refuse_usage(request, count > 1            ? WORDS("Mention both players.")
                          : wanted == WANT_ANY ? WORDS("Mention the person.")
                                               : WORDS("Mention the player."));
    return NULL;
}

const char *take_reason(struct request *request)
{
    take_one_of(request, CHOICES("because", "reason"));
    char *line = arena_string(host_arena(request->host), request->rest + strspn(request->rest, " ,:;"));
    for (char *at = line; (at = strpbrk(at, "\n\t"));)
        *at = ' ';
    request->rest = "";
    line = trim_spaces(line);
    char *close = *line == '"' ? strchr(line + 1, '"') : NULL;
    if (close && !close[1]) *close = '\0', line++;
    /* One that is cut is still too long, so the host refuses it. */
    const char *reason = quoted_up_to(request, line, LONGEST_REASON);
    return *reason ? reason : NULL;
}
