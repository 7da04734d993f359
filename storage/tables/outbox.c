#include "storage/tables/outbox.h"

#include <inttypes.h>

#include "common/moment.h"
#include "storage/driver.h"

#define POSTED_KEPT (30 * DAY)

enum { PRUNED_AT_ONCE = 64 };

#define REPLY_COLUMNS                                                                                        \
    "network, lane, key, game, community, channel, thread, thread_slot, thread_name, slot, direct_to, "      \
    "reply_to, cause, answer_token, is_private, words, drawing, look, file_name, file_type, file_width, "    \
    "file_height, file, actions, purpose, stamp, confirmation, language, urgency, owner, owner_name, "       \
    "topic, owed_since"

static void insert(struct db *db, const struct reply *reply)
{
    QUERY(db,
          "INSERT INTO outbox (" REPLY_COLUMNS ") VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, "
          "$13, $14, $15, $16, $17, $18, $19, $20, $21, $22, $23, $24, $25, $26, $27, $28, $29, $30, $31, "
          "$32, $33)",
          as_text(reply->network), as_text(reply->lane), as_text(reply->key), as_integer(reply->game),
          as_text(reply->community), as_text(reply->channel), as_text(reply->thread),
          as_text(reply->thread_slot), as_text(reply->thread_name), as_text(reply->slot),
          as_text(reply->direct_to), as_text(reply->reply_to), as_text(reply->cause),
          as_text(reply->answer_token), as_integer(reply->is_private), as_text(reply->text),
          as_bytes(reply->drawing), as_text(reply->look), as_text(reply->file_name),
          as_text(reply->file_type), as_integer(reply->file_width), as_integer(reply->file_height),
          as_bytes(reply->file), as_bytes(reply->actions), as_text(reply->purpose),
          as_integer(reply->revision), as_integer(reply->confirmation), as_text(reply->language),
          as_integer(reply->urgency), as_text(reply->owner), as_text(reply->owner_name),
          as_text(reply->topic), as_integer(reply->owed_since));
}

void outbox_add(struct db *db, const struct reply *reply)
{
    struct reply amended = *reply;
    if (db->watcher.adding_reply) db->watcher.adding_reply(db->watcher.context, &amended);
    insert(db, &amended);
}

static struct reply reply_of(struct row row)
{
    return (struct reply){
        .network = row_text(row, "network"),
        .lane = row_text(row, "lane"),
        .key = row_text(row, "key"),
        .game = row_integer(row, "game"),
        .community = row_text(row, "community"),
        .channel = row_text(row, "channel"),
        .thread = row_text(row, "thread"),
        .thread_slot = row_text(row, "thread_slot"),
        .thread_name = row_text(row, "thread_name"),
        .slot = row_text(row, "slot"),
        .direct_to = row_text(row, "direct_to"),
        .reply_to = row_text(row, "reply_to"),
        .cause = row_text(row, "cause"),
        .answer_token = row_text(row, "answer_token"),
        .is_private = row_integer(row, "is_private"),
        .text = row_text(row, "words"),
        .drawing = row_bytes(row, "drawing"),
        .look = row_text(row, "look"),
        .file_name = row_text(row, "file_name"),
        .file_type = row_text(row, "file_type"),
        .file_width = (int)row_integer(row, "file_width"),
        .file_height = (int)row_integer(row, "file_height"),
        .file = row_bytes(row, "file"),
        .actions = row_bytes(row, "actions"),
        .purpose = row_text(row, "purpose"),
        .revision = row_integer(row, "stamp"),
        .confirmation = (uint32_t)row_integer(row, "confirmation"),
        .language = row_text(row, "language"),
        .urgency = (enum urgency)row_integer(row, "urgency"),
        .owed_since = row_integer(row, "owed_since"),
        .owner = row_text(row, "owner"),
        .owner_name = row_text(row, "owner_name"),
        .topic = row_text(row, "topic"),
        .number = row_integer(row, "number"),
    };
}

static struct replies replies_of(struct db *db, struct rows rows)
{
    struct replies replies = {arena_allocate(db_arena(db), rows.count, sizeof(struct reply)), rows.count};
    for (size_t i = 0; i < rows.count; i++)
        replies.items[i] = reply_of(row_of(rows, i));
    return replies;
}

bool outbox_remove(struct db *db, int64_t number)
{
    return QUERY(db, "DELETE FROM outbox WHERE number = $1", as_integer(number)).changed == 1;
}

bool outbox_move(struct db *db, int64_t number, const char *network)
{
    return QUERY(db, "UPDATE outbox SET network = $2 WHERE number = $1", as_integer(number), as_text(network))
               .changed == 1;
}

struct replies outbox_front(struct db *db, const char *network, const char *lane, size_t most)
{
    struct rows rows = QUERY(db,
                             "SELECT " REPLY_COLUMNS
                             ", number FROM outbox WHERE network = $1 AND lane = $2 ORDER BY number LIMIT $3",
                             as_text(network), as_text(lane), as_integer((int64_t)most));
    return replies_of(db, rows);
}

bool outbox_find(struct db *db, int64_t number, struct reply *reply)
{
    struct rows rows =
        QUERY(db, "SELECT " REPLY_COLUMNS ", number FROM outbox WHERE number = $1", as_integer(number));
    if (rows.count) *reply = reply_of(row_of(rows, 0));
    return rows.count;
}

void outbox_merge(struct db *db, int64_t number, int64_t first)
{
    QUERY(db, "UPDATE outbox SET merged_into = $2 WHERE number = $1", as_integer(number), as_integer(first));
}

struct replies outbox_merged(struct db *db, const char *network, const char *lane)
{
    return replies_of(
        db,
        QUERY(db,
              "SELECT " REPLY_COLUMNS
              ", number FROM outbox WHERE network = $1 AND lane = $2 AND merged_into = "
              "(SELECT min(merged_into) FROM outbox WHERE network = $1 AND lane = $2 AND merged_into > 0) "
              "ORDER BY number",
              as_text(network), as_text(lane)));
}

struct lane_backlog outbox_backlog(struct db *db, const char *network, const char *lane)
{
    struct rows rows = QUERY(
        db,
        "SELECT count(*) AS replies, min(urgency) AS urgency FROM outbox WHERE network = $1 AND lane = $2",
        as_text(network), as_text(lane));
    int64_t count = rows.count ? row_integer(row_of(rows, 0), "replies") : 0;
    return (struct lane_backlog){count, count ? (enum urgency)row_integer(row_of(rows, 0), "urgency")
                                              : URGENCY_SPARE};
}

struct reply_summaries outbox_summaries(struct db *db, const char *network, const char *lane, size_t most)
{
    struct rows rows = QUERY(
        db,
        "SELECT * FROM (SELECT number, game, stamp, urgency, owner, topic, length(drawing) AS drawn, "
        "file_name FROM outbox WHERE network = $1 AND lane = $2 ORDER BY urgency, number LIMIT $3) AS urgent "
        "ORDER BY number",
        as_text(network), as_text(lane), as_integer((int64_t)most));
    struct reply_summaries summaries = {arena_allocate(db_arena(db), rows.count, sizeof *summaries.items),
                                        rows.count};
    for (size_t i = 0; i < rows.count; i++) {
        struct row row = row_of(rows, i);
        summaries.items[i] = (struct reply_summary){
            .number = row_integer(row, "number"),
            .game = row_integer(row, "game"),
            .revision = row_integer(row, "stamp"),
            .urgency = (enum urgency)row_integer(row, "urgency"),
            .owner = row_text(row, "owner"),
            .topic = row_text(row, "topic"),
            .has_drawing = row_integer(row, "drawn") > 0,
            .has_file = row_text(row, "file_name") != NULL,
        };
    }
    return summaries;
}

/* The index by owner holds only answers, and a query must spell their urgency out to use it. */
_Static_assert(URGENCY_ANSWER == 2, "see the index outbox_by_owner");

struct owed_answers outbox_owed_to(struct db *db, const char *owner)
{
    struct rows rows =
        QUERY(db,
              "SELECT count(*) AS replies, sum(length(words) + length(drawing) + length(file)) AS bytes "
              "FROM outbox WHERE owner = $1 AND urgency = 2",
              as_text(owner));
    if (rows.count == 0) return (struct owed_answers){0};
    return (struct owed_answers){row_integer(row_of(rows, 0), "replies"),
                                 row_integer(row_of(rows, 0), "bytes")};
}

bool outbox_has_copy(struct db *db, const struct reply *reply)
{
    return QUERY(db,
                 "SELECT 1 FROM outbox WHERE owner = $1 AND urgency = 2 AND lane = $2 AND topic = $3 LIMIT 1",
                 as_text(reply->owner), as_text(reply->lane), as_text(reply->topic))
        .count;
}

bool outbox_holds_back(struct db *db, const char *network, const char *channel, int64_t game)
{
    return QUERY(
               db,
               "SELECT 1 FROM outbox AS held WHERE network = $1 AND "
               "lane IN ($2, (SELECT thread FROM seat WHERE seat.game = $3 AND side = 0)) AND game = $3 AND "
               "urgency < 2 AND purpose IS NOT NULL AND merged_into = 0 AND EXISTS (SELECT 1 FROM outbox "
               "WHERE network = $1 AND lane = held.lane AND (number < held.number OR merged_into > 0)) "
               "LIMIT 1",
               as_text(network), as_text(channel), as_integer(game))
        .count;
}

bool outbox_awaits_thread(struct db *db, const char *network, const char *channel, int64_t game)
{
    return QUERY(db,
                 "SELECT 1 FROM outbox WHERE network = $1 AND lane = $2 AND game = $3 AND "
                 "(thread IS NOT NULL OR thread_slot IS NOT NULL) LIMIT 1",
                 as_text(network), as_text(channel), as_integer(game))
        .count;
}

const char *outbox_lane_to_thread(struct db *db, const struct reply *reply)
{
    struct rows rows =
        QUERY(db,
              "SELECT lane FROM outbox WHERE network = $1 AND channel = $2 AND thread_slot = $3 "
              "ORDER BY number LIMIT 1",
              as_text(reply->network), as_text(reply->channel), as_text(reply->thread_slot));
    return only_cell(rows).text;
}

struct waiting_lanes outbox_lanes(struct db *db, const char *network)
{
    struct rows rows = QUERY(
        db,
        "SELECT lane, max(number) AS last FROM outbox WHERE network = $1 GROUP BY lane ORDER BY min(number)",
        as_text(network));
    struct waiting_lanes lanes = {arena_allocate(db_arena(db), rows.count, sizeof *lanes.names), rows.count,
                                  0};
    for (size_t i = 0; i < rows.count; i++) {
        struct row row = row_of(rows, i);
        lanes.names[i] = row_text(row, "lane");
        if (row_integer(row, "last") > lanes.last_number) lanes.last_number = row_integer(row, "last");
    }
    return lanes;
}

int64_t outbox_owed_since(struct db *db, const char *network)
{
    /* Joining '' keeps the index of lanes out of it, which would mean sorting all that waits. */
    return only_cell(QUERY(db,
                           "SELECT owed_since FROM outbox WHERE network || '' = $1 AND owed_since > 0 ORDER "
                           "BY number LIMIT 1",
                           as_text(network)))
        .integer;
}

void posted_note_message(struct db *db, const char *message, int64_t game, int64_t date)
{
    QUERY(db, "INSERT INTO posted (message, game, review_at) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING",
          as_text(message), as_integer(game), as_integer(date + POSTED_KEPT));
}

void posted_note_part(struct db *db, const char *message, int64_t game, int64_t date)
{
    posted_note_message(db, arena_format(db_arena(db), "%s %" PRId64, message, game), game, date);
}

/* A thread can have the id of the message that it begins at. */
void posted_note_thread(struct db *db, const char *thread, int64_t game)
{
    QUERY(db,
          "INSERT INTO posted (message, game) VALUES ($1, $2) ON CONFLICT (message) DO UPDATE SET review_at "
          "= NULL",
          as_text(thread), as_integer(game));
}

/* A draft's slot is left behind if no later turn of its game reaches that channel. */
static void clear_draft_slots(struct db *db, int64_t game)
{
    QUERY(db,
          "DELETE FROM slot WHERE channel IN (SELECT channel FROM seat WHERE game = $1) AND name > $2 AND "
          "name < $3",
          as_integer(game), as_text(arena_format(db_arena(db), "draft %" PRId64 " ", game)),
          as_text(arena_format(db_arena(db), "draft %" PRId64 "!", game)));
}

bool posted_prune(struct db *db, int64_t date)
{
    struct rows rows =
        QUERY(db,
              "SELECT message, game, (SELECT max(closed) FROM seat WHERE seat.game = posted.game) "
              "AS closed FROM posted WHERE review_at <= $1 LIMIT $2",
              as_integer(date), as_integer(PRUNED_AT_ONCE));
    for (size_t i = 0; i < rows.count; i++) {
        struct row row = row_of(rows, i);
        int64_t closed = row_integer(row, "closed");
        int64_t needed_until = (closed ? closed : date) + POSTED_KEPT;
        bool is_game_deleted = row_cell(row, "closed").type == CELL_NULL;
        if (needed_until > date && !is_game_deleted) {
            QUERY(db, "UPDATE posted SET review_at = $2 WHERE message = $1",
                  as_text(row_text(row, "message")), as_integer(needed_until));
            continue;
        }
        QUERY(db, "DELETE FROM posted WHERE message = $1", as_text(row_text(row, "message")));
        clear_draft_slots(db, row_integer(row, "game"));
    }
    return rows.count == PRUNED_AT_ONCE;
}

int64_t posted_game(struct db *db, const char *message)
{
    return only_cell(QUERY(db, "SELECT game FROM posted WHERE message = $1", as_text(message))).integer;
}

int64_t posted_game_for(struct db *db, const char *message, const char *person)
{
    struct rows rows = QUERY(db,
                             "SELECT seat.game, side, to_act FROM seat JOIN game ON game.number = seat.game "
                             "JOIN posted ON posted.message = $1 || ' ' || CAST(seat.game AS TEXT) WHERE "
                             "person = $2 AND closed = 0",
                             as_text(message), as_text(person));
    int64_t game = 0, fitting = 0;
    for (size_t i = 0; i < rows.count; i++) {
        struct row row = row_of(rows, i);
        if (rows.count > 1 && row_integer(row, "side") != row_integer(row, "to_act")) continue;
        game = row_integer(row, "game");
        fitting++;
    }
    return fitting == 1 ? game : 0;
}

void slot_fill(struct db *db, const char *channel, const char *name, const char *message)
{
    QUERY(db,
          "INSERT INTO slot (channel, name, message) VALUES ($1, $2, $3) "
          "ON CONFLICT (channel, name) DO UPDATE SET message = excluded.message",
          as_text(channel), as_text(name), as_text(message));
}

const char *slot_message(struct db *db, const char *channel, const char *name)
{
    return only_cell(QUERY(db, "SELECT message FROM slot WHERE channel = $1 AND name = $2", as_text(channel),
                           as_text(name)))
        .text;
}

void slot_clear(struct db *db, const char *channel, const char *name)
{
    QUERY(db, "DELETE FROM slot WHERE channel = $1 AND name = $2", as_text(channel), as_text(name));
}
