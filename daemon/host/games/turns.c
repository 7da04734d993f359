#include "daemon/host/games/turns.h"

#include "daemon/record/replayer.h"
#include "daemon/host/games/clocks.h"
#include "daemon/host/games/game_dice.h"
#include "daemon/host/games/conditional_moves.h"
#include "daemon/host/people/ratings.h"

static void roll_until_step(struct host *host, struct sitting *sitting, struct buffer *lines,
                            struct happenings *happenings)
{
    struct roll roll;
    while (game_needs(&sitting->state) == NEEDS_ROLL &&
           dealer_roll(host, sitting, (size_t)sitting->variant->dice, &roll)) {
        record_write_roll(lines, &roll);
        game_roll(&sitting->state, roll.faces[0], roll.faces[1], &sitting->repetitions, happenings);
    }
}

/* These were made about a position that is no longer on the board. */
static void drop_stale_offers(struct game *game)
{
    for (enum seat seat = SEAT_A; seat <= SEAT_B; seat++)
        game->seats[seat].marks &= ~(unsigned)(OFFER_TAKEBACK | OFFER_HOUSE);
    game->proposal = NULL;
}

void turn_advance(struct host *host, struct sitting *sitting, struct buffer *lines,
                  struct happenings *happenings)
{
    struct game *game = &sitting->game;
    roll_until_step(host, sitting, lines, happenings);
    record_append(host->db, game, buffer_text(lines), NULL);
    sitting_drop_draft(sitting);
    drop_stale_offers(game);
    if (game_needs(&sitting->state) == NEEDS_NOTHING) {
        struct game_result result = game_result(&sitting->state);
        game_close(host, sitting, (struct outcome){result.winner, CLOSED_BY_RULES, result.reason});
        return;
    }
    game->to_act = seat_of_player(game, game_player(&sitting->state));
    if (game->control.is_per_turn) game->seats[game->to_act].time_left = game->control.time;
    wait_begin(host, game);
}

void turn_finish(struct host *host, struct sitting *sitting, const struct turn_steps *steps,
                 const char *message, int64_t received, struct happenings *happenings)
{
    struct game *game = &sitting->game;
    struct game_seat *mover = &game->seats[game->to_act];
    wait_end(game, received);
    mover->time_left += message ? game->control.increment : 0;
    mover->marks |= MARK_MOVED;
    game->seats[other_seat(game->to_act)].marks &= ~(unsigned)ALL_OFFERS;
    if (message) game->last_message = message;

    struct buffer lines = {.arena = host_arena(host)};
    record_write_turn(&lines, message, steps->items, steps->count);
    for (size_t i = 0; i < steps->count; i++)
        game_step_unchecked(&sitting->state, steps->items[i], &sitting->repetitions, happenings);
    turn_advance(host, sitting, &lines, happenings);
}

int turns_to_take_back(const struct sitting *sitting, enum seat seat)
{
    int turns = sitting->game.to_act == seat ? 2 : 1;
    return sitting->state.turns >= turns ? turns : 0;
}

/* The saved position cannot go backwards, but the record can. */
static void replay_record(struct host *host, struct sitting *sitting)
{
    const struct record *record = sitting_record(host, sitting);
    if (!record) return;
    struct replayer *replayer = arena_allocate(host_arena(host), 1, sizeof *replayer);
    struct problem problem;
    replayer_begin(replayer, record);
    if (!replayer_run(replayer, NULL, NULL, &problem)) db_refuse(host->db, "takeback: %s", problem.text);
    sitting->state = replayer->state;
    sitting->repetitions = replayer->repetitions;
    replayer_end(replayer);
}

void turn_take_back(struct host *host, struct sitting *sitting, int turns)
{
    struct game *game = &sitting->game;
    struct buffer lines = {.arena = host_arena(host)};
    wait_end(game, wait_clock(host, game));
    record_write_takeback(&lines, turns);
    record_append(host->db, game, lines.data, NULL);
    replay_record(host, sitting);
    plans_drop(host, game);
    turn_advance(host, sitting, &(struct buffer){.arena = host_arena(host)}, NULL);
}

void game_close(struct host *host, struct sitting *sitting, struct outcome outcome)
{
    struct game *game = &sitting->game;
    bool has_begun = game->stage == GAME_PLAYING;
    struct buffer lines = {.arena = host_arena(host)};
    /* A knockout's replay inherits what is left of the vacation. */
    wait_resume(game, wait_clock(host, game));
    record_write_result(&lines, outcome);
    record_append(host->db, game, lines.data, NULL);

    sitting->outcome = outcome;
    sitting_drop_draft(sitting);
    game->winner = outcome.winner;
    game->reason = outcome_reason(outcome);
    game->stage = has_begun || game->tournament ? GAME_OVER : GAME_WITHDRAWN;
    game->stamp++;
    game->is_running = false;
    game->chain = (struct bytes){0};
    seats_close(host->db, game, host->date);
    if (game->is_rated && has_begun && outcome.closing != CLOSED_ABORTED) ratings_settle(host, sitting);
}

/* Until then, leaving the game gains nobody anything. */
static bool is_binding(const struct game *game)
{
    return game->rolls > 0 || game->tournament;
}

bool game_may_be_dropped(const struct sitting *sitting)
{
    const struct game *game = &sitting->game;
    return !is_binding(game) && !(game->seats[SEAT_A].marks & game->seats[SEAT_B].marks & MARK_MOVED);
}

static struct outcome outcome_of_no_show(const struct game *game)
{
    if (!game->tournament || !game->is_running) return (struct outcome){.closing = CLOSED_ABORTED};
    struct outcome outcome = {.closing = CLOSED_FORFEIT};
    for (enum seat seat = SEAT_A; seat <= SEAT_B; seat++)
        if (game->seats[seat].marks & MARK_READY) outcome.winner = player_of_seat(game, seat);
    return outcome;
}

struct outcome outcome_of_silence(const struct sitting *sitting)
{
    const struct game *game = &sitting->game;
    const struct outcome aborted = {.closing = CLOSED_ABORTED};
    if (game->stage != GAME_PLAYING) return outcome_of_no_show(game);

    int waiter = game_opponent(&sitting->state);
    bool has_moved = game->seats[game->to_act].marks & MARK_MOVED;
    if (!has_moved && !is_binding(game)) return aborted;
    if (!wait_is_timed(game)) {
        /* A clock that never ran means that we could not reach the player, which is not their fault. */
        bool is_owed = game->control.time == 0 && (!has_moved || game->is_rated);
        return is_owed ? (struct outcome){waiter, CLOSED_FORFEIT, ENDING_NONE} : aborted;
    }
    bool is_drawn = sitting->variant->allows_draws && game_cannot_win(&sitting->state, waiter);
    return (struct outcome){is_drawn ? 0 : waiter, CLOSED_TIME, ENDING_NONE};
}
