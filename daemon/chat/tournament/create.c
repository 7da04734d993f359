/* Creating tournaments, and listing them. */
#include <string.h>

#include "common/strings.h"
#include "common/unicode.h"
#include "daemon/chat/input/game_options.h"
#include "daemon/chat/tournament/handlers.h"
#include "daemon/chat/tournament/options.h"
#include "daemon/chat/tournament/selection.h"
#include "daemon/chat/tournament/tournament.h"
#include "daemon/chat/tournament/words.h"
#include "daemon/host/people/preferences.h"
#include "daemon/tournament/games.h"

enum { MOST_AT_ONCE = 20, MOST_DESCRIBED = 8, MOST_PAST_LISTED = 3, LONGEST_TERMS = 600 };

static bool expect_organiser(const struct request *request)
{
    const struct incoming *message = request->message;
    if (message->is_direct) return refuse(request, "A tournament needs a channel, where people can join it.");
    struct house_style style = house_style_of(request->host, message->channel);
    return message->is_moderator || style_lets_organise(&style, request->sender.id) ||
           refuse(request,
                  "Only moderators, and those whom they name, can create a tournament here. A moderator "
                  "can allow everyone with {channel organisers everyone}.");
}

static bool expect_room(const struct request *request, const char *name)
{
    struct listed_tournaments list = tournaments_in_sight(request);
    int unfinished = 0;
    for (const struct listed_tournament *it = list.items; it < list.items + list.count; it++) {
        if (stage_is_over(it->stage)) continue;
        if (same_name(it->name, name))
            return refuse(request, "This channel has a tournament called *%s* already. Choose another name.",
                          it->name);
        unfinished++;
    }
    return unfinished < MOST_AT_ONCE ||
           refuse(request, "A channel can hold %d tournaments at once. Wait for one to end, or cancel one.",
                  MOST_AT_ONCE);
}

static void add_conditions(struct message_builder *builder, const struct contest *contest)
{
    const struct tournament *it = &contest->it;
    message_add_line(builder, "%s", terms_words(contest));
    if (it->rounds) styled_add(&builder->text, " · %d round%s", it->rounds, plural(it->rounds));
    if (it->plays_together) styled_add(&builder->text, " · all games at once");
    if (it->most_players < format_most_entrants(it->format))
        styled_add(&builder->text, " · up to %d players", it->most_players);
    if (contest->variant->uses_armies)
        styled_add(&builder->text, " · armies of up to %d points", it->army_price);
    if (it->control.is_per_turn && !it->allows_vacations) styled_add(&builder->text, " · no vacations");
    if (it->break_time == 0) styled_add(&builder->text, " · no break between rounds");
    if (it->break_time != 0 && it->break_time != USUAL_BREAK)
        styled_add(&builder->text, " · %s between rounds", duration_words(it->break_time).text);
}

static void add_invitation(struct message_builder *builder, const struct contest *contest)
{
    const struct tournament *it = &contest->it;
    message_add_line(builder, "To play: {tournament join %s}", it->name);
    if (contest->variant->uses_armies)
        styled_add(&builder->text, ", with `army NAME` for an army of your choice");
    if (it->starts) {
        message_add_line(
            builder, "It starts by itself in %s: ", duration_words(it->starts - contest->host->date).text);
        add_date(&builder->text, it->starts);
        styled_add(&builder->text, ".");
    } else {
        message_add_line(builder, "%p starts it with {tournament start %s}", &it->organiser, it->name);
    }
    add_button(builder, contest, ACTION_GOOD, "Join", "join");
    add_button(builder, contest, ACTION_PLAIN, "Leave", "leave");
    add_button(builder, contest, ACTION_PLAIN, "Players", "standings");
    if (!it->starts) add_button(builder, contest, ACTION_MAIN, "Start", "start");
}

void run_tournament_create(struct request *request)
{
    struct host *host = request->host;
    struct tournament terms;
    if (!expect_organiser(request)) return;
    /* Reading the name looks ahead at every word. */
    if (strnlen(request->rest, LONGEST_TERMS) == LONGEST_TERMS) {
        refuse_usage(request, "That is far longer than any tournament's name and options.");
        return;
    }
    if (!take_tournament_terms(request, &terms) || !expect_room(request, terms.name)) return;
    struct signed_commitment commitment;
    const struct contest *contest = contest_create(host, &terms, &commitment);
    if (terms.starts)
        timer_set(host->db, &(struct timer){TOURNAMENT_TIMER, contest->it.number, WALL_CLOCK, terms.starts});

    struct message_builder *builder = message_new(host, 0);
    message_add_line(builder, "🏆 *%s* is open for entries.", terms.name);
    add_conditions(builder, contest);
    add_invitation(builder, contest);
    message_add_line(builder, "Commitment to its lots: `%s`", commitment.commitment.hex);
    message_add_line(builder, "Signature: `%s`", commitment.signature.hex);
    announce(contest, builder, &request->origin);
}

static void add_listed(struct message_builder *builder, const struct request *request,
                       const struct listed_tournament *listed)
{
    const struct contest *contest = contest_load(request->host, listed->number);
    if (!contest) return;
    int players =
        stage_is_over(listed->stage) ? contest->event.entrant_count : event_present(&contest->event);
    message_add_line(builder, "*%s*: ", listed->name);
    add_progress(&builder->text, contest);
    styled_add(&builder->text, "; %d player%s%s.", players, plural(players),
               listed->has_person ? ", you included" : "");
    if (stage_is_over(listed->stage)) return;
    message_add_line(builder, "_%s_", terms_words(contest));
    if (listed->stage == STAGE_OPEN)
        add_button(builder, contest, ACTION_GOOD, arena_format(builder->text.arena, "Join %s", listed->name),
                   "join");
}

void run_tournament_list(struct request *request)
{
    if (!expect_end(request)) return;
    struct listed_tournaments list = tournaments_in_sight(request);
    struct message_builder *builder = answer_new(request);
    int shown = 0, past = 0;
    for (const struct listed_tournament *it = list.items; it < list.items + list.count; it++) {
        if (stage_is_over(it->stage)) continue;
        if (shown++ < MOST_DESCRIBED)
            add_listed(builder, request, it);
        else if (shown <= MOST_AT_ONCE)
            styled_add(&builder->text, "%s*%s*", shown == MOST_DESCRIBED + 1 ? "\nAlso: " : ", ", it->name);
    }
    if (shown == 0)
        message_add_line(builder, request->message->is_direct
                                      ? "You are in no tournament that is under way."
                                      : "No tournament is open or under way here. One is made like this: "
                                        "{tournament create Spring swiss 10+5}");
    for (const struct listed_tournament *it = list.items; it < list.items + list.count; it++)
        if (stage_is_over(it->stage) && shown < MOST_DESCRIBED && past++ < MOST_PAST_LISTED)
            add_listed(builder, request, it);
    answer_with(request, builder);
}
