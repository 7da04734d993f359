#include "adapters/discord/incoming/history_catch_up.h"

#include <stdlib.h>
#include <sys/queue.h>

#include "adapters/discord/api/confirmation.h"
#include "adapters/discord/api/sharding.h"
#include "adapters/discord/api/snowflake.h"
#include "adapters/discord/incoming/typed_message.h"
#include "common/crash_guard.h"
#include "common/log.h"
#include "common/moment.h"
#include "common/packing.h"
#include "common/strings.h"

enum {
    STATE_VERSION = 2,
    PAGE_SIZE = 100,
    MOST_PAGES = 100,
    LOOK_AHEAD = 40, /* messages, within which the reply to one is looked for after a restore */
    MOST_FETCHES = 4,
    /* Past these, a channel waits for the host; then its queue is dropped, to be read back from Discord. */
    MOST_UNSTORED = 1024,
    MOST_QUEUED = 200,
};

/* A member that we add to messages read back after a restore. */
#define CONFIRMATION "chancellor_confirmation"

#define GUILDS_TIMEOUT (15 * SECOND)
#define FETCH_TIMEOUT (2 * MINUTE)
/* How long a silent channel is followed: longer than a game may lie idle. A direct chat is heard anyway, and
 * costs a request at each new session, so it is let go sooner. */
#define FOLLOW_CHANNEL (120 * DAY)
#define FOLLOW_DIRECT (30 * DAY)
/* A message reopens a thread for at least this long. */
#define SHORTEST_THREAD_LIFE HOUR

struct channel {
    TAILQ_ENTRY(channel) waiting_link;
    struct history *history;
    uint64_t id;
    struct place place; /* with no channel until that has been looked up */
    uint64_t cursor;    /* the last message read */
    uint64_t fetched;   /* the last message read back, up to which live ones are repeats */

    struct json_object *missed;       /* a page that was read back, newest first */
    struct json_object *live;         /* oldest first */
    struct discord_incoming *pending; /* while its attachment is fetched */
    uint8_t pages;
    bool is_behind, is_busy, is_waiting, has_work, is_unsaved;
};

struct history {
    struct bot *bot;
    struct table channels;
    TAILQ_HEAD(, channel) waiting; /* those that wait for the host, or for their turn to fetch */
    size_t fetches, working;
    struct table awaited_guilds;
    int64_t guilds_due;
    int64_t heard_until; /* the date up to which nothing is known to have been missed */
    bool must_check_archived;
    bool is_restored; /* and has not caught up since */
    bool is_stopped;
};

static void advance(struct channel *channel);

static struct channel *find_channel(const struct history *history, uint64_t id)
{
    return table_get(&history->channels, snowflake_text(id).text);
}

static struct channel *add_channel(struct history *history, uint64_t id, struct place place, uint64_t cursor)
{
    struct channel *channel = allocate(1, sizeof *channel);
    *channel = (struct channel){.history = history, .id = id, .place = place, .cursor = cursor};
    table_put(&history->channels, snowflake_text(id).text, channel);
    return channel;
}

/* The value is a version byte, then 64 bits each of guild, channel, thread and cursor, then a byte for the
 * kind of thread, which version 1 lacks. */
static void save(struct channel *channel, struct batch *batch)
{
    struct buffer value = {.arena = &batch->arena};
    pack_u8(&value, STATE_VERSION);
    pack_u64(&value, channel->place.guild);
    pack_u64(&value, channel->place.channel);
    pack_u64(&value, channel->place.thread);
    pack_u64(&value, channel->cursor);
    pack_u8(&value, (uint8_t)channel->place.thread_kind);
    batch_put_state(batch, arena_format(&batch->arena, HISTORY_STATE "%" PRIu64, channel->id),
                    buffer_bytes(&value));
    channel->is_unsaved = false;
}

static bool load(struct history *history, const struct state_entry *entry)
{
    struct unpacker in = {.rest = entry->value};
    uint8_t version = unpack_u8(&in);
    struct place place = {.guild = unpack_u64(&in)};
    place.channel = unpack_u64(&in);
    place.thread = unpack_u64(&in);
    uint64_t cursor = unpack_u64(&in), id = snowflake_read(after_prefix(entry->key, HISTORY_STATE));
    if (version > 1) place.thread_kind = (enum thread_kind)unpack_u8(&in);
    if (version > STATE_VERSION || !unpacked_whole(&in)) return false;
    if (!sharding_has_guild(&history->bot->port->share, place.guild)) return true;
    if (wall_time() - snowflake_time(cursor) > (place.guild ? FOLLOW_CHANNEL : FOLLOW_DIRECT)) return false;
    add_channel(history, id, place, cursor);
    if (snowflake_time(cursor) > history->heard_until) history->heard_until = snowflake_time(cursor);
    return true;
}

static void hand_over(struct channel *channel)
{
    struct batch *batch = batch_new();
    uint64_t id = snowflake_named(channel->pending->message.id);
    if (id > channel->cursor) channel->cursor = id;
    batch_add_message(batch, &channel->pending->message);
    save(channel, batch);
    bot_submit(channel->history->bot, batch);
    discord_incoming_free(channel->pending);
    channel->pending = NULL;
}

static void on_downloaded(void *context)
{
    struct channel *channel = context;
    channel->is_busy = false;
    if (!channel->history->is_stopped) hand_over(channel);
    advance(channel);
}

/* Of one that has crashed the daemon twice, the host gets only enough to set it aside. */
static void read_message(struct channel *channel, uint64_t id, struct json_object *message)
{
    struct bot *bot = channel->history->bot;
    struct discord_incoming *pending = channel->pending = discord_incoming_new(
        bot, id, channel->place, json_get_object(message, "author"), json_get_object(message, "member"));
    struct crash_guard guard;
    if (crash_guard_enter(&guard, GUARD_MESSAGE, pending->message.id)) {
        typed_read(pending, channel->place, message);
        int64_t confirmation = json_get_integer(message, CONFIRMATION, -1);
        pending->message.is_reread = confirmation >= 0;
        pending->message.confirmation = confirmation > 0 ? (uint32_t)confirmation : 0;
        struct json_object *file = json_item(json_get_array(message, "attachments"), 0);
        channel->is_busy = file && incoming_is_command(&pending->message) &&
                           discord_incoming_download(pending, file, on_downloaded, channel);
    } else {
        pending->message.text = arena_string(&pending->arena, typed_text(message));
    }
    crash_guard_leave(&guard);
}

static void take(struct channel *channel, struct json_object *message)
{
    uint64_t id = snowflake_get(message, "id");
    const char *words = id ? typed_text(message) : NULL;
    if (words) {
        read_message(channel, id, message);
        if (!channel->is_busy) hand_over(channel);
    } else if (id > channel->cursor) {
        channel->cursor = id;
        channel->is_unsaved = true;
    }
}

/* The caller releases it. The array goes when it is empty. */
static struct json_object *take_out(struct json_object **array, size_t index)
{
    struct json_object *item = json_object_get(json_item(*array, index));
    json_object_array_del_idx(*array, index, 1);
    if (json_count(*array) == 0) {
        json_object_put(*array);
        *array = NULL;
    }
    return item;
}

static struct json_object *next_missed(const struct channel *channel)
{
    return json_item(channel->missed, json_count(channel->missed) - 1);
}

static void take_next(struct channel *channel)
{
    bool was_missed = channel->missed != NULL;
    struct json_object *message = was_missed ? take_out(&channel->missed, json_count(channel->missed) - 1)
                                             : take_out(&channel->live, 0);
    uint64_t id = snowflake_get(message, "id");
    if (id > channel->fetched) take(channel, message);
    if (was_missed && id > channel->fetched) channel->fetched = id;
    json_object_put(message);
}

static void fetched(struct channel *channel)
{
    channel->is_busy = false;
    channel->history->fetches--;
    advance(channel);
    history_resume(channel->history);
}

/* The replies to a full page's newest messages may be on the next, so those are left to be fetched again. */
static void note_confirmations(struct json_object *page, uint64_t bot)
{
    for (size_t i = 0; i < json_count(page); i++)
        json_set_integer(json_item(page, i), CONFIRMATION, confirmation_find(page, json_item(page, i), bot));
    if (json_count(page) >= PAGE_SIZE) json_object_array_del_idx(page, 0, LOOK_AHEAD);
}

static void on_page(void *context, const struct rest_reply *reply)
{
    struct channel *channel = context;
    size_t count = reply->ok ? json_count(reply->body) : 0;
    if (count) channel->missed = json_object_get(reply->body);
    if (channel->history->is_restored) note_confirmations(channel->missed, channel->history->bot->guilds.bot);
    bool has_more = count >= PAGE_SIZE && ++channel->pages < MOST_PAGES;
    if (has_more)
        channel->is_behind = true;
    else
        channel->pages = 0;
    if (!(guilds_bot_permissions(&channel->history->bot->guilds, channel->place) & PERMISSION_HISTORY))
        log_warning("discord: what was missed in channel %" PRIu64
                    " cannot be read: the bot lacks the Read Message History permission",
                    channel->id);
    bool is_gone = reply->code == CODE_UNKNOWN_CHANNEL;
    if ((!reply->ok && !is_gone) || (count >= PAGE_SIZE && !has_more))
        log_warning("discord: not all that was missed in channel %" PRIu64 " could be read: %s", channel->id,
                    reply->ok ? "there is too much" : reply->error);
    fetched(channel);
}

static void on_looked_up(void *context, const struct rest_reply *reply)
{
    struct channel *channel = context;
    channel->place =
        guilds_place_of(&channel->history->bot->guilds, channel->place.guild, reply->ok ? reply->body : NULL);
    channel->is_unsaved = true;
    if (!channel->place.channel) channel->place.channel = channel->id;
    fetched(channel);
}

static void on_member(void *context, const struct rest_reply *reply)
{
    struct channel *channel = context;
    bool is_known = reply->ok && json_get_array(reply->body, "roles");
    json_object_object_add(next_missed(channel), "member",
                           is_known ? json_object_get(reply->body) : json_object_new_object());
    fetched(channel);
}

static void ask(struct channel *channel, const char *route, uint64_t first, uint64_t second,
                rest_callback *done)
{
    struct snowflake_text ids[] = {snowflake_text(first), snowflake_text(second)};
    struct rest_request request = {
        .route = route, .arguments = {ids[0].text, ids[1].text}, .timeout = FETCH_TIMEOUT};
    channel->is_busy = true;
    channel->history->fetches++;
    rest_call(channel->history->bot->rest, &request, done, channel);
}

static bool must_look_up(const struct channel *channel)
{
    return !channel->place.channel || (channel->place.thread && channel->place.thread_kind == THREAD_UNKNOWN);
}

static void fetch(struct channel *channel)
{
    if (channel->missed) {
        uint64_t author = snowflake_get(json_get_object(next_missed(channel), "author"), "id");
        ask(channel, "GET /guilds/{}/members/{}", channel->place.guild, author, on_member);
    } else if (must_look_up(channel)) {
        ask(channel, "GET /channels/{}", channel->id, 0, on_looked_up);
    } else {
        channel->is_behind = false;
        ask(channel, "GET /channels/{}/messages?limit=100&after={}", channel->id, channel->cursor, on_page);
    }
}

/* A message that is read back comes without its author's roles, and a command may need them. */
static bool lacks_roles(const struct channel *channel, struct json_object *message)
{
    const char *words =
        channel->place.guild && !json_get_object(message, "member") ? typed_text(message) : NULL;
    return words && typed_is_command(channel->history->bot, channel->place.guild, words);
}

static bool must_fetch(const struct channel *channel)
{
    if (channel->missed) return lacks_roles(channel, next_missed(channel));
    return channel->is_behind || must_look_up(channel);
}

static bool must_wait(const struct channel *channel)
{
    const struct history *history = channel->history;
    return history->bot->unstored >= MOST_UNSTORED ||
           (must_fetch(channel) && history->fetches >= MOST_FETCHES);
}

static bool has_work(const struct channel *channel)
{
    return channel->is_busy || channel->is_behind || channel->missed || channel->live;
}

static void advance(struct channel *channel)
{
    struct history *history = channel->history;
    if (channel->is_waiting) TAILQ_REMOVE(&history->waiting, channel, waiting_link);
    while (!history->is_stopped && !channel->is_busy && has_work(channel) && !must_wait(channel))
        (must_fetch(channel) ? fetch : take_next)(channel);
    history->working -= channel->has_work;
    channel->has_work = has_work(channel);
    history->working += channel->has_work;
    channel->is_waiting = channel->has_work && !channel->is_busy;
    if (channel->is_waiting) TAILQ_INSERT_TAIL(&history->waiting, channel, waiting_link);
}

void history_resume(struct history *history)
{
    for (struct channel *first;
         !history->is_stopped && (first = TAILQ_FIRST(&history->waiting)) && !must_wait(first);)
        advance(first);
}

/* Whether a message in a channel that is not followed is reason to follow it. */
static bool is_for_us(const struct history *history, struct place place, const char *words)
{
    return !place.guild || find_channel(history, place.channel) ||
           typed_is_command(history->bot, place.guild, words);
}

static void on_message(struct history *history, struct json_object *message)
{
    uint64_t id = snowflake_get(message, "id"), channel_id = snowflake_get(message, "channel_id");
    struct channel *channel = find_channel(history, channel_id);
    if (!channel) {
        const char *words = id && channel_id ? typed_text(message) : NULL;
        struct place place =
            guilds_place(&history->bot->guilds, snowflake_get(message, "guild_id"), channel_id);
        if (!words || !is_for_us(history, place, words)) return;
        channel = add_channel(history, channel_id, place, id - 1);
    }
    if (!channel->live) channel->live = json_object_new_array();
    json_object_array_add(channel->live, json_object_get(message));
    if (json_count(channel->live) > MOST_QUEUED) {
        json_object_put(channel->live);
        channel->live = NULL;
        channel->is_behind = true;
    }
    advance(channel);
}

static void fall_behind(struct channel *channel)
{
    channel->is_behind = true;
    advance(channel);
}

/* Each channel of a guild comes with its newest message's id, so only those with news cost a request. */
static void find_news(struct history *history, struct json_object *channels)
{
    for (size_t i = 0; i < json_count(channels); i++) {
        struct json_object *described = json_item(channels, i);
        struct channel *channel = find_channel(history, snowflake_get(described, "id"));
        if (!channel) continue;
        if (must_look_up(channel)) {
            channel->place = guilds_place_of(&history->bot->guilds, channel->place.guild, described);
            channel->is_unsaved = true;
        }
        if (snowflake_get(described, "last_message_id") > channel->cursor) fall_behind(channel);
    }
}

static void check_if_direct(const char *key, void *value, void *context)
{
    (void)key, (void)context;
    struct channel *channel = value;
    if (!channel->place.guild) fall_behind(channel);
}

static void on_ready(struct history *history, struct json_object *ready)
{
    struct json_object *guilds = json_get_array(ready, "guilds");
    for (size_t i = 0; i < json_count(guilds); i++)
        table_put(&history->awaited_guilds, snowflake_text(snowflake_get(json_item(guilds, i), "id")).text,
                  history);
    history->guilds_due = steady_time() + GUILDS_TIMEOUT;
    history->must_check_archived |= wall_time() - history->heard_until > SHORTEST_THREAD_LIFE;
    bool carries_direct_chats = json_object_get_int(json_item(json_get_array(ready, "shard"), 0)) == 0;
    if (carries_direct_chats) table_each(&history->channels, check_if_direct, NULL);
}

void history_notice(struct history *history, const char *event, struct json_object *data)
{
    if (same_text(event, "MESSAGE_CREATE")) {
        on_message(history, data);
    } else if (same_text(event, "READY")) {
        on_ready(history, data);
    } else if (same_text(event, "GUILD_CREATE") || same_text(event, "GUILD_DELETE")) {
        table_remove(&history->awaited_guilds, snowflake_text(snowflake_get(data, "id")).text);
        find_news(history, json_get_array(data, "channels"));
        find_news(history, json_get_array(data, "threads"));
    }
}

void history_follow(struct history *history, struct batch *batch, struct place place, uint64_t message)
{
    if (!find_channel(history, place_id(place)))
        save(add_channel(history, place_id(place), place, message), batch);
}

struct place history_place(const struct history *history, uint64_t id)
{
    const struct channel *channel = find_channel(history, id);
    return channel ? channel->place : (struct place){0};
}

static void save_if_unsaved(const char *key, void *value, void *batch)
{
    (void)key;
    struct channel *channel = value;
    if (channel->is_unsaved) save(channel, batch);
}

void history_save(struct history *history, struct batch *batch)
{
    table_each(&history->channels, save_if_unsaved, batch);
}

/* A guild does not list its archived threads, and one may have been written in and archived again. */
static void check_if_archived(const char *key, void *value, void *guilds)
{
    (void)key;
    struct channel *channel = value;
    if (channel->place.thread && !guilds_place(guilds, channel->place.guild, channel->id).channel)
        fall_behind(channel);
}

bool history_catch_up(struct history *history)
{
    if (table_count(&history->awaited_guilds) > 0 && steady_time() <= history->guilds_due) return false;
    if (history->must_check_archived)
        table_each(&history->channels, check_if_archived, &history->bot->guilds);
    history->must_check_archived = false;
    if (history->working == 0) history->heard_until = wall_time();
    return history->working == 0;
}

struct history *history_new(struct bot *bot, const struct state_entry *state, size_t count)
{
    struct history *history = allocate(1, sizeof *history);
    history->bot = bot;
    TAILQ_INIT(&history->waiting);
    struct batch *stale = batch_new();
    for (size_t i = 0; i < count; i++)
        if (!load(history, &state[i])) batch_remove_state(stale, state[i].key);
    if (stale->state_count)
        bot->port->submit(bot->port, stale);
    else
        batch_free(stale);
    return history;
}

void history_mark_restored(struct history *history)
{
    history->is_restored = true;
}

void history_end_restore(struct history *history, struct batch *batch)
{
    if (history->is_restored) batch_remove_state(batch, RESTORED_STATE);
    history->is_restored = false;
}

void history_stop(struct history *history)
{
    history->is_stopped = true;
}

static void free_channel(void *context)
{
    struct channel *channel = context;
    json_object_put(channel->missed);
    json_object_put(channel->live);
    discord_incoming_free(channel->pending);
    free(channel);
}

void history_free(struct history *history)
{
    table_free(&history->channels, free_channel);
    table_free(&history->awaited_guilds, NULL);
    free(history);
}
