#include "daemon/host/games/deadlines.h"

#include "daemon/host/games/access.h"
#include "daemon/host/games/clocks.h"
#include "daemon/host/games/game_flow.h"
#include "daemon/host/games/official_clocks.h"
#include "daemon/host/games/rulings.h"
#include "daemon/host/games/seat_kinds.h"
#include "daemon/host/games/votes.h"
#include "rules/mate_search.h"
#include "storage/tables/outbox.h"
#include "storage/tables/set_aside.h"

/* A reminder may come early by the turn's time divided by this, so as to share a message with another. */
enum { EARLY_REMINDER_DIVISOR = 50 };

/* A large round's games are posted over minutes, and nobody can say `ready` before theirs has been. */
static bool is_unposted_pairing(const struct game_row *game)
{
    return game->tournament && !game->control.is_per_turn && game->stage == GAME_SET_UP &&
           game->wait == WAIT_RUNNING && !game->is_prompt_shown;
}

static bool pairing_is_queued(struct host *host, const struct game_row *game)
{
    const char *channel = game->seats[SEAT_A].venue.channel;
    return is_unposted_pairing(game) &&
           outbox_holds_back(host->db, network_of(host, channel), channel, game->number);
}

void host_prompt_shown(struct host *host, struct game_row *game, int64_t revision)
{
    if (!game_is_open(game) || game->revision != revision || game->is_prompt_shown) return;
    /* It comes too late to change why the time ran out. */
    if (game->wait == WAIT_FOR_MODERATOR) return;
    if (is_unposted_pairing(game)) wait_run(host, game);
    wait_prompt_shown(host, game);
    game_save_waiting(host, game);
}

static struct outcome no_show_outcome(const struct game_row *game)
{
    if (!game->tournament) return ABORTED;
    struct outcome outcome = {.closing = CLOSED_FORFEIT};
    /* Not void: a knockout would replay that for ever in a channel where nothing can be shown. */
    if (game->wait == WAIT_FOR_MODERATOR) return outcome;
    for (enum seat seat = SEAT_A; seat <= SEAT_B; seat++)
        if (game->seats[seat].marks & MARK_READY) outcome.winner = player_of_seat(game, seat);
    return outcome;
}

static struct outcome timeout_outcome(const struct loaded_game *loaded)
{
    const struct game_row *game = &loaded->game;
    if (game->stage != GAME_PLAYING) return no_show_outcome(game);
    if (game->wait == WAIT_FOR_MODERATOR) return ABORTED;

    int opponent = game_opponent(&loaded->state);
    bool has_moved = game->seats[game->to_act].marks & MARK_MOVED;
    if (!has_moved && !game_is_binding(game)) return ABORTED;
    if (!wait_is_timed(game)) {
        bool is_forfeit = game->control.time == 0 && (!has_moved || game->is_rated);
        return is_forfeit ? (struct outcome){opponent, CLOSED_FORFEIT, ENDING_NONE} : ABORTED;
    }
    bool is_drawn = loaded->variant->allows_draws && game_proves_no_win(&loaded->state, opponent);
    return (struct outcome){is_drawn ? 0 : opponent, CLOSED_TIME, ENDING_NONE};
}

static enum why_closed timeout_reason(const struct game_row *game, struct outcome outcome)
{
    if (game->wait == WAIT_FOR_MODERATOR) return WHY_NOBODY_RULED;
    if (game->stage == GAME_OFFERED) return WHY_NOBODY_ACCEPTED;
    if (game->stage == GAME_SET_UP && !game->tournament) return WHY_NOBODY_READY;
    if (!wait_is_timed(game)) return WHY_IDLE;
    return outcome.closing == CLOSED_ABORTED ? WHY_NEVER_MOVED : WHY_PLAIN;
}

/* Whether the host, or else the opponent, may be why the time ran out. In a community that the opponent does
 * not share, only the player's own side can have silenced the bot. */
static bool may_have_been_wronged(struct host *host, const struct game_row *game)
{
    enum seat seat = game_awaited_seat(game);
    if (set_aside_has_message(host->db, game->seats[seat].person.id, game->revised)) return true;
    if (game->is_prompt_shown) return false;
    if (set_aside_has_reply(host->db, game->number, game->revision)) return true;
    return !game_has_two_communities(game) && !seat_acts_by_itself(game, other_seat(seat));
}

static struct host_result time_out(struct host *host, struct loaded_game *loaded, bool came_late)
{
    struct outcome outcome = timeout_outcome(loaded);
    bool is_first_flag = loaded->game.wait != WAIT_FOR_MODERATOR;
    if (is_first_flag && outcome.closing != CLOSED_ABORTED && may_have_been_wronged(host, &loaded->game)) {
        wait_for_moderator(host, &loaded->game);
        return game_save_with_event(host, loaded, (struct game_event){.type = MODERATOR_AWAITED});
    }
    return game_conclude(
        host, loaded, outcome,
        (struct game_event){.why = timeout_reason(&loaded->game, outcome), .came_late = came_late});
}

struct host_result host_check_deadline(struct host *host, struct loaded_game *loaded,
                                       const struct actor *actor)
{
    const struct game_row *game = &loaded->game;
    enum seat seat;
    bool is_on_clock =
        game->stage == GAME_PLAYING && seat_of_actor(game, actor, &seat) && seat == game->to_act;
    if (!is_on_clock || !wait_is_timed(game) || request_counts_from(actor) <= wait_deadline(game))
        return NOT_REFUSED;
    struct host_result result = time_out(host, loaded, true);
    result.refusal = game_refuse(host, loaded, REFUSED_TOO_LATE).refusal;
    return result;
}

/* The correspondence games in which that person's clock runs. */
static struct own_games running_games(struct host *host, const char *person)
{
    struct seat_summaries all = seat_summaries_of(host->db, person, NULL);
    struct own_games games = {arena_allocate(host_arena(host), all.count + 1, sizeof *games.items), 0};
    for (const struct seat_summary *it = all.items; it < all.items + all.count; it++) {
        struct own_game *own = &games.items[games.count];
        if (it->stage != GAME_PLAYING || it->to_act != it->seat || !it->is_per_turn) continue;
        own->seat = it->seat;
        games.count += game_find(host->db, it->game, &own->game) && wait_is_timed(&own->game);
    }
    return games;
}

struct own_games overdue_games_of(struct host *host, const char *person)
{
    struct own_games all = running_games(host, person), overdue = {all.items, 0};
    for (size_t i = 0; i < all.count; i++)
        if (all.items[i].game.is_reminded) overdue.items[overdue.count++] = all.items[i];
    return overdue;
}

/* One reminder covers this game and the player's others that are about to be due. Those are saved here. */
static struct own_games gather_reminders(struct host *host, const struct game_row *game, int64_t now)
{
    struct own_games all = running_games(host, game->seats[game->to_act].person.id), due = {all.items, 0};
    for (size_t i = 0; i < all.count; i++) {
        struct game_row *other = &all.items[i].game;
        if (other->is_reminded || wait_warning(other) > now + other->control.time / EARLY_REMINDER_DIVISOR)
            continue;
        other->is_reminded = true;
        if (other->number != game->number) game_save_waiting(host, other);
        due.items[due.count++] = all.items[i];
    }
    return due;
}

static void warn(struct host *host, struct host_events *events, struct loaded_game *loaded, int64_t now)
{
    struct game_row *game = &loaded->game;
    if (game->wait == WAIT_FOR_MODERATOR)
        game_add_event(host, events, loaded, (struct game_event){.type = MODERATOR_AWAITED});
    else if (!wait_is_timed(game))
        game_add_event(host, events, loaded,
                       (struct game_event){.type = GAME_IDLE,
                                           .amount = wait_deadline(game) - wait_warning(game),
                                           .outcome = timeout_outcome(loaded)});
    else if (game->stage == GAME_PLAYING)
        game_add_event(
            host, events, NULL,
            (struct game_event){.type = TURNS_OVERDUE, .games = gather_reminders(host, game, now)});
    else
        game_add_event(
            host, events, loaded,
            (struct game_event){.type = game->stage == GAME_OFFERED ? CHALLENGE_UNANSWERED : READY_OVERDUE});
    game->is_reminded = true;
}

/* Messages are known to have been read only up to the timer's own moment, so that is what counts as now. */
struct host_result host_deadline_due(struct host *host, const struct timer *timer)
{
    struct host_events events = {0};
    struct loaded_game *loaded = loaded_game_read(host, timer->subject);
    if (!loaded || !game_is_open(&loaded->game)) return NOT_REFUSED;
    struct game_row *game = &loaded->game;
    game->alarm = 0;
    if (game->wait == WAIT_PAUSED && wait_expiry(game) <= timer->due) {
        game_resume(host, &events, loaded, (struct official_act){0});
        return host_finish(host, &events);
    }
    if (game_plays_by_itself(game)) {
        /* Any delay is the host's own, as when the job was set aside. The next turn sets the timer again. */
        game_store(host->db, game);
        return NOT_REFUSED;
    }
    if (game->wait == WAIT_UNSTARTED || pairing_is_queued(host, game)) wait_run(host, game);
    if (vote_window_is_open(game) && vote_window_end(game) <= timer->due)
        return vote_close_window(host, loaded, timer->due);
    if (wait_expiry(game) <= timer->due) return time_out(host, loaded, false);
    if (wait_warning(game) <= timer->due) warn(host, &events, loaded, timer->due);
    game_save_waiting(host, game);
    return host_finish(host, &events);
}
