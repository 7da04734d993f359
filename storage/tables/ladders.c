#include "storage/tables/ladders.h"

#include "storage/query.h"

bool ladder_find(struct db *db, int64_t number, struct ladder_row *ladder)
{
    struct rows rows =
        QUERY(db, "SELECT community, channel, variant, turn_time, is_rated FROM ladder WHERE number = $1",
              as_integer(number));
    if (rows.count == 0) return false;
    struct row row = row_of(rows, 0);
    *ladder = (struct ladder_row){
        .number = number,
        .venue = {row_text(row, "community"), row_text(row, "channel"), NULL},
        .variant = row_text(row, "variant"),
        .turn_time = row_integer(row, "turn_time"),
        .is_rated = row_integer(row, "is_rated"),
    };
    return true;
}

int64_t ladder_in_channel(struct db *db, const char *channel)
{
    return only_cell(QUERY(db, "SELECT number FROM ladder WHERE channel = $1", as_text(channel))).integer;
}

void ladder_store(struct db *db, struct ladder_row *ladder)
{
    ladder->number = only_cell(QUERY(db,
                                     "INSERT INTO ladder (community, channel, variant, turn_time, is_rated) "
                                     "VALUES ($1, $2, $3, $4, $5) "
                                     "ON CONFLICT (channel) DO UPDATE SET variant = excluded.variant, "
                                     "turn_time = excluded.turn_time, "
                                     "is_rated = excluded.is_rated RETURNING number",
                                     as_text(ladder->venue.community), as_text(ladder->venue.channel),
                                     as_text(ladder->variant), as_integer(ladder->turn_time),
                                     as_integer(ladder->is_rated)))
                         .integer;
}

struct rungs rungs_of(struct db *db, int64_t ladder)
{
    struct rows rows =
        QUERY(db,
              "SELECT person, name, place, wins, draws, losses, idle_from, away_until FROM rung "
              "WHERE ladder = $1 ORDER BY place",
              as_integer(ladder));
    struct rungs found = {arena_allocate(db_arena(db), rows.count, sizeof *found.items), rows.count};
    for (size_t i = 0; i < rows.count; i++) {
        struct row row = row_of(rows, i);
        found.items[i] = (struct rung){
            .person = {row_text(row, "person"), row_text(row, "name")},
            .place = row_integer(row, "place"),
            .tally = {row_integer(row, "wins"), row_integer(row, "draws"), row_integer(row, "losses")},
            .idle_from = row_integer(row, "idle_from"),
            .away_until = row_integer(row, "away_until"),
        };
    }
    return found;
}

void rung_store(struct db *db, int64_t ladder, const struct rung *rung)
{
    QUERY(db,
          "INSERT INTO rung (ladder, person, name, place, wins, draws, losses, idle_from, away_until) "
          "VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9) ON CONFLICT (ladder, person) DO UPDATE SET "
          "name = excluded.name, place = excluded.place, wins = excluded.wins, draws = excluded.draws, "
          "losses = excluded.losses, idle_from = excluded.idle_from",
          as_integer(ladder), as_text(rung->person.id), as_text(rung->person.name), as_integer(rung->place),
          as_integer(rung->tally.wins), as_integer(rung->tally.draws), as_integer(rung->tally.losses),
          as_integer(rung->idle_from), as_integer(rung->away_until));
}

void rung_remove(struct db *db, int64_t ladder, const char *person)
{
    QUERY(db, "DELETE FROM rung WHERE ladder = $1 AND person = $2", as_integer(ladder), as_text(person));
}

void rungs_note_vacation(struct db *db, const char *person, int64_t now, int64_t ends)
{
    QUERY(
        db,
        "UPDATE rung SET idle_from = idle_from + $3 - CASE WHEN away_until > $2 THEN away_until ELSE $2 END, "
        "away_until = $3 WHERE person = $1",
        as_text(person), as_integer(now), as_integer(ends));
}

void rungs_forget(struct db *db, const char *person)
{
    QUERY(db, "DELETE FROM rung WHERE person = $1", as_text(person));
}

struct ladder_games ladder_games_of(struct db *db, int64_t ladder)
{
    struct rows rows =
        QUERY(db,
              "SELECT game, challenger, defender, is_open, challenger_free, defender_free, pair_free "
              "FROM ladder_game WHERE ladder = $1 ORDER BY game",
              as_integer(ladder));
    struct ladder_games found = {arena_allocate(db_arena(db), rows.count, sizeof *found.items), rows.count};
    for (size_t i = 0; i < rows.count; i++) {
        struct row row = row_of(rows, i);
        found.items[i] = (struct ladder_game){
            .game = row_integer(row, "game"),
            .challenger = row_text(row, "challenger"),
            .defender = row_text(row, "defender"),
            .is_open = row_integer(row, "is_open"),
            .challenger_free = row_integer(row, "challenger_free"),
            .defender_free = row_integer(row, "defender_free"),
            .pair_free = row_integer(row, "pair_free"),
        };
    }
    return found;
}

void ladder_game_store(struct db *db, int64_t ladder, const struct ladder_game *game)
{
    QUERY(db,
          "INSERT INTO ladder_game (ladder, game, challenger, defender, is_open, challenger_free, "
          "defender_free, pair_free) VALUES ($1, $2, $3, $4, $5, $6, $7, $8) ON CONFLICT (ladder, game) DO "
          "UPDATE SET is_open = excluded.is_open, challenger_free = excluded.challenger_free, "
          "defender_free = excluded.defender_free, pair_free = excluded.pair_free",
          as_integer(ladder), as_integer(game->game), as_text(game->challenger), as_text(game->defender),
          as_integer(game->is_open), as_integer(game->challenger_free), as_integer(game->defender_free),
          as_integer(game->pair_free));
}

void ladder_games_prune(struct db *db, int64_t ladder, int64_t now)
{
    QUERY(db, "DELETE FROM ladder_game WHERE ladder = $1 AND is_open = 0 AND pair_free <= $2",
          as_integer(ladder), as_integer(now));
}

struct won_challenges won_challenges_of(struct db *db, const char *person, const char *community,
                                        int64_t since)
{
    /* The `||` keeps SQLite to the person's index, and off the whole community's. */
    struct rows rows = QUERY(
        db,
        "SELECT own.game, own.channel, other.person FROM seat AS own JOIN game ON game.number = own.game "
        "JOIN seat AS other ON other.game = own.game AND other.side = 1 WHERE own.person = $1 AND "
        "own.closed > $3 AND own.side = 0 AND own.community || '' = $2 AND (marks_a & $4) <> 0 AND "
        "winner = player_one + 1 ORDER BY own.channel, own.closed DESC",
        as_text(person), as_text(community), as_integer(since), as_integer(MARK_LADDER));
    struct won_challenges found = {arena_allocate(db_arena(db), rows.count, sizeof *found.items), rows.count};
    for (size_t i = 0; i < rows.count; i++) {
        struct row row = row_of(rows, i);
        found.items[i] = (struct won_challenge){row_integer(row, "game"), row_text(row, "channel"),
                                                row_text(row, "person")};
    }
    return found;
}
