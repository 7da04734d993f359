/* The commands that only show something: the list, the standings, the pairings and the files. */
#include "common/strings.h"
#include "common/unicode.h"
#include "daemon/chat/commands/tournament/handlers.h"
#include "daemon/chat/input/throttle.h"
#include "daemon/chat/input/tournament_selection.h"
#include "daemon/chat/output/tournament_export.h"
#include "daemon/chat/output/tournament_pairings.h"
#include "daemon/chat/output/tournament_standings.h"
#include "daemon/chat/output/tournament_words.h"
#include "daemon/host/tournaments/create.h"
#include "daemon/host/tournaments/permissions.h"

enum { MOST_DESCRIBED = 8, MOST_PAST_LISTED = 3, PAST_PAGE_ROWS = 10 };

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
    add_status(builder, tournament, entrants_present(&tournament->state), listed->has_person);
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

/* When it was to start, or else when it was created. */
static int64_t date_of(const struct host *host, const struct tournament_row *row)
{
    return row->starts != 0 && row->starts <= host->date ? row->starts : row->created;
}

/* Up to `count` of those that are over, from `first` (counted from 0). */
static void add_past(struct message_builder *builder, struct host *host, struct listed_tournaments list,
                     int first, int count)
{
    int seen = 0;
    for (const struct listed_tournament *it = list.items; it < list.items + list.count; it++) {
        if (!stage_is_over(it->stage) || seen++ < first || seen > first + count) continue;
        const struct loaded_tournament *tournament = loaded_tournament_read(host, it->number);
        if (!tournament) continue;
        add_status(builder, tournament, tournament->state.entrant_count, it->has_person);
        say(&builder->text,
            WORDS("{date}: <tournament standings ={number}>", DATE("date", date_of(host, &tournament->row)),
                  NUMBER("number", it->number)));
    }
}

static int count_past(struct listed_tournaments list)
{
    int count = 0;
    for (size_t i = 0; i < list.count; i++)
        count += stage_is_over(list.items[i].stage);
    return count;
}

static void list_past(struct request *request, struct listed_tournaments list)
{
    int past = count_past(list), pages = past > 0 ? (past - 1) / PAST_PAGE_ROWS + 1 : 1, page = 1;
    if (!take_count(request, "page", 1, pages, &page) || !expect_end(request)) return;
    if (past == 0) {
        answer(request, WORDS("There is no past tournament to list."));
        return;
    }
    struct message_builder *builder = answer_new(request);
    add_past(builder, request->host, list, (page - 1) * PAST_PAGE_ROWS, PAST_PAGE_ROWS);
    say_line(&builder->text,
             WORDS("The same numbers work with `tournament pairings` and `tournament export`."));
    if (pages > 1) {
        int next = page % pages + 1;
        say_line(&builder->text, WORDS("Page {page} of {pages}. <tournament list past page {next}>",
                                       NUMBER("page", page), NUMBER("pages", pages), NUMBER("next", next)));
        message_add_button(builder, ACTION_PLAIN, WORDS("Page {page}", NUMBER("page", next)),
                           "tournament list past page %d", next);
    }
    answer_with(request, builder);
}

void run_tournament_list(struct request *request)
{
    struct listed_tournaments list = tournaments_in_sight(request->host, request_actor(request));
    if (take_if(request, "past") || same_word(peek_word(request), "page")) {
        list_past(request, list);
        return;
    }
    if (!expect_end(request)) return;
    struct message_builder *builder = answer_new(request);
    if (add_unfinished(builder, request->host, list) == 0)
        say_line(&builder->text,
                 request->message->is_direct
                     ? WORDS("You are in no tournament that is under way.")
                     : WORDS("No tournament is open or under way here. One is made like this: "
                             "<tournament create Spring swiss 10+5>"));
    add_past(builder, request->host, list, 0, MOST_PAST_LISTED);
    int past = count_past(list);
    if (past > MOST_PAST_LISTED)
        say_line(&builder->text,
                 PLURAL("<tournament list past> has {count} earlier tournament.",
                        "<tournament list past> has {count} earlier tournaments.", past - MOST_PAST_LISTED));
    answer_with(request, builder);
}

/* A name means the newest that has it. If that has not begun, the one before it may well have been meant. */
static void point_to_namesake(const struct request *request, const struct loaded_tournament *tournament)
{
    if (tournament->row.stage != STAGE_OPEN) return;
    struct listed_tournaments list = tournaments_in_sight(request->host, request_actor(request));
    for (const struct listed_tournament *it = list.items; it < list.items + list.count; it++) {
        if (!stage_is_over(it->stage) || !same_name(it->name, tournament->row.name)) continue;
        answer(request, WORDS("For the last *{name}*, say <{command} ={number}>.", TEXT("name", it->name),
                              TEXT("command", request->command->spec.name), NUMBER("number", it->number)));
        return;
    }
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
    point_to_namesake(request, tournament);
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
        point_to_namesake(request, tournament);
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
    point_to_namesake(request, tournament);
}
