/* `match`. */
#include "daemon/chat/commands/tournament/handlers.h"
#include "daemon/chat/input/own_language.h"
#include "daemon/chat/input/respond.h"
#include "daemon/chat/input/tournament_options.h"
#include "daemon/host/tournaments/matches.h"

void run_match(struct request *request)
{
    struct arena *arena = host_arena(request->host);
    const struct person *guest = NULL;
    /* The host numbers the name. The opponent may stand anywhere among the terms. */
    struct buffer words = {.arena = arena};
    buffer_add_text(&words, "Challenge system match");
    while (peek_word(request) && words.length < LONGEST_TERMS) {
        const struct person *mentioned = guest ? NULL : take_mention(request);
        if (mentioned)
            guest = mentioned;
        else
            buffer_format(&words, " %s", take_word(request));
    }
    if (!expect_end(request)) return;
    if (!guest) {
        refuse_usage(request, WORDS("Name your opponent and a clock, as in <match @bo best of 3 10+5>."));
        return;
    }
    struct tournament_terms terms;
    request->rest = words.data;
    if (!take_tournament_terms(request, &terms)) return;
    terms.name = word_for_match(request);
    respond(request, host_challenge_to_match(request->host, request_actor(request), guest, terms));
}
