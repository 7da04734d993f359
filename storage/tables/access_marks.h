/* Who may use the host, and how much: what is marked against a person's or a community's id. */
#pragma once

#include "storage/db.h"

/* The kinds, which are stored. */
#define ACCESS_SUSPENDED "suspended"
#define ACCESS_LEAVING "leaving" /* the bot is to leave. The amount is the date of its last try, or 0 */
#define ACCESS_REMOVED "removed" /* the bot is no longer there */
/* The amount stands in for the configuration's limit. */
#define ACCESS_GAME_LIMIT "limits.community_games"
#define ACCESS_TOURNAMENT_LIMIT "limits.community_tournaments"

struct access_mark {
    const char *subject, *kind;
    int64_t date, amount;
    const char *reason; /* optional */
};

struct access_marks {
    struct access_mark *items;
    size_t count;
};

void access_mark_store(struct db *db, const struct access_mark *mark);
void access_mark_remove(struct db *db, const char *subject, const char *kind);
/* The marks of two subjects, which may be the same. */
struct access_marks access_marks_of(struct db *db, const char *one, const char *other);
/* The oldest first. */
struct access_marks access_marks_before(struct db *db, const char *kind, int64_t date);

/* Challenges count, and a tournament's games do not. */
int64_t community_open_games(struct db *db, const char *community);
int64_t community_open_tournaments(struct db *db, const char *community);
bool community_is_owed_replies(struct db *db, const char *community);
