#include "daemon/chat/input/admission.h"

#include "common/strings.h"
#include "daemon/chat/input/respond.h"
#include "daemon/chat/input/throttle.h"
#include "daemon/host/people/access.h"

static bool is_one_of(const struct command *command, const char *const *names)
{
    while (*names && !same_text(command->spec.name, *names))
        names++;
    return *names;
}

static bool is_open_despite(const struct command *command, const struct person_refusal *refusal)
{
    bool is_ban = refusal->code == REFUSED_BANNED || refusal->code == REFUSED_BANNED_FOR_A_TIME;
    /* Without the first few, a ban would cost them the games that it leaves against its moderator. */
    return is_one_of(command, CHOICES("about", "mydata", "forget", "games", "tournament leave",
                                      "ladder leave", "notify", "unfollow")) ||
           (is_ban && is_one_of(command, CHOICES("vacation", "league offer", "league accept", "league times",
                                                 "block", "unblock", "unban", "bans", "modlog")));
}

bool admit_command(const struct request *request)
{
    if (request->command->target != TARGET_NONE) return true;
    const struct actor *actor = request_actor(request);
    host_note_presence(request->host, actor->venue.community);
    struct host_result access = access_check(request->host, actor);
    if (!host_refused(access) || is_open_despite(request->command, access.refusal.person)) return true;
    if (throttle_tells_limit(request, "access")) respond(request, access);
    return false;
}
