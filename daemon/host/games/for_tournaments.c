#include "daemon/host/games/for_tournaments.h"

#include "common/moment.h"
#include "daemon/host/games/game_flow.h"

/* A round posts all its pairings at once, and a channel takes about one a second. A late `ready` gains nobody
 * time to think. */
#define PAIRING_GRACE (10 * MINUTE)

struct loaded_game *game_set_up(struct host *host, const struct terms *terms, const struct game_seat seats[2],
                                struct signed_commitment *commitment)
{
    struct loaded_game *loaded = game_create(host, terms, seats, commitment);
    if (!loaded) return NULL;
    game_fill_seat(host, loaded, &seats[SEAT_B]);
    loaded->game.grace = PAIRING_GRACE;
    loaded_game_save(host, loaded);
    return loaded;
}

void game_end_for_tournament(struct host *host, struct host_events *events, struct loaded_game *loaded,
                             struct outcome outcome, const struct tournament_event *cause)
{
    loaded->game.is_rated = false;
    game_close(host, events, loaded, outcome, (struct game_event){.cause = cause});
}
