-- The code of the language that a reply was worded in, for its picture. NULL is English.
ALTER TABLE outbox ADD COLUMN language TEXT;
