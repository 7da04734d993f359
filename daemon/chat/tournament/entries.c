/* Joining and leaving. */
#include <inttypes.h>

#include "common/strings.h"
#include "daemon/chat/output/armies.h"
#include "daemon/chat/tournament/handlers.h"
#include "daemon/chat/tournament/progress.h"
#include "daemon/chat/tournament/selection.h"
#include "daemon/chat/tournament/words.h"
#include "daemon/tournament/games.h"

static bool expect_place(const struct request *request, const struct contest *contest,
                         const struct entrant *entrant)
{
    const struct tournament *it = &contest->it;
    const struct event *event = &contest->event;
    if (entrant_is_barred(request->host->db, it->number, request->sender.id))
        return refuse(request, "You were removed from *%s*. %p or a moderator can readmit you.", it->name,
                      &it->organiser);
    if (!entrant && it->stage != STAGE_OPEN && it->format != FORMAT_SWISS)
        return refuse(request, "*%s* has started, and a %s takes no late entries.", it->name,
                      system_words(it->format));
    if (entrant && is_knocked_out(event, entrant->number))
        return refuse(request, "You are out of *%s*, and a knockout has no way back.", it->name);
    if (it->stage != STAGE_OPEN && event->rounds_paired == event->rounds)
        return refuse(request, "The last round of *%s* has been paired, so there is no game left for you.",
                      it->name);
    if (event_present(event) >= it->most_players ||
        (!entrant && event->entrant_count == format_most_entrants(it->format)))
        return refuse(request, "*%s* is full, with %d players.", it->name, event_present(event));
    return true;
}

static bool expect_fair_army(const struct request *request, const struct contest *contest,
                             const struct army *army)
{
    if (!army) return refuse(request, "That army cannot be read any more. Save it again, with {army save}.");
    if (army->has_house)
        return refuse(request,
                      "*%s* has a house ability. Those need an opponent's consent, so tournaments take none.",
                      army->name);
    return army->price <= contest->it.army_price ||
           refuse(request,
                  "The army *%s* costs %d points, and *%s* allows %d. Make one with {army save}, and then "
                  "{tournament join %s army NAME}.",
                  army->name, army->price, contest->it.name, contest->it.army_price, contest->it.name);
}

/* Someone who names none keeps the army that they entered with. */
static bool take_entry_army(struct request *request, const struct contest *contest,
                            const struct entrant *entrant, const char **text)
{
    *text = entrant ? entrant->army : NULL;
    if (!take_if(request, "army")) return true;
    if (!contest->variant->uses_armies)
        return refuse(request, "*%s* is a tournament of %s, which has no armies.", contest->it.name,
                      contest->variant->title);
    if (!take_army(request, text)) return false;
    return !entrant || contest->it.stage == STAGE_OPEN || same_text(*text, entrant->army) ||
           refuse(request, "*%s* has started, so you keep the army that you entered with.", contest->it.name);
}

static void add_head_count(struct message_builder *builder, const struct contest *contest)
{
    int present = event_present(&contest->event), most = contest->it.most_players;
    if (most < format_most_entrants(contest->it.format))
        styled_add(&builder->text, " %d of %d places are taken.", present, most);
    else
        styled_add(&builder->text, " It has %d player%s.", present, plural(present));
}

static void tell_entry(const struct request *request, const struct contest *contest, const char *verb,
                       const struct army *army)
{
    const struct event *event = &contest->event;
    struct message_builder *builder = message_new(request->host, 0);
    message_add_line(builder, "%p %s *%s*", &request->sender, verb, contest->it.name);
    if (army) styled_add(&builder->text, " with the army *%s* (%d points)", army->name, army->price);
    if (event->rounds_paired == 0) {
        styled_add(&builder->text, ".");
        add_head_count(builder, contest);
        add_button(builder, contest, ACTION_GOOD, "Join", "join");
    } else {
        styled_add(&builder->text, ", from %s.", round_words(contest, event->rounds_paired + 1));
        if (event->format != FORMAT_KNOCKOUT) styled_add(&builder->text, " Missed rounds score nothing.");
    }
    announce(contest, builder, &request->origin);
}

void run_tournament_join(struct request *request)
{
    struct contest *contest = take_tournament(request, WANT_JOINABLE, "army");
    if (!contest) return;
    const struct entrant *entrant = event_find(&contest->event, request->sender.id);
    const char *text;
    if (!take_entry_army(request, contest, entrant, &text) || !expect_end(request)) return;
    bool is_in = entrant && entrant->presence == PRESENT;
    if (is_in && same_text(text, entrant->army) && !is_knocked_out(&contest->event, entrant->number)) {
        refuse(request, "You are in *%s* already.", contest->it.name);
        return;
    }
    if (!(is_in && contest->it.stage == STAGE_OPEN) && !expect_place(request, contest, entrant)) return;
    const struct army *army = contest->variant->uses_armies ? host_army(request->host, text, NULL) : NULL;
    if (contest->variant->uses_armies && !expect_fair_army(request, contest, army)) return;
    if (contest->it.starts && !expect_commitment_posted(request, contest)) return;

    const char *verb = is_in ? "will play in" : entrant ? "returns to" : "joins";
    contest_enter(contest, &request->sender, text);
    if (contest->it.stage == STAGE_OPEN) contest->it.seed = request->message->id;
    contest_save(contest);
    tell_entry(request, contest, verb, army);
}

static void add_open_games(struct message_builder *builder, const struct contest *contest, int entrant)
{
    const struct event *event = &contest->event;
    int going_on = 0;
    struct game_row game = {0}, last = {0};
    for (const struct fixture *it = event->fixtures; it < event->fixtures + event->fixture_count; it++) {
        if (it->result != FIXTURE_PENDING || !fixture_has(it, entrant)) continue;
        if (!game_find(contest->host->db, it->game, &game) || !game_has_begun(&game)) continue;
        going_on++;
        last = game;
    }
    if (going_on == 1)
        styled_add(&builder->text,
                   " Game #%" PRId64 " goes on, and counts; {resign #%" PRId64 "} gives it up.", last.number,
                   last.number);
    if (going_on > 1) styled_add(&builder->text, " Their %d games in progress go on, and count.", going_on);
}

static void withdraw(const struct request *request, struct contest *contest, struct entrant *entrant,
                     enum presence why)
{
    struct message_builder *builder = message_new(request->host, 0);
    int number = entrant->number;
    if (why == LEFT)
        message_add_line(builder, "%p leaves *%s*.", &request->sender, contest->it.name);
    else
        message_add_line(builder, "%p removes @%p from *%s*.", &request->sender,
                         player_numbered(contest, number), contest->it.name);
    contest_withdraw(contest, entrant, why);
    contest_save(contest);
    if (contest->it.stage == STAGE_OPEN) add_head_count(builder, contest);
    if (why == LEFT) add_open_games(builder, contest, number);
    announce(contest, builder, &request->origin);
    forfeit_games_of(contest, number, why == REMOVED);
}

void run_tournament_leave(struct request *request)
{
    struct contest *contest = take_tournament(request, WANT_MINE, NULL);
    if (!contest || !expect_end(request)) return;
    struct entrant *entrant = event_find(&contest->event, request->sender.id);
    if (entrant && entrant->presence == PRESENT)
        withdraw(request, contest, entrant, LEFT);
    else
        refuse(request, "You are not in *%s*.", contest->it.name);
}

/* The person may come before the name or after it. */
static struct contest *take_tournament_and_person(struct request *request, const struct person **person)
{
    *person = take_mention(request);
    struct contest *contest = take_tournament(request, WANT_UNFINISHED, NULL);
    if (!contest || !expect_manager(request, contest)) return NULL;
    if (!*person) *person = take_mention(request);
    return (*person ? expect_end(request) : refuse_usage(request, "Mention the player.")) ? contest : NULL;
}

void run_tournament_remove(struct request *request)
{
    const struct person *person;
    struct contest *contest = take_tournament_and_person(request, &person);
    if (!contest) return;
    struct entrant *entrant = event_find(&contest->event, person->id);
    if (entrant && entrant->presence != REMOVED)
        withdraw(request, contest, entrant, REMOVED);
    else
        refuse(request, "%p is not in *%s*.", person, contest->it.name);
}

void run_tournament_readmit(struct request *request)
{
    const struct person *person;
    struct contest *contest = take_tournament_and_person(request, &person);
    if (!contest) return;
    const struct tournament *it = &contest->it;
    if (!entrant_is_barred(request->host->db, it->number, person->id)) {
        refuse(request, "%p has not been removed from *%s*.", person, it->name);
        return;
    }
    struct entrant *entrant = event_find(&contest->event, person->id);
    if (entrant)
        contest_withdraw(contest, entrant, LEFT);
    else
        entrant_unbar(request->host->db, it->number, person->id);
    contest_save(contest);
    struct message_builder *builder = message_new(request->host, 0);
    message_add_line(builder, "@%p is no longer barred from *%s*, and may {tournament join %s}.", person,
                     it->name, it->name);
    announce(contest, builder, &request->origin);
}
