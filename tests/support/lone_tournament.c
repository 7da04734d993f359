#include "tests/support/lone_tournament.h"

#include "common/strings.h"
#include "daemon/host/games/challenges.h"
#include "daemon/host/games/offers.h"
#include "daemon/host/tournaments/lots.h"
#include "daemon/text/verdicts/verdicts.h"
#include "daemon/tournament/formats/formats.h"
#include "daemon/tournament/record/record.h"
#include "storage/tables/ratings.h"

enum tournament_reason reason_of(struct host_result result)
{
    assert_null(result.refusal.game);
    assert_int_equal(result.events.count == 0, host_refused(result));
    return result.refusal.tournament ? result.refusal.tournament->reason : TOURNAMENT_ALLOWS;
}

const char *names_of(struct host *host, struct host_events events)
{
    static const char *const names[] = {
        [TOURNAMENT_CREATED] = "created",  [ENTRANT_JOINED] = "joined",
        [ENTRANT_RETURNED] = "returned",   [ENTRANT_CHANGED_ARMY] = "army",
        [ENTRANT_LEFT] = "left",           [ENTRANT_REMOVED] = "removed",
        [ENTRANT_STAYED_AWAY] = "absent",  [ENTRANT_READMITTED] = "readmitted",
        [TOURNAMENT_STARTED] = "started",  [TOURNAMENT_PAIRED] = "paired",
        [MATCH_REPLAYED] = "replayed",     [LOT_CALLED] = "notice",
        [LOTS_RECOMMITTED] = "commit",     [CANCELLING_PROPOSED] = "proposed",
        [MATCH_DECIDED_BY_LOT] = "lot",    [ROUND_ENDED] = "round",
        [STANDINGS_CHANGED] = "standings", [RESULT_CORRECTED] = "corrected",
        [CALENDAR_NEWS] = "calendar",      [TOURNAMENT_CANCELLED] = "cancelled",
        [TOURNAMENT_ENDED] = "ended"};
    struct buffer text = {.arena = host_arena(host)};
    for (size_t i = 0; i < events.count; i++) {
        const struct host_event *event = &events.items[i];
        if (event->game && event->game->type != GAME_ENDED) continue;
        buffer_format(&text, "%s%s", text.length ? " " : "",
                      event->game ? "game" : names[event->tournament->type]);
    }
    return buffer_text(&text);
}

const struct tournament_event *event_in(struct host_events events, enum tournament_event_type type)
{
    for (size_t i = 0; i < events.count; i++)
        if (events.items[i].tournament && events.items[i].tournament->type == type)
            return events.items[i].tournament;
    fail_msg("no event of type %d", type);
    return NULL;
}

struct tournament_terms usual_terms(const char *format)
{
    struct tournament_terms terms = {.name = "Cup",
                                     .variant = variant_find("standard"),
                                     .control = {10 * MINUTE, 5 * SECOND, false},
                                     .allows_vacations = true,
                                     .break_time = USUAL_BREAK};
    for (size_t i = 0; tournament_formats[i]; i++)
        if (same_text(tournament_format_names[i], format)) terms.format = tournament_formats[i];
    assert_non_null(terms.format);
    return terms;
}

struct host_result create(struct host *host, struct tournament_terms terms)
{
    return host_create_tournament(host, lone_moderator(host, "org"),
                                  arena_bytes(host_arena(host), &terms, sizeof terms));
}

struct loaded_tournament *newest(struct host *host)
{
    struct listed_tournaments list = tournaments_listed(host->db, LONE_CHANNEL, "console:org");
    assert_true(list.count > 0);
    struct loaded_tournament *tournament = loaded_tournament_read(host, list.items[0].number);
    assert_non_null(tournament);
    return tournament;
}

struct host_result join(struct host *host, const char *handle)
{
    return host_join_tournament(newest(host), lone_actor(host, handle), (struct army_choice){0});
}

struct host_result leave(struct host *host, const char *handle)
{
    return host_leave_tournament(newest(host), lone_actor(host, handle));
}

struct host_result remove_player(struct host *host, const char *handle)
{
    return host_remove_entrant(newest(host), lone_actor(host, "org"), &lone_actor(host, handle)->person,
                               NULL);
}

struct host_result readmit(struct host *host, const char *handle)
{
    return host_readmit_entrant(newest(host), lone_actor(host, "org"), &lone_actor(host, handle)->person,
                                NULL);
}

struct host_result start(struct host *host, int rounds)
{
    return host_start_tournament(newest(host), lone_actor(host, "org"), rounds);
}

struct host_events deliver_notice(struct host *host)
{
    const struct tournament_row *row = &newest(host)->row;
    const char *message = arena_format(host_arena(host), "console:notice-%d", (int)row->notices);
    return host_lot_notice_posted(host, row->number, row->notices, message).events;
}

struct host_result correct(struct host *host, int fixture, enum fixture_result result)
{
    return host_correct_result(newest(host), lone_moderator(host, "org"), fixture, result);
}

void open_with(struct host *host, struct tournament_terms terms, int players)
{
    assert_done(create(host, terms));
    for (int i = 1; i <= players; i++) {
        const char *handle = arena_format(host_arena(host), "p%d", i);
        rating_store(host->db,
                     &(struct rating){LONE_CHANNEL, terms.variant->name, lone_actor(host, handle)->person,
                                      .strength = {2000 - i, 60, 0.06}, .played = host->date});
        assert_done(join(host, handle));
    }
}

void start_with(struct host *host, struct tournament_terms terms, int players)
{
    open_with(host, terms, players);
    assert_done(start(host, 0));
    lone_host_run_jobs(host);
}

struct fixture fixture_numbered(struct host *host, int number)
{
    const struct tournament_state *state = &newest(host)->state;
    assert_in_range(number, 1, state->fixture_count);
    return state->fixtures[number - 1];
}

struct loaded_game *game_of(struct host *host, int fixture)
{
    struct loaded_game *loaded = loaded_game_read(host, fixture_numbered(host, fixture).game);
    assert_non_null(loaded);
    return loaded;
}

const char *player_of(struct host *host, int fixture, enum seat seat)
{
    return game_of(host, fixture)->game.seats[seat].person.name;
}

static struct host_events act(struct host *host, int fixture, enum seat seat,
                              struct host_result (*use_case)(struct host *, struct loaded_game *,
                                                             const struct actor *))
{
    struct host_result result =
        use_case(host, game_of(host, fixture), lone_actor(host, player_of(host, fixture, seat)));
    assert_false(host_refused(result));
    return result.events;
}

void say_ready(struct host *host, int fixture, enum seat seat)
{
    act(host, fixture, seat, host_ready);
}

struct host_events play(struct host *host, int fixture, enum fixture_result result)
{
    for (enum seat seat = SEAT_A; seat <= SEAT_B; seat++)
        if (!(game_of(host, fixture)->game.seats[seat].marks & MARK_READY)) say_ready(host, fixture, seat);
    if (result != FIXTURE_DRAWN)
        return act(host, fixture, result == FIXTURE_WHITE_WON ? SEAT_B : SEAT_A, host_resign);
    act(host, fixture, SEAT_A, host_offer_draw);
    return act(host, fixture, SEAT_B, host_offer_draw);
}

const char *verified_record(struct host *host)
{
    struct buffer record = tournament_proof(newest(host)), report = {.arena = host_arena(host)};
    struct problem problem;
    if (!verify_tournament(buffer_bytes(&record), keyring_newest(host->keys)->public_key, &report, &problem))
        fail_msg("%s in\n%.4000s", problem.text, record.data);
    return record.data;
}
