#include "daemon/host/games/house.h"

#include <string.h>

#include "common/strings.h"
#include "daemon/host/games/access.h"
#include "daemon/host/games/clocks.h"
#include "daemon/host/games/conditional_moves.h"
#include "daemon/host/games/crowds.h"
#include "daemon/host/games/game_flow.h"
#include "rules/notation/notation.h"

static const char *proposal_text(struct host *host, const struct proposal *proposal)
{
    struct buffer text = {.arena = host_arena(host)};
    buffer_add_text(&text, proposal->spends_turn ? "spend" : "keep");
    for (size_t i = 0; i < proposal->count; i++)
        buffer_format(&text, " %s", step_text(proposal->changes[i]).text);
    return text.data;
}

static const struct proposal *standing_proposal(struct host *host, const struct game_row *game)
{
    struct proposal *proposal = arena_allocate(host_arena(host), 1, sizeof *proposal);
    char *rest = arena_string(host_arena(host), game->proposal);
    proposal->spends_turn = same_text(strsep(&rest, " "), "spend");
    for (const char *word; proposal->count < MOST_HOUSE_CHANGES && (word = strsep(&rest, " "));)
        proposal->count += house_change_parse(word, &proposal->changes[proposal->count]);
    return proposal;
}

enum seat proposal_seat(const struct game_row *game)
{
    return game->seats[SEAT_A].marks & OFFER_HOUSE ? SEAT_A : SEAT_B;
}

static struct host_result check_rules(struct host *host, const struct loaded_game *loaded,
                                      const struct proposal *proposal)
{
    struct game_state trial = loaded->state;
    struct game_refusal illegal = {.code = REFUSED_ILLEGAL_PROPOSAL, .loaded = loaded};
    bool is_legal = proposal->count > 0 && game_house(&trial, proposal->changes, proposal->count,
                                                      proposal->spends_turn, NULL, NULL, &illegal.rule);
    return is_legal ? NOT_REFUSED : game_refuse_with(host, illegal);
}

struct host_result proposal_check_game(struct host *host, const struct loaded_game *loaded,
                                       const struct actor *actor)
{
    if (!loaded_game_has_house_abilities(loaded))
        return game_refuse(host, loaded, REFUSED_NO_HOUSE_ABILITIES);
    if (actor_is_voter(host, &loaded->game, actor)) return game_refuse(host, loaded, REFUSED_NOT_FOR_CROWDS);
    if (!(seat_kind_of(&loaded->game, other_seat(own_seat(loaded, actor)))->considers & OFFER_HOUSE))
        return game_refuse_with(
            host,
            (struct game_refusal){.code = REFUSED_NOT_CONSIDERED, .loaded = loaded, .offers = OFFER_HOUSE});
    return game_check_room_for_edit(host, loaded);
}

struct host_result host_propose_house_ability(struct host *host, struct loaded_game *loaded,
                                              const struct actor *actor, const struct proposal *proposal)
{
    struct game_row *game = &loaded->game;
    struct host_result result = game_admit(host, loaded, actor, NEEDS_IN_PLAY);
    if (!host_refused(result)) result = proposal_check_game(host, loaded, actor);
    if (host_refused(result)) return result;
    enum seat seat = own_seat(loaded, actor);
    if (proposal->spends_turn && game->to_act != seat)
        return game_refuse(host, loaded, REFUSED_NO_TURN_TO_SPEND);
    if (game->seats[other_seat(seat)].marks & OFFER_HOUSE)
        return game_refuse(host, loaded, REFUSED_PROPOSAL_WAITING);
    result = check_rules(host, loaded, proposal);
    if (host_refused(result)) return result;

    game->proposal = proposal_text(host, proposal);
    game->seats[seat].marks |= OFFER_HOUSE;
    game->offers_made++;
    return game_save_with_event(host, loaded,
                                (struct game_event){.type = OFFER_MADE,
                                                    .seat = seat,
                                                    .offer = OFFER_HOUSE,
                                                    .proposal = standing_proposal(host, game)});
}

struct host_result proposal_carry_out(struct host *host, struct loaded_game *loaded,
                                      const struct actor *actor)
{
    struct game_row *game = &loaded->game;
    const struct proposal *proposal = standing_proposal(host, game);
    struct host_result result = check_rules(host, loaded, proposal);
    if (host_refused(result)) return result;

    struct rule_events *happened = rule_events_new(host);
    struct game_event event = {
        .type = HOUSE_ABILITY_USED,
        .by = actor->person,
        .seat = proposal_seat(game),
        .happened = happened,
        .before = arena_bytes(host_arena(host), &loaded->state, sizeof loaded->state),
        .proposal = proposal,
    };
    wait_end(game, wait_clock(host, game));
    if (proposal->spends_turn) {
        game->seats[game->to_act].time_left += game->control.increment;
        game->seats[game->to_act].marks |= MARK_MOVED;
    }
    /* A draw that was offered was for another position. */
    for (enum seat seat = SEAT_A; seat <= SEAT_B; seat++)
        game->seats[seat].marks &= ~(unsigned)OFFER_DRAW;
    game->edits++;
    plans_drop(host, game);

    struct host_events events = {0};
    struct buffer lines = {.arena = host_arena(host)};
    record_write_house(&lines, player_of_seat(game, event.seat), proposal->spends_turn, proposal->changes,
                       proposal->count);
    game_house(&loaded->state, proposal->changes, proposal->count, proposal->spends_turn,
               &loaded->repetitions, happened, NULL);
    game_advance(host, loaded, &lines, happened);
    game_add_event(host, &events, loaded, event);
    return game_carry_on(host, &events, loaded);
}
