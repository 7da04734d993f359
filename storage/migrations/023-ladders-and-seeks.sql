-- Ladders, and the ways in which people find each other. storage/tables/ladders.h and audience.h explain the columns.

CREATE TABLE ladder (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    community TEXT NOT NULL,
    channel TEXT NOT NULL,
    variant TEXT NOT NULL,
    turn_time BIGINT NOT NULL,
    is_rated BIGINT NOT NULL
);
CREATE UNIQUE INDEX ladder_by_channel ON ladder (channel);
CREATE INDEX ladder_by_community ON ladder (community);

-- `place` gives the order, and may have gaps.
CREATE TABLE rung (
    ladder BIGINT NOT NULL,
    person TEXT NOT NULL,
    name TEXT NOT NULL,
    place BIGINT NOT NULL,
    wins BIGINT NOT NULL,
    draws BIGINT NOT NULL,
    losses BIGINT NOT NULL,
    idle_from BIGINT NOT NULL,
    away_until BIGINT NOT NULL,
    PRIMARY KEY (ladder, person)
) WITHOUT ROWID;
CREATE INDEX rung_by_person ON rung (person);

CREATE TABLE ladder_game (
    ladder BIGINT NOT NULL,
    game BIGINT NOT NULL,
    challenger TEXT NOT NULL,
    defender TEXT NOT NULL,
    is_open BIGINT NOT NULL,
    challenger_free BIGINT NOT NULL,
    defender_free BIGINT NOT NULL,
    pair_free BIGINT NOT NULL,
    PRIMARY KEY (ladder, game)
) WITHOUT ROWID;
CREATE INDEX ladder_game_by_challenger ON ladder_game (challenger);
CREATE INDEX ladder_game_by_defender ON ladder_game (defender);

-- An empty `variant` is every game.
CREATE TABLE challenge_alert (
    person TEXT NOT NULL,
    channel TEXT NOT NULL,
    variant TEXT NOT NULL,
    community TEXT NOT NULL,
    expires BIGINT NOT NULL,
    quiet_until BIGINT NOT NULL,
    PRIMARY KEY (person, channel, variant)
) WITHOUT ROWID;
CREATE INDEX challenge_alert_by_community ON challenge_alert (community, quiet_until);

CREATE TABLE follower (
    game BIGINT NOT NULL,
    person TEXT NOT NULL,
    community TEXT NOT NULL,
    channel TEXT NOT NULL,
    PRIMARY KEY (game, person)
) WITHOUT ROWID;
CREATE INDEX follower_by_person ON follower (person);

-- How many lines a seat has said in one position. The words are not kept.
CREATE TABLE lines_said (
    game BIGINT NOT NULL,
    side BIGINT NOT NULL,
    revision BIGINT NOT NULL,
    lines BIGINT NOT NULL,
    PRIMARY KEY (game, side)
) WITHOUT ROWID;

CREATE INDEX free_seats ON seat (community, game) WHERE person IS NULL AND closed = 0;
