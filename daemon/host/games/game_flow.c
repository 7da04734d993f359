#include "daemon/host/games/game_flow.h"

#include <string.h>

#include "daemon/host/games/clocks.h"
#include "daemon/host/games/conditional_moves.h"
#include "daemon/host/games/game_dice.h"
#include "daemon/host/games/rated_games.h"
#include "daemon/host/games/refusals.h"
#include "daemon/host/games/seat_kinds.h"

/* All that the host signs must verify, so the longest record has to fit what the verifier reads. A takeback
 * brings two more turns at most. A byte of an id may be escaped as three. The room that is left is for the
 * header, the armies and the rolls. */
enum {
    LONGEST_MESSAGE_ID = 300,
    MOST_PLAYS = GAME_TURN_LIMIT + 3 * MOST_EDITS,
    LONGEST_PLAY = 16 + 3 * LONGEST_MESSAGE_ID + 6 * RECORD_MOST_STEPS,
};
_Static_assert(MOST_PLAYS + CHAIN_LENGTH < LINES_MOST / 2, "a record could have too many lines to verify");
_Static_assert((int64_t)MOST_PLAYS *LONGEST_PLAY < LINES_MOST_BYTES * 3 / 4,
               "a record could be too long to verify");

struct host_result game_check_room_for_edit(struct host *host, const struct loaded_game *loaded)
{
    if (loaded->game.edits < MOST_EDITS) return NOT_REFUSED;
    return game_refuse_with(
        host, (struct game_refusal){.code = REFUSED_TOO_MANY_EDITS, .loaded = loaded, .amount = MOST_EDITS});
}

struct rule_events *rule_events_new(struct host *host)
{
    return arena_allocate(host_arena(host), 1, sizeof(struct rule_events));
}

static void write_outcome(struct host *host, struct loaded_game *loaded, struct outcome outcome)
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
    game->wait = WAIT_UNSTARTED;
    game->chain = (struct bytes){0};
    seats_close(host->db, game, host->date);
    if (game->is_rated && has_begun) game_rate(host, loaded);
}

void game_close(struct host *host, struct host_events *events, struct loaded_game *loaded,
                struct outcome outcome, struct game_event how)
{
    write_outcome(host, loaded, outcome);
    loaded_game_save(host, loaded);
    how.type = loaded->game.stage == GAME_WITHDRAWN ? CHALLENGE_CLOSED : GAME_ENDED;
    game_add_event(host, events, loaded, how);
}

struct host_result game_conclude(struct host *host, struct loaded_game *loaded, struct outcome outcome,
                                 struct game_event how)
{
    struct host_events events = {0};
    game_close(host, &events, loaded, outcome, how);
    return host_finish(host, &events);
}

static void roll_until_step(struct host *host, struct loaded_game *loaded, struct buffer *lines,
                            struct rule_events *happened)
{
    struct roll roll;
    while (game_needs(&loaded->state) == NEEDS_ROLL &&
           game_dice_roll(host, loaded, (size_t)loaded->variant->dice, &roll)) {
        record_write_roll(lines, &roll);
        game_roll(&loaded->state, roll.faces[0], roll.faces[1], &loaded->repetitions, happened);
    }
}

/* These were about a position that is no longer on the board. */
static void drop_stale_offers(struct game_row *game)
{
    for (enum seat seat = SEAT_A; seat <= SEAT_B; seat++)
        game->seats[seat].marks &= ~(unsigned)(OFFER_TAKEBACK | OFFER_HOUSE | ALL_RULINGS);
    game->proposal = NULL;
}

void game_advance(struct host *host, struct loaded_game *loaded, struct buffer *lines,
                  struct rule_events *happened)
{
    struct game_row *game = &loaded->game;
    roll_until_step(host, loaded, lines, happened);
    record_append(host->db, game, buffer_text(lines), NULL);
    loaded_game_drop_draft(loaded);
    drop_stale_offers(game);
    if (game_needs(&loaded->state) == NEEDS_NOTHING) {
        struct game_result result = game_result(&loaded->state);
        write_outcome(host, loaded, (struct outcome){result.winner, CLOSED_BY_RULES, result.reason});
        return;
    }
    game->to_act = seat_of_player(game, game_player(&loaded->state));
    if (game->control.is_per_turn) game->seats[game->to_act].time_left = game->control.time;
    wait_begin(host, game);
}

struct host_result game_carry_on(struct host *host, struct host_events *events, struct loaded_game *loaded)
{
    const struct game_row *game = &loaded->game;
    if (game_plays_by_itself(game)) seat_kind_of(game, game->to_act)->begin_turn(host, loaded);
    loaded_game_save(host, loaded);
    game_add_event(host, events, loaded,
                   (struct game_event){.type = game_is_open(game) ? TURN_AWAITED : GAME_ENDED});
    return host_finish(host, events);
}

enum after_turn { PLAY_ON, CLAIM_DRAW };

static struct game_event play_one_turn(struct host *host, struct loaded_game *loaded,
                                       const struct turn_steps *steps, const char *message, int64_t received,
                                       enum after_turn after)
{
    struct arena *arena = host_arena(host);
    struct game_row *game = &loaded->game;
    struct game_seat *mover = &game->seats[game->to_act];
    struct rule_events *happened = rule_events_new(host);
    struct game_event event = {
        .type = TURN_PLAYED,
        .seat = game->to_act,
        .happened = happened,
        .before = arena_bytes(arena, &loaded->state, sizeof loaded->state),
        .steps = arena_bytes(arena, steps, sizeof *steps),
    };
    if (message && strlen(message) > LONGEST_MESSAGE_ID)
        db_refuse(host->db, "a message's id is longer than the %d bytes that a record takes",
                  LONGEST_MESSAGE_ID);
    wait_end(game, received);
    mover->time_left += message ? game->control.increment : 0;
    mover->marks |= MARK_MOVED;
    game->seats[other_seat(game->to_act)].marks &= ~(unsigned)ALL_OFFERS;
    if (message) game->last_message = message;

    struct buffer lines = {.arena = arena};
    record_write_turn(&lines, message, steps->items, steps->count);
    for (size_t i = 0; i < steps->count; i++)
        game_step_unchecked(&loaded->state, steps->items[i], &loaded->repetitions, happened);
    if (after == CLAIM_DRAW && game_draw_claim(&loaded->state) != ENDING_NONE) {
        record_append(host->db, game, lines.data, NULL);
        write_outcome(host, loaded, (struct outcome){.closing = CLOSED_CLAIM});
    } else {
        game_advance(host, loaded, &lines, happened);
    }
    return event;
}

/* The turn became the opponent's when the move was made, which was `delay` before the host read it. They may
 * have seen it in the channel meanwhile, and even answered it. */
static void date_from_move(struct loaded_game *loaded, enum seat mover, const struct actor *actor,
                           int64_t delay)
{
    struct game_row *game = &loaded->game;
    if (game->to_act == mover || loaded->variant->dice > 0) return;
    int64_t date = actor->written ? actor->written : actor->sent;
    if (date > 0 && date < game->revised) game->revised = date;
    /* A slow host still gets some time to show the turn. */
    if (delay > 0) game->grace -= delay < PROMPT_GRACE / 2 ? delay : PROMPT_GRACE / 2;
}

struct host_result game_play(struct host *host, struct loaded_game *loaded, const struct turn_steps *steps,
                             const struct actor *actor)
{
    struct host_events events = {0};
    struct turn_steps planned = {.count = 1};
    const char *message = actor ? actor->message : NULL;
    for (bool goes_on = true; goes_on; steps = &planned, actor = NULL) {
        /* A conditional move takes no time. */
        int64_t now = wait_clock(host, &loaded->game), received = actor ? request_counts_from(actor) : now;
        struct game_event event = play_one_turn(host, loaded, steps, message, received, PLAY_ON);
        if (actor) date_from_move(loaded, event.seat, actor, now - actor->received);
        message = plans_follow(host, loaded, event.steps->items[0], &planned.items[0]);
        event.was_planned = steps == &planned;
        event.is_answered = goes_on = message != NULL;
        game_add_event(host, &events, loaded, event);
    }
    return game_carry_on(host, &events, loaded);
}

struct host_result game_play_and_claim(struct host *host, struct loaded_game *loaded,
                                       const struct turn_steps *steps, const struct actor *actor)
{
    struct host_events events = {0};
    struct game_event event =
        play_one_turn(host, loaded, steps, actor->message, request_counts_from(actor), CLAIM_DRAW);
    event.is_answered = true;
    game_add_event(host, &events, loaded, event);
    return game_carry_on(host, &events, loaded);
}
