#include "storage/tables/outbox.h"

#include "storage/drivers/driver.h"

#define REPLY_COLUMNS                                                                                        \
    "network, lane, key, game, community, channel, thread, thread_slot, thread_name, slot, direct_to, "      \
    "reply_to, cause, answer_token, is_private, words, drawing, look, file_name, file_type, file_width, "    \
    "file_height, file, actions, purpose, stamp"

static void insert(struct db *db, const struct reply *reply)
{
    QUERY(db,
          "INSERT INTO outbox (" REPLY_COLUMNS ") VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, "
          "$13, $14, $15, $16, $17, $18, $19, $20, $21, $22, $23, $24, $25, $26)",
          as_text(reply->network), as_text(reply->lane), as_text(reply->key), as_integer(reply->game),
          as_text(reply->community), as_text(reply->channel), as_text(reply->thread),
          as_text(reply->thread_slot), as_text(reply->thread_name), as_text(reply->slot),
          as_text(reply->direct_to), as_text(reply->reply_to), as_text(reply->cause),
          as_text(reply->answer_token), as_integer(reply->is_private), as_text(reply->text),
          as_bytes(reply->drawing), as_text(reply->look), as_text(reply->file_name),
          as_text(reply->file_type), as_integer(reply->file_width), as_integer(reply->file_height),
          as_bytes(reply->file), as_bytes(reply->actions), as_text(reply->purpose),
          as_integer(reply->revision));
}

void outbox_add(struct db *db, const struct reply *reply)
{
    struct reply amended = *reply;
    if (db->watcher.adding_reply) db->watcher.adding_reply(db->watcher.context, &amended);
    insert(db, &amended);
}

static struct reply reply_of(const struct cell *row)
{
    return (struct reply){
        .network = row[0].text,
        .lane = row[1].text,
        .key = row[2].text,
        .game = row[3].integer,
        .community = row[4].text,
        .channel = row[5].text,
        .thread = row[6].text,
        .thread_slot = row[7].text,
        .thread_name = row[8].text,
        .slot = row[9].text,
        .direct_to = row[10].text,
        .reply_to = row[11].text,
        .cause = row[12].text,
        .answer_token = row[13].text,
        .is_private = row[14].integer,
        .text = row[15].text,
        .drawing = row[16].bytes,
        .look = row[17].text,
        .file_name = row[18].text,
        .file_type = row[19].text,
        .file_width = (int)row[20].integer,
        .file_height = (int)row[21].integer,
        .file = row[22].bytes,
        .actions = row[23].bytes,
        .purpose = row[24].text,
        .revision = row[25].integer,
        .number = row[26].integer,
    };
}

bool outbox_remove(struct db *db, int64_t number)
{
    return QUERY(db, "DELETE FROM outbox WHERE number = $1", as_integer(number)).changed == 1;
}

struct replies outbox_front(struct db *db, const char *network, const char *lane, size_t most)
{
    struct rows rows = QUERY(db,
                             "SELECT " REPLY_COLUMNS
                             ", number FROM outbox WHERE network = $1 AND lane = $2 ORDER BY number LIMIT $3",
                             as_text(network), as_text(lane), as_integer((int64_t)most));
    struct replies replies = {arena_allocate(db_arena(db), rows.count, sizeof(struct reply)), rows.count};
    for (size_t i = 0; i < rows.count; i++)
        replies.items[i] = reply_of(row_at(rows, i));
    return replies;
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
        db, "SELECT lane, max(number) FROM outbox WHERE network = $1 GROUP BY lane ORDER BY min(number)",
        as_text(network));
    struct waiting_lanes lanes = {arena_allocate(db_arena(db), rows.count, sizeof *lanes.names), rows.count,
                                  0};
    for (size_t i = 0; i < rows.count; i++) {
        const struct cell *row = row_at(rows, i);
        lanes.names[i] = row[0].text;
        if (row[1].integer > lanes.last_number) lanes.last_number = row[1].integer;
    }
    return lanes;
}

void posted_note(struct db *db, const char *message, int64_t game)
{
    QUERY(db, "INSERT INTO posted (message, game) VALUES ($1, $2) ON CONFLICT DO NOTHING", as_text(message),
          as_integer(game));
}

int64_t posted_game(struct db *db, const char *message)
{
    return only_cell(QUERY(db, "SELECT game FROM posted WHERE message = $1", as_text(message))).integer;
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
