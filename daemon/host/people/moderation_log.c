#include "daemon/host/people/moderation_log.h"

void moderation_log_in(struct host *host, const char *community, struct person by, struct moderation_act act)
{
    act.moderator = by;
    act.date = host->date;
    moderation_act_add(host->db, community, &act);
}

void moderation_log(struct host *host, const struct actor *actor, struct moderation_act act)
{
    act.channel = actor->venue.channel;
    if (!actor->is_direct) moderation_log_in(host, actor->venue.community, actor->person, act);
}
