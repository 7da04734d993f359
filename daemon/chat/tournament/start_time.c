#include "daemon/chat/tournament/start_time.h"

#include <ctype.h>
#include <string.h>
#include <time.h>

#include "common/duration.h"
#include "common/strings.h"
#include "daemon/chat/terms.h"

#define FARTHEST_START (365 * DAY)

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

static bool read_moment(const char **at, int64_t now, int64_t *date)
{
    int64_t midnight = 0, time;
    bool is_tomorrow = read_word(at, "tomorrow"), is_today = !is_tomorrow && read_word(at, "today");
    bool has_day = !is_tomorrow && !is_today && read_day(at, &midnight);
    read_word(at, "at");
    if (!read_time_of_day(at, &time)) return false;
    int64_t offset = read_offset(at);
    if (!has_day) midnight = (now + offset) / DAY * DAY;
    *date = midnight + time - offset;
    if (is_tomorrow || (!has_day && !is_today && *date <= now)) *date += DAY;
    return true;
}

static bool read_stamp(const char **at, int64_t *date)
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
    if (!(read_stamp(&at, date) || read_moment(&at, now, date)) || (*at && !isspace((unsigned char)*at)))
        return false;
    request->rest = skip_spaces(at);
    return true;
}

bool take_start_time(struct request *request, int64_t *date)
{
    if (!take_date(request, date))
        return refuse(request,
                      "Give the start as `in 2h`, `at 19:30`, `tomorrow 19:30` or `at 2030-05-01 19:30`. "
                      "Times are UTC, unless an offset such as `+02:00` follows.");
    if (*date > request->host->date + FARTHEST_START)
        return refuse(request, "The start can be up to a year away.");
    if (*date > request->host->date) return true;
    struct post *post = answer_new(request);
    post->is_private = true;
    post_line(post, "The start must be in the future. It is now ");
    add_date(&post->text, request->host->date);
    styled_add(&post->text, ".");
    answer_with(request, post);
    return false;
}
