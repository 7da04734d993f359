#include "daemon/host/people/vacations.h"

#include "daemon/host/games/clocks.h"
#include "daemon/host/games/loaded_game.h"
#include "storage/tables/people.h"

#define YEAR (365 * DAY)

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

void vacation_set(struct host *host, const char *person, int64_t span)
{
    struct vacation vacation = vacation_this_year(host, person);
    vacation.used += span - remaining_of(host, person, vacation);
    if (vacation.used < 0) vacation.used = 0;
    vacation.ends = span > 0 ? host_clock(host, network_of(host, person)) + span : 0;
    vacation_store(host->db, person, vacation);

    struct seat_summaries summaries = seat_summaries_of(host->db, person, NULL);
    for (size_t i = 0; i < summaries.count; i++) {
        struct game_row game;
        if (!summaries.items[i].is_per_turn || !game_find(host->db, summaries.items[i].game, &game)) continue;
        if (!game_waits_for(&game, summaries.items[i].seat)) continue;
        wait_follow_vacations(host, &game);
        game_save_waiting(host, &game);
    }
}
