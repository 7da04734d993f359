#include "daemon/host/games/meetings.h"

#include "common/strings.h"
#include "daemon/host/games/seat_kinds.h"
#include "daemon/host/people/bans.h"
#include "daemon/host/people/blocks.h"
#include "daemon/host/people/waits.h"

enum { TURNS_TO_BE_FORGIVEN = 10 };

/* A game is shown in both its communities, so a ban or a wait in either one counts. The refusal does not say
 * what another community has decided. */
static struct host_result check_both_communities(struct host *host, const struct actor *actor,
                                                 const struct game_seat *own, const struct game_seat *other,
                                                 bool heeds_waits)
{
    const char *here = own->venue.community, *there = other->venue.community, *person = actor->person.id;
    heeds_waits = heeds_waits && waits_apply_to(host, actor);
    struct host_result result = ban_check(host, here, person);
    if (!host_refused(result) && heeds_waits) result = wait_check(host, actor, here);
    if (host_refused(result) || same_text(here, there)) return result;
    bool is_barred =
        is_banned(host, there, person) || is_banned(host, here, other->person.id) ||
        (heeds_waits && (wait_left(host, there, person) || wait_left(host, here, other->person.id)));
    return is_barred ? person_refuse(host, REFUSED_NOT_OPEN_TO_THEM) : NOT_REFUSED;
}

struct host_result meeting_check_challenge(struct host *host, const struct actor *actor,
                                           const struct game_seat *own, const struct game_seat *other)
{
    bool troubles_nobody = other->person.id && seat_kind_of_id(other->person.id)->begin_turn;
    return check_both_communities(host, actor, own, other, !troubles_nobody);
}

struct host_result meeting_check_accept(struct host *host, const struct actor *actor,
                                        const struct game_row *game, const struct game_seat *own)
{
    const struct game_seat *challenger = &game->seats[SEAT_A];
    struct host_result result = check_both_communities(host, actor, own, challenger, true);
    /* A challenge by name, and its answer, are each that person's own choice. */
    if (host_refused(result) || game->seats[SEAT_B].person.id) return result;
    /* One answer for both, so that it is no proof of either. */
    bool is_withheld =
        either_has_blocked(host, challenger->person.id, actor->person.id) ||
        (waits_apply_to(host, actor) && wait_left(host, challenger->venue.community, challenger->person.id));
    return is_withheld ? person_refuse(host, REFUSED_NOT_OPEN_TO_THEM) : NOT_REFUSED;
}

bool challenge_is_unwanted(struct host *host, const struct game_row *game, const struct actor *challenger)
{
    const char *opponent = game->seats[SEAT_B].person.id;
    /* A ladder's challenge must be answered, so it has to be heard. */
    return opponent && !game_is_for_rung(game) && has_blocked(host, opponent, challenger->person.id);
}

static bool stayed_away(const struct game_event *event, enum seat seat)
{
    const struct game_row *game = &event->loaded->game;
    struct outcome outcome = event->loaded->outcome;
    if (event->why == WHY_CALLED_OFF) return same_text(event->by.id, game->seats[seat].person.id);
    /* Nobody is blamed for missing what was never shown to them. */
    if (event->cause || !game->is_prompt_shown) return false;
    if (outcome.closing == CLOSED_FORFEIT) return outcome.winner != player_of_seat(game, seat);
    bool ran_out = outcome.closing == CLOSED_TIME || event->why == WHY_NEVER_MOVED || event->why == WHY_IDLE;
    return ran_out && seat == game->to_act && !(game->seats[seat].marks & MARK_MOVED);
}

void no_shows_follow_game_end(struct host *host, struct host_events *events, const struct game_event *event)
{
    const struct loaded_game *loaded = event->loaded;
    const struct game_row *game = &loaded->game;
    if (!seat_kind_of(game, SEAT_A)->is_rated || !seat_kind_of(game, SEAT_B)->is_rated) return;
    bool was_played =
        loaded->state.turns >= TURNS_TO_BE_FORGIVEN && loaded->outcome.closing != CLOSED_ABORTED;
    for (enum seat seat = SEAT_A; seat <= SEAT_B; seat++) {
        const struct game_seat *it = &game->seats[seat];
        if (stayed_away(event, seat))
            no_show_note(host, events, it->venue.community, it->person);
        else if (was_played)
            no_show_forgive(host, it->venue.community, it->person.id);
    }
}
