#include "daemon/host/operator/powers.h"

#include "daemon/host/games/game_flow.h"
#include "daemon/host/games/refusals.h"
#include "daemon/host/people/access.h"
#include "storage/tables/schedule.h"

/* A row among the clocks. */
#define PAUSED_SINCE "paused since"

struct host_result host_overrule(struct host *host, struct loaded_game *loaded, struct ruling ruling)
{
    const struct game_row *game = &loaded->game;
    if (!game_is_open(game)) return game_refuse(host, loaded, REFUSED_CLOSED);
    if (!ruling.is_void && game->stage != GAME_PLAYING && !game->tournament)
        return game_refuse(host, loaded, REFUSED_RULING_ON_CHALLENGE);
    if (!ruling.is_void && !ruling.winner && !loaded->variant->allows_draws)
        return game_refuse(host, loaded, REFUSED_RULING_OF_DRAW);
    struct outcome outcome =
        ruling.is_void ? ABORTED : (struct outcome){ruling.winner, CLOSED_ADJUDICATION, ENDING_NONE};
    return game_conclude(host, loaded, outcome, (struct game_event){.why = WHY_PLAIN});
}

bool host_set_mark(struct host *host, const char *subject, const char *kind, int64_t amount,
                   const char *reason)
{
    const struct access_mark *old = access_mark_of(host, subject, kind);
    if (old && old->amount == amount) return false;
    access_mark_store(host->db, &(struct access_mark){subject, kind, host->date, amount, reason});
    return true;
}

bool host_clear_mark(struct host *host, const char *subject, const char *kind)
{
    if (!access_mark_of(host, subject, kind)) return false;
    access_mark_remove(host->db, subject, kind);
    return true;
}

bool host_pause_all_clocks(struct host *host, bool is_paused)
{
    if (is_paused == (clocks_paused_since(host->db) != 0)) return false;
    clock_store(host->db, PAUSED_SINCE, is_paused ? host->date : 0);
    return true;
}

int64_t clocks_paused_since(struct db *db)
{
    return clock_reading(db, PAUSED_SINCE);
}

void host_log_action(struct host *host, struct admin_action action)
{
    action.date = host->date;
    admin_action_add(host->db, &action);
}
