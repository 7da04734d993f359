#include "daemon/chat/input/terminal_speaker.h"

#include "daemon/chat/input/game_selection.h"
#include "daemon/host/games/seat_kinds.h"

static enum seat seat_to_speak(const struct game_row *game, enum target target)
{
    if (seat_acts_by_itself(game, SEAT_B) || (target == TARGET_OFFERED && game->stage != GAME_PLAYING))
        return SEAT_A;
    for (enum seat seat = SEAT_A; seat <= SEAT_B; seat++) {
        if (!(game->seats[seat].marks & ALL_OFFERS) || game->stage != GAME_PLAYING) continue;
        if (target == TARGET_OFFER) return other_seat(seat);
        if (target == TARGET_OFFERED) return seat;
    }
    if (game->stage == GAME_OFFERED) return target == TARGET_OFFER ? SEAT_B : SEAT_A;
    return game_waits_for(game, SEAT_B) ? SEAT_B : SEAT_A;
}

struct person whoever_is_to_act(struct request *request)
{
    struct db *db = request->host->db;
    const char *channel = request->origin.venue.channel, *name = "player";
    struct seat_summaries open = seat_summaries_in(db, channel);
    enum target target = request->command ? request->command->target : TARGET_NONE;
    int64_t number = game_pointed_at(request);
    if (!number) number = open.count ? open.items[open.count - 1].game : game_last_ended(db, NULL, channel);

    struct game_row game;
    if (game_find(db, number, &game) && !origin_is_elsewhere(&request->origin, &game)) {
        /* A new challenge comes from whoever made the last one. */
        const struct person *person =
            &game.seats[target == TARGET_NONE ? SEAT_A : seat_to_speak(&game, target)].person;
        if (target != TARGET_NONE && target != TARGET_FINISHED) request->named = number;
        if (person->id && !seat_kind_of_id(person->id)->votes) return *person;
        if (person == &game.seats[SEAT_B].person) name = "guest";
    }
    return (struct person){
        arena_format(host_arena(request->host), "%s:%s", network_of(request->host, channel), name), name};
}
