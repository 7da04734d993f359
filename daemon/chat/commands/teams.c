/* `team`. */
#include <inttypes.h>
#include <string.h>

#include "common/strings.h"
#include "common/unicode.h"
#include "daemon/chat/commands/tournament/handlers.h"
#include "daemon/chat/input/own_language.h"
#include "daemon/chat/input/respond.h"
#include "daemon/chat/input/tournament_options.h"
#include "daemon/chat/input/tournament_selection.h"
#include "daemon/chat/output/team_news.h"
#include "daemon/host/teams/entries.h"
#include "daemon/host/teams/members.h"

enum { PAGE_ROWS = 20, UNKNOWN_TEAM = -1 };

static struct team_rows teams_here(const struct request *request)
{
    return teams_in(request->host->db, request->origin.venue.community);
}

/* Reads the longest name that fits, or a button's =NUMBER. With no word left, it is the sender's own team.
 * The host refuses UNKNOWN_TEAM. */
static int64_t take_team(struct request *request)
{
    if (!peek_word(request)) return OWN_TEAM;
    struct team_rows teams = teams_here(request);
    const char *rest = NULL;
    int64_t found = UNKNOWN_TEAM;
    for (const struct team_row *it = teams.items; it < teams.items + teams.count; it++) {
        const char *after = after_named(request, it->name, it->number);
        if (!after || (rest && after <= rest)) continue;
        rest = after;
        found = it->number;
    }
    request->rest = rest ? rest : "";
    return found;
}

/* With no name, someone in no team means the only one that they are waiting to join. */
static int64_t take_team_or_awaited(struct request *request)
{
    int64_t team = take_team(request);
    struct host *host = request->host;
    if (team != OWN_TEAM) return team;
    struct team_rows awaited = teams_awaiting(host->db, request->origin.venue.community, request->sender.id,
                                              host->date - TEAM_OFFER_TIME);
    return awaited.count == 1 ? awaited.items[0].number : OWN_TEAM;
}

/* NULL if no word is left. */
static const char *take_new_name(struct request *request)
{
    struct buffer name = {.arena = host_arena(request->host)};
    while (peek_word(request) && name.length <= 4 * LONGEST_TEAM_NAME)
        add_spaced_singly(&name, take_word(request));
    return name.length > 0 ? name.data : NULL;
}

static void create(struct request *request)
{
    const char *name = take_new_name(request);
    if (!name)
        refuse_usage(request, WORDS("Give the team a name, as in <team create Rooks>."));
    else
        respond(request, host_form_team(request->host, request_actor(request), name));
}

/* A team is named by its name and then `to`, or by a mention of a member, which spares typing a foul name. */
static int64_t take_team_to_rename(struct request *request)
{
    struct team_row row;
    const struct person *member = take_mention(request);
    if (member)
        return team_of_member(request->host->db, request->origin.venue.community, member->id, &row)
                   ? row.number
                   : UNKNOWN_TEAM;
    struct request ahead = *request;
    int64_t team = take_team(&ahead);
    if (team != UNKNOWN_TEAM && take_if(&ahead, "to")) {
        request->rest = ahead.rest;
        return team;
    }
    /* A slip in another team's name must not rename the sender's own. */
    ahead = *request;
    take_word(&ahead);
    for (; peek_word(&ahead); take_word(&ahead))
        if (take_if(&ahead, "to")) return UNKNOWN_TEAM;
    return OWN_TEAM;
}

static void rename_team(struct request *request)
{
    int64_t team = take_if(request, "to") ? OWN_TEAM : take_team_to_rename(request);
    take_if(request, "to");
    const char *name = take_new_name(request);
    if (!name)
        refuse_usage(request, WORDS("Give the new name, as in <team rename to Rooks>."));
    else
        respond(request, host_rename_team(request->host, request_actor(request), team, name));
}

static void join(struct request *request)
{
    /* A captain's `team accept @bo`. From anyone else, it is refused. */
    const struct person *applicant = take_mention(request);
    if (applicant) {
        if (expect_end(request))
            respond(request, host_invite_to_team(request->host, request_actor(request), applicant));
        return;
    }
    int64_t team = take_team_or_awaited(request);
    if (team == OWN_TEAM)
        refuse_usage(request, WORDS("Name the team. <team list> has them all."));
    else if (expect_end(request))
        respond(request, host_join_team(request->host, request_actor(request), team));
}

static void leave(struct request *request)
{
    int64_t team = take_team(request);
    if (expect_end(request)) respond(request, host_leave_team(request->host, request_actor(request), team));
}

static void decline(struct request *request)
{
    int64_t team = take_team_or_awaited(request);
    if (expect_end(request)) respond(request, host_decline_team(request->host, request_actor(request), team));
}

static void ask_about_person(struct request *request,
                             struct host_result (*use_case)(struct host *host, const struct actor *actor,
                                                            const struct person *person))
{
    const struct person *person = take_mention(request);
    if (!person)
        refuse_usage(request, WORDS("To name a player, mention them with @."));
    else if (expect_end(request))
        respond(request, use_case(request->host, request_actor(request), person));
}

static void invite(struct request *request)
{
    ask_about_person(request, host_invite_to_team);
}

static void remove_person(struct request *request)
{
    ask_about_person(request, host_remove_from_team);
}

static void hand_over(struct request *request)
{
    ask_about_person(request, host_hand_over_team);
}

static void open_team(struct request *request)
{
    if (expect_end(request)) respond(request, host_open_team(request->host, request_actor(request), true));
}

static void close_team(struct request *request)
{
    if (expect_end(request)) respond(request, host_open_team(request->host, request_actor(request), false));
}

static void disband(struct request *request)
{
    int64_t team = take_team(request);
    if (team == OWN_TEAM)
        refuse_usage(request, WORDS("Disbanding cannot be undone, so name the team."));
    else if (expect_end(request))
        respond(request, host_disband_team(request->host, request_actor(request), team));
}

static void show(struct request *request)
{
    struct loaded_team *team;
    int64_t number = take_team_or_awaited(request);
    if (!expect_end(request)) return;
    struct team_refusal refusal = find_team(request->host, request_actor(request), number, &team);
    if (refusal.reason) {
        respond(request, team_refuse(request->host, refusal));
        return;
    }
    struct message_builder *builder = answer_new(request);
    add_team(builder, team);
    answer_with(request, builder);
}

static void list(struct request *request)
{
    struct team_rows teams = teams_here(request);
    int pages = teams.count > 0 ? (int)((teams.count - 1) / PAGE_ROWS) + 1 : 1, page = 1;
    if (!take_count(request, "page", 1, pages, &page) || !expect_end(request)) return;
    if (request->message->is_direct) {
        respond(request, team_refuse(request->host, (struct team_refusal){.reason = TEAM_NEEDS_CHANNEL}));
        return;
    }
    struct message_builder *builder = answer_new(request);
    for (size_t i = (size_t)(page - 1) * PAGE_ROWS; i < teams.count && i < (size_t)page * PAGE_ROWS; i++) {
        const struct team_row *team = &teams.items[i];
        say_line(&builder->text, PLURAL("*{team}*: {count} member.", "*{team}*: {count} members.",
                                        team->members, TEXT("team", team->name)));
        if (team->is_open) say(&builder->text, WORDS("Open to all."));
    }
    say_line(&builder->text,
             teams.count > 0 ? WORDS("<team show NAME> says who is in one, and <team join NAME> joins it.")
                             : WORDS("There is no team here yet. <team create NAME> forms one."));
    if (pages > 1)
        say_line(&builder->text,
                 WORDS("Page {page} of {pages}. <team list page {next}>", NUMBER("page", page),
                       NUMBER("pages", pages), NUMBER("next", page % pages + 1)));
    answer_with(request, builder);
}

static void challenge(struct request *request)
{
    struct host *host = request->host;
    struct tournament_terms terms = {0};
    int64_t team = take_team(request);
    if (team == OWN_TEAM || strnlen(request->rest, LONGEST_TERMS) == LONGEST_TERMS) {
        refuse_usage(request, WORDS("Name the other team and a clock, as in <team match Knights 3d>."));
        return;
    }
    /* The host numbers the name. */
    request->rest = arena_format(host_arena(host), "Challenge system team-match %s", request->rest);
    if (team != UNKNOWN_TEAM && !take_tournament_terms(request, &terms)) return;
    terms.name = word_for_match(request);
    respond(request, host_challenge_team(host, request_actor(request), team, terms));
}

static void enter(struct request *request)
{
    struct loaded_tournament *tournament = take_tournament(request, WANT_TEAMS, NULL);
    if (tournament && expect_end(request))
        respond(request, host_enter_team(tournament, request_actor(request)));
}

static void withdraw(struct request *request)
{
    struct loaded_tournament *tournament = take_tournament(request, WANT_TEAMS, NULL);
    const struct person *member = tournament ? take_mention(request) : NULL;
    if (!tournament || !expect_end(request)) return;
    const struct actor *actor = request_actor(request);
    respond(request,
            member ? host_remove_team(tournament, actor, member) : host_withdraw_team(tournament, actor));
}

static void suggest_teams(struct request *request, struct suggestions *found)
{
    if (!same_text(found->option, "team")) {
        suggest_tournament_terms(request, found);
        return;
    }
    struct team_rows teams = teams_here(request);
    for (const struct team_row *it = teams.items; it < teams.items + teams.count; it++)
        suggest(request, found, it->name, arena_format(host_arena(request->host), "=%" PRId64, it->number));
}

#define TEAM_OPTION(is_required)                                                                             \
    {                                                                                                        \
        "team", TEMPLATE("Which team"), OPTION_TEXT, .required = (is_required), .completes = true            \
    }
#define PERSON_OPTIONS OPTIONS({"player", TEMPLATE("Who"), OPTION_PERSON, .required = true})

const struct command team_commands[] = {
    {{"team create", "team create", TEMPLATE("Form a team, with you as its captain"),
      OPTIONS({"name", TEMPLATE("What it is called"), OPTION_TEXT, .required = true})},
     TEMPLATE("NAME"),
     TEMPLATE("You can be in one team in each community."),
     "team new, team form, create team",
     TOPIC_TEAMS,
     .run = create},
    {{"team list", "team list", TEMPLATE("The teams of this community"),
      OPTIONS({"page", TEMPLATE("If there are many"), OPTION_INTEGER, .lead = "page "})},
     TEMPLATE("[page N]"),
     .aliases = "teams",
     .topic = TOPIC_TEAMS,
     .run = list},
    {{"team show", "team show", TEMPLATE("Who is in a team"), OPTIONS(TEAM_OPTION(false))},
     TEMPLATE("[TEAM]"),
     .aliases = "team members, team info",
     .topic = TOPIC_TEAMS,
     .run = show,
     .suggest = suggest_teams},
    {{"team join", "team join", TEMPLATE("Accept a team's invitation, or ask to join it"),
      OPTIONS(TEAM_OPTION(false))},
     TEMPLATE("[TEAM]"),
     TEMPLATE("An invitation or a request to join stands for 14 days."),
     "join team, team accept",
     TOPIC_TEAMS,
     .run = join,
     .suggest = suggest_teams},
    {{"team decline", "team decline", TEMPLATE("Decline a team's invitation, or take back your request"),
      OPTIONS(TEAM_OPTION(false))},
     TEMPLATE("[TEAM]"),
     .topic = TOPIC_TEAMS,
     .run = decline,
     .suggest = suggest_teams},
    {{"team leave", "team leave", TEMPLATE("Leave your team"), NULL},
     TEMPLATE("[TEAM]"),
     TEMPLATE("You still play for it in a tournament that has started. If you are its captain, the "
              "longest-standing member takes over."),
     "leave team",
     TOPIC_TEAMS,
     .run = leave},
    {{"team invite", "team invite", TEMPLATE("Invite someone to your team, or let in someone who asked"),
      PERSON_OPTIONS},
     TEMPLATE("@PERSON"),
     TEMPLATE("For its captain."),
     "team admit, team add",
     TOPIC_CAPTAINS,
     .run = invite},
    {{"team remove", "team remove", TEMPLATE("Take someone out of your team, or turn down their request"),
      PERSON_OPTIONS},
     TEMPLATE("@PERSON"),
     TEMPLATE("For its captain."),
     "team kick",
     TOPIC_CAPTAINS,
     .run = remove_person},
    {{"team open", "team open", TEMPLATE("Let anyone join your team without asking"), NULL},
     .detail = TEMPLATE("For its captain."),
     .topic = TOPIC_CAPTAINS,
     .run = open_team},
    {{"team close", "team close", TEMPLATE("Let only those whom you accept join your team"), NULL},
     .detail = TEMPLATE("For its captain. A new team is closed."),
     .topic = TOPIC_CAPTAINS,
     .run = close_team},
    {{"team captain", "team captain", TEMPLATE("Hand a team over to one of its members"), PERSON_OPTIONS},
     TEMPLATE("@PERSON"),
     TEMPLATE("For its captain, and moderators."),
     "team handover",
     TOPIC_CAPTAINS,
     .run = hand_over},
    {{"team rename", "team rename", TEMPLATE("Give a team a new name"),
      OPTIONS(TEAM_OPTION(false),
              {"name", TEMPLATE("What it is called"), OPTION_TEXT, .lead = "to ", .required = true})},
     TEMPLATE("[TEAM | @MEMBER] to NAME"),
     TEMPLATE(
         "For its captain, and moderators. A moderator's new name withdraws it from matches and tournaments "
         "that have not started."),
     "rename team",
     TOPIC_CAPTAINS,
     .run = rename_team,
     .suggest = suggest_teams},
    {{"team disband", "team disband", TEMPLATE("End a team"), OPTIONS(TEAM_OPTION(true))},
     TEMPLATE("TEAM"),
     TEMPLATE("For its captain, and moderators. A tournament that has started is played out."),
     "team delete",
     TOPIC_CAPTAINS,
     .run = disband,
     .suggest = suggest_teams},
    {{"team match", "team match", TEMPLATE("Challenge another team to a match"),
      OPTIONS(TEAM_OPTION(true),
              {"clock", TEMPLATE("Such as 10+5 for live games, or 3d a turn"), OPTION_TEXT, .required = true,
               .completes = true},
              {"game", TEMPLATE("Which game. By default, the channel's"), OPTION_TEXT, .lead = "game ",
               .completes = true},
              {"boards", TEMPLATE("By default, as many as the smaller team has players"), OPTION_INTEGER,
               .lead = "boards ", .least = 1, .most = MOST_BOARDS},
              {"double", TEMPLATE("Two games on each board, one with each colour"), OPTION_FLAG,
               .lead = "double"},
              {"rated", TEMPLATE("Its games count for ratings"), OPTION_FLAG, .lead = "rated"},
              {"start", TEMPLATE("When it starts: 2h, 19:30, or 1 May 19:30 Europe/Berlin"), OPTION_TEXT,
               .lead = "start "})},
     TEMPLATE("TEAM [GAME] CLOCK [boards N] [double] [rated] [in 2h]"),
     TEMPLATE(
         "For captains. Members sign up with `tournament join`. Unless you say when, it starts in a day, "
         "or with a live clock in 15 minutes. The other options of `tournament create` work too."),
     "team challenge",
     TOPIC_CAPTAINS,
     .run = challenge,
     .suggest = suggest_teams},
    {{"team enter", "team enter", TEMPLATE("Accept a team match, or enter your team in a tournament"),
      OPTIONS(TOURNAMENT_NAME_OPTION)},
     TEMPLATE("[NAME]"),
     TEMPLATE("For captains. An organiser opens a tournament of teams with `tournament create NAME "
              "team-roundrobin 3d boards 4`."),
     .topic = TOPIC_CAPTAINS,
     .run = enter,
     .suggest = suggest_tournaments},
    {{"team withdraw", "team withdraw",
      TEMPLATE("Decline a team match, or take your team out before the start"),
      OPTIONS(TOURNAMENT_NAME_OPTION,
              {"player", TEMPLATE("For arbiters: a member of the team to take out"), .kind = OPTION_PERSON})},
     TEMPLATE("[NAME] [@PERSON]"),
     TEMPLATE("For captains. An arbiter can take out any team, by naming one of its members."),
     .topic = TOPIC_CAPTAINS,
     .run = withdraw,
     .suggest = suggest_tournaments},
    {.spec.name = NULL},
};
