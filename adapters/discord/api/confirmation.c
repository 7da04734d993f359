#include "adapters/discord/api/confirmation.h"

#include "adapters/discord/api/snowflake.h"

/* Discord numbers the rows that have no id from 1, far below this. */
enum { LEAST_CONFIRMATION = 1 << 30 };

static struct json_object *first_row(struct json_object *message)
{
    return json_item(json_get_array(message, "components"), 0);
}

void confirmation_write(struct json_object *body, uint32_t confirmation)
{
    if (confirmation && first_row(body)) json_set_integer(first_row(body), "id", confirmation);
}

uint32_t confirmation_find(struct json_object *page, struct json_object *message, uint64_t bot)
{
    if (json_get_text(message, "edited_timestamp")) return 0;
    uint64_t id = snowflake_get(message, "id");
    for (size_t i = json_count(page); i-- > 0;) {
        struct json_object *reply = json_item(page, i);
        int64_t confirmation = json_get_integer(first_row(reply), "id", 0);
        if (confirmation >= LEAST_CONFIRMATION && confirmation <= INT32_MAX &&
            snowflake_get(json_get_object(reply, "author"), "id") == bot &&
            snowflake_get(json_get_object(reply, "message_reference"), "message_id") == id)
            return (uint32_t)confirmation;
    }
    return 0;
}
