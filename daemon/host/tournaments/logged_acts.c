#include "daemon/host/tournaments/logged_acts.h"

#include "common/strings.h"
#include "daemon/host/people/moderation_log.h"
#include "daemon/host/tournaments/matches.h"
#include "daemon/tournament/arbitration.h"
#include "daemon/tournament/record/record.h"

/* The other acts are players' own. */
static const struct {
    const char *kind, *command;
} arbiters_commands[] = {
    {ACT_APPOINT, "arbiter add"}, {ACT_DISMISS, "arbiter dismiss"},  {ACT_UPHOLD, "arbiter rule"},
    {ACT_RULE, "arbiter rule"},   {ACT_ELSEWHERE, "arbiter result"}, {ACT_REOPEN, "arbiter reopen"},
    {ACT_PAUSE, "arbiter pause"}, {ACT_RESUME, "arbiter resume"},    {ACT_RELEASE, "arbiter release"},
    {ACT_SWAP, "arbiter swap"},   {ACT_APART, "arbiter apart"},      {ACT_MAY_MEET, "arbiter allow"},
    {ACT_CHANGE, "arbiter set"},
};

static void log_act(const struct loaded_tournament *tournament, struct person by, struct moderation_act act)
{
    act.tournament = tournament->row.number;
    act.channel = tournament->row.venue.channel;
    moderation_log_in(tournament->host, tournament->row.venue.community, by, act);
}

void tournament_log(const struct loaded_tournament *tournament, const struct actor *actor,
                    const char *command)
{
    log_act(tournament, actor->person, (struct moderation_act){.command = command});
}

static bool is_by_its_player(const struct tournament_event *event)
{
    const char *guest = match_guest(event->tournament);
    return guest && match_admits(event->tournament, event->by.id);
}

/* NULL if the event is no use of anyone's powers. */
static const char *command_of(const struct tournament_event *event)
{
    switch (event->type) {
    case ENTRANT_REMOVED: return "tournament remove";
    case ENTRANT_READMITTED: return "tournament readmit";
    case RESULT_CORRECTED: return "tournament correct";
    case CANCELLING_PROPOSED:
    case TOURNAMENT_CANCELLED: return is_by_its_player(event) ? NULL : "tournament cancel";
    case ARBITER_ACTED:
        for (size_t i = 0; i < COUNT_OF(arbiters_commands); i++)
            if (same_text(event->act.kind, arbiters_commands[i].kind)) return arbiters_commands[i].command;
        return NULL;
    default: return NULL;
    }
}

void logged_acts_follow(struct host *host, struct host_events *events, const struct tournament_event *event)
{
    (void)host;
    (void)events;
    const char *command = event->by.id ? command_of(event) : NULL;
    if (!command) return;
    struct moderation_act act = {command, event->person, .game = event->fixture.game,
                                 .reason = event->act.reason};
    if (event->fixture.result != FIXTURE_PENDING) act.detail = recorded_results[event->fixture.result];
    log_act(event->tournament, event->by, act);
    /* An act on two people is found under either. */
    act.person = event->other;
    if (act.person.id) log_act(event->tournament, event->by, act);
}
