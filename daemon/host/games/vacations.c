#include "daemon/host/games/vacations.h"

#include "daemon/host/games/clocks.h"
#include "daemon/host/games/events.h"
#include "daemon/host/games/refusals.h"
#include "storage/tables/people.h"

#define YEAR (365 * DAY)
#define SHORTEST_VACATION HOUR

/* A person's year begins with their first vacation. By the calendar, two allowances could be taken in a row
 * at New Year, and a wrong system date would give a third. */
static struct vacation vacation_this_year(struct host *host, const char *person)
{
    struct vacation vacation = vacation_of(host->db, person);
    int64_t now = host_clock(host, network_of(host, person));
    bool is_renewed = vacation.used == 0 || (now >= vacation.renews && now >= vacation.ends);
    return is_renewed ? (struct vacation){vacation.ends, now + YEAR, 0} : vacation;
}

static int64_t remaining_of(struct host *host, const char *person, struct vacation vacation)
{
    int64_t remaining = vacation.ends - host_clock(host, network_of(host, person));
    return remaining > 0 ? remaining : 0;
}

struct vacation_standing vacation_standing(struct host *host, const char *person)
{
    struct vacation vacation = vacation_this_year(host, person);
    int64_t allowance = settings_integer(host->settings, "games.vacation_days") * DAY - vacation.used;
    return (struct vacation_standing){remaining_of(host, person, vacation), allowance > 0 ? allowance : 0};
}

static struct own_games correspondence_games(struct host *host, const char *person)
{
    struct seat_summaries all = seat_summaries_of(host->db, person, NULL);
    struct own_games games = {arena_allocate(host_arena(host), all.count + 1, sizeof *games.items), 0};
    for (const struct seat_summary *it = all.items; it < all.items + all.count; it++) {
        struct own_game *own = &games.items[games.count];
        bool has_stake = it->stage != GAME_OFFERED || it->marks[SEAT_A] & MARK_LADDER;
        if (!it->is_per_turn || !has_stake || !game_find(host->db, it->game, &own->game)) continue;
        own->seat = it->seat;
        own->pause_possible = own->game.seats[it->seat].pause_left;
        if (game_waits_for(&own->game, it->seat)) own->pause_possible += clock_stopped_for(host, &own->game);
        games.count++;
    }
    return games;
}

static struct host_result set_vacation(struct host *host, const struct actor *actor, int64_t span)
{
    const char *person = actor->person.id;
    struct vacation vacation = vacation_this_year(host, person);
    vacation.used += span - remaining_of(host, person, vacation);
    if (vacation.used < 0) vacation.used = 0;
    int64_t ended = vacation.ends;
    vacation.ends = span > 0 ? host_clock(host, network_of(host, person)) + span : 0;
    vacation_store(host->db, person, vacation);
    if (!vacation_ending_at(host->db, ended, "")) timer_cancel(host->db, VACATION_TIMER, ended);
    if (span > 0)
        timer_set(host->db,
                  &(struct timer){VACATION_TIMER, vacation.ends, network_of(host, person), vacation.ends});

    struct own_games games = correspondence_games(host, person);
    for (struct own_game *own = games.items; own < games.items + games.count; own++) {
        if (!game_waits_for(&own->game, own->seat)) continue;
        wait_follow_vacations(host, &own->game);
        game_save_waiting(host, &own->game);
    }
    struct host_events events = {0};
    game_add_event(
        host, &events, NULL,
        (struct game_event){.type = VACATION_CHANGED, .by = actor->person, .amount = span, .games = games});
    return host_finish(host, &events);
}

struct host_result host_take_vacation(struct host *host, const struct actor *actor, int64_t span)
{
    struct vacation_standing standing = vacation_standing(host, actor->person.id);
    int64_t longest = standing.allowance + standing.remaining;
    if (longest < SHORTEST_VACATION) return game_refuse(host, NULL, REFUSED_NO_ALLOWANCE);
    if (span < SHORTEST_VACATION || span > longest)
        return game_refuse_with(host,
                                (struct game_refusal){.code = REFUSED_VACATION_LENGTH, .amount = longest});
    return set_vacation(host, actor, span);
}

struct host_result host_end_vacation(struct host *host, const struct actor *actor)
{
    if (vacation_standing(host, actor->person.id).remaining == 0)
        return game_refuse(host, NULL, REFUSED_NOT_ON_VACATION);
    return set_vacation(host, actor, 0);
}

/* The clocks need nothing, since their waits begin at this moment already. */
struct host_result host_vacation_over(struct host *host, const struct timer *timer)
{
    struct host_events events = {0};
    for (const char *person = ""; (person = vacation_ending_at(host->db, timer->subject, person));) {
        struct own_games games = correspondence_games(host, person);
        if (games.count == 0) continue;
        struct person by = games.items[0].game.seats[games.items[0].seat].person;
        game_add_event(host, &events, NULL,
                       (struct game_event){.type = VACATION_CHANGED, .by = by, .games = games});
    }
    return host_finish(host, &events);
}
