#include "adapters/discord/api/confirmation.h"

#include "adapters/discord/api/snowflake.h"

/* Discord numbers the rows that have no id from 1, far below this. */
enum { LEAST_TAG = 1 << 29, LEAST_CONFIRMATION = 1 << 30 };

static struct json_object *first_row(struct json_object *message)
{
    return json_item(json_get_array(message, "components"), 0);
}

static struct json_object *first_control(struct json_object *row)
{
    return json_item(json_get_array(row, "components"), 0);
}

/* 29 bits, mixed, since ids that are close in time differ in few. Two messages with one tag would only be
 * given the wrong confirmation, which the host refuses. */
static int64_t tag_of(uint64_t message)
{
    return LEAST_TAG + (int64_t)(message * UINT64_C(0x9e3779b97f4a7c15) >> 35);
}

void confirmation_write(struct json_object *body, const struct outgoing *message)
{
    struct json_object *rows = json_get_array(body, "components");
    if (message->confirmation && first_row(body))
        json_set_integer(first_row(body), "id", message->confirmation);
    for (size_t i = 0; i < message->confirmation_count && i < json_count(rows); i++) {
        struct confirmation it = message->confirmations[i];
        json_set_integer(json_item(rows, i), "id", it.value);
        json_set_integer(first_control(json_item(rows, i)), "id", tag_of(snowflake_named(it.message)));
    }
}

/* NULL if the reply has none for that message. */
static struct json_object *row_about(struct json_object *reply, uint64_t message)
{
    if (snowflake_get(json_get_object(reply, "message_reference"), "message_id") == message)
        return first_row(reply);
    struct json_object *rows = json_get_array(reply, "components");
    for (size_t i = 0; i < json_count(rows); i++)
        if (json_get_integer(first_control(json_item(rows, i)), "id", 0) == tag_of(message))
            return json_item(rows, i);
    return NULL;
}

uint32_t confirmation_find(struct json_object *page, struct json_object *message, uint64_t bot)
{
    if (json_get_text(message, "edited_timestamp")) return 0;
    uint64_t id = snowflake_get(message, "id");
    for (size_t i = json_count(page); i-- > 0;) {
        struct json_object *reply = json_item(page, i);
        int64_t confirmation = json_get_integer(row_about(reply, id), "id", 0);
        if (confirmation >= LEAST_CONFIRMATION && confirmation <= INT32_MAX &&
            snowflake_get(json_get_object(reply, "author"), "id") == bot)
            return (uint32_t)confirmation;
    }
    return 0;
}
