-- What a game needs to go on fairly after a restore. storage/tables/games.h explains the columns.
ALTER TABLE game ADD COLUMN restore_stage BIGINT NOT NULL DEFAULT 0;
ALTER TABLE game ADD COLUMN restore_announced BIGINT NOT NULL DEFAULT 0;
ALTER TABLE game ADD COLUMN earlier_rolls BIGINT NOT NULL DEFAULT 0;

ALTER TABLE outbox ADD COLUMN confirmation BIGINT NOT NULL DEFAULT 0;
