/* What a view or a stream shows. */
#pragma once

#include "common/json.h"
#include "daemon/host/games/loaded_game.h"
#include "daemon/web/exchange.h"
#include "storage/tables/page.h"

enum subject_kind {
    SUBJECT_GAME,
    SUBJECT_TOURNAMENT,
    SUBJECT_BOARD, /* a game as one of its players sees it */
    SUBJECT_LIST,  /* a player's games */
};

struct subject {
    enum subject_kind kind;
    int64_t number;                 /* of the game or tournament */
    const char *person, *link_hash; /* for a player's */
    const char *token;              /* for a watcher's */
};

/* In the host's arena, but for the object, which the caller releases. */
struct view {
    const char *event;
    struct json_object *object; /* NULL if the subject has gone, or its link no longer works */
    const char *record;
    int64_t *boards; /* a tournament's games */
    size_t board_count;
};

struct view view_of(struct host *host, const struct subject *subject);

/* game_view.c. `player` is NULL for a watcher. */
struct view game_view(struct host *host, int64_t number, const char *player);
struct view list_view(struct host *host, const struct page_link *link);
void add_time_control(struct json_object *object, struct time_control control);
/* tournament_view.c */
struct view tournament_view(struct host *host, int64_t number);

/* Whether the link lets its holder see and play that game: it is theirs, and is no more private than the
 * channel that the link was asked for in. */
bool link_reaches(struct host *host, const struct page_link *link, const struct game_row *game);
