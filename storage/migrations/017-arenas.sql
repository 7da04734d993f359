ALTER TABLE fixture ADD COLUMN is_early BIGINT NOT NULL DEFAULT 0;

-- SQLite preferred reading all of a tournament's fixtures to the index that lacked `result`.
DROP INDEX fixture_pending;
CREATE INDEX fixture_pending ON fixture (tournament, result, game) WHERE result = 0;

-- Running totals of a tournament that runs for a fixed time. They follow from its fixtures, and go when it ends.
CREATE TABLE scorecard (
    tournament BIGINT NOT NULL,
    entrant BIGINT NOT NULL,
    points BIGINT NOT NULL,
    games BIGINT NOT NULL,
    wins BIGINT NOT NULL,
    wins_running BIGINT NOT NULL,
    colour_balance BIGINT NOT NULL,
    last_fixture BIGINT NOT NULL,
    last_opponent BIGINT NOT NULL,
    drew_last BIGINT NOT NULL,
    had_white_last BIGINT NOT NULL,
    is_playing BIGINT NOT NULL,
    PRIMARY KEY (tournament, entrant)
) WITHOUT ROWID;
