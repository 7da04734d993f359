#include "storage/tables/games.h"

#include "storage/query.h"
#include "storage/tables/result_totals.h"

#define TERMS                                                                                                \
    "(variant, fen, first_seat, clock_time, clock_increment, clock_is_per_turn, has_thread, code, "          \
    "tournament, rematch_of, key_generation, created, vote_window)"
#define GIVEN_TERMS "($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13)"

int64_t game_reserve(struct db *db, int64_t tournament)
{
    return only_cell(QUERY(db,
                           "INSERT INTO game (variant, first_seat, clock_time, clock_increment, "
                           "clock_is_per_turn, has_thread, "
                           "tournament, rematch_of, key_generation, created, stage) VALUES ('', 0, 0, 0, 0, "
                           "0, $1, 0, 0, 0, $2) RETURNING number",
                           as_integer(tournament), as_integer(GAME_RESERVED)))
        .integer;
}

bool game_is_reserved(struct db *db, int64_t number)
{
    return QUERY(db, "SELECT 1 FROM game WHERE number = $1 AND stage = $2", as_integer(number),
                 as_integer(GAME_RESERVED))
        .count;
}

void game_add(struct db *db, struct game_row *game)
{
    const struct cell cells[] = {as_text(game->variant),
                                 as_text(game->fen),
                                 as_integer(game->first),
                                 as_integer(game->control.time),
                                 as_integer(game->control.increment),
                                 as_integer(game->control.is_per_turn),
                                 as_integer(game->has_thread),
                                 as_text(game->code),
                                 as_integer(game->tournament),
                                 as_integer(game->rematch_of),
                                 as_integer(game->key_generation),
                                 as_integer(game->created),
                                 as_integer(game->vote_window),
                                 as_integer(game->number)};
    if (game->number)
        db_query(db, "UPDATE game SET " TERMS " = " GIVEN_TERMS " WHERE number = $14", cells,
                 COUNT_OF(cells));
    else
        game->number =
            only_cell(db_query(db, "INSERT INTO game " TERMS " VALUES " GIVEN_TERMS " RETURNING number",
                               cells, COUNT_OF(cells) - 1))
                .integer;
}

void game_store(struct db *db, const struct game_row *game)
{
    db_note_change(db, (struct db_change){.game = game});
    const struct game_seat *a = &game->seats[SEAT_A], *b = &game->seats[SEAT_B];
    QUERY(db,
          "UPDATE game SET stage = $2, is_rated = $3, player_one = $4, to_act = $5, stamp = $6, state = $7, "
          "draft = $8, chain = $9, rolls = $10, last_message = $11, last_part = $12, offers_made = $13, "
          "proposal = $14, began = $15, is_running = $16, is_reminded = $17, patience = $18, alarm = $19, "
          "is_prompt_shown = $20, edits = $21, winner = $22, reason = $23, marks_a = $24, marks_b = $25, "
          "time_a = $26, time_b = $27, pause_a = $28, pause_b = $29, earlier_rolls = $30, "
          "restore_stage = $31, restore_announced = $32, grace = $33, revised = $34, "
          "next_draw_offer_a = $35, next_draw_offer_b = $36 WHERE number = $1",
          as_integer(game->number), as_integer(game->stage), as_integer(game->is_rated),
          as_integer(game->player_one), as_integer(game->to_act), as_integer(game->revision),
          as_bytes(game->state), as_text(game->draft), as_bytes(game->chain), as_integer(game->rolls),
          as_text(game->last_message), as_integer(game->last_part), as_integer(game->offers_made),
          as_text(game->proposal), as_integer(game->began), as_integer(game->wait),
          as_integer(game->is_reminded), as_integer(game->timeout), as_integer(game->alarm),
          as_integer(game->is_prompt_shown), as_integer(game->edits), as_integer(game->winner),
          as_text(game->reason), as_integer(a->marks), as_integer(b->marks), as_integer(a->time_left),
          as_integer(b->time_left), as_integer(a->pause_left), as_integer(b->pause_left),
          as_integer(game->earlier_rolls), as_integer(game->restore_stage),
          as_integer(game->restore_announced), as_integer(game->grace), as_integer(game->revised),
          as_integer(a->next_draw_offer), as_integer(b->next_draw_offer));
}

void seat_store(struct db *db, const struct game_row *game, enum seat seat)
{
    db_note_change(db, (struct db_change){.game = game});
    const struct game_seat *it = &game->seats[seat];
    QUERY(
        db,
        "INSERT INTO seat (game, side, person, name, community, channel, thread, army, plans, closed) "
        "VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, 0) ON CONFLICT (game, side) DO UPDATE SET "
        "person = excluded.person, name = excluded.name, community = excluded.community, "
        "channel = excluded.channel, thread = excluded.thread, army = excluded.army, plans = excluded.plans",
        as_integer(game->number), as_integer(seat), as_text(it->person.id), as_text(it->person.name),
        as_text(it->venue.community), as_text(it->venue.channel), as_text(it->venue.thread),
        as_text(it->army), as_text(it->plans));
}

#define LAST_CLOSED(where) "SELECT closed FROM seat WHERE " where " ORDER BY closed DESC LIMIT 1"

static int64_t later_than(struct rows last, int64_t date)
{
    return only_cell(last).integer < date ? date : only_cell(last).integer + 1;
}

/* The date can stand still or go back, and the game that ended last must still be known. */
static int64_t closing_order(struct db *db, const struct game_row *game, int64_t date)
{
    for (const struct game_seat *it = game->seats; it < game->seats + COUNT_OF(game->seats); it++) {
        date = later_than(QUERY(db, LAST_CLOSED("person = $1"), as_text(it->person.id)), date);
        date = later_than(QUERY(db, LAST_CLOSED("channel = $1"), as_text(it->venue.channel)), date);
    }
    return date;
}

void seats_close(struct db *db, const struct game_row *game, int64_t date)
{
    int64_t closed = game->stage == GAME_WITHDRAWN ? -1 : closing_order(db, game, date > 0 ? date : 1);
    QUERY(db, "UPDATE seat SET closed = $2, plans = NULL WHERE game = $1", as_integer(game->number),
          as_integer(closed));
    result_totals_change(db, game, 1);
}

void seats_move_from_thread(struct db *db, const char *channel, const char *thread)
{
    struct rows moved =
        QUERY(db,
              "UPDATE seat SET channel = thread, thread = NULL WHERE channel = $1 AND thread = $2 "
              "RETURNING game, side",
              as_text(channel), as_text(thread));
    for (size_t i = 0; i < moved.count; i++) {
        struct game_row game;
        if (!game_find(db, row_integer(row_of(moved, i), "game"), &game)) continue;
        enum seat seat = row_integer(row_of(moved, i), "side") ? SEAT_B : SEAT_A;
        result_total_change(db, &game, seat, channel, -1);
        result_total_change(db, &game, seat, thread, 1);
    }
}

static enum seat seat_in(struct cell cell)
{
    return cell.integer ? SEAT_B : SEAT_A;
}

static struct game_row game_of(struct row row)
{
    return (struct game_row){
        .number = row_integer(row, "number"),
        .variant = row_text(row, "variant"),
        .fen = row_text(row, "fen"),
        .first = (enum first_seat)row_integer(row, "first_seat"),
        .control = {row_integer(row, "clock_time"), row_integer(row, "clock_increment"),
                    row_integer(row, "clock_is_per_turn")},
        .vote_window = row_integer(row, "vote_window"),
        .has_thread = row_integer(row, "has_thread"),
        .code = row_text(row, "code"),
        .tournament = row_integer(row, "tournament"),
        .rematch_of = row_integer(row, "rematch_of"),
        .key_generation = (uint32_t)row_integer(row, "key_generation"),
        .created = row_integer(row, "created"),
        .stage = (enum game_stage)row_integer(row, "stage"),
        .is_rated = row_integer(row, "is_rated"),
        .player_one = seat_in(row_cell(row, "player_one")),
        .to_act = seat_in(row_cell(row, "to_act")),
        .revision = row_integer(row, "stamp"),
        .state = row_bytes(row, "state"),
        .draft = row_text(row, "draft"),
        .chain = row_bytes(row, "chain"),
        .rolls = (unsigned)row_integer(row, "rolls"),
        .earlier_rolls = (unsigned)row_integer(row, "earlier_rolls"),
        .restore_stage = (enum restore_stage)row_integer(row, "restore_stage"),
        .restore_announced = row_integer(row, "restore_announced"),
        .last_message = row_text(row, "last_message"),
        .last_part = row_integer(row, "last_part"),
        .offers_made = row_integer(row, "offers_made"),
        .proposal = row_text(row, "proposal"),
        .began = row_integer(row, "began"),
        .grace = row_integer(row, "grace"),
        .revised = row_integer(row, "revised"),
        .wait = (enum wait_state)row_integer(row, "is_running"),
        .is_reminded = row_integer(row, "is_reminded"),
        .timeout = row_integer(row, "patience"),
        .alarm = row_integer(row, "alarm"),
        .is_prompt_shown = row_integer(row, "is_prompt_shown"),
        .edits = row_integer(row, "edits"),
        .winner = (int)row_integer(row, "winner"),
        .reason = row_text(row, "reason"),
        .seats = {{.marks = (unsigned)row_integer(row, "marks_a"),
                   .time_left = row_integer(row, "time_a"),
                   .pause_left = row_integer(row, "pause_a"),
                   .next_draw_offer = row_integer(row, "next_draw_offer_a")},
                  {.marks = (unsigned)row_integer(row, "marks_b"),
                   .time_left = row_integer(row, "time_b"),
                   .pause_left = row_integer(row, "pause_b"),
                   .next_draw_offer = row_integer(row, "next_draw_offer_b")}},
    };
}

static void fill_seat(struct game_seat *seat, struct row row)
{
    seat->person = (struct person){row_text(row, "person"),
                                   row_text(row, "name") ? row_text(row, "name") : unnamed_person};
    seat->venue =
        (struct venue){row_text(row, "community"), row_text(row, "channel"), row_text(row, "thread")};
    seat->army = row_text(row, "army");
    seat->plans = row_text(row, "plans");
}

bool game_find(struct db *db, int64_t number, struct game_row *game)
{
    struct rows rows = QUERY(
        db,
        "SELECT number, variant, fen, first_seat, clock_time, clock_increment, clock_is_per_turn, "
        "vote_window, "
        "has_thread, code, tournament, rematch_of, key_generation, created, stage, is_rated, player_one, "
        "to_act, stamp, state, draft, chain, rolls, earlier_rolls, restore_stage, restore_announced, "
        "last_message, last_part, offers_made, proposal, began, grace, revised, "
        "is_running, is_reminded, patience, alarm, is_prompt_shown, edits, winner, reason, "
        "marks_a, time_a, pause_a, next_draw_offer_a, marks_b, time_b, pause_b, next_draw_offer_b "
        "FROM game WHERE number = $1",
        as_integer(number));
    if (rows.count == 0) return false;
    struct rows seats = QUERY(db,
                              "SELECT person, name, community, channel, thread, army, plans FROM seat WHERE "
                              "game = $1 ORDER BY side",
                              as_integer(number));
    if (seats.count != 2) return false;
    *game = game_of(row_of(rows, 0));
    fill_seat(&game->seats[SEAT_A], row_of(seats, 0));
    fill_seat(&game->seats[SEAT_B], row_of(seats, 1));
    return true;
}

int64_t game_with_code(struct db *db, const char *code)
{
    return only_cell(QUERY(db, "SELECT number FROM game WHERE code = $1", as_text(code))).integer;
}

#define OPEN_SEATS                                                                                           \
    "SELECT game, side, person, channel, thread, stage, to_act, clock_is_per_turn, rematch_of, marks_a, "    \
    "marks_b, draft FROM seat JOIN game ON game.number = seat.game WHERE closed = 0"

static struct seat_summaries seat_summaries_from(struct db *db, struct rows rows)
{
    struct seat_summaries found = {arena_allocate(db_arena(db), rows.count, sizeof *found.items), rows.count};
    for (size_t i = 0; i < rows.count; i++) {
        struct row row = row_of(rows, i);
        found.items[i] = (struct seat_summary){
            .game = row_integer(row, "game"),
            .seat = seat_in(row_cell(row, "side")),
            .is_taken = row_text(row, "person"),
            .channel = row_text(row, "channel"),
            .thread = row_text(row, "thread"),
            .stage = (enum game_stage)row_integer(row, "stage"),
            .to_act = seat_in(row_cell(row, "to_act")),
            .is_per_turn = row_integer(row, "clock_is_per_turn"),
            .rematch_of = row_integer(row, "rematch_of"),
            .marks = {(unsigned)row_integer(row, "marks_a"), (unsigned)row_integer(row, "marks_b")},
            .draft = row_text(row, "draft"),
        };
    }
    return found;
}

struct seat_summaries seat_summaries_of(struct db *db, const char *person, const char *channel)
{
    struct seat_summaries all = seat_summaries_from(
        db, channel ? QUERY(db, OPEN_SEATS " AND person = $1 AND channel = $2 ORDER BY game", as_text(person),
                            as_text(channel))
                    : QUERY(db, OPEN_SEATS " AND person = $1 ORDER BY game", as_text(person)));
    struct seat_summaries wanted = {all.items, 0};
    for (const struct seat_summary *it = all.items; it < all.items + all.count; it++)
        if (it->stage != GAME_OFFERED || it->seat == SEAT_A || !(it->marks[SEAT_A] & MARK_UNWANTED))
            wanted.items[wanted.count++] = *it;
    return wanted;
}

struct seat_summaries seat_summaries_in(struct db *db, const char *channel)
{
    return seat_summaries_from(
        db, QUERY(db, OPEN_SEATS " AND channel = $1 ORDER BY game, side", as_text(channel)));
}

struct seat_summaries seat_summaries_newest_in(struct db *db, const char *channel, int64_t most)
{
    return seat_summaries_from(
        db, QUERY(db, OPEN_SEATS " AND channel = $1 ORDER BY game DESC, side DESC LIMIT $2", as_text(channel),
                  as_integer(most)));
}

struct seat_summaries seat_summaries_free_in(struct db *db, const char *channel)
{
    return seat_summaries_from(
        db, QUERY(db, OPEN_SEATS " AND person IS NULL AND channel = $1 ORDER BY game", as_text(channel)));
}

#define LAST_ENDED(where)                                                                                    \
    "SELECT game FROM seat WHERE " where " AND closed > 0 ORDER BY closed DESC, game DESC LIMIT 1"

int64_t game_last_ended(struct db *db, const char *person, const char *channel)
{
    if (!person) return only_cell(QUERY(db, LAST_ENDED("channel = $1"), as_text(channel))).integer;
    if (!channel) return only_cell(QUERY(db, LAST_ENDED("person = $1"), as_text(person))).integer;
    return only_cell(QUERY(db, LAST_ENDED("person = $1 AND channel = $2"), as_text(person), as_text(channel)))
        .integer;
}

int64_t game_last_between(struct db *db, const char *person, const char *opponent, const char *channel)
{
    return only_cell(QUERY(db,
                           "SELECT own.game FROM seat AS own JOIN seat AS other ON other.game = own.game AND "
                           "other.side <> own.side WHERE own.person = $1 AND own.closed > 0 AND "
                           "other.person = $2 AND own.channel = COALESCE($3, own.channel) "
                           "ORDER BY own.closed DESC LIMIT 1",
                           as_text(person), as_text(opponent), as_text(channel)))
        .integer;
}

static struct cell live_time(const struct game_row *game, enum seat seat)
{
    bool is_live = game->control.time > 0 && !game->control.is_per_turn;
    return is_live ? as_integer(game->seats[seat].time_left) : (struct cell){0};
}

static void add_part(struct db *db, struct game_row *game, const char *lines, const char *names,
                     struct cell returns_to)
{
    struct rows added =
        QUERY(db,
              "INSERT INTO record_part (game, previous, lines, names, time_a, time_b, returns_to) "
              "VALUES ($1, $2, $3, $4, $5, $6, $7)" RETURNING_NUMBER,
              as_integer(game->number), as_integer(game->last_part), as_text(lines), as_text(names),
              live_time(game, SEAT_A), live_time(game, SEAT_B), returns_to);
    game->last_part = inserted_number(added);
}

void record_append(struct db *db, struct game_row *game, const char *lines, const char *names)
{
    if (*lines) add_part(db, game, lines, names, (struct cell){0});
}

void record_append_takeback(struct db *db, struct game_row *game, const char *line, int64_t returns_to)
{
    add_part(db, game, line, NULL, as_integer(returns_to));
}

struct record_parts record_standing_parts(struct db *db, const struct game_row *game)
{
    struct rows rows = QUERY(
        db,
        "WITH RECURSIVE part AS (SELECT * FROM record_part WHERE number = $1 "
        "UNION ALL SELECT earlier.* FROM part JOIN record_part AS earlier "
        "ON earlier.number = COALESCE(part.returns_to, part.previous) AND earlier.number < part.number) "
        "SELECT number, lines, time_a, time_b FROM part WHERE returns_to IS NULL ORDER BY number",
        as_integer(game->last_part));
    struct record_parts parts = {arena_allocate(db_arena(db), rows.count + 1, sizeof *parts.items),
                                 rows.count};
    for (size_t i = 0; i < rows.count; i++) {
        struct row row = row_of(rows, i);
        parts.items[i] = (struct record_part){
            .number = row_integer(row, "number"),
            .lines = row_text(row, "lines"),
            .has_clocks = row_cell(row, "time_a").type != CELL_NULL,
            .time_left = {row_integer(row, "time_a"), row_integer(row, "time_b")},
        };
    }
    return parts;
}

struct buffer record_stored(struct db *db, const struct game_row *game)
{
    struct buffer record = {.arena = db_arena(db)};
    struct rows rows =
        QUERY(db,
              "WITH RECURSIVE part AS (SELECT number, previous, lines FROM record_part WHERE number = $1 "
              "UNION ALL SELECT earlier.number, earlier.previous, earlier.lines "
              "FROM part JOIN record_part AS earlier "
              "ON earlier.number = part.previous AND earlier.number < part.number) "
              "SELECT lines FROM part ORDER BY number",
              as_integer(game->last_part));
    for (size_t i = 0; i < rows.count; i++)
        buffer_add_text(&record, row_text(row_of(rows, i), "lines"));
    return record;
}

bool games_forget_name(struct db *db, const char *person, int64_t most, int64_t *closed)
{
    db_note_change(db, (struct db_change){.is_everything = true});
    struct rows parts =
        QUERY(db,
              "UPDATE record_part SET lines = '', names = NULL WHERE number IN "
              "(SELECT number FROM record_part WHERE names = $1 ORDER BY number DESC LIMIT $2)",
              as_text(person), as_integer(most));
    struct rows seats = QUERY(db,
                              "UPDATE seat SET name = NULL, plans = NULL WHERE (game, side) IN "
                              "(SELECT game, side FROM seat WHERE person = $1 AND closed >= $3 AND (name IS "
                              "NOT NULL OR plans IS NOT NULL) "
                              "ORDER BY closed LIMIT $2) RETURNING closed",
                              as_text(person), as_integer(most), as_integer(*closed));
    for (size_t i = 0; i < seats.count; i++)
        if (row_integer(row_of(seats, i), "closed") > *closed)
            *closed = row_integer(row_of(seats, i), "closed");
    return parts.changed == most || (int64_t)seats.count == most;
}
