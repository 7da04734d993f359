#include "adapters/matrix/outgoing/reaction_queue.h"

#include <stdlib.h>

#include "adapters/alarm.h"
#include "adapters/matrix/client/ids.h"
#include "adapters/matrix/rooms/choices.h"
#include "common/log.h"
#include "common/moment.h"

#define UNSENT "unsent-reactions"
#define LAPSE (10 * MINUTE)
#define RETRY_WAIT SECOND

enum { MOST_UNSENT = 100 };

struct reaction_queue {
    struct bot *bot;
    struct json_object *unsent; /* oldest first */
    struct json_object *in_flight;
    struct alarm *alarm;
    struct send_rate *rate;
};

static void save(struct reaction_queue *queue)
{
    if (json_count(queue->unsent))
        store_put(queue->bot->store, UNSENT, queue->unsent);
    else
        store_remove(queue->bot->store, UNSENT);
}

static void drop_first(struct reaction_queue *queue)
{
    json_object_array_del_idx(queue->unsent, 0, 1);
    save(queue);
    store_commit(queue->bot->store, NULL, NULL);
}

static void on_sent(void *context, const struct api_reply *reply)
{
    struct reaction_queue *queue = context;
    enum result result = result_of(reply);
    if (reply->ok) send_rate_note_sent(queue->rate, steady_time());
    if (reply->status == 429)
        send_rate_note_refused(queue->rate, steady_time(),
                               reply->retry_after ? reply->retry_after : RETRY_WAIT);
    if (result == RESULT_REFUSED)
        log_info("matrix: cannot react in %s: %s", json_get_text(queue->in_flight, "room"), reply->error);
    queue->in_flight = NULL;
    if (result != RESULT_TRY_LATER) drop_first(queue);
    alarm_set(queue->alarm, result == RESULT_TRY_LATER ? RETRY_WAIT : 0);
}

/* In clear even in an encrypted room, as clients send theirs: the server must see the symbol to count it. */
static void send_reaction(struct reaction_queue *queue, struct json_object *reaction)
{
    struct transaction_id id = transaction_for(json_write(reaction));
    struct api_request request = {.route = "PUT /rooms/{}/send/m.reaction/{}",
                                  .arguments = {json_get_text(reaction, "room"), id.text},
                                  .body = json_object_new_object()};
    struct json_object *relation = json_set_object(request.body, "m.relates_to");
    json_set_text(relation, "rel_type", "m.annotation");
    json_share(relation, "event_id", json_member(reaction, "event"));
    json_share(relation, "key", json_member(reaction, "symbol"));
    queue->in_flight = reaction;
    api_call(queue->bot->api, &request, on_sent, queue);
}

static void send_next(void *context)
{
    struct reaction_queue *queue = context;
    if (queue->in_flight || !json_count(queue->unsent)) return;
    struct json_object *first = json_item(queue->unsent, 0);
    if (wall_time() - json_get_integer(first, "time", 0) > LAPSE) {
        drop_first(queue);
        alarm_set(queue->alarm, 0);
    } else if (!queue->bot->is_current || !send_rate_has_spare(queue->rate, steady_time())) {
        alarm_set(queue->alarm, RETRY_WAIT);
    } else {
        send_reaction(queue, first);
    }
}

void reaction_queue_add(struct reaction_queue *queue, const struct room *room, const char *event,
                        const struct outgoing *message)
{
    if (!room_lets_send(room, queue->bot->user, "m.reaction")) return;
    for (size_t i = 0; i < message->reaction_count && json_count(queue->unsent) < MOST_UNSENT; i++) {
        if (!choice_is_offered(queue->bot, room, &message->reactions[i]) ||
            choice_is_remembered(queue->bot, event, message->reactions[i].symbol))
            continue;
        struct json_object *reaction = json_push_object(queue->unsent);
        json_set_text(reaction, "room", room->id);
        json_set_text(reaction, "event", event);
        json_set_text(reaction, "symbol", message->reactions[i].symbol);
        json_set_integer(reaction, "time", wall_time());
        save(queue);
        alarm_set(queue->alarm, 0);
    }
}

void reaction_queue_resume(struct reaction_queue *queue)
{
    struct json_object *saved = store_get(queue->bot->store, UNSENT);
    for (size_t i = 0; i < json_count(saved); i++)
        json_object_array_add(queue->unsent, json_object_get(json_item(saved, i)));
    json_object_put(saved);
    alarm_set(queue->alarm, 0);
}

struct reaction_queue *reaction_queue_new(struct bot *bot, struct send_rate *rate)
{
    struct reaction_queue *queue = allocate(1, sizeof *queue);
    queue->bot = bot;
    queue->rate = rate;
    queue->unsent = json_object_new_array();
    queue->alarm = alarm_new(bot->loop, send_next, queue);
    return queue;
}

void reaction_queue_free(struct reaction_queue *queue)
{
    alarm_free(queue->alarm);
    json_object_put(queue->unsent);
    free(queue);
}
