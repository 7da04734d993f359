#include "daemon/host/games/seat_kinds.h"

#include "common/seat_ids.h"
#include "common/strings.h"
#include "daemon/host/games/computer_turns.h"

static bool is_its_person(const struct game_seat *seat, const struct actor *actor)
{
    return seat->person.id && same_text(seat->person.id, actor->person.id);
}

static bool is_nobody(const struct game_seat *seat, const struct actor *actor)
{
    (void)seat, (void)actor;
    return false;
}

static const struct seat_kind kinds[] = {
    {
        .id_prefix = COMPUTER_ID_PREFIX,
        .may_act = is_nobody,
        .allows_hints = true,
        .considers = OFFER_DRAW | OFFER_TAKEBACK,
        .begin_turn = computer_begin_turn,
        .accepts = computer_accepts,
    },
    {
        .id_prefix = CROWD_ID_PREFIX,
        .may_act = is_its_person,
        .is_prompted = true,
        .votes = true,
        .considers = OFFER_DRAW | OFFER_ABORT,
    },
    {
        .may_act = is_its_person,
        .is_prompted = true,
        .is_rated = true,
        .considers = ALL_OFFERS,
    },
};

const struct seat_kind *seat_kind_of_id(const char *id)
{
    const struct seat_kind *kind = kinds;
    while (kind->id_prefix && !(id && after_prefix(id, kind->id_prefix)))
        kind++;
    return kind;
}

const struct seat_kind *seat_kind_of(const struct game_row *game, enum seat seat)
{
    return seat_kind_of_id(game->seats[seat].person.id);
}

bool seat_of_actor(const struct game_row *game, const struct actor *actor, enum seat *seat)
{
    *seat = seat_kind_of(game, SEAT_B)->may_act(&game->seats[SEAT_B], actor) ? SEAT_B : SEAT_A;
    return seat_kind_of(game, *seat)->may_act(&game->seats[*seat], actor);
}
