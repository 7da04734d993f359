#include "daemon/host/sharing/watch_links.h"

#include <inttypes.h>
#include <sodium.h>
#include <stdlib.h>
#include <string.h>

#include "common/strings.h"
#include "daemon/host/games/loaded_game.h"
#include "daemon/host/keyed_digest.h"
#include "daemon/host/people/preferences.h"
#include "daemon/host/tournaments/permissions.h"
#include "storage/tables/calendar.h"
#include "storage/tables/page.h"

/* The date of creation is part of it, so that a number which is ever used again gets another token.
 * So is the count of `revoked`'s revocations. */
static const char *make_token(struct host *host, struct shared shared, struct shared revoked,
                              uint32_t generation, int64_t created)
{
    struct arena *arena = host_arena(host);
    const struct key_generation *keys = keyring_generation(host->keys, generation);
    const char *name = arena_format(arena, "%c%" PRId64, (char)shared.kind, shared.number);
    const char *facts = arena_format(arena, "%s %" PRId64 " %" PRId64, name, created,
                                     watch_revocations(host->db, (char)revoked.kind, revoked.number));
    struct keyed_digest tag =
        generation_digest(keys ? keys : keyring_newest(host->keys), "watch links", bytes_of_text(facts));
    return arena_format(arena, "%s-%s", name, tag.hex);
}

const char *game_token(struct host *host, const struct game_row *game)
{
    /* A tournament's link gives out those of its games, so they are revoked with it. */
    struct shared shared = {SHARED_GAME, game->number}, tournament = {SHARED_TOURNAMENT, game->tournament};
    return make_token(host, shared, game->tournament ? tournament : shared, game->key_generation,
                      game->created);
}

static const char *token_of_tournament(struct host *host, enum shared_kind kind,
                                       const struct tournament_row *row)
{
    struct shared shared = {kind, row->number};
    return make_token(host, shared, shared, row->key_generation, row->created);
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

bool host_revoke_game_watch(struct host *host, const struct game_row *game, const struct actor *actor)
{
    enum seat seat;
    if (game->tournament || !seat_of_person(game, actor->person.id, &seat)) return false;
    watch_revocation_add(host->db, SHARED_GAME, game->number);
    db_note_change(host->db, (struct db_change){.game = game});
    return true;
}

enum tournament_reason host_revoke_tournament_watch(const struct loaded_tournament *tournament,
                                                    const struct actor *actor)
{
    struct db *db = tournament->host->db;
    int64_t number = tournament->row.number;
    /* One that is over can no longer be managed, but it can still be watched. */
    bool runs_it =
        same_text(tournament->row.organiser.id, actor->person.id) || moderates_tournament(tournament, actor);
    enum tournament_reason reason = runs_it ? TOURNAMENT_ALLOWS : may_manage_tournament(tournament, actor);
    if (reason != TOURNAMENT_ALLOWS) return reason;
    /* The feed gives out the new link, so it goes too. */
    struct series series;
    watch_revocation_add(db, SHARED_CALENDAR, series_of(db, number, &series) ? series.number : number);
    watch_revocation_add(db, SHARED_TOURNAMENT, number);
    db_note_change(db, (struct db_change){.tournament = number});
    return TOURNAMENT_ALLOWS;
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
