#include "daemon/host/games/meetings.h"

#include "common/strings.h"
#include "daemon/host/games/seat_kinds.h"
#include "daemon/host/people/bans.h"
#include "daemon/host/people/blocks.h"
#include "daemon/host/people/cooldowns.h"

/* A game is shown in both its communities, so a ban or a cooldown in either one counts. The refusal does not
 * say what another community has decided. */
static struct host_result check_both_communities(struct host *host, const struct actor *actor,
                                                 const struct game_seat *own, const struct game_seat *other,
                                                 bool heeds_cooldowns)
{
    const char *here = own->venue.community, *there = other->venue.community, *person = actor->person.id;
    heeds_cooldowns = heeds_cooldowns && cooldowns_apply_to(host, actor);
    struct host_result result = ban_check(host, here, person);
    if (!host_refused(result) && heeds_cooldowns) result = cooldown_check(host, actor, here);
    if (host_refused(result) || same_text(here, there)) return result;
    bool is_barred = is_banned(host, there, person) || is_banned(host, here, other->person.id) ||
                     (heeds_cooldowns &&
                      (cooldown_left(host, there, person) || cooldown_left(host, here, other->person.id)));
    return is_barred ? person_refuse(host, REFUSED_NOT_OPEN_TO_THEM) : NOT_REFUSED;
}

struct host_result meeting_check_challenge(struct host *host, const struct actor *actor,
                                           const struct game_seat *own, const struct game_seat *other)
{
    bool is_against_computer = other->person.id && seat_kind_of_id(other->person.id)->begin_turn;
    return check_both_communities(host, actor, own, other, !is_against_computer);
}

struct host_result meeting_check_accept(struct host *host, const struct actor *actor,
                                        const struct game_row *game, const struct game_seat *own)
{
    const struct game_seat *challenger = &game->seats[SEAT_A];
    struct host_result result = check_both_communities(host, actor, own, challenger, true);
    /* Blocks matter only for an open challenge: with one by name, both people have chosen to play. */
    if (host_refused(result) || game->seats[SEAT_B].person.id) return result;
    /* A block and the challenger's cooldown get the same refusal, so that it proves neither. */
    bool is_withheld = either_has_blocked(host, challenger->person.id, actor->person.id) ||
                       (cooldowns_apply_to(host, actor) &&
                        cooldown_left(host, challenger->venue.community, challenger->person.id));
    return is_withheld ? person_refuse(host, REFUSED_NOT_OPEN_TO_THEM) : NOT_REFUSED;
}

bool challenge_is_unwanted(struct host *host, const struct game_row *game, const struct actor *challenger)
{
    const char *opponent = game->seats[SEAT_B].person.id;
    /* A ladder's challenge must be answered, so it has to be heard. */
    return opponent && !game_is_for_rung(game) && has_blocked(host, opponent, challenger->person.id);
}
