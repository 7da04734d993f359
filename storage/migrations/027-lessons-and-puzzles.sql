-- storage/tables/exercises.h and daily_puzzles.h explain the columns.
CREATE TABLE exercise (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    person TEXT NOT NULL UNIQUE,
    kind BIGINT NOT NULL,
    variant TEXT NOT NULL,
    lesson BIGINT NOT NULL,
    line TEXT,
    daily BIGINT NOT NULL,
    edition BIGINT NOT NULL,
    draft TEXT NOT NULL,
    asked TEXT,
    is_rated BIGINT NOT NULL,
    is_over BIGINT NOT NULL,
    revision BIGINT NOT NULL,
    channel TEXT NOT NULL,
    place TEXT NOT NULL,
    date BIGINT NOT NULL
);
CREATE INDEX exercise_by_age ON exercise (date);

CREATE TABLE puzzle_rating (
    person TEXT NOT NULL,
    variant TEXT NOT NULL,
    points DOUBLE PRECISION NOT NULL,
    deviation DOUBLE PRECISION NOT NULL,
    volatility DOUBLE PRECISION NOT NULL,
    solved BIGINT NOT NULL,
    failed BIGINT NOT NULL,
    seen BLOB NOT NULL,
    played BIGINT NOT NULL,
    PRIMARY KEY (person, variant)
);

CREATE TABLE daily_puzzle (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    channel TEXT NOT NULL UNIQUE,
    community TEXT NOT NULL,
    is_on BIGINT NOT NULL,
    chosen_variant TEXT,
    time_of_day BIGINT NOT NULL,
    zone TEXT NOT NULL,
    edition BIGINT NOT NULL,
    variant TEXT,
    line TEXT,
    solvers BIGINT NOT NULL,
    posted BIGINT NOT NULL
);
CREATE INDEX daily_puzzle_by_community ON daily_puzzle (community);

CREATE TABLE daily_score (
    daily BIGINT NOT NULL,
    person TEXT NOT NULL,
    name TEXT NOT NULL,
    edition BIGINT NOT NULL,
    tries_left BIGINT NOT NULL,
    last_solved BIGINT NOT NULL,
    streak BIGINT NOT NULL,
    best_streak BIGINT NOT NULL,
    points BIGINT NOT NULL,
    date BIGINT NOT NULL,
    PRIMARY KEY (daily, person)
) WITHOUT ROWID;
CREATE INDEX daily_score_by_points ON daily_score (daily, points DESC, person);
CREATE INDEX daily_score_by_person ON daily_score (person, date);
