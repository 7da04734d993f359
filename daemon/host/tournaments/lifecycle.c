#include "daemon/host/tournaments/lifecycle.h"

#include <string.h>

#include "daemon/host/tournaments/games.h"
#include "daemon/host/tournaments/holds.h"
#include "daemon/host/tournaments/lots.h"
#include "daemon/host/tournaments/pairing_job.h"
#include "daemon/host/tournaments/round_deadlines.h"
#include "daemon/host/tournaments/timed.h"
#include "daemon/host/tournaments/timed_start.h"
#include "daemon/tournament/calendar_options.h"
#include "daemon/tournament/record/record.h"
#include "daemon/tournament/teams.h"

/* As measured: a round takes about the square of the field, divided by this, in milliseconds. */
enum { PAIRS_PER_MILLISECOND = 3000 };

static void pair(struct loaded_tournament *tournament, struct host_events *events);

void tournament_end(struct loaded_tournament *tournament, enum tournament_stage how)
{
    timer_cancel(tournament->host->db, TOURNAMENT_TIMER, tournament->row.number);
    if (timed_is_running(tournament)) timed_stop(tournament);
    tournament->row.stage = how;
    tournament->row.chain = (struct bytes){0};
    tournament_write_end(&tournament->lines, how);
}

static void end(struct loaded_tournament *tournament, struct host_events *events, enum tournament_stage how)
{
    tournament_end(tournament, how);
    tournament_add_event(tournament, events, (struct tournament_event){.type = TOURNAMENT_ENDED});
}

static void take_break(struct loaded_tournament *tournament)
{
    struct host *host = tournament->host;
    struct tournament_row *row = &tournament->row;
    const char *network = network_of(host, row->venue.channel);
    row->stage = STAGE_BREAK;
    row->break_ends = host_clock(host, network) + tournament_break_time(tournament);
    timer_set(host->db, &(struct timer){TOURNAMENT_TIMER, row->number, network, row->break_ends});
}

/* Pairings that led to no game need no break after them. */
static void go_on(struct loaded_tournament *tournament, struct host_events *events, bool had_games)
{
    const struct tournament_state *state = &tournament->state;
    if (state->format->is_over(state)) {
        end(tournament, events, STAGE_COMPLETE);
        return;
    }
    /* An adjourned game may end when the next round is on its way already. */
    if (tournament->row.stage == STAGE_BREAK || tournament->row.stage == STAGE_PAIRING) return;
    if (!state->format->is_due(state)) return;
    if (had_games) tournament_add_event(tournament, events, (struct tournament_event){.type = ROUND_ENDED});
    if (had_games && tournament_break_time(tournament) > 0)
        take_break(tournament);
    else
        pair(tournament, events);
}

void tournament_go_on(struct loaded_tournament *tournament, struct host_events *events)
{
    go_on(tournament, events, true);
}

static void play(struct loaded_tournament *tournament, struct host_events *events, struct fixtures pairings)
{
    const struct tournament_state *state = &tournament->state;
    struct new_games games = {0};
    tournament->row.stage = STAGE_PLAYING;
    bool is_held = tournament_begin_review(tournament);
    do
        tournament_add_pairings(tournament, pairings, &games);
    while (tournament->row.plays_together && state->format->has_more_pairings(state) &&
           state->format->next_pairings(state, &pairings));
    if (is_held)
        tournament_add_event(tournament, events,
                             (struct tournament_event){ARBITER_ACTED, .act.kind = ACT_HOLD});
    else if (pairings.count > 0)
        tournament_add_event(tournament, events,
                             (struct tournament_event){TOURNAMENT_PAIRED, .games = games});
    if (games.count == 0) go_on(tournament, events, false);
}

static struct bytes pairing_question(const struct loaded_tournament *tournament)
{
    struct buffer question = {.arena = tournament->state.arena};
    pairing_ask(&question, &tournament->state);
    return buffer_bytes(&question);
}

static void pair(struct loaded_tournament *tournament, struct host_events *events)
{
    const struct tournament_state *state = &tournament->state;
    struct fixtures pairings;
    if (tournament_is_paused(state)) {
        tournament->row.stage = STAGE_BREAK;
    } else if (!state->format->has_players(state)) {
        end(tournament, events, STAGE_DESERTED);
    } else if (state->format->pairs_on_worker) {
        const struct job job = {.kind = PAIRING_JOB,
                                .subject = tournament->row.number,
                                .detail = pairing_question(tournament),
                                .cost = 1 + (int64_t)state->entrant_count * state->entrant_count /
                                                PAIRS_PER_MILLISECOND};
        tournament->row.stage = STAGE_PAIRING;
        job_add(tournament->host->db, &job);
    } else if (state->format->next_pairings(state, &pairings)) {
        play(tournament, events, pairings);
    } else {
        end(tournament, events, STAGE_UNPAIRABLE);
    }
}

void pairing_work(const struct job *job, struct buffer *result, const atomic_bool *abandoned)
{
    (void)abandoned;
    pairing_answer(job->detail, result);
}

struct host_result host_pairing_done(struct host *host, const struct job *job, struct bytes result)
{
    struct loaded_tournament *tournament = loaded_tournament_read(host, job->subject);
    if (!tournament || tournament->row.stage != STAGE_PAIRING) return NOT_REFUSED;
    struct bytes question = pairing_question(tournament);
    struct host_events events = {0};
    struct fixtures pairings;
    /* Someone may have joined or left, or a result been corrected, while the worker paired. */
    if (question.length != job->detail.length ||
        memcmp(question.data, job->detail.data, question.length) != 0)
        pair(tournament, &events);
    else if (pairing_read(result, &tournament->state, &pairings))
        play(tournament, &events, pairings);
    else
        end(tournament, &events, STAGE_UNPAIRABLE);
    return tournament_finish(tournament, &events);
}

int tournament_rounds_wanted(const struct loaded_tournament *tournament)
{
    const struct tournament_state *state = &tournament->state;
    return state->rounds ? state->rounds : state->format->rounds(field_size(state)).usual;
}

void tournament_start(struct loaded_tournament *tournament, struct host_events *events, int rounds)
{
    struct tournament_state *state = &tournament->state;
    struct roll lot;
    if (!tournament_draw_first_lot(tournament, &lot)) return;
    timer_cancel(tournament->host->db, TOURNAMENT_TIMER, tournament->row.number);
    if (!entries_are_closed(tournament)) tournament_update_ratings(tournament);
    tournament->row.awaited_lot = NO_LOT;
    for (int i = 0; i < state->entrant_count; i++)
        tournament_write_entrant(&tournament->lines, &state->entrants[i]);
    int most = state->format->rounds(field_size(state)).most;
    state->rounds = rounds < most ? rounds : most;
    tournament_write_start(&tournament->lines, tournament->row.seed, &lot, state->rounds);
    tournament_add_event(tournament, events,
                         (struct tournament_event){TOURNAMENT_STARTED, .rounds_wanted = rounds});
    (state->format->is_timed ? timed_start : pair)(tournament, events);
}

struct host_result host_tournament_timer_due(struct host *host, const struct timer *timer)
{
    struct loaded_tournament *tournament = loaded_tournament_read_row(host, timer->subject);
    if (tournament && timed_is_running(tournament)) return timed_timer_due(tournament);
    if (!tournament || !loaded_tournament_read_state(tournament)) return NOT_REFUSED;
    struct host_events events = {0};
    if (tournament->row.stage == STAGE_BREAK)
        pair(tournament, &events);
    else if (tournament->row.stage == STAGE_PLAYING)
        tournament_set_up_more(tournament, &events);
    else if (stage_is_over(tournament->row.stage))
        tournament_abort_unbegun_games(
            tournament, &events,
            tournament_event_make(tournament,
                                  (struct tournament_event){.type = tournament->row.stage == STAGE_CANCELLED
                                                                        ? TOURNAMENT_CANCELLED
                                                                        : TOURNAMENT_ENDED}));
    else if (tournament->row.stage != STAGE_OPEN)
        return NOT_REFUSED;
    else if (!timed_start_goes_ahead(tournament, &events))
        return tournament_finish(tournament, &events);
    else if (field_size(&tournament->state) < fewest_starters(tournament->state.format))
        end(tournament, &events, STAGE_DESERTED);
    else
        tournament_close_entries(tournament, &events);
    return tournament_finish(tournament, &events);
}

void tournament_withdraw(struct loaded_tournament *tournament, struct entrant *entrant, enum presence why)
{
    entrant->presence = why;
    entrant_store(tournament->host->db, tournament->row.number, entrant);
    tournament_write_presence(&tournament->lines, entrant);
}

static void withdraw_absentee(struct loaded_tournament *tournament, struct host_events *events, int number)
{
    struct entrant *entrant = entrant_numbered(&tournament->state, number);
    tournament_withdraw(tournament, entrant, STAYED_AWAY);
    tournament_add_event(tournament, events,
                         (struct tournament_event){ENTRANT_STAYED_AWAY, .person = entrant_person(entrant),
                                                   .no_shows = entrant_no_shows(&tournament->state, number)});
}

void tournament_withdraw_absentees(struct loaded_tournament *tournament, struct host_events *events,
                                   struct sequel sequel)
{
    for (size_t i = 0; i < COUNT_OF(sequel.absentees); i++)
        if (sequel.absentees[i] != NOBODY) withdraw_absentee(tournament, events, sequel.absentees[i]);
}

static void replay(struct loaded_tournament *tournament, struct host_events *events,
                   const struct fixture *drawn, const struct sequel *sequel)
{
    struct tournament_event event = {MATCH_REPLAYED, .is_last_replay = sequel->is_last_replay};
    tournament_add_replay(tournament, drawn, sequel->replay, &event.games);
    if (event.games.count > 0) tournament_add_event(tournament, events, event);
}

static void follow_result(struct loaded_tournament *tournament, struct host_events *events,
                          const struct fixture *fixture)
{
    struct sequel sequel = tournament->state.format->on_result(&tournament->state, fixture);
    if (sequel.kind == SEQUEL_REPLAY) replay(tournament, events, fixture, &sequel);
    if (sequel.kind == SEQUEL_LOT) tournament_call_for_lot(tournament, events, fixture->number);
    tournament_withdraw_absentees(tournament, events, sequel);
    go_on(tournament, events, true);
}

void tournament_follow_correction(struct loaded_tournament *tournament, struct host_events *events,
                                  const struct fixture *corrected)
{
    const struct tournament_state *state = &tournament->state;
    if (!state->format->elimination || stage_is_over(tournament->row.stage)) return;
    struct fixture last = *corrected;
    for (int i = corrected->number; i < state->fixture_count; i++)
        if (state->fixtures[i].board == corrected->board) last = state->fixtures[i];
    if (state->format->on_result(state, &last).kind == SEQUEL_NONE) return;
    if (tournament->row.stage == STAGE_BREAK)
        timer_cancel(tournament->host->db, TOURNAMENT_TIMER, tournament->row.number);
    tournament->row.stage = STAGE_PLAYING;
    follow_result(tournament, events, &last);
}

void tournament_follow_game_end(struct host *host, struct host_events *events, const struct game_event *event)
{
    const struct game_row *game = &event->loaded->game;
    struct loaded_tournament *tournament = loaded_tournament_read_row(host, game->tournament);
    struct fixture fixture;
    if (!tournament || stage_is_over(tournament->row.stage) ||
        !fixture_awaiting(host->db, game->tournament, game->number, &fixture))
        return;
    if (tournament->state.format->is_timed) {
        timed_take_result(tournament, events, &fixture, event);
        return;
    }
    tournament_set_result(tournament, &fixture, result_of_game(event));
    bool may_have_sequel = tournament->state.format->follows_every_result || fixture_is_forfeit(&fixture) ||
                           option_text(tournament->state.options, OPTION_PAIR_ON) ||
                           !fixtures_are_pending(host->db, game->tournament);
    if (may_have_sequel && loaded_tournament_read_state(tournament))
        follow_result(tournament, events, &fixture);
    loaded_tournament_save(tournament);
}
