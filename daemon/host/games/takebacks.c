#include "daemon/host/games/takebacks.h"

#include "daemon/host/games/clocks.h"
#include "daemon/host/games/conditional_moves.h"
#include "daemon/host/games/game_flow.h"
#include "daemon/host/games/refusals.h"
#include "daemon/record/replayer.h"

static int turns_to_undo(const struct loaded_game *loaded, enum seat asker)
{
    return loaded->game.to_act == asker ? 2 : 1;
}

struct host_result takeback_check(struct host *host, const struct loaded_game *loaded, enum seat asker)
{
    /* That would be a way to roll again. */
    if (loaded->variant->dice > 0) return game_refuse(host, loaded, REFUSED_TAKEBACK_WITH_DICE);
    if (loaded->state.turns < turns_to_undo(loaded, asker))
        return game_refuse(host, loaded, REFUSED_NOTHING_TO_TAKE_BACK);
    return game_check_room_for_edit(host, loaded);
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

/* Any other edit drops a standing request, so what takeback_check() found still holds. */
struct host_result takeback_carry_out(struct host *host, struct loaded_game *loaded, enum seat asker)
{
    struct game_row *game = &loaded->game;
    struct host_events events = {0};
    struct buffer lines = {.arena = host_arena(host)};
    int turns = turns_to_undo(loaded, asker);
    wait_end(game, wait_clock(host, game));
    record_write_takeback(&lines, turns);
    record_append(host->db, game, lines.data, NULL);
    game->edits++;
    replay_record(host, loaded);
    plans_drop(host, game);
    game_advance(host, loaded, &(struct buffer){.arena = host_arena(host)}, NULL);
    game_add_event(host, &events, loaded,
                   (struct game_event){.type = TURN_TAKEN_BACK, .seat = asker, .amount = turns});
    return game_carry_on(host, &events, loaded);
}
