#include "adapters/matrix/client/event_time.h"

#include "adapters/matrix/client/ids.h"
#include "common/moment.h"
#include "common/strings.h"

/* Another server can date an event as it likes, which would let its users turn their clocks back. */
int64_t event_received_at(const struct bot *bot, struct json_object *event)
{
    int64_t now = wall_time(), stamp = json_get_integer(event, "origin_server_ts", now);
    if (!same_text(server_of(json_get_text(event, "sender")), server_of(bot->user))) return now;
    int64_t age = json_get_integer(json_get_object(event, "unsigned"), "age", stamp > 0 ? now - stamp : 0);
    return age > 0 && age < now ? now - age : now;
}
