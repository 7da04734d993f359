#include "storage/tables/calendar.h"

#include "common/memory.h"
#include "common/packing.h"
#include "storage/query.h"

void check_in_store(struct db *db, int64_t tournament, const char *person)
{
    QUERY(db, "INSERT INTO check_in (tournament, person) VALUES ($1, $2) ON CONFLICT DO NOTHING",
          as_integer(tournament), as_text(person));
}

bool has_checked_in(struct db *db, int64_t tournament, const char *person)
{
    struct rows rows = QUERY(db, "SELECT 1 FROM check_in WHERE tournament = $1 AND person = $2",
                             as_integer(tournament), as_text(person));
    return rows.count > 0;
}

void check_ins_forget(struct db *db, const char *person)
{
    QUERY(db, "DELETE FROM check_in WHERE person = $1", as_text(person));
}

void check_ins_drop(struct db *db, int64_t tournament)
{
    QUERY(db, "DELETE FROM check_in WHERE tournament = $1", as_integer(tournament));
}

void series_store(struct db *db, const struct series *series)
{
    QUERY(db,
          "INSERT INTO series (number, latest, planned, rounds, season, idle, is_stopped) "
          "VALUES ($1, $2, $3, $4, $5, $6, $7) ON CONFLICT (number) DO UPDATE SET latest = excluded.latest, "
          "planned = excluded.planned, season = excluded.season, idle = excluded.idle, "
          "is_stopped = excluded.is_stopped",
          as_integer(series->number), as_integer(series->latest), as_integer(series->planned),
          as_integer(series->rounds), as_integer(series->season), as_integer(series->idle),
          as_integer(series->is_stopped));
}

bool series_of(struct db *db, int64_t tournament, struct series *series)
{
    struct rows rows = QUERY(db,
                             "SELECT number, latest, planned, rounds, season, idle, is_stopped FROM series "
                             "WHERE number = (SELECT e.series FROM edition e WHERE e.tournament = $1)",
                             as_integer(tournament));
    if (rows.count == 0) return false;
    struct row row = row_of(rows, 0);
    *series = (struct series){
        .number = row_integer(row, "number"),
        .latest = row_integer(row, "latest"),
        .planned = row_integer(row, "planned"),
        .rounds = (int)row_integer(row, "rounds"),
        .season = (int)row_integer(row, "season"),
        .idle = (int)row_integer(row, "idle"),
        .is_stopped = row_integer(row, "is_stopped"),
    };
    return true;
}

void edition_store(struct db *db, int64_t tournament, const struct series *series)
{
    QUERY(db,
          "INSERT INTO edition (tournament, series, season) VALUES ($1, $2, $3) "
          "ON CONFLICT (tournament) DO UPDATE SET season = excluded.season",
          as_integer(tournament), as_integer(series->number), as_integer(series->season));
}

void season_scores_drop(struct db *db, int64_t tournament)
{
    QUERY(db, "DELETE FROM season_score WHERE tournament = $1", as_integer(tournament));
}

void season_score_store(struct db *db, int64_t tournament, int entrant, int points, bool has_won)
{
    QUERY(db, "INSERT INTO season_score (tournament, entrant, points, wins) VALUES ($1, $2, $3, $4)",
          as_integer(tournament), as_integer(entrant), as_integer(points), as_integer(has_won));
}

struct season_table season_table_of(struct db *db, int64_t series, int season)
{
    struct rows rows = QUERY(
        db,
        "SELECT t.person, t.points, t.wins, t.editions, named.name FROM ("
        "SELECT n.person, CAST(SUM(s.points) AS BIGINT) AS points, CAST(SUM(s.wins) AS BIGINT) AS wins, "
        "COUNT(*) AS editions, MAX(s.tournament) AS latest FROM edition e "
        "JOIN season_score s ON s.tournament = e.tournament "
        "JOIN entrant n ON n.tournament = s.tournament AND n.number = s.entrant "
        "WHERE e.series = $1 AND e.season = $2 GROUP BY n.person) t "
        "JOIN entrant named ON named.tournament = t.latest AND named.person = t.person "
        "ORDER BY t.points DESC, t.wins DESC, t.person",
        as_integer(series), as_integer(season));
    struct season_table table = {arena_allocate(db_arena(db), rows.count + 1, sizeof *table.rows),
                                 (int)rows.count};
    for (size_t i = 0; i < rows.count; i++) {
        struct row row = row_of(rows, i);
        const char *name = row_text(row, "name");
        table.rows[i] = (struct season_row){{row_text(row, "person"), name ? name : unnamed_person},
                                            (int)row_integer(row, "points"),
                                            (int)row_integer(row, "wins"),
                                            (int)row_integer(row, "editions")};
    }
    return table;
}

void round_deadline_store(struct db *db, const struct round_deadline *deadline)
{
    QUERY(db,
          "INSERT INTO round_deadline (tournament, round, ends, step, due, clock_lag, last_fixture) "
          "VALUES ($1, $2, $3, $4, $5, $6, $7) ON CONFLICT (tournament, round) DO UPDATE SET "
          "ends = excluded.ends, step = excluded.step, due = excluded.due, clock_lag = excluded.clock_lag, "
          "last_fixture = excluded.last_fixture",
          as_integer(deadline->tournament), as_integer(deadline->round), as_integer(deadline->ends),
          as_integer(deadline->step), as_integer(deadline->due), as_integer(deadline->clock_lag),
          as_integer(deadline->last_fixture));
}

#define SELECT_DEADLINE                                                                                      \
    "SELECT tournament, round, ends, step, due, clock_lag, last_fixture, "                                   \
    "COALESCE(paused_at, 0) AS paused_at FROM round_deadline "

static bool read_deadline(struct rows rows, struct round_deadline *deadline)
{
    if (rows.count == 0) return false;
    struct row row = row_of(rows, 0);
    *deadline = (struct round_deadline){
        .tournament = row_integer(row, "tournament"),
        .round = (int)row_integer(row, "round"),
        .ends = row_integer(row, "ends"),
        .step = (enum deadline_step)row_integer(row, "step"),
        .due = row_integer(row, "due"),
        .clock_lag = row_integer(row, "clock_lag"),
        .last_fixture = (int)row_integer(row, "last_fixture"),
        .paused_at = row_integer(row, "paused_at"),
    };
    return true;
}

bool round_deadline_find(struct db *db, int64_t tournament, int round, struct round_deadline *deadline)
{
    return read_deadline(QUERY(db, SELECT_DEADLINE "WHERE tournament = $1 AND round = $2",
                               as_integer(tournament), as_integer(round)),
                         deadline);
}

bool round_deadline_next(struct db *db, int64_t tournament, struct round_deadline *deadline)
{
    return read_deadline(
        QUERY(db, SELECT_DEADLINE "WHERE tournament = $1 AND step < $2 ORDER BY due, round LIMIT 1",
              as_integer(tournament), as_integer(DEADLINE_DONE)),
        deadline);
}

void round_deadlines_pause(struct db *db, int64_t tournament, int64_t reading)
{
    QUERY(db, "UPDATE round_deadline SET paused_at = $2 WHERE tournament = $1", as_integer(tournament),
          as_integer(reading));
}

void round_deadlines_resume(struct db *db, int64_t tournament, int64_t reading)
{
    QUERY(db,
          "UPDATE round_deadline SET clock_lag = clock_lag + paused_at - $2, paused_at = NULL "
          "WHERE tournament = $1 AND paused_at IS NOT NULL",
          as_integer(tournament), as_integer(reading));
}

void appointment_store(struct db *db, const struct appointment *appointment)
{
    struct buffer sides = {.arena = db_arena(db)};
    for (size_t i = 0; i < COUNT_OF(appointment->sides); i++) {
        const struct appointment_side *side = &appointment->sides[i];
        pack_u8(&sides, side->has_tried);
        pack_u8(&sides, (uint8_t)side->offers);
        for (int j = 0; j < MOST_TIMES_OFFERED; j++)
            pack_u64(&sides, j < side->time_count ? (uint64_t)side->times[j] : 0);
    }
    QUERY(db,
          "INSERT INTO appointment (tournament, game, agreed, sides) VALUES ($1, $2, $3, $4) "
          "ON CONFLICT (game) DO UPDATE SET agreed = excluded.agreed, sides = excluded.sides",
          as_integer(appointment->tournament), as_integer(appointment->game), as_integer(appointment->agreed),
          as_bytes(buffer_bytes(&sides)));
}

struct appointment appointment_of(struct db *db, int64_t game)
{
    struct appointment appointment = {.game = game};
    struct rows rows =
        QUERY(db, "SELECT tournament, agreed, sides FROM appointment WHERE game = $1", as_integer(game));
    if (rows.count == 0) return appointment;
    struct row row = row_of(rows, 0);
    appointment.tournament = row_integer(row, "tournament");
    appointment.agreed = row_integer(row, "agreed");
    struct unpacker in = {.rest = row_bytes(row, "sides")};
    for (size_t i = 0; i < COUNT_OF(appointment.sides); i++) {
        struct appointment_side *side = &appointment.sides[i];
        side->has_tried = unpack_u8(&in);
        side->offers = unpack_u8(&in);
        for (int j = 0; j < MOST_TIMES_OFFERED; j++)
            side->time_count += (side->times[j] = (int64_t)unpack_u64(&in)) != 0;
    }
    return appointment;
}

void time_used_add(struct db *db, const struct game_row *game, enum seat seat, int64_t span)
{
    QUERY(db,
          "INSERT INTO time_used (tournament, game, seat, used) VALUES ($1, $2, $3, $4) "
          "ON CONFLICT (tournament, game, seat) DO UPDATE SET used = time_used.used + excluded.used",
          as_integer(game->tournament), as_integer(game->number), as_integer(seat), as_integer(span));
}

int64_t time_used_by(struct db *db, const struct game_row *game, enum seat seat)
{
    return only_cell(QUERY(db, "SELECT used FROM time_used WHERE tournament = $1 AND game = $2 AND seat = $3",
                           as_integer(game->tournament), as_integer(game->number), as_integer(seat)))
        .integer;
}

void round_dates_drop(struct db *db, int64_t tournament)
{
    QUERY(db, "DELETE FROM time_used WHERE tournament = $1", as_integer(tournament));
    QUERY(db, "DELETE FROM round_deadline WHERE tournament = $1", as_integer(tournament));
    QUERY(db, "DELETE FROM appointment WHERE tournament = $1", as_integer(tournament));
}
