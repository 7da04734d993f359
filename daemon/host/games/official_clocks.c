#include "daemon/host/games/official_clocks.h"

#include "daemon/host/games/clocks.h"
#include "daemon/host/games/seat_kinds.h"

static bool finish(struct host *host, struct host_events *events, struct loaded_game *loaded,
                   struct official_act act, struct game_event event)
{
    event.by = act.by;
    event.reason = act.reason;
    loaded_game_save(host, loaded);
    game_add_event(host, events, loaded, event);
    return true;
}

bool game_pause(struct host *host, struct host_events *events, struct loaded_game *loaded,
                struct official_act act)
{
    struct game_row *game = &loaded->game;
    if (wait_is_stopped(game)) return false;
    int64_t now = wait_clock(host, game);
    wait_end(game, now);
    game->wait = WAIT_PAUSED;
    game->began = now;
    return finish(host, events, loaded, act, (struct game_event){.type = CLOCKS_PAUSED});
}

bool game_resume(struct host *host, struct host_events *events, struct loaded_game *loaded,
                 struct official_act act)
{
    struct game_row *game = &loaded->game;
    if (!wait_is_stopped(game)) return false;
    wait_run(host, game);
    /* A player is prompted afresh. The computer's search is for the revision that it was asked about. */
    if (!game_plays_by_itself(game)) {
        loaded_game_drop_draft(loaded);
        wait_begin(host, game);
    }
    return finish(host, events, loaded, act, (struct game_event){.type = CLOCKS_RESUMED});
}

bool seat_can_gain_time(const struct game_row *game, enum seat seat)
{
    return game->control.time > 0 && (!game->control.is_per_turn || seat == game->to_act) &&
           !seat_acts_by_itself(game, seat);
}

bool game_add_time(struct host *host, struct host_events *events, struct loaded_game *loaded, enum seat seat,
                   int64_t amount, struct official_act act)
{
    struct game_row *game = &loaded->game;
    if (game->stage == GAME_PLAYING && !seat_can_gain_time(game, seat)) return false;
    if (game->stage != GAME_PLAYING)
        game->timeout += amount;
    else
        game->seats[seat].time_left += amount;
    /* For a crowd, `is_reminded` means that its first voting window is over, so it must stay. */
    if (game->wait == WAIT_RUNNING && !game_is_put_to_vote(game)) game->is_reminded = false;
    return finish(host, events, loaded, act,
                  (struct game_event){.type = TIME_ADDED, .seat = seat, .amount = amount});
}
