#include "daemon/host/games/no_shows.h"

#include "common/strings.h"
#include "daemon/host/games/seat_kinds.h"
#include "daemon/host/people/cooldowns.h"

enum { TURNS_TO_BE_FORGIVEN = 10 };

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
