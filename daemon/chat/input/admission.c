#include "daemon/chat/input/admission.h"

#include "common/strings.h"
#include "daemon/chat/input/respond.h"
#include "daemon/chat/input/throttle.h"
#include "daemon/host/people/access.h"

static bool is_open_to_all(const struct command *command)
{
    static const char *const names[] = {"about", "mydata", "forget", "games", "tournament leave"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (same_text(command->spec.name, names[i])) return true;
    return false;
}

bool admit_command(const struct request *request)
{
    if (request->command->target != TARGET_NONE) return true;
    const struct actor *actor = request_actor(request);
    host_note_presence(request->host, actor->venue.community);
    struct host_result access = access_check(request->host, actor);
    if (!host_refused(access) || is_open_to_all(request->command)) return true;
    if (throttle_tells_limit(request, "access")) respond(request, access);
    return false;
}
