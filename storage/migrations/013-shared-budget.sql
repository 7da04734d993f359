-- How waiting replies share a network's budget. storage/tables/outbox.h explains the columns.
ALTER TABLE outbox ADD COLUMN urgency BIGINT NOT NULL DEFAULT 1;
ALTER TABLE outbox ADD COLUMN owner TEXT;
ALTER TABLE outbox ADD COLUMN owner_name TEXT;
ALTER TABLE outbox ADD COLUMN topic TEXT;
ALTER TABLE outbox ADD COLUMN merged_into BIGINT NOT NULL DEFAULT 0;
CREATE INDEX outbox_by_owner ON outbox (owner) WHERE urgency = 2;

-- How fast each network was last seen to let the bot post. storage/tables/network_rates.h explains the columns.
CREATE TABLE network_rate (
    network TEXT PRIMARY KEY,
    burst BIGINT NOT NULL,
    message_interval BIGINT NOT NULL,
    is_per_channel BIGINT NOT NULL,
    games_a_message BIGINT NOT NULL
) WITHOUT ROWID;
CREATE INDEX game_live ON game (number) WHERE stage = 2 AND clock_time > 0 AND clock_is_per_turn = 0;
