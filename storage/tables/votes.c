#include "storage/tables/votes.h"

#include "storage/query.h"

#define POLL(poll) as_integer((poll).game), as_integer((poll).number)

struct voter voter_of(struct db *db, struct poll poll, struct person person)
{
    struct voter voter = {.person = person};
    struct rows rows = QUERY(db,
                             "SELECT side, is_sponsor, poll, choice, motion, proposals_made, draft "
                             "FROM voter WHERE game = $1 AND person = $2",
                             as_integer(poll.game), as_text(person.id));
    if (rows.count == 0) return voter;
    struct row row = row_of(rows, 0);
    voter.has_side = row_cell(row, "side").type != CELL_NULL;
    voter.side = row_integer(row, "side") ? SEAT_B : SEAT_A;
    voter.is_sponsor = row_integer(row, "is_sponsor");
    if (row_integer(row, "poll") != poll.number) return voter;
    voter.choice = row_integer(row, "choice");
    voter.motion = (enum motion)row_integer(row, "motion");
    voter.proposals_made = row_integer(row, "proposals_made");
    voter.draft = row_text(row, "draft");
    return voter;
}

void voter_store(struct db *db, struct poll poll, const struct voter *voter)
{
    QUERY(db,
          "INSERT INTO voter (game, poll, person, name, side, is_sponsor, choice, motion, proposals_made, "
          "draft) VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10) ON CONFLICT (game, person) DO UPDATE SET "
          "poll = excluded.poll, name = excluded.name, side = excluded.side, "
          "is_sponsor = excluded.is_sponsor, choice = excluded.choice, motion = excluded.motion, "
          "proposals_made = excluded.proposals_made, draft = excluded.draft",
          POLL(poll), as_text(voter->person.id), as_text(voter->person.name),
          voter->has_side ? as_integer(voter->side) : (struct cell){0}, as_integer(voter->is_sponsor),
          as_integer(voter->choice), as_integer(voter->motion), as_integer(voter->proposals_made),
          as_text(voter->draft));
}

static struct proposed_turn proposed_turn_in(struct rows rows)
{
    if (rows.count == 0) return (struct proposed_turn){0};
    struct row row = row_of(rows, 0);
    return (struct proposed_turn){row_integer(row, "number"), row_text(row, "steps"),
                                  row_text(row, "message"), 0};
}

#define PROPOSED "SELECT number, steps, message FROM proposed_turn WHERE game = $1 AND poll = $2"

struct proposed_turn proposed_turn_with_steps(struct db *db, struct poll poll, const char *steps)
{
    return proposed_turn_in(QUERY(db, PROPOSED " AND steps = $3", POLL(poll), as_text(steps)));
}

struct proposed_turn proposed_turn_numbered(struct db *db, struct poll poll, int64_t number)
{
    return proposed_turn_in(QUERY(db, PROPOSED " AND number = $3", POLL(poll), as_integer(number)));
}

int64_t proposed_turn_add(struct db *db, struct poll poll, const char *steps, const char *message)
{
    int64_t number =
        proposed_turn_in(QUERY(db, PROPOSED " ORDER BY number DESC LIMIT 1", POLL(poll))).number + 1;
    QUERY(db, "INSERT INTO proposed_turn (game, poll, number, steps, message) VALUES ($1, $2, $3, $4, $5)",
          POLL(poll), as_integer(number), as_text(steps), as_text(message));
    return number;
}

#define HAS_VOTED "(poll = $2 AND choice + motion > 0)"

struct vote_tally poll_tally(struct db *db, struct poll poll, enum seat side)
{
    struct vote_tally tally = {0};
    struct rows turns = QUERY(db,
                              "SELECT choice, COUNT(*) AS votes FROM voter WHERE game = $1 AND poll = $2 "
                              "AND choice > 0 GROUP BY choice ORDER BY votes DESC, choice",
                              POLL(poll));
    for (size_t i = 0; i < turns.count; i++) {
        struct row row = row_of(turns, i);
        tally.turn_votes += row_integer(row, "votes");
        if (i >= TALLY_LEADERS) continue;
        tally.leaders[i] = proposed_turn_numbered(db, poll, row_integer(row, "choice"));
        tally.leaders[i].votes = row_integer(row, "votes");
        tally.leader_count++;
    }
    struct rows motions = QUERY(db,
                                "SELECT motion, COUNT(*) AS votes FROM voter WHERE game = $1 AND poll = $2 "
                                "AND motion > 0 AND motion < $3 GROUP BY motion",
                                POLL(poll), as_integer(MOTION_COUNT));
    for (size_t i = 0; i < motions.count; i++)
        tally.motion_votes[row_integer(row_of(motions, i), "motion")] =
            row_integer(row_of(motions, i), "votes");
    tally.recent_voters = only_cell(QUERY(db,
                                          "SELECT COUNT(*) FROM voter WHERE game = $1 AND side = $3 AND "
                                          "(voted_last_turn = 1 OR " HAS_VOTED ")",
                                          POLL(poll), as_integer(side)))
                              .integer;
    return tally;
}

static struct voter_scores scores_from(struct db *db, struct rows rows)
{
    struct voter_scores scores = {arena_allocate(db_arena(db), rows.count + 1, sizeof *scores.items),
                                  rows.count};
    for (size_t i = 0; i < rows.count; i++) {
        struct row row = row_of(rows, i);
        scores.items[i] = (struct voter_score){{row_text(row, "person"), row_text(row, "name")},
                                               row_integer(row, "turns"),
                                               row_integer(row, "agreed")};
    }
    return scores;
}

#define SCORES "SELECT person, name, turns, agreed FROM voter WHERE game = $1 AND name IS NOT NULL"

struct voter_scores voters_for(struct db *db, struct poll poll, int64_t choice)
{
    return scores_from(db, QUERY(db, SCORES " AND poll = $2 AND choice = $3 ORDER BY person", POLL(poll),
                                 as_integer(choice)));
}

struct voter_scores voters_most_followed(struct db *db, int64_t game, enum seat side, int64_t most)
{
    return scores_from(
        db, QUERY(db, SCORES " AND side = $2 AND agreed > 0 ORDER BY agreed DESC, turns, person LIMIT $3",
                  as_integer(game), as_integer(side), as_integer(most)));
}

/* Those who voted for it still count among the recent voters, so that the next motion is no easier. */
void poll_drop_motions(struct db *db, struct poll poll)
{
    QUERY(db, "UPDATE voter SET motion = 0, voted_last_turn = 1 WHERE game = $1 AND poll = $2 AND motion > 0",
          POLL(poll));
}

void poll_close(struct db *db, struct poll poll, enum seat side, int64_t played)
{
    QUERY(db,
          "UPDATE voter SET voted_last_turn = CASE WHEN " HAS_VOTED " THEN 1 ELSE 0 END, "
          "turns = turns + CASE WHEN poll = $2 AND choice > 0 THEN 1 ELSE 0 END, "
          "agreed = agreed + CASE WHEN poll = $2 AND choice = $4 THEN 1 ELSE 0 END, draft = NULL "
          "WHERE game = $1 AND side = $3 AND (poll = $2 OR voted_last_turn = 1)",
          POLL(poll), as_integer(side), as_integer(played));
    QUERY(db, "DELETE FROM proposed_turn WHERE game = $1", as_integer(poll.game));
}

void votes_withdraw(struct db *db, const char *person, const char *community)
{
    QUERY(
        db,
        "UPDATE voter SET choice = 0, motion = 0, voted_last_turn = 0 WHERE person = $1 AND EXISTS (SELECT 1 "
        "FROM seat WHERE seat.game = voter.game AND seat.side = voter.side AND community = $2)",
        as_text(person), as_text(community));
}

void voters_forget(struct db *db, const char *person)
{
    QUERY(db, "UPDATE voter SET name = NULL, draft = NULL, turns = 0, agreed = 0 WHERE person = $1",
          as_text(person));
}
