/* Who may use the host, and how much of it a community may take. */
#pragma once

#include "daemon/host/people/refusals.h"
#include "storage/tables/access_marks.h"

/* These three change nothing. The first refuses an actor who is suspended, or asks from a community that is
 * suspended, is unlisted or has banned them. Games under way do not ask it, so that no opponent is left
 * waiting. */
struct host_result access_check(struct host *host, const struct actor *actor);
/* The same, and that the actor's community has room for one more. */
struct host_result access_check_new_game(struct host *host, const struct actor *actor);
struct host_result access_check_new_tournament(struct host *host, const struct actor *actor);

/* NULL if the subject has no mark of that kind. */
const struct access_mark *access_mark_of(struct host *host, const char *subject, const char *kind);

/* The bot is no longer in that community, so its retention period begins. */
void host_note_removal(struct host *host, const char *community);
/* The bot has heard from that community, so it is there. */
void host_note_presence(struct host *host, const char *community);
