#include "daemon/host/games/game_pgn.h"

#include <inttypes.h>

bool pgn_add_game(struct host *host, struct buffer *out, const struct loaded_game *loaded,
                  struct pgn_labels labels)
{
    const struct record *record = loaded_game_record(host, loaded);
    struct problem problem;
    if (!record) return false;
    if (pgn_write(out, record, labels, &problem)) return true;
    db_refuse(host->db, "game %" PRId64 " does not replay: %s", loaded->game.number, problem.text);
    return false;
}
