#include "daemon/chat/tournament/selection.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>

#include "common/strings.h"
#include "common/unicode.h"
#include "daemon/chat/tournament/words.h"

enum { MOST_OFFERED = 10 };

struct listed_tournaments tournaments_in_sight(const struct request *request)
{
    const struct incoming *message = request->message;
    return tournaments_listed(request->host->db, message->is_direct ? NULL : message->channel,
                              request->sender.id);
}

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

/* The longest name wins, and then the newest. */
static int64_t take_name(struct request *request, struct listed_tournaments list)
{
    const char *word = peek_word(request), *rest = NULL;
    int64_t number = 0, found = 0;
    if (!word) return 0;
    bool is_number = *word == '=' && read_integer(word + 1, 1, INT64_MAX, &number);
    bool is_quoted = *skip_spaces(request->rest) == '"';
    for (const struct listed_tournament *it = list.items; it < list.items + list.count; it++) {
        if (is_number ? it->number == number : is_quoted && same_name(word, it->name))
            return take_word(request), it->number;
        const char *after = after_title(request->rest, it->name);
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
    switch (wanted) {
    case WANT_JOINABLE: return it->stage == STAGE_OPEN || it->format == FORMAT_SWISS;
    case WANT_MINE: return it->has_person;
    case WANT_UNSTARTED: return it->stage == STAGE_OPEN;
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
    struct message_builder *builder = answer_new(request);
    builder->is_private = true;
    message_add_line(builder, "Which tournament?");
    for (size_t i = 0; i < list.count && i < MOST_OFFERED; i++) {
        const struct listed_tournament *it = &list.items[i];
        message_add_line(builder, "{%s %s%s%s}", command, it->name, *rest ? " " : "",
                         *rest ? quoted(request, rest) : "");
        if (!*rest) message_add_button(builder, ACTION_PLAIN, it->name, "%s =%" PRId64, command, it->number);
    }
    if (list.count > MOST_OFFERED) message_add_line(builder, "{tournament list} has the rest.");
    answer_with(request, builder);
}

static void refuse_for_none(const struct request *request, enum wanted wanted)
{
    if (request->message->is_direct)
        refuse(request, "You are in no tournament that is under way. Join one in its channel.");
    else if (wanted == WANT_JOINABLE)
        refuse(request, "No tournament is open or under way here. To take up a challenge, say {accept}.");
    else
        refuse(request,
               "No tournament is open or under way here. {help tournament create} tells how to make one.");
}

static int64_t tournament_of_thread(const struct request *request)
{
    struct game_row game;
    int64_t number = request->origin.thread_game;
    return number && game_find(request->host->db, number, &game) ? game.tournament : 0;
}

static int64_t choose(const struct request *request, struct listed_tournaments list, enum wanted wanted)
{
    int64_t of_thread = wanted == WANT_UNSTARTED ? 0 : tournament_of_thread(request);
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

struct contest *take_tournament(struct request *request, enum wanted wanted, const char *keyword)
{
    struct listed_tournaments list = tournaments_in_sight(request);
    int64_t number = take_name(request, list);
    /* The 2 of "pairings 2" is the round. */
    if (wanted == WANT_ANY && keyword && is_at_count(*request))
        request->rest = arena_format(host_arena(request->host), "%s %s", keyword, request->rest);
    if (!number && list.count > 0 && could_be_name(peek_word(request), keyword)) {
        refuse(request, "No tournament here is called `%s`. {tournament list} names them.%s",
               quoted(request, skip_spaces(request->rest)),
               strstr(request->command->usage, "@PERSON") ? " To name a player, mention them with @." : "");
        return NULL;
    }
    if (!number) number = choose(request, list, wanted);
    struct contest *contest = number ? contest_load(request->host, number) : NULL;
    if (!contest || wanted == WANT_ANY || !stage_is_over(contest->it.stage)) return contest;
    refuse(request, "*%s* %s.", contest->it.name,
           contest->it.stage == STAGE_CANCELLED ? "has been cancelled" : "is over");
    return NULL;
}

bool take_count(struct request *request, const char *keyword, int least, int most, int *count)
{
    int64_t value;
    if (!take_if(request, keyword)) return true;
    if (!take_integer(request, least, most, &value))
        return least == most ? refuse(request, "There is only %s %d.", keyword, least)
                             : refuse(request, "`%s` takes a number from %d to %d.", keyword, least, most);
    *count = (int)value;
    return true;
}

bool expect_manager(const struct request *request, const struct contest *contest)
{
    const struct tournament *it = &contest->it;
    /* Whoever moderates a direct chat has no say in the tournament's channel. */
    bool moderates =
        request->message->is_moderator && same_text(request->message->channel, it->venue.channel);
    return moderates || same_text(request->sender.id, it->organiser.id) ||
           refuse(request, "Only %p, who created *%s*, and moderators can do that.", &it->organiser,
                  it->name);
}

bool expect_commitment_posted(const struct request *request, const struct contest *contest)
{
    /* Such a message was waiting, as after an outage, and so is read hard on the heels of `create`. Later, an
     * early date means only that the network's clock is behind ours. */
    int64_t sent = request->message->time, created = contest->it.created;
    return sent == 0 || sent >= created || request->host->date - created > 10 * SECOND ||
           refuse(request,
                  "That was sent before I had posted the commitment of *%s*, so it cannot seed the lots. "
                  "Please say {%s %s} again.",
                  contest->it.name, request->command->spec.name, contest->it.name);
}

void suggest_tournaments(struct request *request, struct suggestions *found)
{
    struct listed_tournaments list = tournaments_in_sight(request);
    struct arena *arena = host_arena(request->host);
    for (int is_over = 0; is_over <= 1; is_over++)
        for (const struct listed_tournament *it = list.items; it < list.items + list.count; it++)
            if (stage_is_over(it->stage) == is_over)
                suggest(request, found, arena_format(arena, "%s%s", it->name, is_over ? " (over)" : ""),
                        arena_format(arena, "=%" PRId64, it->number));
}
