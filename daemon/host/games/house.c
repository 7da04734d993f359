#include "daemon/host/games/house.h"

#include <string.h>

#include "common/strings.h"
#include "daemon/host/games/clocks.h"
#include "daemon/host/games/turns.h"
#include "rules/notation/notation.h"

bool proposal_check(const struct loaded_game *loaded, const struct proposal *proposal,
                    struct refusal *refusal)
{
    struct game_state trial = loaded->state;
    return game_house(&trial, proposal->changes, proposal->count, proposal->spends_turn, NULL, NULL, refusal);
}

void proposal_make(struct host *host, struct loaded_game *loaded, const struct proposal *proposal)
{
    struct game_row *game = &loaded->game;
    struct buffer text = {.arena = host_arena(host)};
    buffer_add_text(&text, proposal->spends_turn ? "spend" : "keep");
    for (size_t i = 0; i < proposal->count; i++)
        buffer_format(&text, " %s", step_text(proposal->changes[i]).text);
    game->proposal = text.data;
    game->seats[proposal->seat].marks |= OFFER_HOUSE;
    game->seats[other_seat(proposal->seat)].marks &= ~(unsigned)OFFER_HOUSE;
    game->offers_made++;
}

bool proposal_standing(struct host *host, const struct loaded_game *loaded, struct proposal *proposal)
{
    const struct game_row *game = &loaded->game;
    *proposal = (struct proposal){.seat = game->seats[SEAT_A].marks & OFFER_HOUSE ? SEAT_A : SEAT_B};
    if (!game->proposal || !(game->seats[proposal->seat].marks & OFFER_HOUSE)) return false;
    char *rest = arena_string(host_arena(host), game->proposal);
    proposal->spends_turn = same_text(strsep(&rest, " "), "spend");
    for (const char *word; proposal->count < MOST_HOUSE_CHANGES && (word = strsep(&rest, " "));)
        if (!house_change_parse(word, &proposal->changes[proposal->count++])) return false;
    return true;
}

void proposal_carry_out(struct host *host, struct loaded_game *loaded, const struct proposal *proposal,
                        struct rule_events *events)
{
    struct game_row *game = &loaded->game;
    wait_end(game, wait_clock(host, game));
    if (proposal->spends_turn) {
        game->seats[game->to_act].time_left += game->control.increment;
        game->seats[game->to_act].marks |= MARK_MOVED;
    }
    /* A draw that was offered was for another position. */
    for (enum seat seat = SEAT_A; seat <= SEAT_B; seat++)
        game->seats[seat].marks &= ~(unsigned)OFFER_DRAW;

    struct buffer lines = {.arena = host_arena(host)};
    record_write_house(&lines, player_of_seat(game, proposal->seat), proposal->spends_turn, proposal->changes,
                       proposal->count);
    game_house(&loaded->state, proposal->changes, proposal->count, proposal->spends_turn,
               &loaded->repetitions, events, NULL);
    turn_advance(host, loaded, &lines, events);
}
