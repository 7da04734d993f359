#include "daemon/tournament/games.h"

#include "daemon/host/games/clocks.h"

int64_t ready_time(const struct tournament *tournament)
{
    return tournament->control.is_per_turn ? tournament->control.time : LIVE_READY_TIME;
}

static struct game_seat seat_for(const struct contest *contest, int number, int64_t pause)
{
    const struct entrant *entrant = event_entrant(&contest->event, number);
    return (struct game_seat){.person = entrant_person(entrant),
                              .venue = contest->it.venue,
                              .army = entrant->army,
                              .pause_left = pause};
}

static void set_up_game(struct contest *contest, struct fixture *fixture, const int64_t pauses[2],
                        struct new_games *games)
{
    const struct tournament *it = &contest->it;
    const struct terms terms = {.variant = contest->variant,
                                .first = FIRST_A,
                                .control = it->control,
                                .is_rated = it->is_rated,
                                .has_thread = true,
                                .tournament = it->number,
                                .timeout = ready_time(it)};
    const struct game_seat seats[2] = {seat_for(contest, fixture->white, pauses[SEAT_A]),
                                       seat_for(contest, fixture->black, pauses[SEAT_B])};
    struct new_game game = {.fixture = fixture->number};
    game.loaded = challenge_make(contest->host, &terms, seats, &game.commitment);
    if (!game.loaded) return;
    challenge_take(contest->host, game.loaded, &seats[SEAT_B]);
    fixture->game = game.loaded->game.number;
    games->items = arena_make_room(contest->event.arena, games->items, games->count, sizeof game);
    games->items[games->count++] = game;
}

static bool is_present(const struct contest *contest, int entrant)
{
    return entrant != NOBODY && event_entrant(&contest->event, entrant)->presence == PRESENT;
}

static void add_fixture(struct contest *contest, struct fixture due, const int64_t pauses[2],
                        struct new_games *games)
{
    struct fixture *fixture = event_add_fixture(&contest->event, due);
    if (is_present(contest, due.white) && is_present(contest, due.black))
        set_up_game(contest, fixture, pauses, games);
    journal_write_pair(&contest->lines, &contest->event, fixture);
    fixture_store(contest->host->db, contest->it.number, fixture);
}

/* The record has these results after the whole list of pairings. */
static void forfeit_gameless(struct contest *contest, int first)
{
    for (int i = first; i < contest->event.fixture_count; i++) {
        struct fixture *fixture = &contest->event.fixtures[i];
        if (fixture->result == FIXTURE_PENDING && fixture->game == 0)
            contest_take_result(
                contest, fixture,
                forfeit_result(is_present(contest, fixture->white), is_present(contest, fixture->black)));
    }
}

void contest_add_round(struct contest *contest, struct fixtures round, struct new_games *games)
{
    int64_t pause = contest->it.allows_vacations ? LONGEST_TOURNAMENT_PAUSE : 0;
    int first = contest->event.fixture_count;
    journal_write_round(&contest->lines, ++contest->event.rounds_paired);
    for (int i = 0; i < round.count; i++)
        add_fixture(contest, round.items[i], (const int64_t[]){pause, pause}, games);
    forfeit_gameless(contest, first);
    contest->it.stage = STAGE_PLAYING;
}

void contest_add_replay(struct contest *contest, const struct match *match, struct new_games *games)
{
    /* A replay is part of the same round, so it brings no fresh week of vacation. */
    struct game_row drawn = {0};
    game_find(contest->host->db, match->last->game, &drawn);
    const int64_t pauses[2] = {drawn.seats[SEAT_B].pause_left, drawn.seats[SEAT_A].pause_left};
    journal_write_replay(&contest->lines, match->last);
    add_fixture(contest, match_replay(match), pauses, games);
    forfeit_gameless(contest, contest->event.fixture_count - 1);
}

bool contest_break_tie(struct contest *contest, const struct match *match)
{
    struct roll lot;
    if (!contest_draw_lot(contest, &lot)) return false;
    struct fixture *last = &contest->event.fixtures[match->last->number - 1];
    last->lot = lot.faces[0];
    journal_write_tie(&contest->lines, last, &lot);
    fixture_store(contest->host->db, contest->it.number, last);
    return true;
}

/* White is player 1. */
enum fixture_result result_of_game(const struct loaded_game *loaded)
{
    struct outcome outcome = loaded->outcome;
    bool was_played = game_has_begun(&loaded->game);
    if (outcome.winner != 0 && was_played) return outcome.winner == 1 ? FIXTURE_WHITE_WON : FIXTURE_BLACK_WON;
    if (outcome.winner != 0 || outcome.closing == CLOSED_FORFEIT)
        return forfeit_result(outcome.winner == 1, outcome.winner == 2);
    return outcome.closing != CLOSED_ABORTED && loaded->variant->allows_draws ? FIXTURE_DRAWN : FIXTURE_VOID;
}

void contest_take_result(struct contest *contest, struct fixture *fixture, enum fixture_result result)
{
    fixture->result = result;
    journal_write_result(&contest->lines, fixture);
    fixture_store(contest->host->db, contest->it.number, fixture);
}

void contest_correct(struct contest *contest, struct fixture *fixture, enum fixture_result result,
                     const char *moderator)
{
    fixture->result = result;
    journal_write_correction(&contest->lines, fixture, moderator);
    fixture_store(contest->host->db, contest->it.number, fixture);
}
