/* What the host knows of the page, if this daemon serves one. */
#pragma once

#include "daemon/host/host.h"
#include "storage/tables/games.h"

enum { ANY_BOARD = 0 };

enum clock_state { CLOCK_RUNS, CLOCK_CUT_OFF, CLOCK_PAUSED };

struct host_page {
    const char *url; /* ends with a slash */
    int64_t link_lasts;
    bool (*is_present)(const void *context, const char *person, int64_t game);
    enum clock_state (*clock_state)(const void *context, const char *network);
    /* As in `struct actor`. It may be NULL. */
    bool (*is_unlisted)(const void *context, const struct venue *venue);
    const void *context;
};

/* Whether the person has that game's board open on the page; or, for ANY_BOARD, the page at all. */
static inline bool is_at_board(const struct host *host, const char *person, int64_t game)
{
    return host->page && person && host->page->is_present(host->page->context, person, game);
}
