#include "adapters/matrix/outgoing/direct_create.h"

#include "adapters/matrix/client/ids.h"
#include "adapters/matrix/crypto/crypto.h"
#include "adapters/matrix/rooms/direct.h"

struct creation {
    struct task task;
    const char *user;
    result_callback *done;
    void *context;
};

static void on_created(void *context, const struct api_reply *reply)
{
    struct creation *creation = context;
    struct bot *bot = creation->task.bot;
    const char *id = json_get_text(reply->body, "room_id");
    if (reply->ok && is_room_id(id)) {
        direct_add_created(bot, creation->user, id);
        store_commit(bot->store, NULL, NULL);
        creation->done(creation->context, RESULT_DONE, NULL);
    } else {
        /* Even a failure may have left a room behind, and the message has a channel to fall back on. */
        creation->done(creation->context, reply->status == 429 ? RESULT_TRY_LATER : RESULT_REFUSED,
                       reply->ok ? "the server made no room" : reply->error);
    }
    task_end(&creation->task);
}

static void create_room(struct creation *creation, bool is_encrypted)
{
    struct api_request request = {.route = "POST /createRoom", .body = json_object_new_object()};
    json_set_text(request.body, "preset", "trusted_private_chat");
    json_set_flag(request.body, "is_direct", true);
    json_push_text(json_set_array(request.body, "invite"), creation->user);
    if (is_encrypted) {
        struct json_object *event = json_push_object(json_set_array(request.body, "initial_state"));
        json_set_text(event, "type", "m.room.encryption");
        json_set_text(event, "state_key", "");
        json_set_text(json_set_object(event, "content"), "algorithm", MEGOLM);
    }
    api_call(creation->task.bot->api, &request, on_created, creation);
}

static void on_devices(void *context, enum result result, const char *why)
{
    struct creation *creation = context;
    if (result == RESULT_DONE) {
        struct crypto *crypto = creation->task.bot->crypto;
        create_room(creation, device_list_trusted(crypto, creation->user).count ||
                                  device_list_unverified(crypto, creation->user).count);
        return;
    }
    creation->done(creation->context, result, why);
    task_end(&creation->task);
}

void direct_create(struct bot *bot, const char *user, bool must_encrypt, result_callback *done, void *context)
{
    struct creation *creation = task_begin(bot, sizeof *creation);
    creation->user = arena_string(&creation->task.arena, user);
    creation->done = done;
    creation->context = context;
    if (bot->crypto && !must_encrypt)
        device_list_query(bot->crypto, &creation->user, 1, on_devices, creation);
    else
        create_room(creation, must_encrypt);
}
