-- What chat remembers of its talk with one person. storage/tables/conversations.h explains the columns.
CREATE TABLE conversation (
    person TEXT NOT NULL,
    place TEXT NOT NULL,
    kind BIGINT NOT NULL,
    detail BLOB NOT NULL,
    mentions TEXT,
    date BIGINT NOT NULL,
    PRIMARY KEY (person, place, kind)
);
CREATE INDEX conversation_by_age ON conversation (date);
CREATE INDEX conversation_with_mentions ON conversation (person) WHERE mentions IS NOT NULL;
