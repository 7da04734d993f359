#include "daemon/web/routes/feed.h"

#include <inttypes.h>
#include <string.h>
#include <time.h>

#include "common/utf8.h"
#include "daemon/host/page.h"
#include "daemon/host/sharing/watch_links.h"
#include "daemon/host/tournaments/timed.h"
#include "daemon/tournament/calendar_options.h"
#include "storage/tables/calendar.h"

/* Rounds take as long as their games do, so there is no true end to give. */
#define USUAL_LENGTH HOUR

enum { DATES_AHEAD = 12, LONGEST_LINE = 75 };

/* Folds it between characters. */
static void add_line(struct buffer *out, const char *name, const char *value)
{
    buffer_format(out, "%s:", name);
    size_t width = strlen(name) + 1;
    for (size_t length; (length = utf8_prefix(value, 1)); value += length, width += length) {
        if (width + length > LONGEST_LINE) {
            buffer_add_text(out, "\r\n ");
            width = 1;
        }
        buffer_add(out, value, length);
    }
    buffer_add_text(out, "\r\n");
}

static void add_text_line(struct buffer *out, const char *name, const char *text)
{
    struct buffer escaped = {.arena = out->arena};
    for (; *text; text++) {
        if (strchr("\\;,", *text)) buffer_add_char(&escaped, '\\');
        buffer_add(&escaped, (unsigned char)*text < ' ' ? " " : text, 1);
    }
    add_line(out, name, buffer_text(&escaped));
}

static void add_date_line(struct buffer *out, const char *name, int64_t date)
{
    char text[32];
    time_t seconds = (time_t)(date / SECOND);
    strftime(text, sizeof text, "%Y%m%dT%H%M%SZ", gmtime_r(&seconds, &(struct tm){0}));
    add_line(out, name, text);
}

struct feed {
    struct buffer text;
    const struct loaded_tournament *latest;
    const char *name, *id;
};

/* `planned` names the event, and is its start unless an edition has one. `edition` is NULL for a date
 * that has none yet. */
static void add_event(struct feed *feed, int64_t planned, const struct tournament_row *edition)
{
    struct host *host = feed->latest->host;
    struct buffer *out = &feed->text;
    int64_t starts = edition && edition->starts ? edition->starts : planned;
    add_line(out, "BEGIN", "VEVENT");
    add_line(out, "UID", arena_format(out->arena, "%" PRId64 "-%s@chancellor", planned / SECOND, feed->id));
    add_date_line(out, "DTSTAMP", host->date);
    add_date_line(out, "DTSTART", starts);
    add_date_line(out, "DTEND",
                  starts +
                      (feed->latest->state.format->is_timed ? timed_duration(feed->latest) : USUAL_LENGTH));
    add_text_line(out, "SUMMARY", feed->name);
    if (edition)
        add_line(out, "URL",
                 arena_format(out->arena, "%s#watch=%s", host->page->url, tournament_token(host, edition)));
    if (edition && edition->stage == STAGE_CANCELLED) add_line(out, "STATUS", "CANCELLED");
    add_line(out, "END", "VEVENT");
}

static void add_series(struct feed *feed, const struct series *series)
{
    const struct recurrence recurrence = recurrence_in(feed->latest->state.options);
    add_event(feed, feed->latest->row.starts, &feed->latest->row);
    int64_t date = series->planned;
    for (int i = 0; i < DATES_AHEAD && !series->is_stopped && (date = recurrence_after(&recurrence, date));
         i++)
        add_event(feed, date, NULL);
}

const char *calendar_feed(struct host *host, int64_t tournament)
{
    struct series series;
    struct tournament_row named;
    bool repeats = series_of(host->db, tournament, &series);
    const struct loaded_tournament *latest =
        loaded_tournament_read(host, repeats ? series.latest : tournament);
    if (!latest || !tournament_find(host->db, tournament, &named)) return NULL;
    struct feed feed = {{.arena = host_arena(host)},
                        latest,
                        named.name,
                        arena_format(host_arena(host), "%" PRId64 "-%" PRId64, named.number, named.created)};
    add_line(&feed.text, "BEGIN", "VCALENDAR");
    add_line(&feed.text, "VERSION", "2.0");
    add_line(&feed.text, "PRODID", "-//Chancellor//" CHANCELLOR_VERSION "//EN");
    add_text_line(&feed.text, "X-WR-CALNAME", named.name);
    if (repeats)
        add_series(&feed, &series);
    else if (named.starts)
        add_event(&feed, named.created, &named);
    add_line(&feed.text, "END", "VCALENDAR");
    return buffer_text(&feed.text);
}
