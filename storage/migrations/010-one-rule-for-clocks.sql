-- storage/tables/games.h explains the columns.
ALTER TABLE game ADD COLUMN grace BIGINT NOT NULL DEFAULT 0;
ALTER TABLE game ADD COLUMN revised BIGINT NOT NULL DEFAULT 0;

ALTER TABLE record_part ADD COLUMN time_a BIGINT;
ALTER TABLE record_part ADD COLUMN time_b BIGINT;
-- For a takeback: the last part that still stands.
ALTER TABLE record_part ADD COLUMN returns_to BIGINT;

-- Until now a clock ran only once its prompt had been shown, and a game without one was never running.
UPDATE game SET is_prompt_shown = 1 WHERE stage IN (1, 2) AND is_running = 1;
UPDATE game SET is_running = 1 WHERE stage = 2 AND clock_time = 0;

-- A clock that had yet to start gets its whole time from now: its timer rings at once, and starts it.
UPDATE game SET alarm = 1 WHERE stage <= 2 AND is_running = 0;
UPDATE timer SET due = 1 WHERE kind = 'game' AND subject IN (SELECT number FROM game WHERE alarm = 1);
