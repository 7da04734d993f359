#include "daemon/chat/input/tournament_selection.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>

#include "common/strings.h"
#include "common/unicode.h"
#include "daemon/chat/input/questions.h"
#include "daemon/chat/output/tournament_refusals.h"
#include "daemon/host/tournaments/permissions.h"
#include "daemon/tournament/formats/formats.h"

enum { MOST_OFFERED = 10 };

/* What follows the name, in any case and with any spacing; or NULL. */
static const char *after_title(const char *text, const char *name)
{
    for (text = skip_spaces(text); *name; text = skip_spaces(text)) {
        size_t length = strcspn(name, " ");
        text = after_name(text, name, length);
        if (!text || (*text && !isspace((unsigned char)*text))) return NULL;
        name += length + strspn(name + length, " ");
    }
    return text;
}

/* The same, without the commas and full stops that were dropped from the name when it was first read. */
static const char *after_words(struct request ahead, const char *name)
{
    char *words = arena_string(host_arena(ahead.host), name);
    for (char *word; (word = strsep(&words, " "));)
        if (!same_name(take_word(&ahead), word)) return NULL;
    return ahead.rest;
}

const char *after_named(const struct request *request, const char *name, int64_t number)
{
    const char *start = skip_spaces(request->rest);
    if (*start != '=' && *start != '"') {
        const char *after = after_title(start, name);
        return after || !strpbrk(start, ",;.") ? after : after_words(*request, name);
    }
    struct request ahead = *request;
    const char *word = take_word(&ahead);
    bool is_it =
        *start == '=' ? read_integer(word + 1, number, number, &(int64_t){0}) : same_name(word, name);
    return is_it ? ahead.rest : NULL;
}

/* The longest name wins, and then the newest. */
static int64_t take_name(struct request *request, struct listed_tournaments list)
{
    const char *rest = NULL;
    int64_t found = 0;
    if (!peek_word(request)) return 0;
    for (const struct listed_tournament *it = list.items; it < list.items + list.count; it++) {
        const char *after = after_named(request, it->name, it->number);
        if (!after || (rest && after <= rest)) continue;
        rest = after;
        found = it->number;
    }
    if (found) request->rest = rest;
    return found;
}

static bool fits(const struct listed_tournament *it, enum wanted wanted)
{
    if (stage_is_over(it->stage)) return false;
    const struct tournament_format *format = format_of_code(it->format);
    switch (wanted) {
    case WANT_JOINABLE: return it->stage == STAGE_OPEN || (format && format->takes_late_entries);
    case WANT_MINE: return it->has_person;
    case WANT_UNSTARTED: return it->stage == STAGE_OPEN;
    case WANT_TEAMS: return it->stage == STAGE_OPEN && format && format->most_teams > 0;
    default: return true;
    }
}

static struct listed_tournaments those_that_fit(const struct request *request, struct listed_tournaments list,
                                                enum wanted wanted)
{
    struct listed_tournaments fitting = {
        arena_allocate(host_arena(request->host), list.count, sizeof *list.items), 0};
    for (size_t i = 0; i < list.count; i++)
        if (fits(&list.items[i], wanted)) fitting.items[fitting.count++] = list.items[i];
    return fitting;
}

static void ask_which(const struct request *request, struct listed_tournaments list)
{
    const char *command = request->command->spec.name, *rest = skip_spaces(request->rest);
    struct message_builder *builder = refusal_new(request);
    struct arena *arena = host_arena(request->host);
    struct question *question = question_new(request);
    say_line(&builder->text, WORDS("Which tournament?"));
    say_typing(&builder->text, WORDS("Answer with its number, such as `1`."));
    for (size_t i = 0; i < list.count && i < MOST_OFFERED; i++) {
        const struct listed_tournament *it = &list.items[i];
        say_line(&builder->text, WORDS("`{number}` {name}", NUMBER("number", i + 1), TEXT("name", it->name)));
        question_add(
            question,
            (struct answer){.word = arena_format(arena, "%zu", i + 1),
                            .name = it->name,
                            .command = arena_format(arena, "%s =%" PRId64 " %s", command, it->number, rest),
                            .label = unworded(arena, WORDS("{name}", TEXT("name", it->name)))});
    }
    question_ask(question, builder);
    if (list.count > MOST_OFFERED) say_line(&builder->text, WORDS("<tournament list> has the rest."));
    answer_with(request, builder);
}

static void refuse_for_none(const struct request *request, enum wanted wanted)
{
    if (request->message->is_direct)
        refuse(request, WORDS("You are in no tournament that is under way. Join one in its channel."));
    else if (wanted == WANT_JOINABLE)
        refuse(request,
               WORDS("No tournament is open or under way here. To take up a challenge, say <accept>."));
    else
        refuse(
            request,
            WORDS(
                "No tournament is open or under way here. <help tournament create> tells how to make one."));
}

static int64_t tournament_of_thread(const struct request *request)
{
    struct game_row game;
    int64_t number = request->origin.thread_game;
    return number && game_find(request->host->db, number, &game) ? game.tournament : 0;
}

static int64_t choose(const struct request *request, struct listed_tournaments list, enum wanted wanted)
{
    int64_t of_thread = wanted == WANT_UNSTARTED || wanted == WANT_TEAMS ? 0 : tournament_of_thread(request);
    if (of_thread) return of_thread;
    struct listed_tournaments fitting =
        those_that_fit(request, list, wanted == WANT_ANY ? WANT_MINE : wanted);
    if (fitting.count == 0) fitting = those_that_fit(request, list, WANT_UNFINISHED);
    if (fitting.count == 1) return fitting.items[0].number;
    if (fitting.count == 0 && wanted == WANT_ANY && list.count > 0) return list.items[0].number;
    if (fitting.count > 1)
        ask_which(request, fitting);
    else
        refuse_for_none(request, wanted);
    return 0;
}

static bool could_be_name(const char *word, const char *keyword)
{
    return word && !after_prefix(word, "<@") && *word != '@' && !same_word(word, keyword);
}

static bool is_at_count(struct request ahead)
{
    int64_t count;
    return take_integer(&ahead, 0, INT64_MAX, &count);
}

static void refuse_unknown_name(const struct request *request)
{
    struct message_builder *builder = refusal_new(request);
    say(&builder->text, WORDS("No tournament here is called `{typed}`. <tournament list> names them.",
                              TEXT("typed", quoted(request, skip_spaces(request->rest)))));
    if (strstr(request->command->usage, "@PERSON"))
        say(&builder->text, WORDS("To name a player, mention them with @."));
    answer_with(request, builder);
}

struct loaded_tournament *take_tournament(struct request *request, enum wanted wanted, const char *keyword)
{
    struct listed_tournaments list = tournaments_in_sight(request->host, request_actor(request));
    int64_t number = take_name(request, list);
    /* The 2 of "pairings 2" is the round. */
    if (wanted == WANT_ANY && keyword && is_at_count(*request))
        request->rest = arena_format(host_arena(request->host), "%s %s", keyword, request->rest);
    if (!number && list.count > 0 && could_be_name(peek_word(request), keyword)) {
        refuse_unknown_name(request);
        return NULL;
    }
    if (!number) number = choose(request, list, wanted);
    struct loaded_tournament *tournament = number ? loaded_tournament_read(request->host, number) : NULL;
    if (!tournament) return NULL;
    enum tournament_reason reason =
        (wanted == WANT_ANY ? may_see_tournament : may_act_in_tournament)(tournament, request_actor(request));
    return expect_allowed_by_host(request, tournament, reason) ? tournament : NULL;
}

struct loaded_tournament *take_managed_tournament(struct request *request, enum wanted wanted,
                                                  const char *keyword)
{
    struct loaded_tournament *tournament = take_tournament(request, wanted, keyword);
    if (!tournament) return NULL;
    enum tournament_reason reason = may_manage_tournament(tournament, request_actor(request));
    return expect_allowed_by_host(request, tournament, reason) ? tournament : NULL;
}

bool take_count(struct request *request, const char *keyword, int least, int most, int *count)
{
    int64_t value;
    if (!take_if(request, keyword)) return true;
    if (!take_integer(request, least, most, &value))
        return least == most ? refuse(request, WORDS("There is only `{keyword} {number}`.",
                                                     TEXT("keyword", keyword), NUMBER("number", least)))
                             : refuse(request, WORDS("`{keyword}` takes a number from {least} to {most}.",
                                                     TEXT("keyword", keyword), NUMBER("least", least),
                                                     NUMBER("most", most)));
    *count = (int)value;
    return true;
}

bool expect_allowed_by_host(const struct request *request, const struct loaded_tournament *tournament,
                            enum tournament_reason reason)
{
    if (reason)
        announce_tournament_refusal(
            request->host, &(struct tournament_refusal){reason, .tournament = tournament}, &request->origin);
    return !reason;
}

void suggest_tournaments(struct request *request, struct suggestions *found)
{
    struct listed_tournaments list = tournaments_in_sight(request->host, request_actor(request));
    struct arena *arena = host_arena(request->host);
    const struct language *language = language_of(request->host, request->message->channel);
    for (int is_over = 0; is_over <= 1; is_over++)
        for (const struct listed_tournament *it = list.items; it < list.items + list.count; it++)
            if (stage_is_over(it->stage) == is_over)
                suggest(request, found,
                        is_over ? worded(arena, language, WORDS("{name} (over)", TEXT("name", it->name)))
                                : it->name,
                        arena_format(arena, "=%" PRId64, it->number));
}
