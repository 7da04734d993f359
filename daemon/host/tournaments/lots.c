#include "daemon/host/tournaments/lots.h"

#include "daemon/host/tournaments/lifecycle.h"
#include "daemon/host/tournaments/timed_start.h"
#include "daemon/tournament/record/record.h"
#include "daemon/tournament/teams.h"

#define NOTICE_TIMEOUT HOUR

/* Players may have seen the links that follow a restored chain's last one. */
static void commit_afresh(struct loaded_tournament *tournament, struct host_events *events)
{
    struct tournament_row *row = &tournament->row;
    const struct key_generation *keys = tournament_keys(tournament);
    if (!keys) return;
    struct link link = tournament_make_chain(tournament, keys);
    struct signed_commitment commitment = {
        link_text(&link), tournament_write_commit(&tournament->lines, keys, row->number, &link)};
    row->is_restored = false;
    tournament_add_event(tournament, events,
                         (struct tournament_event){LOTS_RECOMMITTED, .commitment = commitment});
}

static void post_notice(struct loaded_tournament *tournament, struct host_events *events, int lot)
{
    struct host *host = tournament->host;
    struct tournament_row *row = &tournament->row;
    if (row->is_restored && tournament->state.version >= RECORD_VERSION_2) commit_afresh(tournament, events);
    row->awaited_lot = lot;
    row->notices++;
    const char *network = network_of(host, row->venue.channel);
    timer_set(host->db,
              &(struct timer){LOT_TIMER, row->number, network, host_clock(host, network) + NOTICE_TIMEOUT});
    struct tournament_event event = {.type = LOT_CALLED};
    if (lot != FIRST_LOT) event.fixture = tournament->state.fixtures[lot - 1];
    tournament_add_event(tournament, events, event);
}

void tournament_close_entries(struct loaded_tournament *tournament, struct host_events *events)
{
    if (entries_are_closed(tournament)) return;
    timer_cancel(tournament->host->db, TOURNAMENT_TIMER, tournament->row.number);
    tournament_update_ratings(tournament);
    post_notice(tournament, events, FIRST_LOT);
}

void tournament_close_entries_again(struct loaded_tournament *tournament, struct host_events *events)
{
    if (field_size(&tournament->state) >= fewest_starters(tournament->state.format)) {
        post_notice(tournament, events, FIRST_LOT);
        return;
    }
    timer_cancel(tournament->host->db, LOT_TIMER, tournament->row.number);
    tournament->row.awaited_lot = NO_LOT;
    tournament_end(tournament, STAGE_DESERTED);
    tournament_add_event(tournament, events, (struct tournament_event){.type = TOURNAMENT_ENDED});
}

static void decide_by_lot(struct loaded_tournament *tournament, struct host_events *events, int number,
                          const char *message)
{
    struct fixture *fixture = &tournament->state.fixtures[number - 1];
    struct roll lot;
    if (!tournament_draw_lot(tournament, message ? message : tournament->row.seed, &lot)) return;
    fixture->lot = lot.faces[0];
    tournament_write_tie(&tournament->lines, fixture, message, &lot);
    fixture_store(tournament->host->db, tournament->row.number, fixture);
    tournament_add_event(tournament, events,
                         (struct tournament_event){MATCH_DECIDED_BY_LOT, .fixture = *fixture});
}

void tournament_call_for_lot(struct loaded_tournament *tournament, struct host_events *events, int fixture)
{
    /* Version 1 of the record has no room for a tie's own message. */
    if (tournament->state.version == RECORD_VERSION_1)
        decide_by_lot(tournament, events, fixture, NULL);
    else if (tournament->row.awaited_lot == NO_LOT)
        post_notice(tournament, events, fixture);
}

static bool needs_lot(const struct tournament_state *state, const struct fixture *fixture)
{
    return fixture->round == state->rounds_paired && fixture_winner(fixture) == NOBODY &&
           state->format->on_result(state, fixture).kind == SEQUEL_LOT;
}

/* Another match may have been tied while this one's notice was on its way. */
static void call_next_or_go_on(struct loaded_tournament *tournament, struct host_events *events)
{
    const struct tournament_state *state = &tournament->state;
    tournament->row.awaited_lot = NO_LOT;
    if (tournament->row.stage != STAGE_PLAYING) return;
    for (int i = 0; i < state->fixture_count; i++) {
        if (!needs_lot(state, &state->fixtures[i])) continue;
        post_notice(tournament, events, i + 1);
        return;
    }
    tournament_go_on(tournament, events);
}

/* NULL unless it waits for a notice. */
static struct loaded_tournament *read_waiting(struct host *host, int64_t number)
{
    struct loaded_tournament *tournament = loaded_tournament_read(host, number);
    bool waits = tournament && tournament->row.awaited_lot != NO_LOT && !stage_is_over(tournament->row.stage);
    return waits ? tournament : NULL;
}

/* The host went down or was cut off as entries closed. Live players would forfeit for not having waited. */
static bool notice_came_too_late(const struct loaded_tournament *tournament)
{
    return start_is_missed(tournament) && needs_players_at_start(tournament);
}

struct host_result host_lot_notice_posted(struct host *host, int64_t number, int64_t notice,
                                          const char *message)
{
    struct loaded_tournament *tournament = read_waiting(host, number);
    if (!tournament || tournament->row.notices != notice) return (struct host_result){0};
    struct host_events events = {0};
    int lot = tournament->row.awaited_lot;
    timer_cancel(host->db, LOT_TIMER, number);
    if (lot == FIRST_LOT && notice_came_too_late(tournament)) {
        tournament->row.awaited_lot = NO_LOT;
        miss_start(tournament, &events);
    } else if (lot == FIRST_LOT) {
        tournament->row.seed = message;
        tournament_start(tournament, &events, tournament_rounds_wanted(tournament));
    } else {
        /* A correction may have settled the match meanwhile. */
        if (needs_lot(&tournament->state, &tournament->state.fixtures[lot - 1]))
            decide_by_lot(tournament, &events, lot, message);
        call_next_or_go_on(tournament, &events);
    }
    return tournament_finish(tournament, &events);
}

struct host_result host_lot_timer_due(struct host *host, const struct timer *timer)
{
    struct loaded_tournament *tournament = read_waiting(host, timer->subject);
    if (!tournament) return (struct host_result){0};
    struct host_events events = {0};
    if (tournament->row.awaited_lot == FIRST_LOT)
        post_notice(tournament, &events, FIRST_LOT);
    else
        call_next_or_go_on(tournament, &events);
    return tournament_finish(tournament, &events);
}
