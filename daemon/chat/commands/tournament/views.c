/* The commands that only show something: the list, the standings, the pairings and the files. */
#include "daemon/chat/commands/tournament/handlers.h"
#include "daemon/chat/input/throttle.h"
#include "daemon/chat/input/tournament_selection.h"
#include "daemon/chat/output/tournament_export.h"
#include "daemon/chat/output/tournament_pairings.h"
#include "daemon/chat/output/tournament_standings.h"
#include "daemon/chat/output/tournament_words.h"
#include "daemon/host/tournaments/create.h"
#include "daemon/host/tournaments/permissions.h"

enum { MOST_DESCRIBED = 8, MOST_PAST_LISTED = 3 };

static void add_status(struct message_builder *builder, const struct loaded_tournament *tournament,
                       int players, bool has_reader)
{
    const char *progress = progress_label(tournament);
    say_line(&builder->text, has_reader ? PLURAL("*{name}*: {progress}; {count} player, you included.",
                                                 "*{name}*: {progress}; {count} players, you included.",
                                                 players, NAME_OF(tournament), STYLED("progress", progress))
                                        : PLURAL("*{name}*: {progress}; {count} player.",
                                                 "*{name}*: {progress}; {count} players.", players,
                                                 NAME_OF(tournament), STYLED("progress", progress)));
}

static void add_listed(struct message_builder *builder, struct host *host,
                       const struct listed_tournament *listed)
{
    const struct loaded_tournament *tournament = loaded_tournament_read(host, listed->number);
    if (!tournament) return;
    const struct tournament_state *state = &tournament->state;
    bool is_over = stage_is_over(listed->stage);
    add_status(builder, tournament, is_over ? state->entrant_count : entrants_present(state),
               listed->has_person);
    if (is_over) return;
    say_line(&builder->text, WORDS("_{terms}_", STYLED("terms", terms_label(tournament))));
    if (listed->stage == STAGE_OPEN)
        add_tournament_button(builder, tournament, ACTION_GOOD, WORDS("Join {name}", NAME_OF(tournament)),
                              "join");
}

/* Returns how many there are. */
static int add_unfinished(struct message_builder *builder, struct host *host, struct listed_tournaments list)
{
    struct buffer others = {.arena = host_arena(host)};
    int count = 0;
    for (size_t i = 0; i < list.count; i++) {
        if (stage_is_over(list.items[i].stage)) continue;
        if (count++ < MOST_DESCRIBED)
            add_listed(builder, host, &list.items[i]);
        else if (count <= MOST_TOURNAMENTS_AT_ONCE)
            list_add(&others, WORDS("*{name}*", TEXT("name", list.items[i].name)));
    }
    if (others.length > 0) say_line(&builder->text, WORDS("Also: {names}", SERIES("names", &others)));
    return count;
}

void run_tournament_list(struct request *request)
{
    if (!expect_end(request)) return;
    struct listed_tournaments list = tournaments_in_sight(request->host, request_actor(request));
    struct message_builder *builder = answer_new(request);
    int unfinished = add_unfinished(builder, request->host, list), past = 0;
    if (unfinished == 0)
        say_line(&builder->text,
                 request->message->is_direct
                     ? WORDS("You are in no tournament that is under way.")
                     : WORDS("No tournament is open or under way here. One is made like this: "
                             "<tournament create Spring swiss 10+5>"));
    for (size_t i = 0; i < list.count && unfinished < MOST_DESCRIBED; i++)
        if (stage_is_over(list.items[i].stage) && past++ < MOST_PAST_LISTED)
            add_listed(builder, request->host, &list.items[i]);
    answer_with(request, builder);
}

void run_tournament_standings(struct request *request)
{
    const struct loaded_tournament *tournament = take_tournament(request, WANT_ANY, "page");
    int page = 1;
    if (!tournament || !take_count(request, "page", 1, standings_pages(tournament), &page) ||
        !expect_end(request))
        return;
    struct message_builder *builder = answer_new(request);
    add_status(builder, tournament, tournament->state.entrant_count, false);
    add_standings_page(builder, tournament, page, request->sender.id);
    if (tournament->row.stage == STAGE_OPEN)
        add_tournament_button(builder, tournament, ACTION_GOOD, WORDS("Join"), "join");
    answer_with(request, builder);
}

void run_tournament_pairings(struct request *request)
{
    const struct loaded_tournament *tournament = take_tournament(request, WANT_ANY, "round");
    if (!tournament) return;
    int paired = tournament->state.rounds_paired,
        round = tournament->row.plays_together ? ALL_ROUNDS : paired;
    if (paired == 0) {
        answer(request, WORDS("*{name}* has no pairings: {progress}.", NAME_OF(tournament),
                              STYLED("progress", progress_label(tournament))));
        return;
    }
    if (tournament->state.format->is_timed)
        round = stage_is_over(tournament->row.stage) ? ALL_ROUNDS : GAMES_IN_PLAY;
    else if (!take_count(request, "round", 1, paired, &round))
        return;
    if (!expect_end(request)) return;
    struct message_builder *builder = answer_new(request);
    add_round_heading(builder, tournament, round);
    add_pairings(builder, tournament, round, request->sender.id);
    answer_with(request, builder);
}

void run_tournament_export(struct request *request)
{
    const struct loaded_tournament *tournament = take_tournament(request, WANT_ANY, NULL);
    if (!tournament || !expect_end(request)) return;
    if (job_exists(request->host->db, EXPORT_JOB, tournament->row.number))
        refuse(request, WORDS("The files of *{name}* are being made for someone. Ask again in a moment.",
                              NAME_OF(tournament)));
    else if (throttle_is_repeat(request, tournament->row.number))
        refuse(request,
               WORDS("I have just sent you the files of *{name}*. For newer ones, ask again in a minute.",
                     NAME_OF(tournament)));
    else
        send_export(tournament, &request->origin);
}
