#include "storage/tables/audience.h"

#include "storage/query.h"

static struct listeners listeners_from(struct db *db, struct rows rows)
{
    struct listeners found = {arena_allocate(db_arena(db), rows.count, sizeof *found.items), rows.count};
    for (size_t i = 0; i < rows.count; i++) {
        struct row row = row_of(rows, i);
        found.items[i] = (struct listener){row_text(row, "person"),
                                           {row_text(row, "community"), row_text(row, "channel"), NULL}};
    }
    return found;
}

void alert_store(struct db *db, const struct listener *listener, const char *variant, int64_t expires)
{
    QUERY(db,
          "INSERT INTO challenge_alert (person, channel, variant, community, expires, quiet_until) VALUES "
          "($1, $2, $3, $4, $5, 0) ON CONFLICT (person, channel, variant) DO UPDATE SET expires = "
          "excluded.expires",
          as_text(listener->person), as_text(listener->venue.channel), as_text(variant ? variant : ""),
          as_text(listener->venue.community), as_integer(expires));
}

int64_t alerts_remove(struct db *db, const char *person, const char *channel)
{
    return QUERY(db, "DELETE FROM challenge_alert WHERE person = $1 AND channel = COALESCE($2, channel)",
                 as_text(person), as_text(channel))
        .changed;
}

struct listeners alerts_due(struct db *db, const struct venue *venue, const char *variant, int64_t now,
                            int64_t most)
{
    QUERY(db, "DELETE FROM challenge_alert WHERE community = $1 AND expires <= $2", as_text(venue->community),
          as_integer(now));
    return listeners_from(db, QUERY(db,
                                    "SELECT person, community, channel FROM challenge_alert WHERE community "
                                    "= $1 AND quiet_until <= $4 "
                                    "AND channel = COALESCE($2, channel) AND variant IN ('', $3) ORDER BY "
                                    "quiet_until, person LIMIT $5",
                                    as_text(venue->community), as_text(venue->channel), as_text(variant),
                                    as_integer(now), as_integer(most)));
}

void alerts_keep_quiet(struct db *db, const char *person, int64_t until)
{
    QUERY(db, "UPDATE challenge_alert SET quiet_until = $2 WHERE person = $1", as_text(person),
          as_integer(until));
}

void follower_store(struct db *db, int64_t game, const struct listener *listener)
{
    QUERY(db, "INSERT INTO follower (game, person, community, channel) VALUES ($1, $2, $3, $4)",
          as_integer(game), as_text(listener->person), as_text(listener->venue.community),
          as_text(listener->venue.channel));
}

int64_t follower_remove(struct db *db, int64_t game, const char *person)
{
    if (!game) return QUERY(db, "DELETE FROM follower WHERE person = $1", as_text(person)).changed;
    return QUERY(db, "DELETE FROM follower WHERE game = $1 AND person = $2", as_integer(game),
                 as_text(person))
        .changed;
}

struct listeners followers_of(struct db *db, int64_t game)
{
    return listeners_from(
        db, QUERY(db, "SELECT person, community, channel FROM follower WHERE game = $1 ORDER BY person",
                  as_integer(game)));
}

void followers_remove(struct db *db, int64_t game)
{
    QUERY(db, "DELETE FROM follower WHERE game = $1", as_integer(game));
}

int64_t games_followed_by(struct db *db, const char *person)
{
    return only_cell(QUERY(db, "SELECT COUNT(*) FROM follower WHERE person = $1", as_text(person))).integer;
}

void audience_forget(struct db *db, const char *person, const char *community)
{
    QUERY(db, "DELETE FROM challenge_alert WHERE person = $1 AND community = COALESCE($2, community)",
          as_text(person), as_text(community));
    QUERY(db, "DELETE FROM follower WHERE person = $1 AND community = COALESCE($2, community)",
          as_text(person), as_text(community));
}

int64_t lines_said(struct db *db, const struct game_row *game, enum seat seat)
{
    return only_cell(QUERY(db, "SELECT lines FROM lines_said WHERE game = $1 AND side = $2 AND revision = $3",
                           as_integer(game->number), as_integer(seat), as_integer(game->revision)))
        .integer;
}

void lines_said_store(struct db *db, const struct game_row *game, enum seat seat, int64_t lines)
{
    QUERY(db,
          "INSERT INTO lines_said (game, side, revision, lines) VALUES ($1, $2, $3, $4) ON CONFLICT (game, "
          "side) "
          "DO UPDATE SET revision = excluded.revision, lines = excluded.lines",
          as_integer(game->number), as_integer(seat), as_integer(game->revision), as_integer(lines));
}
