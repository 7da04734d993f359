-- What a person keeps from one game to the next.

-- `key` is the name as it is looked up, in one case and without quotes. A game has its own copy of the text.
CREATE TABLE army (
    person TEXT NOT NULL,
    key TEXT NOT NULL,
    name TEXT NOT NULL,
    price BIGINT NOT NULL,
    text TEXT NOT NULL,
    PRIMARY KEY (person, key)
);

-- Glicko-2, as it stood after the game that ended at `played`.
CREATE TABLE rating (
    community TEXT NOT NULL,
    variant TEXT NOT NULL,
    person TEXT NOT NULL,
    name TEXT,
    points DOUBLE PRECISION NOT NULL,
    deviation DOUBLE PRECISION NOT NULL,
    volatility DOUBLE PRECISION NOT NULL,
    wins BIGINT NOT NULL,
    draws BIGINT NOT NULL,
    losses BIGINT NOT NULL,
    played BIGINT NOT NULL,
    PRIMARY KEY (community, variant, person)
) WITHOUT ROWID;
CREATE INDEX rating_by_person ON rating (person);

-- One person's side of a rated game. `halves` is 2 for a win and 1 for a draw. An opponent who has asked to be
-- forgotten is NULL.
CREATE TABLE rated_result (
    person TEXT NOT NULL,
    game BIGINT NOT NULL,
    community TEXT NOT NULL,
    variant TEXT NOT NULL,
    opponent TEXT,
    halves BIGINT NOT NULL,
    points_before DOUBLE PRECISION NOT NULL,
    points_after DOUBLE PRECISION NOT NULL,
    deviation_after DOUBLE PRECISION NOT NULL,
    played BIGINT NOT NULL,
    PRIMARY KEY (person, game)
) WITHOUT ROWID;
CREATE INDEX rated_result_by_opponent ON rated_result (opponent, person);
