#include "daemon/chat/output/team_tournament.h"

#include <inttypes.h>

#include "daemon/chat/output/tournament_words.h"
#include "daemon/host/people/blocks.h"

enum { MOST_RESERVES_NAMED = 12 };

void add_team_challenge(struct message_builder *builder, const struct tournament_event *event)
{
    const struct loaded_tournament *tournament = event->tournament;
    struct tournament_options options = tournament->state.options;
    builder->is_silent = has_blocked(tournament->host, event->person.id, tournament->row.organiser.id);
    say_line(&builder->text,
             WORDS("🏆 *{challenger}* challenges *{challenged}* to a team match, *{name}*.",
                   TEXT("challenger", option_text(options, OPTION_CHALLENGER)),
                   TEXT("challenged", option_text(options, OPTION_CHALLENGED)), NAME_OF(tournament)));
    say_line(&builder->text,
             WORDS("{captain}, <team enter {name}> accepts, and <team withdraw {name}> declines.",
                   MENTION("captain", &event->person), NAME_OF(tournament)));
}

void add_how_teams_enter(struct message_builder *builder, const struct loaded_tournament *tournament)
{
    bool is_challenge = is_team_challenge(&tournament->state);
    if (!is_challenge)
        say_line(&builder->text,
                 WORDS("A captain enters their team with <team enter {name}>.", NAME_OF(tournament)));
    say_line(&builder->text,
             option_text(tournament->state.options, OPTION_BOARDS)
                 ? WORDS("Boards go by rating. Further players are reserves, and an empty board is lost.")
                 : WORDS("Boards go by rating. There are as many as the smaller team has players."));
    message_add_button(builder, ACTION_MAIN,
                       is_challenge ? WORDS_IN("button", "Accept") : WORDS_IN("button", "Enter my team"),
                       "team enter =%" PRId64, tournament->row.number);
    if (is_challenge)
        message_add_button(builder, ACTION_PLAIN, WORDS_IN("button", "Decline"), "team withdraw =%" PRId64,
                           tournament->row.number);
}

void add_team_of_entrant(struct message_builder *builder, const struct loaded_tournament *tournament,
                         const char *person)
{
    const struct entrant *entrant = entrant_of_person(&tournament->state, person);
    if (entrant)
        say(&builder->text,
            PLURAL("*{team}* has {count} player in it.", "*{team}* has {count} players in it.",
                   players_of_team(&tournament->state, entrant->team), TEXT("team", entrant->team)));
}

void add_team_start(struct message_builder *builder, const struct loaded_tournament *tournament)
{
    const struct tournament_state *state = &tournament->state;
    struct teams teams = teams_of(state);
    struct buffer names = {.arena = state->arena};
    for (int i = 0; i < teams.count; i++)
        list_add(&names, WORDS("*{name}*", TEXT("name", teams.items[i].name)));
    say_line(&builder->text, PLURAL("*{name}* begins: {teams}, on {count} board.",
                                    "*{name}* begins: {teams}, on {count} boards.", teams.boards,
                                    NAME_OF(tournament), ALL_OF("teams", &names)));
    if (!is_team_match(state->format))
        say(&builder->text,
            WORDS("A match that is won gives 2 match points, and one that is drawn gives 1."));
}

void add_team_match(struct buffer *line, const struct teams *teams, const struct team_match *match)
{
    const char *first = teams->items[match->teams[0]].name;
    if (match->teams[1] == NO_TEAM) {
        say(line, WORDS("*{team}* rests.", TEXT("team", first)));
        return;
    }
    bool has_score = match->is_over || match->halves[0] + match->halves[1] > 0;
    say(line, WORDS_FROM(has_score ? TEMPLATE("*{first} {first_score}–{second_score} {second}*")
                                   : TEMPLATE("*{first} – {second}*"),
                         TEXT("first", first), TEXT("second", teams->items[match->teams[1]].name),
                         TEXT("first_score", halves_text(line->arena, match->halves[0])),
                         TEXT("second_score", halves_text(line->arena, match->halves[1]))));
}

void add_reserves(struct message_builder *builder, const struct loaded_tournament *tournament, int round)
{
    const struct tournament_state *state = &tournament->state;
    struct teams teams = teams_of(state);
    bool *has_board = arena_allocate(state->arena, (size_t)state->entrant_count + 1, sizeof *has_board);
    bool plays[MOST_TEAMS] = {0};
    for (int i = 0; i < state->fixture_count; i++) {
        const struct fixture *fixture = &state->fixtures[i];
        if (fixture->round != round) continue;
        has_board[fixture->white] = has_board[fixture->black] = plays[teams.team_of[fixture->white]] = true;
        if (fixture->black != NOBODY) plays[teams.team_of[fixture->black]] = true;
    }
    struct buffer names = {.arena = state->arena};
    int count = 0;
    for (int player = 1; player <= state->entrant_count; player++) {
        if (has_board[player] || !plays[teams.team_of[player]] || !entrant_is_present(state, player))
            continue;
        if (count++ >= MOST_RESERVES_NAMED) continue;
        list_next(&names);
        styled_add_person(&names, player_numbered(tournament, player), false);
    }
    if (count > MOST_RESERVES_NAMED)
        list_add(&names, PLURAL("{count} more", "{count} more", count - MOST_RESERVES_NAMED));
    if (count > 0) say_line(&builder->text, WORDS("In reserve: {players}.", SERIES("players", &names)));
}

void add_team_occasion(struct message_builder *builder, const struct loaded_tournament *tournament,
                       int64_t game)
{
    const struct tournament_state *state = &tournament->state;
    for (int i = state->fixture_count; i-- > 0;) {
        const struct fixture *fixture = &state->fixtures[i];
        if (fixture->game != game) continue;
        say(&builder->text, WORDS("White plays for *{white}*, and Black for *{black}*.",
                                  TEXT("white", entrant_numbered(state, fixture->white)->team),
                                  TEXT("black", entrant_numbered(state, fixture->black)->team)));
        return;
    }
}
