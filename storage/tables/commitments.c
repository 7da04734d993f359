#include "storage/tables/commitments.h"

#include "storage/query.h"

int64_t commitment_posted(struct db *db, int64_t game, enum seat seat)
{
    return only_cell(QUERY(db, "SELECT commitment_posted FROM seat WHERE game = $1 AND side = $2",
                           as_integer(game), as_integer(seat)))
        .integer;
}

void commitment_note_posted(struct db *db, int64_t game, const char *channel, int64_t posted)
{
    /* Joining '' keeps the index of channels out of it. */
    QUERY(db,
          "UPDATE seat SET commitment_posted = $3 WHERE game = $1 AND channel || '' = $2 AND "
          "commitment_posted <= 0",
          as_integer(game), as_text(channel), as_integer(posted));
}

bool commitment_is_in_outbox(struct db *db, int64_t game, const char *network, const char *channel)
{
    return QUERY(db,
                 "SELECT 1 FROM outbox WHERE purpose = '" PURPOSE_COMMITMENT "' AND game = $1 AND "
                 "network || '' = $2 AND channel = $3 LIMIT 1",
                 as_integer(game), as_text(network), as_text(channel))
        .count;
}
