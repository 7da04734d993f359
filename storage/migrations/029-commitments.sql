-- When the game's commitment reached the seat's channel, by the network's account. 0 until then, and -1 if it
-- could not be posted.
ALTER TABLE seat ADD COLUMN commitment_posted BIGINT NOT NULL DEFAULT 0;
CREATE INDEX outbox_commitments ON outbox (game) WHERE purpose = 'commitment';
-- The messages that wait for a commitment's receipt, by game.
CREATE INDEX conversation_waiting ON conversation (place) WHERE kind = 4;
