-- Chat's own state leaves the game's row. storage/tables/game_views.h explains the columns.

CREATE TABLE game_view (
    game BIGINT PRIMARY KEY,
    scene BLOB,
    deferred BLOB,
    prompt TEXT,
    prompt_stamp BIGINT NOT NULL DEFAULT 0
) WITHOUT ROWID;

-- Closing a game added 1 to its stamp.
INSERT INTO game_view (game, scene, deferred, prompt, prompt_stamp)
SELECT number, scene, untold, shown, CASE WHEN stage > 2 THEN stamp - 1 ELSE stamp END FROM game;

ALTER TABLE game ADD COLUMN is_prompt_shown BIGINT NOT NULL DEFAULT 0;
ALTER TABLE game ADD COLUMN edits BIGINT NOT NULL DEFAULT 0;
UPDATE game SET is_prompt_shown = 1 WHERE shown IS NOT NULL;

ALTER TABLE game DROP COLUMN scene;
ALTER TABLE game DROP COLUMN untold;
ALTER TABLE game DROP COLUMN shown;
