-- Messages in and out, and what is to happen later. Times are milliseconds; flags are 0 or 1.

-- What has been acted on, so that a repeated event does nothing.
CREATE TABLE inbox (
    message TEXT PRIMARY KEY,
    handled BIGINT NOT NULL
) WITHOUT ROWID;
CREATE INDEX inbox_by_age ON inbox (handled);

-- Replies that are owed. A row goes when its receipt comes.
CREATE TABLE outbox (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    network TEXT NOT NULL,
    lane TEXT NOT NULL,
    key TEXT NOT NULL,
    game BIGINT NOT NULL,
    community TEXT,
    channel TEXT NOT NULL,
    thread TEXT,
    thread_slot TEXT,
    thread_name TEXT,
    slot TEXT,
    direct_to TEXT,
    reply_to TEXT,
    cause TEXT,
    answer_token TEXT,
    is_private BIGINT NOT NULL,
    words TEXT NOT NULL,
    drawing BLOB NOT NULL,
    look TEXT,
    file_name TEXT,
    file_type TEXT,
    file_width BIGINT NOT NULL,
    file_height BIGINT NOT NULL,
    file BLOB NOT NULL,
    actions BLOB NOT NULL,
    purpose TEXT,
    stamp BIGINT NOT NULL
);
CREATE INDEX outbox_by_lane ON outbox (network, lane, number);

-- Which game each of our messages and threads is about.
CREATE TABLE posted (
    message TEXT PRIMARY KEY,
    game BIGINT NOT NULL
) WITHOUT ROWID;

-- Messages and threads of ours that later replies refer to by name: a draft, a game's thread.
CREATE TABLE slot (
    channel TEXT NOT NULL,
    name TEXT NOT NULL,
    message TEXT NOT NULL,
    PRIMARY KEY (channel, name)
) WITHOUT ROWID;

CREATE TABLE network_state (
    network TEXT NOT NULL,
    key TEXT NOT NULL,
    value BLOB NOT NULL,
    PRIMARY KEY (network, key)
);

-- A network's clock runs only while we can hear that network.
CREATE TABLE clock (
    name TEXT PRIMARY KEY,
    reading BIGINT NOT NULL
) WITHOUT ROWID;

CREATE TABLE timer (
    kind TEXT NOT NULL,
    subject BIGINT NOT NULL,
    clock TEXT NOT NULL,
    due BIGINT NOT NULL,
    PRIMARY KEY (kind, subject)
) WITHOUT ROWID;
CREATE INDEX timer_by_due ON timer (clock, due, kind, subject);

CREATE TABLE job (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    kind TEXT NOT NULL,
    subject BIGINT NOT NULL,
    detail BLOB NOT NULL,
    rank BIGINT NOT NULL,
    claimant BIGINT NOT NULL -- the connection that is working on it, or 0
);
CREATE INDEX job_by_rank ON job (claimant, rank, number);
CREATE INDEX job_by_subject ON job (kind, subject);

-- The public keys that games have been played under.
CREATE TABLE host_key (
    generation BIGINT PRIMARY KEY,
    public_key TEXT NOT NULL
) WITHOUT ROWID;
