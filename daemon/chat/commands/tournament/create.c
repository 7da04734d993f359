/* `tournament create`. */
#include <string.h>

#include "daemon/chat/commands/tournament/handlers.h"
#include "daemon/chat/input/respond.h"
#include "daemon/chat/input/tournament_options.h"
#include "daemon/chat/input/tournament_selection.h"
#include "daemon/host/tournaments/permissions.h"

void run_tournament_create(struct request *request)
{
    const struct actor *actor = request_actor(request);
    if (!expect_allowed_by_host(request, NULL, may_create_tournament(request->host, actor))) return;
    /* Reading the name looks ahead at every word, which takes quadratic time. */
    if (strnlen(request->rest, LONGEST_TERMS) == LONGEST_TERMS) {
        refuse_usage(request, WORDS("That is far longer than any tournament's name and options."));
        return;
    }
    struct tournament_terms terms;
    if (take_tournament_terms(request, &terms))
        respond(request, host_create_tournament(request->host, actor, &terms));
}
