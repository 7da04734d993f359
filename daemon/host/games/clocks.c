#include "daemon/host/games/clocks.h"

#include "common/strings.h"
#include "daemon/host/games/seat_kinds.h"
#include "daemon/host/time_control.h"
#include "storage/tables/people.h"
#include "storage/tables/schedule.h"

#define IDLE_WARNING (7 * DAY)
/* After which a challenge to anyone is offered the computer. */
#define LONELY_AFTER (10 * MINUTE)
/* How long a moderator has. The rest of a live tournament waits meanwhile. */
#define MODERATOR_TIME (3 * DAY)
#define LIVE_ROUND_MODERATOR_TIME (15 * MINUTE)

enum { REMINDER_SHARE = 5 };

static int64_t at_least(int64_t value, int64_t least)
{
    return value > least ? value : least;
}

static const char *network_waited_for(struct host *host, const struct game_row *game)
{
    enum seat seat = game->stage == GAME_PLAYING ? game->to_act : SEAT_A;
    return network_of(host, game->seats[seat].venue.channel);
}

int64_t wait_clock(struct host *host, const struct game_row *game)
{
    return host_clock(host, network_waited_for(host, game));
}

void seat_note_relay(struct game_seat *seat, const struct actor *actor)
{
    if (actor->written) seat->marks |= MARK_RELAYED;
}

int64_t request_counts_from(const struct actor *actor)
{
    return actor->received - (actor->lag < LAG_ALLOWANCE ? actor->lag : LAG_ALLOWANCE);
}

bool wait_is_timed(const struct game_row *game)
{
    if (game->restore_stage == RESTORE_REREADING || game->wait != WAIT_RUNNING) return false;
    return game->stage != GAME_PLAYING || (game->control.time > 0 && !game_plays_by_itself(game));
}

static int64_t time_allowed(const struct game_row *game)
{
    return game->stage == GAME_PLAYING ? game->seats[game->to_act].time_left : game->timeout;
}

/* What the wait has cost its player by that moment. */
static int64_t time_used(const struct game_row *game, int64_t until)
{
    return at_least(until - game->began - game->grace, 0);
}

static void charge(struct game_row *game, int64_t until)
{
    int64_t *allowed = game->stage == GAME_PLAYING ? &game->seats[game->to_act].time_left : &game->timeout;
    if (until <= game->began) return;
    *allowed -= time_used(game, until);
    game->grace = at_least(game->grace - (until - game->began), 0);
    game->began = until;
}

int64_t wait_deadline(const struct game_row *game)
{
    if (game->wait == WAIT_PAUSED) return game->began + LONGEST_OFFICIAL_PAUSE;
    if (game->wait == WAIT_FOR_MODERATOR && game->restore_stage != RESTORE_REREADING)
        return game->began + (game->tournament && clock_is_live(game->control) ? LIVE_ROUND_MODERATOR_TIME
                                                                               : MODERATOR_TIME);
    return game->began + (wait_is_timed(game) ? game->grace + time_allowed(game) : IDLE_LIMIT);
}

int64_t wait_expiry(const struct game_row *game)
{
    bool may_lag = game->stage == GAME_PLAYING && game->seats[game->to_act].marks & MARK_RELAYED;
    return wait_deadline(game) + (may_lag ? LAG_ALLOWANCE : 0);
}

bool vote_window_is_open(const struct game_row *game)
{
    return game_is_put_to_vote(game) && game->wait == WAIT_RUNNING && game->restore_stage == RESTORE_NONE &&
           game->grace > 0;
}

int64_t vote_window_end(const struct game_row *game)
{
    return game->began + game->grace - (game->is_reminded ? 0 : game->vote_window);
}

/* A crowd gets no reminders, so its `is_reminded` says that the first window is over. */
void wait_extend_vote(struct game_row *game)
{
    if (game->is_reminded) {
        game->began += game->grace;
        game->grace = 0;
    }
    game->is_reminded = true;
}

static int64_t time_to_vote(const struct game_row *game)
{
    return game_is_put_to_vote(game) ? 2 * game->vote_window : 0;
}

int64_t wait_warning(const struct game_row *game)
{
    int64_t deadline = wait_deadline(game), expiry = wait_expiry(game);
    if (game_is_put_to_vote(game) && game->wait == WAIT_RUNNING)
        return vote_window_is_open(game) ? vote_window_end(game) : expiry;
    if (game->is_reminded || game->wait == WAIT_PAUSED) return expiry;
    if (game->wait == WAIT_FOR_MODERATOR) return (game->began + deadline) / 2;
    if (!wait_is_timed(game)) return deadline - IDLE_WARNING;
    if (game->stage == GAME_OFFERED && game_is_for_rung(game)) return at_least(deadline - DAY, game->began);
    if (game->stage == GAME_OFFERED)
        return game->seats[SEAT_B].person.id || game->code ? expiry : game->began + LONELY_AFTER;
    bool awaits_entrant = game->stage == GAME_SET_UP && game->tournament;
    if (!game->control.is_per_turn) return awaits_entrant ? deadline - game->timeout / 2 : expiry;
    int64_t lead = game->control.time / REMINDER_SHARE;
    /* A tournament may allow far less for `ready` than for a turn. */
    if (awaits_entrant && lead > game->timeout / 2) lead = game->timeout / 2;
    return at_least(deadline - lead, game->began);
}

void wait_resume(struct game_row *game, int64_t now)
{
    int64_t unused = game->began - now;
    if (unused <= 0) return;
    game->began = now;
    /* Where both are waited for, seat b's pause was the later. */
    for (int seat = SEAT_B; seat >= SEAT_A; seat--) {
        if (!game_waits_for(game, (enum seat)seat)) continue;
        int64_t *left = &game->seats[seat].pause_left;
        int64_t room = game->tournament ? at_least(LONGEST_TOURNAMENT_PAUSE - *left, 0) : unused;
        int64_t returned = unused < room ? unused : room;
        *left += returned;
        unused -= returned;
    }
}

static void pause_for_vacation(struct host *host, struct game_row *game, enum seat seat, int64_t now)
{
    struct game_seat *it = &game->seats[seat];
    if (it->pause_left <= 0 || !it->person.id) return;
    int64_t wanted = vacation_of(host->db, it->person.id).ends - at_least(game->began, now);
    if (wanted <= 0 || wait_deadline(game) <= now) return;
    charge(game, now);
    int64_t granted = wanted < it->pause_left ? wanted : it->pause_left;
    it->pause_left -= granted;
    game->began += granted;
    /* Whoever comes back to little time is told so again. */
    game->is_reminded = false;
}

/* A challenge that costs nothing to ignore needs no pause. */
static bool lapses_freely(const struct game_row *game)
{
    return game->stage == GAME_OFFERED && !game_is_for_rung(game);
}

void wait_follow_vacations(struct host *host, struct game_row *game)
{
    if (!game->control.is_per_turn || !wait_is_timed(game) || lapses_freely(game)) return;
    int64_t now = wait_clock(host, game);
    wait_resume(game, now);
    for (enum seat seat = SEAT_A; seat <= SEAT_B; seat++)
        if (game_waits_for(game, seat)) pause_for_vacation(host, game, seat, now);
}

void wait_run(struct host *host, struct game_row *game)
{
    game->wait = WAIT_RUNNING;
    game->began = wait_clock(host, game);
    game->grace = PROMPT_GRACE + time_to_vote(game);
    game->is_reminded = false;
    wait_follow_vacations(host, game);
}

void wait_begin(struct host *host, struct game_row *game)
{
    game->revision++;
    game->revised = host->date;
    game->restore_announced = 0;
    game->is_prompt_shown = false;
    if (game->wait != WAIT_PAUSED) wait_run(host, game);
}

void wait_prompt_shown(struct host *host, struct game_row *game)
{
    if (game->restore_stage == RESTORE_ANNOUNCING) {
        game->restore_stage = RESTORE_NONE;
        game->restore_announced = host->date;
    }
    if (game->wait == WAIT_UNSTARTED) wait_run(host, game);
    if (wait_is_timed(game)) charge(game, wait_clock(host, game));
    if (game_is_put_to_vote(game) && game->wait == WAIT_RUNNING) wait_run(host, game);
    game->grace = time_to_vote(game);
    game->is_prompt_shown = true;
}

void wait_for_moderator(struct host *host, struct game_row *game)
{
    game->wait = WAIT_FOR_MODERATOR;
    game->began = wait_clock(host, game);
    game->is_reminded = false;
}

void wait_end(struct game_row *game, int64_t received)
{
    if (!wait_is_timed(game)) return;
    if (game->control.is_per_turn) wait_resume(game, received);
    charge(game, received);
}

int64_t clock_left(struct host *host, const struct game_row *game, enum seat seat)
{
    int64_t left = game->stage == GAME_PLAYING ? game->seats[seat].time_left : game->timeout;
    if (!game_waits_for(game, seat)) return at_least(left, 0);
    if (game->wait == WAIT_FOR_MODERATOR) return 0;
    if (wait_is_timed(game)) left -= time_used(game, wait_clock(host, game));
    return at_least(left, 0);
}

int64_t clock_stopped_for(struct host *host, const struct game_row *game)
{
    if (!wait_is_timed(game) || !game->control.is_per_turn) return 0;
    /* A clock that was read ahead of an outage is a little ahead too, and that is no vacation. */
    int64_t ahead = game->began - wait_clock(host, game);
    return ahead > 2 * MINUTE ? ahead : 0;
}

/* A timer that is early does no harm, since ringing sets it again. So most turns leave it alone. */
static void keep_timer(struct host *host, struct game_row *game)
{
    if (!game_is_open(game)) {
        if (game->alarm) timer_cancel(host->db, GAME_TIMER, game->number);
        game->alarm = 0;
        return;
    }
    int64_t due = at_least(wait_warning(game), 1);
    bool has_one_clock = same_text(network_of(host, game->seats[SEAT_A].venue.channel),
                                   network_of(host, game->seats[SEAT_B].venue.channel));
    if (has_one_clock && game->alarm && game->alarm <= due) return;
    game->alarm = due;
    timer_set(host->db, &(struct timer){GAME_TIMER, game->number, network_waited_for(host, game), due});
}

void game_save_waiting(struct host *host, struct game_row *game)
{
    keep_timer(host, game);
    game_store(host->db, game);
}
