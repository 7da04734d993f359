#include "daemon/chat/output/network_extras.h"

#include "adapters/limits.h"
#include "common/strings.h"
#include "daemon/chat/output/reactions.h"
#include "daemon/host/people/preferences.h"

bool channel_avoids_captions(struct db *db, const char *channel)
{
    return network_limits(channel)->may_lose_words &&
           same_text(preference_value(preferences_of(db, channel), "captions"), "off");
}

void outgoing_fit_to_network(struct outgoing *message, struct db *db)
{
    const struct network_limits *limits = network_limits(message->channel);
    if (limits->action_rows == 0) outgoing_add_reactions(message, db_arena(db));
    if (!limits->may_lose_words) return;
    struct preferences chosen = preferences_of(db, message->channel);
    message->avoids_captions = channel_avoids_captions(db, message->channel);
    message->avoids_notices = same_text(preference_value(chosen, "notices"), "off");
}
