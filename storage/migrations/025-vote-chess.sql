-- Vote chess. storage/tables/votes.h explains the columns.

ALTER TABLE game ADD COLUMN vote_window BIGINT NOT NULL DEFAULT 0;

-- A voter has one row for a game, and each vote replaces their last.
CREATE TABLE voter (
    game BIGINT NOT NULL,
    person TEXT NOT NULL,
    name TEXT,
    side BIGINT,
    is_sponsor BIGINT NOT NULL,
    poll BIGINT NOT NULL,
    choice BIGINT NOT NULL,
    motion BIGINT NOT NULL,
    proposals_made BIGINT NOT NULL,
    draft TEXT,
    voted_last_turn BIGINT NOT NULL DEFAULT 0,
    turns BIGINT NOT NULL DEFAULT 0,
    agreed BIGINT NOT NULL DEFAULT 0,
    PRIMARY KEY (game, person)
) WITHOUT ROWID;
CREATE INDEX voter_by_person ON voter (person);

CREATE TABLE proposed_turn (
    game BIGINT NOT NULL,
    poll BIGINT NOT NULL,
    number BIGINT NOT NULL,
    steps TEXT NOT NULL,
    message TEXT NOT NULL,
    PRIMARY KEY (game, poll, number)
) WITHOUT ROWID;
CREATE UNIQUE INDEX proposed_turn_by_steps ON proposed_turn (game, poll, steps);
