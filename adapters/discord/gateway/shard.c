#include "adapters/discord/gateway/shard.h"

#include <sodium.h>
#include <stdlib.h>

#include "adapters/alarm.h"
#include "adapters/discord/gateway/websocket.h"
#include "adapters/http/backoff.h"
#include "common/log.h"
#include "common/moment.h"
#include "common/strings.h"

enum opcode {
    OP_DISPATCH = 0,
    OP_HEARTBEAT = 1,
    OP_IDENTIFY = 2,
    OP_RESUME = 6,
    OP_RECONNECT = 7,
    OP_INVALID_SESSION = 9,
    OP_HELLO = 10,
    OP_HEARTBEAT_ACK = 11,
};

enum {
    CLOSE_ENDING_SESSION = 1000,
    CLOSE_KEEPING_SESSION = 4900,
    CLOSE_TOO_FAST = 4008,
    CLOSE_INTENT_REFUSED = 4014,
    RESUME_URL_TRIES = 3,
    /* Reconnections that Discord asks for are made at once, up to so many in a row. */
    PROMPT_RECONNECTIONS = 60,
};

#define HELLO_TIMEOUT (30 * SECOND)
#define READY_TIMEOUT (30 * SECOND)
/* A connection that lasts this long resets the backoff. */
#define STEADY_AFTER (30 * SECOND)

enum remedy { REMEDY_RESUME, REMEDY_IDENTIFY, REMEDY_STOP };

static const struct close_code {
    int code;
    enum remedy remedy;
    const char *meaning;
} close_codes[] = {
    {4001, REMEDY_RESUME, "Discord did not know an opcode that we sent"},
    {4002, REMEDY_RESUME, "Discord could not decode what we sent"},
    {4003, REMEDY_IDENTIFY, "the session is not valid"},
    {4004, REMEDY_STOP, NULL},
    {4005, REMEDY_RESUME, "Discord took us for identified already"},
    {4007, REMEDY_IDENTIFY, "the session cannot resume from there"},
    {CLOSE_TOO_FAST, REMEDY_RESUME, "we sent too fast"},
    {4009, REMEDY_IDENTIFY, "the session timed out"},
    {4010, REMEDY_STOP, "Discord refused the shard numbers; leave discord.shards unset, and restart"},
    {4011, REMEDY_STOP, "the bot needs more shards; leave discord.shards unset, and restart"},
    {4012, REMEDY_STOP, "Discord no longer serves version 10 of its Gateway; upgrade Chancellor"},
    {4013, REMEDY_STOP, "Discord does not know the intents that were asked for; upgrade Chancellor"},
    {CLOSE_INTENT_REFUSED, REMEDY_STOP, "Discord refused the intents; check the developer portal's Bot page"},
};

struct shard {
    struct shard_owner *owner;
    int number;
    enum shard_state state;
    struct websocket *socket;
    struct alarm *deadline; /* when to connect again, or to give up waiting for Hello or READY */
    struct backoff backoff;
    int prompt_reconnections;
    int64_t live_since;

    char *session, *resume_url; /* NULL with no session */
    int64_t sequence;           /* 0 before any event */
    int resume_failures;        /* connections in a row that brought no Hello */
    int intents;

    struct alarm *heartbeat;
    int64_t interval; /* 0 before Hello */
    bool is_owed_ack; /* only for a scheduled heartbeat: Discord may leave extra ones unanswered
                       */
    bool is_probing;
};

static void enter(struct shard *shard, enum shard_state state)
{
    shard->state = state;
    shard->owner->changed(shard->owner);
}

static void forget_session(struct shard *shard)
{
    free(shard->session);
    free(shard->resume_url);
    shard->session = shard->resume_url = NULL;
    shard->sequence = shard->resume_failures = 0;
}

static void hang_up(struct shard *shard, uint16_t code)
{
    if (shard->state == SHARD_LIVE && steady_time() - shard->live_since >= STEADY_AFTER) {
        backoff_reset(&shard->backoff);
        shard->prompt_reconnections = 0;
    }
    websocket_close(shard->socket, code);
    shard->socket = NULL;
    shard->interval = 0;
    shard->is_owed_ack = shard->is_probing = false;
    alarm_clear(shard->heartbeat);
    alarm_clear(shard->deadline);
}

/* `least_wait` is on top of the usual backoff. */
static void reconnect(struct shard *shard, const char *why, int64_t least_wait)
{
    if (shard->state == SHARD_RESUMING && !shard->interval && ++shard->resume_failures == RESUME_URL_TRIES)
        forget_session(shard);
    hang_up(shard, CLOSE_KEEPING_SESSION);
    int64_t wait = least_wait + backoff_next_ms(&shard->backoff);
    log_warning("discord: shard %d: %s; %s in %.1f s", shard->number, why,
                shard->session ? "resuming" : "starting a new session", (double)wait / SECOND);
    alarm_set(shard->deadline, wait);
    enter(shard, SHARD_DISCONNECTED);
}

static void reconnect_as_asked(struct shard *shard)
{
    if (shard->state != SHARD_LIVE || shard->prompt_reconnections >= PROMPT_RECONNECTIONS) {
        reconnect(shard, "Discord asked for a new connection", 0);
        return;
    }
    hang_up(shard, CLOSE_KEEPING_SESSION);
    shard->prompt_reconnections++;
    log_debug("discord: shard %d: resuming, as Discord asked", shard->number);
    alarm_set(shard->deadline, 0);
    enter(shard, SHARD_DISCONNECTED);
}

/* Takes `data`. */
static void send_payload(struct shard *shard, enum opcode opcode, struct json_object *data)
{
    struct json_object *payload = json_object_new_object();
    json_set_integer(payload, "op", opcode);
    json_object_object_add(payload, "d", data);
    websocket_send(shard->socket, json_write(payload));
    json_object_put(payload);
}

static void send_heartbeat(struct shard *shard)
{
    send_payload(shard, OP_HEARTBEAT, shard->sequence ? json_object_new_int64(shard->sequence) : NULL);
}

static void send_identify(struct shard *shard)
{
    struct json_object *data = json_object_new_object();
    shard->intents = shard->owner->intents;
    json_set_text(data, "token", shard->owner->token);
    json_set_integer(data, "intents", shard->intents);
    struct json_object *properties = json_set_object(data, "properties");
    json_set_text(properties, "os", "linux");
    json_set_text(properties, "browser", "chancellor");
    json_set_text(properties, "device", "chancellor");
    struct json_object *place = json_set_array(data, "shard");
    json_object_array_add(place, json_object_new_int(shard->number));
    json_object_array_add(place, json_object_new_int(shard->owner->count));
    send_payload(shard, OP_IDENTIFY, data);
}

static void send_resume(struct shard *shard)
{
    struct json_object *data = json_object_new_object();
    json_set_text(data, "token", shard->owner->token);
    json_set_text(data, "session_id", shard->session);
    json_set_integer(data, "seq", shard->sequence);
    send_payload(shard, OP_RESUME, data);
}

static void on_heartbeat_due(void *context)
{
    struct shard *shard = context;
    if (shard->is_owed_ack) {
        reconnect(shard, "a heartbeat went unanswered", 0);
        return;
    }
    shard->is_owed_ack = true;
    send_heartbeat(shard);
    alarm_set(shard->heartbeat, shard->interval);
}

static void on_hello(struct shard *shard, struct json_object *data)
{
    double interval = json_get_number(data, "heartbeat_interval", 0);
    if (shard->interval || !(interval >= 1 && interval <= HOUR)) return;
    shard->interval = (int64_t)interval;
    shard->resume_failures = 0;
    alarm_set(shard->heartbeat, randombytes_uniform((uint32_t)interval));
    alarm_set(shard->deadline, READY_TIMEOUT);
    if (shard->session)
        send_resume(shard);
    else
        send_identify(shard);
}

static void begin_session(struct shard *shard, struct json_object *ready)
{
    const char *session = json_get_text(ready, "session_id"),
               *url = json_get_text(ready, "resume_gateway_url");
    forget_session(shard);
    if (!session || !url) return;
    shard->session = copy_string(session);
    shard->resume_url = copy_string(url);
}

static void on_dispatch(struct shard *shard, struct json_object *payload)
{
    const char *event = json_get_text(payload, "t");
    struct json_object *data = json_get_object(payload, "d");
    if (!shard->interval) return;
    bool is_ready = same_text(event, "READY");
    if (is_ready) begin_session(shard, data);
    shard->sequence = json_get_integer(payload, "s", shard->sequence);
    if (event && data) shard->owner->dispatch(shard->owner, event, data);
    if (is_ready || same_text(event, "RESUMED")) {
        log_info("discord: shard %d: %s", shard->number, is_ready ? "connected" : "resumed");
        alarm_clear(shard->deadline);
        shard->live_since = steady_time();
        enter(shard, SHARD_LIVE);
    }
}

static void on_ack(struct shard *shard)
{
    bool was_probing = shard->is_probing;
    shard->is_owed_ack = shard->is_probing = false;
    if (was_probing) shard->owner->changed(shard->owner);
}

static void on_invalid_session(struct shard *shard, bool can_resume)
{
    if (!can_resume) forget_session(shard);
    reconnect(shard, "Discord called the session invalid", can_resume ? 0 : SECOND);
}

static void on_message(void *context, const char *text, size_t length)
{
    struct shard *shard = context;
    struct json_object *payload = json_read_lenient(text, length);
    switch (json_get_integer(payload, "op", -1)) {
    case OP_DISPATCH: on_dispatch(shard, payload); break;
    case OP_HEARTBEAT: send_heartbeat(shard); break;
    case OP_RECONNECT: reconnect_as_asked(shard); break;
    case OP_INVALID_SESSION: on_invalid_session(shard, json_get_flag(payload, "d")); break;
    case OP_HELLO: on_hello(shard, json_get_object(payload, "d")); break;
    case OP_HEARTBEAT_ACK: on_ack(shard); break;
    default: break;
    }
    json_object_put(payload);
}

static void on_ended(void *context, int code, const char *why)
{
    struct shard *shard = context;
    struct close_code known = {code, REMEDY_RESUME, why};
    for (size_t i = 0; i < COUNT_OF(close_codes); i++)
        if (close_codes[i].code == code) known = close_codes[i];
    if (code == CLOSE_INTENT_REFUSED && (shard->intents & INTENT_MESSAGE_CONTENT)) {
        shard->owner->intents &= ~INTENT_MESSAGE_CONTENT;
        known = (struct close_code){code, REMEDY_IDENTIFY,
                                    "Message Content Intent is off on the developer portal's Bot page, so "
                                    "messages that do not mention the bot will go unread"};
    }
    if (known.remedy == REMEDY_STOP) {
        shard_stop(shard);
        shard->owner->fail(shard->owner, known.meaning);
        return;
    }
    if (known.remedy == REMEDY_IDENTIFY) forget_session(shard);
    char *cause = code ? format_string("%s (close code %d)", known.meaning, code) : copy_string(why);
    reconnect(shard, cause, code == CLOSE_TOO_FAST ? 5 * SECOND : 0);
    free(cause);
}

static void dial(struct shard *shard, const char *url, enum shard_state state)
{
    static const struct websocket_callbacks callbacks = {.message = on_message, .ended = on_ended};
    const struct shard_owner *owner = shard->owner;
    shard->socket = websocket_open(owner->loop, owner->http, url, "v=10&encoding=json", &callbacks, shard);
    shard->state = state;
    alarm_set(shard->deadline, HELLO_TIMEOUT);
}

static void on_deadline(void *context)
{
    struct shard *shard = context;
    if (shard->state != SHARD_DISCONNECTED)
        reconnect(shard, shard->interval ? "the session did not start in time" : "no greeting came in time",
                  0);
    else if (shard->session)
        dial(shard, shard->resume_url, SHARD_RESUMING);
    else
        enter(shard, SHARD_AWAITING_TURN);
}

struct shard *shard_new(struct shard_owner *owner, int number)
{
    struct shard *shard = allocate(1, sizeof *shard);
    *shard = (struct shard){
        .owner = owner,
        .number = number,
        .state = SHARD_AWAITING_TURN,
        .deadline = alarm_new(owner->loop, on_deadline, shard),
        .heartbeat = alarm_new(owner->loop, on_heartbeat_due, shard),
        .backoff = {.first_ms = 500, .longest_ms = 2 * MINUTE},
    };
    return shard;
}

void shard_stop(struct shard *shard)
{
    hang_up(shard, CLOSE_ENDING_SESSION);
    forget_session(shard);
    shard->state = SHARD_STOPPED;
}

void shard_free(struct shard *shard)
{
    shard_stop(shard);
    alarm_free(shard->deadline);
    alarm_free(shard->heartbeat);
    free(shard);
}

enum shard_state shard_state(const struct shard *shard)
{
    return shard->state;
}

void shard_identify(struct shard *shard, const char *url)
{
    dial(shard, url, SHARD_IDENTIFYING);
}

void shard_probe(struct shard *shard)
{
    if (!shard->is_probing) send_heartbeat(shard);
    shard->is_probing = true;
}

bool shard_is_probing(const struct shard *shard)
{
    return shard->is_probing;
}
