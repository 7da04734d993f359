#include "daemon/chat/output/team_news.h"

#include <inttypes.h>

#include "common/strings.h"
#include "daemon/chat/output/tournament_announcements.h"
#include "daemon/chat/output/tournament_words.h"
#include "daemon/host/people/blocks.h"
#include "daemon/host/teams/entries.h"
#include "daemon/host/teams/members.h"

enum { MOST_WAITING_NAMED = 10 };

static const char *const event_templates[] = {
    [TEAM_FORMED] = TEMPLATE("{person} forms the team *{team}*, and is its captain. <team invite @PERSON> "
                             "asks someone in, and anyone can apply with <team join {team}>."),
    [TEAM_INVITED] = TEMPLATE("{mention}, {captain} invites you to the team *{team}*. <team join {team}> "
                              "accepts, and <team decline {team}> declines."),
    [TEAM_APPLIED_TO] =
        TEMPLATE("{captain_mention}, {person} asks to join *{team}*. <team invite @PERSON> lets "
                 "them in, and <team remove @PERSON> says no."),
    [TEAM_JOINED] = TEMPLATE("{mention} joins the team *{team}*."),
    [TEAM_LEFT] = TEMPLATE("{person} leaves the team *{team}*."),
    [TEAM_MEMBER_REMOVED] = TEMPLATE("{captain} removes {mention} from the team *{team}*."),
    [TEAM_OFFER_DROPPED] = TEMPLATE("{person} will not be joining *{team}*."),
    [TEAM_HANDED_OVER] = TEMPLATE("{mention} is now the captain of *{team}*."),
    [TEAM_OPENED] = TEMPLATE("*{team}* is open to all: <team join {team}>"),
    [TEAM_CLOSED] = TEMPLATE("Joining *{team}* needs its captain's consent."),
    [TEAM_RENAMED] = TEMPLATE("{person} gives the team of {captain} a new name: *{team}*."),
    [TEAM_DISBANDED] = TEMPLATE("{person} disbands the team *{team}*."),
    [TEAM_EMPTIED] = TEMPLATE("The team *{team}* ends, since {person} was its last member."),
    [TEAM_ENTERED] = TEMPLATE("{captain} enters *{team}* in *{name}*. Its members who want to play, the "
                              "captain too, say <tournament join {name}>."),
    [TEAM_WITHDRAWN] = TEMPLATE("*{team}* withdraws from *{name}*."),
    [TEAM_ENTRANT_DROPPED] = TEMPLATE("{person} is no longer in *{team}*, and so will not play in *{name}*."),
};

static void add_join_button(struct message_builder *builder, const struct team_row *team)
{
    message_add_button(builder, ACTION_GOOD, WORDS_IN("button", "Join the team"), "team join =%" PRId64,
                       team->number);
}

static void announce_in_tournament(struct message_builder *builder, const struct team_event *event,
                                   const struct origin *origin)
{
    const struct loaded_tournament *tournament = event->tournament;
    if (tournament->row.stage == STAGE_CANCELLED)
        say(&builder->text, WORDS("The match is off."));
    else if (event->type == TEAM_ENTERED)
        add_tournament_button(builder, tournament, ACTION_GOOD, WORDS("Join"), "join");
    /* A change to a team can be made in any channel, which must not learn of another's tournaments. */
    bool is_here = origin && same_text(origin->venue.channel, tournament->row.venue.channel);
    send_to_tournament(tournament, builder, is_here ? origin : NULL);
}

void announce_team_event(struct host *host, const struct team_event *event, const struct origin *origin)
{
    struct message_builder *builder = message_new(host, 0);
    const struct team_row *team = &event->team;
    const struct person *person = event->person.id ? &event->person : &event->captain;
    say(&builder->text,
        WORDS_FROM(event_templates[event->type], TEXT("team", team->name), PERSON("person", person),
                   MENTION("mention", person), PERSON("captain", &event->captain),
                   MENTION("captain_mention", &event->captain),
                   TEXT("name", event->tournament ? event->tournament->row.name : "")));
    if (event->type == TEAM_JOINED || event->type == TEAM_LEFT || event->type == TEAM_MEMBER_REMOVED)
        say(&builder->text, PLURAL("It has {count} member.", "It has {count} members.", team->members));
    if (event->type == TEAM_FORMED || event->type == TEAM_INVITED || event->type == TEAM_OPENED)
        add_join_button(builder, team);
    if (event->type == TEAM_INVITED)
        message_add_button(builder, ACTION_PLAIN, WORDS_IN("button", "Decline"), "team decline =%" PRId64,
                           team->number);
    builder->is_silent = event->type == TEAM_APPLIED_TO ? has_blocked(host, event->captain.id, person->id)
                                                        : has_blocked(host, person->id, event->captain.id);
    if (event->tournament)
        announce_in_tournament(builder, event, origin);
    else if (origin)
        send_answer(host, builder, origin);
    else
        send_to_venue(host, builder, &event->venue, NULL);
}

static const struct {
    const char *template;
    int most;
} refusals[] = {
    [TEAM_NEEDS_CHANNEL] = {TEMPLATE("Teams belong to a community, so ask in one of its channels."), 0},
    [TEAM_NEEDS_CAPTAIN] = {TEMPLATE("Only {captain}, the captain of *{team}*, can do that."), 0},
    [TEAM_IS_UNKNOWN] = {TEMPLATE("There is no such team here. <team list> names them."), 0},
    [TEAM_NAME_TOO_LONG] = {TEMPLATE("A team's name can be up to {most} characters long."),
                            LONGEST_TEAM_NAME},
    [TEAM_NAME_UNCLEAR] =
        {TEMPLATE("A team's name should begin with a letter or a digit, and hold no mention or quote."), 0},
    [TEAM_NAME_TAKEN] = {TEMPLATE("There is a team called *{team}* already. To join it: <team join {team}>"),
                         0},
    [TEAM_NAME_IS_ENTERED] = {TEMPLATE(
                                  "*{team}* is entered in a match or tournament under that name. Rename it "
                                  "when that is over."),
                              0},
    [TEAM_ONE_TOO_MANY] = {TEMPLATE("This community has {most} teams, which is the limit. <team list> names "
                                    "those that you could join."),
                           MOST_TEAMS_IN_COMMUNITY},
    [TEAM_IS_FULL] = {TEMPLATE("*{team}* has {most} members, which is the limit."), MOST_MEMBERS},
    [TEAM_OFFERS_TOO_MANY] = {TEMPLATE("{most} people are waiting to join *{team}*, which is the limit. Its "
                                       "captain can make room with <team remove @PERSON>."),
                              MOST_TEAM_OFFERS},
    [TEAM_ACTOR_HAS_NONE] =
        {TEMPLATE("You are in no team here. <team list> names them, and <team create NAME> forms one."), 0},
    [TEAM_ACTOR_HAS_ONE] =
        {TEMPLATE("You are in *{team}*, and can be in only one team here. <team leave> leaves it."), 0},
    [TEAM_ACTOR_NOT_IN] = {TEMPLATE("You are not in *{team}*, nor waiting to join it."), 0},
    [TEAM_ACTOR_HAS_APPLIED] = {TEMPLATE("You have asked to join *{team}* already. It is up to {captain}."),
                                0},
    [TEAM_PERSON_HAS_ONE] = {TEMPLATE("{person} is in the team *{team}* already."), 0},
    [TEAM_PERSON_NOT_IN] = {TEMPLATE("{person} is not in *{team}*."), 0},
    [TEAM_PERSON_IS_INVITED] = {TEMPLATE("{person} has an invitation to *{team}* already."), 0},
    [TEAM_PERSON_IS_CAPTAIN] = {TEMPLATE("{person} is the captain of *{team}*."), 0},
    [TEAM_AGAINST_ITSELF] = {TEMPLATE("*{team}* is your own team. <team list> names the others."), 0},
    [TEAM_CHALLENGE_REPEATS] = {TEMPLATE("A challenge is for one match. For a series, an organiser can say "
                                         "<tournament create NAME team-match 10+5 every friday 19:30>."),
                                0},
    [TEAM_CHALLENGE_ONE_TOO_MANY] = {TEMPLATE(
                                         "A channel can hold {most} challenges between teams at once, and "
                                         "your team can make two of them. Wait for one to end."),
                                     MOST_TEAM_CHALLENGES},
};

void announce_team_refusal(struct host *host, const struct team_refusal *refusal, const struct origin *origin)
{
    static const struct person nobody = {"", ""};
    struct message_builder *builder = message_new(host, 0);
    builder->is_private = true;
    say(&builder->text,
        WORDS_FROM(refusals[refusal->reason].template, NUMBER("most", refusals[refusal->reason].most),
                   TEXT("team", refusal->team.name ? refusal->team.name : ""),
                   PERSON("captain", refusal->captain.id ? &refusal->captain : &nobody),
                   PERSON("person", refusal->person.id ? &refusal->person : &nobody)));
    send_answer(host, builder, origin);
}

/* `template` has the slot {people}. The captain is left out. */
static void add_people(struct message_builder *builder, const struct loaded_team *team, enum team_role role,
                       const char *template)
{
    struct buffer names = {.arena = builder->text.arena};
    int count = 0, most = role == ROLE_MEMBER ? MOST_MEMBERS : MOST_WAITING_NAMED;
    for (size_t i = 1; i < team->people.count; i++) {
        if (team->people.items[i].role != role || count++ >= most) continue;
        list_next(&names);
        styled_add_person(&names, &team->people.items[i].person, false);
    }
    if (count > most) list_add(&names, PLURAL("{count} more", "{count} more", count - most));
    if (count > 0) say_line(&builder->text, WORDS_FROM(template, SERIES("people", &names)));
}

void add_team(struct message_builder *builder, const struct loaded_team *team)
{
    struct person captain = captain_of(team);
    say_line(&builder->text,
             PLURAL("*{team}* has {count} member. Its captain is {captain}.",
                    "*{team}* has {count} members. Its captain is {captain}.", team->row.members,
                    TEXT("team", team->row.name), PERSON("captain", &captain)));
    add_people(builder, team, ROLE_MEMBER, TEMPLATE("Also in it: {people}."));
    add_people(builder, team, ROLE_INVITED, TEMPLATE("Invited: {people}."));
    add_people(builder, team, ROLE_APPLICANT, TEMPLATE("Asking to join: {people}."));
    say_line(&builder->text, WORDS_FROM(event_templates[team->row.is_open ? TEAM_OPENED : TEAM_CLOSED],
                                        TEXT("team", team->row.name)));
    add_join_button(builder, &team->row);
}
