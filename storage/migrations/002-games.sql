-- Games, from the challenge on, and what people and channels have chosen. storage/games.h explains the columns.

CREATE TABLE game (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    variant TEXT NOT NULL,
    fen TEXT,
    first_seat BIGINT NOT NULL,
    clock_time BIGINT NOT NULL,
    clock_increment BIGINT NOT NULL,
    clock_is_per_turn BIGINT NOT NULL,
    has_thread BIGINT NOT NULL,
    code TEXT,
    tournament BIGINT NOT NULL,
    rematch_of BIGINT NOT NULL,
    key_generation BIGINT NOT NULL,
    created BIGINT NOT NULL,

    stage BIGINT NOT NULL DEFAULT 0,
    is_rated BIGINT NOT NULL DEFAULT 0,
    player_one BIGINT NOT NULL DEFAULT 0,
    to_act BIGINT NOT NULL DEFAULT 0,
    stamp BIGINT NOT NULL DEFAULT 0,
    state BLOB,
    draft TEXT,
    chain BLOB,
    rolls BIGINT NOT NULL DEFAULT 0,
    last_message TEXT,
    last_part BIGINT NOT NULL DEFAULT 0,
    offers_made BIGINT NOT NULL DEFAULT 0,
    proposal TEXT,
    began BIGINT NOT NULL DEFAULT 0,
    is_running BIGINT NOT NULL DEFAULT 0,
    is_reminded BIGINT NOT NULL DEFAULT 0,
    patience BIGINT NOT NULL DEFAULT 0,
    alarm BIGINT NOT NULL DEFAULT 0,
    scene BLOB,
    untold BLOB,
    shown TEXT,
    winner BIGINT NOT NULL DEFAULT 0,
    reason TEXT,
    -- These change with every turn, so they are here and not with the seats.
    marks_a BIGINT NOT NULL DEFAULT 0,
    marks_b BIGINT NOT NULL DEFAULT 0,
    time_a BIGINT NOT NULL DEFAULT 0,
    time_b BIGINT NOT NULL DEFAULT 0,
    pause_a BIGINT NOT NULL DEFAULT 0,
    pause_b BIGINT NOT NULL DEFAULT 0
);
CREATE UNIQUE INDEX game_by_code ON game (code) WHERE code IS NOT NULL;

-- `closed` is 0 while the game is open, then the date that it ended (or just after that of the game that ended
-- before it), or -1 if it never began.
CREATE TABLE seat (
    game BIGINT NOT NULL,
    side BIGINT NOT NULL,
    person TEXT,
    name TEXT,
    community TEXT NOT NULL,
    channel TEXT NOT NULL,
    thread TEXT,
    army TEXT,
    plans TEXT,
    closed BIGINT NOT NULL,
    PRIMARY KEY (game, side)
) WITHOUT ROWID;
CREATE INDEX seat_by_person ON seat (person, closed, channel);
CREATE INDEX seat_by_channel ON seat (channel, closed);

-- A record is a chain of parts, from game.last_part back to one whose `previous` is 0. With no index by game,
-- all games' turns go on the table's last page, and a turn costs no more when there are many games.
-- A part that holds a person's name says whose, so that it can be forgotten.
CREATE TABLE record_part (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    game BIGINT NOT NULL,
    previous BIGINT NOT NULL,
    lines TEXT NOT NULL,
    names TEXT
);
CREATE INDEX record_part_by_name ON record_part (names) WHERE names IS NOT NULL;

-- The owner is a person or a channel.
CREATE TABLE preference (
    owner TEXT NOT NULL,
    key TEXT NOT NULL,
    value TEXT NOT NULL,
    PRIMARY KEY (owner, key)
) WITHOUT ROWID;

-- `ends` and `renews` are on the clock of the person's network; `used` is what has been taken of the allowance.
CREATE TABLE vacation (
    person TEXT PRIMARY KEY,
    ends BIGINT NOT NULL,
    renews BIGINT NOT NULL,
    used BIGINT NOT NULL
) WITHOUT ROWID;
