/* A player's saved armies. */
#include "storage/tables/armies.h"

#include "daemon/host/people/armies.h"
#include "daemon/text/army_errors.h"
#include "daemon/web/routes/handlers.h"

void list_own_armies(struct call *call)
{
    struct db *db = call->host->db;
    const char *person = call->actor.person.id;
    struct saved_armies armies = armies_of(db, person);
    struct json_object *object = json_object_new_object(), *array = json_set_array(object, "armies");
    for (const struct saved_army *it = armies.items; it < armies.items + armies.count; it++) {
        struct json_object *army = json_push_object(array);
        json_set_text(army, "name", it->name);
        json_set_integer(army, "price", it->price);
        json_set_text(army, "text", saved_army_text(db, person, it->key));
    }
    answer_json(call, 200, object);
}

void save_own_army(struct call *call)
{
    struct host *host = call->host;
    const char *text = json_get_text(call->body, "text");
    if (!text) {
        answer_error(call, 400, "bad_request", "`text` is missing.");
        return;
    }
    struct army_error error;
    const struct army *army = host_army(host, text, &error);
    if (army)
        answer_result(call, host_save_army(host, &call->actor, army));
    else
        answer_refusal(call, "bad_army", army_error_words(host_arena(host), &error));
}

void delete_own_army(struct call *call)
{
    const char *name = json_get_text(call->body, "name");
    if (!name) {
        answer_error(call, 400, "bad_request", "`name` is missing.");
        return;
    }
    host_delete_army(call->host, &call->actor, army_key(host_arena(call->host), name));
    answer_result(call, NOT_REFUSED);
}
