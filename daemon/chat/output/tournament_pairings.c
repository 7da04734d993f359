#include "daemon/chat/output/tournament_pairings.h"

#include "common/utf8.h"
#include "daemon/chat/output/team_tournament.h"
#include "daemon/chat/output/tournament_words.h"
#include "daemon/tournament/arbitration.h"
#include "daemon/tournament/match.h"

/* LONGEST_LIST, in characters, leaves room for the words around the list and for a network's markup. */
enum { LONGEST_LIST = 1200, MOST_LINKS = 3, MOST_NOTIFIED = 8, MOST_TIMED_LISTED = 500 };

struct listing {
    const struct loaded_tournament *tournament;
    int round;
    bool is_news;
    struct buffer shown, whole; /* styled, and plain */
    size_t characters;
    int left_out, notified;
};

void add_round_heading(struct message_builder *builder, const struct loaded_tournament *tournament, int round)
{
    if (tournament->state.format->is_timed)
        say_line(&builder->text, WORDS("*{name}*: {progress}. White is named first.", NAME_OF(tournament),
                                       STYLED("progress", progress_label(tournament))));
    else
        say_line(&builder->text,
                 round == ALL_ROUNDS
                     ? WORDS("*{name}, all rounds.* White is named first.", NAME_OF(tournament))
                     : WORDS("*{name}, {round}.* White is named first.", NAME_OF(tournament),
                             ROUND_OF(tournament, round)));
}

static bool is_listed(const struct listing *list, const struct fixture *fixture)
{
    if (list->round == GAMES_IN_PLAY) return fixture->result == FIXTURE_PENDING;
    const struct tournament_state *state = &list->tournament->state;
    if (state->format->is_timed) return fixture->number > state->fixture_count - MOST_TIMED_LISTED;
    return list->round == ALL_ROUNDS ? fixture->black != NOBODY || state->format->bye == BYE_WINS_BOARD
                                     : fixture->round == list->round;
}

static const char *player_text(struct listing *list, const struct fixture *fixture, int entrant)
{
    bool notifies = list->is_news && fixture->game == 0 &&
                    entrant_is_present(&list->tournament->state, entrant) && list->notified++ < MOST_NOTIFIED;
    struct buffer text = {.arena = list->whole.arena};
    styled_add_person(&text, player_numbered(list->tournament, entrant), notifies);
    return text.data;
}

static const char *bye_template(const struct tournament_state *state, const struct fixture *bye)
{
    switch (state->format->bye) {
    case BYE_SCORES: return TEMPLATE("{player} has a bye, worth {points}.");
    case BYE_WINS_BOARD: return TEMPLATE("{player} has no opponent, and wins the board.");
    case BYE_RESTS: return TEMPLATE("{player} rests.");
    default:
        return bye->round == state->rounds ? TEMPLATE("{player} has no opponent left.")
                                           : TEMPLATE("{player} goes through with a bye.");
    }
}

static void add_fixture(struct buffer *line, struct listing *list, const struct fixture *fixture)
{
    const struct loaded_tournament *tournament = list->tournament;
    const char *white = player_text(list, fixture, fixture->white);
    if (fixture->black == NOBODY) {
        int halves = points_of(&tournament->state).halves[ROUND_PAIRING_BYE];
        const struct sentence *points =
            PLURAL("{score} point", "{score} points", (halves + 1) / HALVES_PER_WIN,
                   TEXT("score", halves_text(line->arena, halves)));
        say(line, WORDS_FROM(bye_template(&tournament->state, fixture), STYLED("player", white),
                             PHRASE("points", points)));
        return;
    }
    if (fixture->game) say(line, WORDS("#{game}", NUMBER("game", fixture->game)));
    say(line, WORDS_FROM(fixture->result == FIXTURE_PENDING ? TEMPLATE("{white} {result} {black}")
                                                            : TEMPLATE("{white} *{result}* {black}"),
                         STYLED("white", white), STYLED("result", result_label(line->arena, fixture->result)),
                         STYLED("black", player_text(list, fixture, fixture->black))));
    if (is_for_third_place(&tournament->state, fixture)) say(line, WORDS("(for third place)"));
    if (fixture_is_forfeit(fixture)) say(line, WORDS("(forfeit)"));
    if (fixture->is_early && fixture->result == FIXTURE_DRAWN) say(line, WORDS("(early)"));
    if (fixture->lot)
        say(line, WORDS("({winner} by lot)",
                        PERSON("winner", player_numbered(tournament, fixture_lot_winner(fixture)))));
}

static void add_line(struct listing *list, const char *line, bool is_always_shown)
{
    const struct loaded_tournament *tournament = list->tournament;
    size_t start = list->whole.length;
    word_plainly(&list->whole, language_of(tournament->host, tournament->row.venue.channel), line);
    buffer_add_char(&list->whole, '\n');
    list->characters += utf8_count(list->whole.data + start, list->whole.length - start);
    if (list->characters <= LONGEST_LIST || is_always_shown)
        buffer_format(&list->shown, "\n%s", line);
    else
        list->left_out++;
}

static void add_fixtures(struct listing *list, const struct fixture *fixtures, int count)
{
    enum bye_kind bye = list->tournament->state.format->bye;
    for (int i = 0; i < count; i++) {
        if (!is_listed(list, &fixtures[i])) continue;
        struct buffer line = {.arena = list->whole.arena};
        add_fixture(&line, list, &fixtures[i]);
        /* A round's only bye comes last, and its player hears of it nowhere else, so it is always shown. */
        add_line(list, line.data, fixtures[i].black == NOBODY && (bye == BYE_SCORES || bye == BYE_RESTS));
    }
}

static void add_team_matches(struct listing *list)
{
    struct teams teams = teams_of(&list->tournament->state);
    struct team_matches matches = team_matches_of(&list->tournament->state, &teams);
    for (const struct team_match *it = matches.items; it < matches.items + matches.count; it++) {
        if (list->round == ALL_ROUNDS ? it->board_count == 0 : it->round != list->round) continue;
        struct buffer line = {.arena = list->whole.arena};
        add_team_match(&line, &teams, it);
        add_line(list, line.data, list->round != ALL_ROUNDS);
        add_fixtures(list, it->boards, it->board_count);
    }
}

static void add_links(struct message_builder *builder, const struct listing *list, int entrant)
{
    const struct tournament_state *state = &list->tournament->state;
    struct host *host = list->tournament->host;
    struct buffer links = {.arena = state->arena};
    int count = 0;
    for (int i = 0; i < state->fixture_count && count <= MOST_LINKS; i++) {
        const struct fixture *fixture = &state->fixtures[i];
        struct game_row game;
        if (!is_listed(list, fixture) || fixture->result != FIXTURE_PENDING || !fixture_has(fixture, entrant))
            continue;
        if (count++ == MOST_LINKS || !game_find(host->db, fixture->game, &game)) continue;
        list_next(&links);
        add_game_link(host, &links, &game, SEAT_A);
    }
    if (count > 0)
        say_line(&builder->text,
                 WORDS_FROM(count > MOST_LINKS ? TEMPLATE("Yours: {games} and more in <games>")
                                               : TEMPLATE("Yours: {games}"),
                            SERIES("games", &links)));
}

static void add_requested_byes(struct message_builder *builder, const struct loaded_tournament *tournament,
                               int round)
{
    const struct tournament_state *state = &tournament->state;
    if (round == ALL_ROUNDS || !act_before(state, ACT_ASK_BYE, NULL)) return;
    struct seeding seeding = seeding_of(state);
    struct crosstable table = state->format->crosstable(state, seeding);
    struct buffer names = {.arena = state->arena};
    int count = 0;
    for (int rank = 1; rank <= table.player_count; rank++)
        if (crosstable_entry(&table, rank, round).result == ROUND_HALF_BYE && count++ < MOST_NOTIFIED)
            list_add(&names, WORDS("{player}",
                                   PERSON("player", player_numbered(tournament, seeding.entrant_at[rank]))));
    crosstable_free(&table);
    if (count > MOST_NOTIFIED)
        list_add(&names, PLURAL("{count} more", "{count} more", count - MOST_NOTIFIED));
    if (count > 0) say_line(&builder->text, WORDS("Byes on request: {players}.", SERIES("players", &names)));
}

void add_pairings(struct message_builder *builder, const struct loaded_tournament *tournament, int round,
                  const char *reader)
{
    const struct tournament_state *state = &tournament->state;
    struct listing list = {tournament, round, .is_news = !reader, .shown = {.arena = state->arena},
                           .whole = {.arena = state->arena}};
    if (state->format->most_teams)
        add_team_matches(&list);
    else
        add_fixtures(&list, state->fixtures, state->fixture_count);
    buffer_add_text(&builder->text, buffer_text(&list.shown));
    add_requested_byes(builder, tournament, round);
    if (state->format->most_teams) add_reserves(builder, tournament, round == ALL_ROUNDS ? 1 : round);
    if (list.left_out > 0) {
        say_line(&builder->text, PLURAL("The file has these, and {count} more.",
                                        "The file has these, and {count} more.", list.left_out));
        builder->file =
            (struct file){.contents = buffer_bytes(&list.whole),
                          .name = arena_format(state->arena, "%s-pairings.txt", file_stem(tournament)),
                          .media_type = "text/plain; charset=utf-8"};
    }
    if (state->format->is_timed && round == ALL_ROUNDS && state->fixture_count > MOST_TIMED_LISTED)
        say_line(&builder->text,
                 WORDS("Those are the last {games} games. <tournament export {name}> has all.",
                       NUMBER("games", MOST_TIMED_LISTED), NAME_OF(tournament)));
    const struct entrant *entrant = entrant_of_person(state, reader);
    if (entrant) add_links(builder, &list, entrant->number);
}
