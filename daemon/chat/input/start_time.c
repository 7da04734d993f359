#include "daemon/chat/input/start_time.h"

#include <ctype.h>
#include <string.h>
#include <time.h>

#include "common/duration.h"
#include "common/strings.h"
#include "daemon/chat/input/game_options.h"

enum { DAYS_A_WEEK = 7 };

bool take_one_span(struct request *request, int64_t *span)
{
    struct request ahead = *request;
    const char *word = take_word(&ahead);
    const char *unit = peek_word(&ahead);
    if (word && unit && duration_is_unit(unit))
        word = arena_format(host_arena(request->host), "%s %s", word, take_word(&ahead));
    if (!word || !duration_read(word, span)) return false;
    request->rest = ahead.rest;
    return true;
}

/* Each of these moves `*at` on only if it matches. */

static bool read_digits(const char **at, int fewest, int most, int64_t *value)
{
    int count = (int)strspn(*at, "0123456789");
    if (count < fewest || count > most) return false;
    for (*value = 0; count-- > 0; ++*at)
        *value = *value * 10 + (**at - '0');
    return true;
}

static bool read_mark(const char **at, const char *mark)
{
    const char *after = after_prefix_any_case(*at, mark);
    if (after) *at = after;
    return after != NULL;
}

static bool read_word(const char **at, const char *word)
{
    const char *after = after_prefix_any_case(skip_spaces(*at), word);
    if (!after || isalpha((unsigned char)*after)) return false;
    *at = after;
    return true;
}

/* The midnight, UTC, that begins 2030-05-01. */
static bool read_day(const char **at, int64_t *midnight)
{
    const char *next = skip_spaces(*at);
    int64_t year, month, day;
    if (!read_digits(&next, 4, 4, &year) || !read_mark(&next, "-") || !read_digits(&next, 1, 2, &month) ||
        !read_mark(&next, "-") || !read_digits(&next, 1, 2, &day))
        return false;
    struct tm parts = {.tm_year = (int)year - 1900, .tm_mon = (int)month - 1, .tm_mday = (int)day};
    *midnight = timegm(&parts) * SECOND;
    if (parts.tm_mon != month - 1 || parts.tm_mday != day) return false;
    read_mark(&next, "T");
    *at = next;
    return true;
}

static bool read_time_of_day(const char **at, int64_t *time)
{
    const char *next = skip_spaces(*at);
    int64_t hour, minute = 0, second = 0;
    if (!read_digits(&next, 1, 2, &hour)) return false;
    bool has_minutes = read_mark(&next, ":") || read_mark(&next, ".");
    if (has_minutes && !read_digits(&next, 2, 2, &minute)) return false;
    if (read_mark(&next, ":") && !read_digits(&next, 2, 2, &second)) return false;
    bool is_pm = read_word(&next, "pm"), has_half = is_pm || read_word(&next, "am");
    if (minute > 59 || second > 59 || (has_half ? hour < 1 || hour > 12 : !has_minutes || hour > 23))
        return false;
    *time = (has_half ? hour % 12 + 12 * is_pm : hour) * HOUR + minute * MINUTE + second * SECOND;
    *at = next;
    return true;
}

/* How far the zone is ahead of UTC; 0 if none is named. */
static int64_t read_offset(const char **at)
{
    (void)(read_word(at, "UTC") || read_word(at, "GMT") || read_word(at, "Z"));
    const char *next = skip_spaces(*at);
    int64_t sign = read_mark(&next, "+") ? 1 : read_mark(&next, "-") ? -1 : 0, hours, minutes = 0;
    if (read_digits(&next, 4, 4, &hours)) {
        minutes = hours % 100;
        hours /= 100;
    } else if (!read_digits(&next, 1, 2, &hours) ||
               (read_mark(&next, ":") && !read_digits(&next, 2, 2, &minutes))) {
        return 0;
    }
    if (sign == 0 || hours > 14 || minutes > 59) return 0;
    *at = next;
    return sign * (hours * HOUR + minutes * MINUTE);
}

/* 0 for Monday. */
static bool read_weekday(const char **at, int64_t *weekday)
{
    static const char *const names[][2] = {{"monday", "mon"},   {"tuesday", "tue"}, {"wednesday", "wed"},
                                           {"thursday", "thu"}, {"friday", "fri"},  {"saturday", "sat"},
                                           {"sunday", "sun"}};
    for (*weekday = 0; *weekday < DAYS_A_WEEK; ++*weekday)
        if (read_word(at, names[*weekday][0]) || read_word(at, names[*weekday][1])) return true;
    return false;
}

static int64_t weekday_of(int64_t date)
{
    enum { THURSDAY = 3 }; /* 1 January 1970 */
    return (date / DAY + THURSDAY) % DAYS_A_WEEK;
}

static bool read_moment(const char **at, int64_t now, int64_t *date)
{
    int64_t midnight = 0, time, weekday;
    bool is_tomorrow = read_word(at, "tomorrow");
    bool is_today = !is_tomorrow && (read_word(at, "today") || read_word(at, "tonight"));
    bool has_day = !is_tomorrow && !is_today && read_day(at, &midnight);
    bool has_weekday = !is_tomorrow && !is_today && !has_day && read_weekday(at, &weekday);
    read_word(at, "at");
    if (!read_time_of_day(at, &time)) return false;
    int64_t offset = read_offset(at);
    if (!has_day) midnight = (now + offset) / DAY * DAY;
    if (has_weekday) midnight += (weekday - weekday_of(midnight) + DAYS_A_WEEK) % DAYS_A_WEEK * DAY;
    *date = midnight + time - offset;
    if (is_tomorrow || (!has_day && !is_today && *date <= now))
        *date += has_weekday ? DAYS_A_WEEK * DAY : DAY;
    return true;
}

/* Discord's <t:SECONDS> or <t:SECONDS:STYLE>. */
static bool read_timestamp(const char **at, int64_t *date)
{
    const char *next = skip_spaces(*at);
    if (!read_mark(&next, "<t:") || !read_digits(&next, 1, 12, date)) return false;
    if (read_mark(&next, ":") && *next) next++;
    if (!read_mark(&next, ">")) return false;
    *date *= SECOND;
    *at = next;
    return true;
}

static bool take_date(struct request *request, int64_t *date)
{
    int64_t now = request->host->date, span;
    (void)(take_if(request, "in") || take_if(request, "on") || take_if(request, "at"));
    if (take_one_span(request, &span)) return *date = now + span, true;
    const char *at = request->rest;
    if (!(read_timestamp(&at, date) || read_moment(&at, now, date)) || (*at && !isspace((unsigned char)*at)))
        return false;
    request->rest = skip_spaces(at);
    return true;
}

bool is_at_start_time(struct request ahead)
{
    const char *at = ahead.rest;
    int64_t unused;
    return read_weekday(&at, &unused) || read_day(&at, &unused) || read_timestamp(&at, &unused) ||
           (read_time_of_day(&at, &unused) && (!*at || isspace((unsigned char)*at))) ||
           take_one_of(&ahead, CHOICES("in", "at", "on", "today", "tonight", "tomorrow"));
}

/* Such as CET. These are not read, since several stand for more than one zone. */
static bool is_zone_name(const char *word)
{
    size_t length = word ? strlen(word) : 0;
    return length >= 2 && length <= 4 && toupper((unsigned char)word[length - 1]) == 'T' &&
           (length < 4 || strchr("SD", toupper((unsigned char)word[2]))) && !same_word(word, "at");
}

bool take_start_time(struct request *request, int64_t *date)
{
    if (!take_date(request, date))
        return refuse(
            request,
            WORDS("Give the start as `in 2h`, `at 19:30`, `tomorrow 19:30`, `friday 19:30` or "
                  "`at 2030-05-01 19:30`. Times are UTC, unless an offset such as `+02:00` follows."));
    /* To the host, 0 means no start time. <t:0> must be refused as past instead. */
    if (*date == 0) *date = 1;
    return !is_zone_name(peek_word(request)) ||
           refuse(
               request,
               WORDS("Give the zone as its offset from UTC, as in `at 19:30 +01:00`, in place of `{zone}`.",
                     TEXT("zone", quoted(request, peek_word(request)))));
}
