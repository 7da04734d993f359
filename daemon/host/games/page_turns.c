#include "daemon/host/games/page_turns.h"

#include "common/strings.h"
#include "daemon/host/games/clocks.h"
#include "daemon/host/games/deadlines.h"
#include "daemon/host/games/seat_kinds.h"
#include "daemon/host/page.h"
#include "storage/tables/page.h"

/* A wait that begins further ahead than this is in a vacation. */
#define MOST_READ_AHEAD (2 * MINUTE)

void host_board_shown(struct host *host, struct game_row *game, const char *person)
{
    const struct game_seat *seat = &game->seats[game->to_act];
    /* After a restore, a fresh commitment counts only once it is in the channel. */
    if (game->stage != GAME_PLAYING || game->restore_stage != RESTORE_NONE) return;
    if (!same_text(seat->person.id, person) || page_turn_is_current(host->db, game)) return;
    page_turn_store(host->db, game, network_of(host, seat->venue.channel),
                    seats_are_at_board(host, game->seats, game->number));
    host_prompt_shown(host, game, game->revision);
}

void host_charge_outage(struct host *host, const char *network, int64_t span)
{
    page_turns_bring_forward(host->db, network, GAME_TIMER, span,
                             host_clock(host, network) + MOST_READ_AHEAD);
}

bool seats_are_at_board(struct host *host, const struct game_seat seats[2], int64_t game)
{
    for (enum seat seat = SEAT_A; seat <= SEAT_B; seat++) {
        const char *person = seats[seat].person.id;
        if (person && seat_kind_of_id(person)->is_prompted && !is_at_board(host, person, game)) return false;
    }
    return true;
}
