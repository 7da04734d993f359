#include "daemon/host/games/turns.h"

#include "daemon/host/games/clocks.h"
#include "daemon/host/games/conditional_moves.h"
#include "daemon/host/games/game_dice.h"
#include "daemon/host/people/ratings.h"
#include "daemon/record/replayer.h"

static void roll_until_step(struct host *host, struct loaded_game *loaded, struct buffer *lines,
                            struct rule_events *events)
{
    struct roll roll;
    while (game_needs(&loaded->state) == NEEDS_ROLL &&
           game_dice_roll(host, loaded, (size_t)loaded->variant->dice, &roll)) {
        record_write_roll(lines, &roll);
        game_roll(&loaded->state, roll.faces[0], roll.faces[1], &loaded->repetitions, events);
    }
}

/* These were made about a position that is no longer on the board. */
static void drop_stale_offers(struct game_row *game)
{
    for (enum seat seat = SEAT_A; seat <= SEAT_B; seat++)
        game->seats[seat].marks &= ~(unsigned)(OFFER_TAKEBACK | OFFER_HOUSE);
    game->proposal = NULL;
}

void turn_advance(struct host *host, struct loaded_game *loaded, struct buffer *lines,
                  struct rule_events *events)
{
    struct game_row *game = &loaded->game;
    roll_until_step(host, loaded, lines, events);
    record_append(host->db, game, buffer_text(lines), NULL);
    loaded_game_drop_draft(loaded);
    drop_stale_offers(game);
    if (game_needs(&loaded->state) == NEEDS_NOTHING) {
        struct game_result result = game_result(&loaded->state);
        game_close(host, loaded, (struct outcome){result.winner, CLOSED_BY_RULES, result.reason});
        return;
    }
    game->to_act = seat_of_player(game, game_player(&loaded->state));
    if (game->control.is_per_turn) game->seats[game->to_act].time_left = game->control.time;
    wait_begin(host, game);
}

void turn_finish(struct host *host, struct loaded_game *loaded, const struct turn_steps *steps,
                 const char *message, int64_t received, struct rule_events *events)
{
    struct game_row *game = &loaded->game;
    struct game_seat *mover = &game->seats[game->to_act];
    wait_end(game, received);
    mover->time_left += message ? game->control.increment : 0;
    mover->marks |= MARK_MOVED;
    game->seats[other_seat(game->to_act)].marks &= ~(unsigned)ALL_OFFERS;
    if (message) game->last_message = message;

    struct buffer lines = {.arena = host_arena(host)};
    record_write_turn(&lines, message, steps->items, steps->count);
    for (size_t i = 0; i < steps->count; i++)
        game_step_unchecked(&loaded->state, steps->items[i], &loaded->repetitions, events);
    turn_advance(host, loaded, &lines, events);
}

int turns_to_take_back(const struct loaded_game *loaded, enum seat seat)
{
    int turns = loaded->game.to_act == seat ? 2 : 1;
    return loaded->state.turns >= turns ? turns : 0;
}

/* The saved position cannot go backwards, but the record can. */
static void replay_record(struct host *host, struct loaded_game *loaded)
{
    const struct record *record = loaded_game_record(host, loaded);
    if (!record) return;
    struct replayer *replayer = arena_allocate(host_arena(host), 1, sizeof *replayer);
    struct problem problem;
    replayer_begin(replayer, record);
    if (!replayer_run(replayer, NULL, NULL, &problem)) db_refuse(host->db, "takeback: %s", problem.text);
    loaded->state = replayer->state;
    loaded->repetitions = replayer->repetitions;
    replayer_end(replayer);
}

void turn_take_back(struct host *host, struct loaded_game *loaded, int turns)
{
    struct game_row *game = &loaded->game;
    struct buffer lines = {.arena = host_arena(host)};
    wait_end(game, wait_clock(host, game));
    record_write_takeback(&lines, turns);
    record_append(host->db, game, lines.data, NULL);
    replay_record(host, loaded);
    plans_drop(host, game);
    turn_advance(host, loaded, &(struct buffer){.arena = host_arena(host)}, NULL);
}

void game_close(struct host *host, struct loaded_game *loaded, struct outcome outcome)
{
    struct game_row *game = &loaded->game;
    bool has_begun = game->stage == GAME_PLAYING;
    struct buffer lines = {.arena = host_arena(host)};
    /* A knockout's replay inherits what is left of the vacation. */
    wait_resume(game, wait_clock(host, game));
    record_write_result(&lines, outcome);
    record_append(host->db, game, lines.data, NULL);

    loaded->outcome = outcome;
    loaded_game_drop_draft(loaded);
    game->winner = outcome.winner;
    game->reason = outcome_reason(outcome);
    game->stage = has_begun || game->tournament ? GAME_OVER : GAME_WITHDRAWN;
    game->revision++;
    game->is_running = false;
    game->chain = (struct bytes){0};
    seats_close(host->db, game, host->date);
    if (game->is_rated && has_begun && outcome.closing != CLOSED_ABORTED) ratings_settle(host, loaded);
}

/* Until then, leaving the game gains nobody anything. */
static bool is_binding(const struct game_row *game)
{
    return game->rolls > 0 || game->tournament;
}

bool game_may_be_dropped(const struct loaded_game *loaded)
{
    const struct game_row *game = &loaded->game;
    return !is_binding(game) && !(game->seats[SEAT_A].marks & game->seats[SEAT_B].marks & MARK_MOVED);
}

static struct outcome outcome_of_no_show(const struct game_row *game)
{
    if (!game->tournament || !game->is_running) return (struct outcome){.closing = CLOSED_ABORTED};
    struct outcome outcome = {.closing = CLOSED_FORFEIT};
    for (enum seat seat = SEAT_A; seat <= SEAT_B; seat++)
        if (game->seats[seat].marks & MARK_READY) outcome.winner = player_of_seat(game, seat);
    return outcome;
}

struct outcome timeout_outcome(const struct loaded_game *loaded)
{
    const struct game_row *game = &loaded->game;
    const struct outcome aborted = {.closing = CLOSED_ABORTED};
    if (game->stage != GAME_PLAYING) return outcome_of_no_show(game);

    int waiter = game_opponent(&loaded->state);
    bool has_moved = game->seats[game->to_act].marks & MARK_MOVED;
    if (!has_moved && !is_binding(game)) return aborted;
    if (!wait_is_timed(game)) {
        /* A clock that never ran means that we could not reach the player, which is not their fault. */
        bool is_owed = game->control.time == 0 && (!has_moved || game->is_rated);
        return is_owed ? (struct outcome){waiter, CLOSED_FORFEIT, ENDING_NONE} : aborted;
    }
    bool is_drawn = loaded->variant->allows_draws && game_cannot_win(&loaded->state, waiter);
    return (struct outcome){is_drawn ? 0 : waiter, CLOSED_TIME, ENDING_NONE};
}
