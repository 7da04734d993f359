#include "daemon/chat/input/match_answers.h"

#include "common/strings.h"
#include "daemon/chat/input/command.h"
#include "daemon/chat/input/respond.h"
#include "daemon/chat/input/saved_armies.h"
#include "daemon/chat/input/tournament_selection.h"
#include "daemon/host/people/blocks.h"
#include "daemon/host/teams/entries.h"
#include "daemon/host/tournaments/admin.h"
#include "daemon/host/tournaments/entries.h"
#include "daemon/host/tournaments/matches.h"
#include "daemon/host/tournaments/permissions.h"
#include "daemon/tournament/teams.h"

/* `team` is the name of the one that the sender captains, or NULL. */
static struct loaded_tournament *read_if_waiting(const struct request *request,
                                                 const struct listed_tournament *listed, const char *team)
{
    struct host *host = request->host;
    if (listed->stage != STAGE_OPEN) return NULL;
    struct tournament_options options = tournament_options_of(host->db, listed->number);
    bool is_guest = !listed->has_person && same_text(option_text(options, OPTION_GUEST), request->sender.id);
    bool is_for_team = team && same_text(option_text(options, OPTION_CHALLENGED), team);
    struct loaded_tournament *match =
        is_guest || is_for_team ? loaded_tournament_read(host, listed->number) : NULL;
    if (!match || (is_for_team && team_is_entered(&match->state, team))) return NULL;
    const char *challenger = match->row.organiser.id;
    bool is_meant = request->against ? same_text(request->against, challenger)
                                     : !has_blocked(host, request->sender.id, challenger);
    return is_meant ? match : NULL;
}

static void answer_one(struct request *request, struct loaded_tournament *match)
{
    const struct actor *actor = request_actor(request);
    bool accepts = same_text(request->command->spec.name, "accept"),
         has_teams = is_team_challenge(&match->state);
    take_if(request, "the");
    take_one_of(request, CHOICES("challenge", "match"));
    struct army_choice army = {.is_named = accepts && !has_teams && take_if(request, "army")};
    if ((army.is_named && !take_army(request, &army.text)) || !expect_end(request)) return;
    if (has_teams)
        respond(request, (accepts ? host_enter_team : host_withdraw_team)(match, actor));
    else
        respond(request,
                accepts ? host_join_tournament(match, actor, army) : host_cancel_tournament(match, actor));
}

bool answer_match_challenge(struct request *request)
{
    const struct actor *actor = request_actor(request);
    struct loaded_team *team;
    bool is_captain = !find_captains_team(request->host, actor, OWN_TEAM, &team).reason;
    struct listed_tournaments list = tournaments_in_sight(request->host, actor);
    struct loaded_tournament *last = NULL;
    struct buffer names = {.arena = host_arena(request->host)};
    size_t count = 0;
    for (const struct listed_tournament *it = list.items; it < list.items + list.count; it++) {
        struct loaded_tournament *match = read_if_waiting(request, it, is_captain ? team->row.name : NULL);
        if (!match) continue;
        const char *rest = after_named(request, it->name, it->number);
        if (rest) {
            request->rest = rest;
            answer_one(request, match);
            return true;
        }
        list_add_text(&names, it->name);
        last = match;
        count++;
    }
    if (count == 1) answer_one(request, last);
    if (count > 1)
        refuse(request, WORDS("Several matches wait for your answer. Add the name of one: {names}.",
                              ONE_OF("names", &names)));
    return count > 0;
}
