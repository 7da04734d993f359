#include "storage/tables/result_totals.h"

#include "common/strings.h"
#include "storage/query.h"

/* As in the migration that made `result_total`. */
static bool has_result(const struct game_row *game)
{
    return game->stage == GAME_OVER &&
           (game->winner || !(same_text(game->reason, "aborted") || same_text(game->reason, "forfeit")));
}

void result_total_change(struct db *db, const struct game_row *game, enum seat seat, const char *channel,
                         int change)
{
    const char *person = game->seats[seat].person.id;
    if (!person || !has_result(game)) return;
    bool is_draw = game->winner == 0, is_win = game->winner == (game->player_one == seat ? 1 : 2);
    QUERY(db,
          "INSERT INTO result_total (person, channel, variant, wins, draws, losses) "
          "VALUES ($1, $2, $3, $4, $5, $6) ON CONFLICT (person, channel, variant) DO UPDATE SET "
          "wins = result_total.wins + excluded.wins, draws = result_total.draws + excluded.draws, "
          "losses = result_total.losses + excluded.losses",
          as_text(person), as_text(channel), as_text(game->variant), as_integer(is_win ? change : 0),
          as_integer(is_draw ? change : 0), as_integer(is_win || is_draw ? 0 : change));
    if (change < 0)
        QUERY(db,
              "DELETE FROM result_total WHERE person = $1 AND channel = $2 AND variant = $3 AND "
              "wins + draws + losses <= 0",
              as_text(person), as_text(channel), as_text(game->variant));
}

void result_totals_change(struct db *db, const struct game_row *game, int change)
{
    result_total_change(db, game, SEAT_A, game->seats[SEAT_A].venue.channel, change);
    result_total_change(db, game, SEAT_B, game->seats[SEAT_B].venue.channel, change);
}

#define TOTALS_OF_PERSON "SELECT channel, variant, wins, draws, losses FROM result_total WHERE person = $1"

struct results_by_channel results_of(struct db *db, const char *person, const char *channel)
{
    struct rows rows =
        channel ? QUERY(db, TOTALS_OF_PERSON " AND channel = $2", as_text(person), as_text(channel))
                : QUERY(db, TOTALS_OF_PERSON, as_text(person));
    struct results_by_channel found = {arena_allocate(db_arena(db), rows.count, sizeof *found.items),
                                       rows.count};
    for (size_t i = 0; i < rows.count; i++) {
        struct row row = row_of(rows, i);
        found.items[i] = (struct channel_results){
            row_text(row, "channel"),
            row_text(row, "variant"),
            {row_integer(row, "wins"), row_integer(row, "draws"), row_integer(row, "losses")}};
    }
    return found;
}
