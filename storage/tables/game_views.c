#include "storage/tables/game_views.h"

#include "storage/query.h"

struct game_view game_view_of(struct db *db, int64_t game)
{
    struct rows rows = QUERY(
        db, "SELECT scene, deferred, prompt, prompt_stamp FROM game_view WHERE game = $1", as_integer(game));
    if (rows.count == 0) return (struct game_view){0};
    struct row row = row_of(rows, 0);
    return (struct game_view){
        .scene = row_bytes(row, "scene"),
        .deferred = row_bytes(row, "deferred"),
        .prompt = row_text(row, "prompt"),
        .prompt_revision = row_integer(row, "prompt_stamp"),
    };
}

void game_view_store_board(struct db *db, int64_t game, struct bytes scene, struct bytes deferred)
{
    QUERY(db,
          "INSERT INTO game_view (game, scene, deferred) VALUES ($1, $2, $3) "
          "ON CONFLICT (game) DO UPDATE SET scene = excluded.scene, deferred = excluded.deferred",
          as_integer(game), as_bytes(scene), as_bytes(deferred));
}

void game_view_store_prompt(struct db *db, int64_t game, int64_t revision, const char *message)
{
    QUERY(db,
          "INSERT INTO game_view (game, prompt, prompt_stamp) VALUES ($1, $2, $3) "
          "ON CONFLICT (game) DO UPDATE SET prompt = excluded.prompt, prompt_stamp = excluded.prompt_stamp",
          as_integer(game), as_text(message), as_integer(revision));
}
