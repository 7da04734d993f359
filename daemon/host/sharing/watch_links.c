#include "daemon/host/sharing/watch_links.h"

#include <inttypes.h>
#include <sodium.h>
#include <stdlib.h>
#include <string.h>

#include "common/strings.h"
#include "daemon/host/games/loaded_game.h"
#include "daemon/host/keyed_digest.h"
#include "daemon/host/people/preferences.h"
#include "storage/tables/calendar.h"

/* The date of creation is part of it, so that a number which is ever used again gets another token. */
static const char *make_token(struct host *host, struct shared shared, uint32_t generation, int64_t created)
{
    struct arena *arena = host_arena(host);
    const struct key_generation *keys = keyring_generation(host->keys, generation);
    const char *name = arena_format(arena, "%c%" PRId64, (char)shared.kind, shared.number);
    const char *facts = arena_format(arena, "%s %" PRId64, name, created);
    struct keyed_digest tag =
        generation_digest(keys ? keys : keyring_newest(host->keys), "watch links", bytes_of_text(facts));
    return arena_format(arena, "%s-%s", name, tag.hex);
}

const char *game_token(struct host *host, const struct game_row *game)
{
    return make_token(host, (struct shared){SHARED_GAME, game->number}, game->key_generation, game->created);
}

static const char *token_of_tournament(struct host *host, enum shared_kind kind,
                                       const struct tournament_row *row)
{
    return make_token(host, (struct shared){kind, row->number}, row->key_generation, row->created);
}

const char *tournament_token(struct host *host, const struct tournament_row *tournament)
{
    return token_of_tournament(host, SHARED_TOURNAMENT, tournament);
}

const char *calendar_token(struct host *host, const struct tournament_row *tournament)
{
    struct series series;
    struct tournament_row first;
    if (series_of(host->db, tournament->number, &series) && tournament_find(host->db, series.number, &first))
        return token_of_tournament(host, SHARED_CALENDAR, &first);
    return tournament->starts ? token_of_tournament(host, SHARED_CALENDAR, tournament) : NULL;
}

static const char *true_token(struct host *host, struct shared shared)
{
    struct game_row game;
    struct tournament_row row;
    if (shared.kind == SHARED_GAME)
        return game_find(host->db, shared.number, &game) ? game_token(host, &game) : NULL;
    return tournament_find(host->db, shared.number, &row) ? token_of_tournament(host, shared.kind, &row)
                                                          : NULL;
}

bool token_read(struct host *host, const char *token, struct shared *shared)
{
    if (*token != SHARED_GAME && *token != SHARED_TOURNAMENT && *token != SHARED_CALENDAR) return false;
    *shared = (struct shared){(enum shared_kind)token[0], strtoll(token + 1, NULL, 10)};
    const char *expected = true_token(host, *shared);
    return expected && strlen(token) == strlen(expected) &&
           sodium_memcmp(token, expected, strlen(token)) == 0;
}

/* A forum post counts too, since it cannot be told from a private thread. */
static bool is_secluded(struct host *host, const char *channel)
{
    return !same_text(settings_channel(host, channel), channel) || !channel_is_in_reach(host, channel, "");
}

bool may_share_game(struct host *host, const struct game_row *game, const struct actor *actor)
{
    enum seat seat;
    /* Of a game in two channels, the other may be a direct chat. */
    return seat_of_person(game, actor->person.id, &seat) ||
           (!game_has_two_channels(game) && !is_secluded(host, game->seats[SEAT_A].venue.channel));
}

bool may_share_tournament(const struct loaded_tournament *tournament, const struct actor *actor)
{
    return entrant_of_person(&tournament->state, actor->person.id) ||
           same_text(tournament->row.organiser.id, actor->person.id) ||
           !is_secluded(tournament->host, tournament->row.venue.channel);
}
