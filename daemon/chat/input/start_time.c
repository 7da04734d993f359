#include "daemon/chat/input/start_time.h"

#include <ctype.h>
#include <string.h>

#include "common/duration.h"
#include "common/strings.h"
#include "daemon/chat/input/game_options.h"
#include "daemon/chat/input/own_options.h"
#include "daemon/host/people/preferences.h"

enum { DAYS_A_WEEK = 7, MONTHS_A_YEAR = 12, LONGEST_ZONE_WORDS = 3 };

/* One number and its unit, in one word or two. */
static bool take_part(struct request *request, int64_t *span, int64_t *unit)
{
    struct arena *arena = host_arena(request->host);
    struct request ahead = *request;
    const char *word = take_phrase(&ahead, "half an") || take_phrase(&ahead, "half a") ? "0.5"
                       : take_one_of(&ahead, CHOICES("a", "an", "one"))                ? "1"
                                                                                       : take_word(&ahead);
    const char *next = peek_word(&ahead);
    if (!word) return false;
    const char *unit_name = next && duration_is_unit(next) ? take_word(&ahead) : take_own_unit(&ahead);
    if (unit_name) word = arena_format(arena, "%s %s", word, unit_name);
    /* "1h30" leaves out the minutes' unit. */
    const char *hours = word + strspn(word, "0123456789");
    if (tolower((unsigned char)*hours) == 'h' && strlen(hours) == 3 && isdigit((unsigned char)hours[2]))
        word = arena_format(arena, "%sm", word);
    if (!duration_read(word, span)) return false;
    const char *last = word + strlen(word);
    while (last > word && isalpha((unsigned char)last[-1]))
        last--;
    if (!duration_read(arena_format(arena, "1%s", last), unit)) return false;
    request->rest = ahead.rest;
    return true;
}

/* Whether the next words claim the span before them, as in "12h a turn" and "5 minute break". */
static bool claims_span(struct request ahead)
{
    int64_t span, unit;
    if (take_one_of(&ahead, CHOICES("break", "breaks")))
        return !take_part(&ahead, &span, &unit) && !take_one_of(&ahead, CHOICES("0", "off", "none"));
    return take_one_of(&ahead, CHOICES("per", "each")) || take_phrase(&ahead, "a turn") ||
           take_phrase(&ahead, "a move");
}

bool take_one_span(struct request *request, int64_t *span)
{
    int64_t unit, part, smaller;
    if (!take_part(request, span, &unit)) return false;
    for (struct request ahead = *request;; unit = smaller) {
        take_if(&ahead, "and");
        /* Minutes do not follow days: in "2d 10 min" they are the clock. */
        if (!take_part(&ahead, &part, &smaller) || smaller >= unit || (unit >= DAY && smaller < HOUR) ||
            claims_span(ahead))
            return true;
        *span += part;
        request->rest = ahead.rest;
    }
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

static bool read_own_word(const char **at, const char *english)
{
    const char *after = after_option_in_any_language(skip_spaces(*at), english);
    if (after) *at = after;
    return after != NULL;
}

static bool read_word(const char **at, const char *word)
{
    const char *after = after_prefix_any_case(skip_spaces(*at), word);
    if (!after || isalpha((unsigned char)*after)) return read_own_word(at, word);
    *at = after;
    return true;
}

/* The whole of a name, its plural, or its first three letters or more. Gives its index. */
static bool read_name(const char **at, const char *const *names, int count, int *index)
{
    for (*index = 0; *index < count; ++*index) {
        if (!read_own_word(at, names[*index])) continue;
        *at += **at == ',' || **at == '.';
        return true;
    }
    const char *word = skip_spaces(*at);
    size_t length = 0;
    while (isalpha((unsigned char)word[length]))
        length++;
    for (*index = 0; length >= 3 && *index < count; ++*index) {
        size_t full = strlen(names[*index]);
        bool is_plural = length == full + 1 && tolower((unsigned char)word[full]) == 's';
        if (strncasecmp(word, names[*index], is_plural ? full : length) != 0) continue;
        *at = word + length + (word[length] == ',' || word[length] == '.');
        return true;
    }
    return false;
}

static const char *const weekdays[DAYS_A_WEEK] = {"sunday",   "monday", "tuesday", "wednesday",
                                                  "thursday", "friday", "saturday"};

static bool read_weekday(const char **at, int *weekday)
{
    return read_name(at, weekdays, DAYS_A_WEEK, weekday);
}

static bool read_month(const char **at, int *month)
{
    static const char *const months[MONTHS_A_YEAR] = {"january",   "february", "march",    "april",
                                                      "may",       "june",     "july",     "august",
                                                      "september", "october",  "november", "december"};
    return read_name(at, months, MONTHS_A_YEAR, month) && ++*month;
}

/* "1", "1st" or "1.". */
static bool read_day_of_month(const char **at, int64_t *day)
{
    const char *next = skip_spaces(*at);
    if (!read_digits(&next, 1, 2, day)) return false;
    (void)(read_mark(&next, "st") || read_mark(&next, "nd") || read_mark(&next, "rd") ||
           read_mark(&next, "th") || read_mark(&next, "."));
    read_mark(&next, ",");
    if (*next && !isspace((unsigned char)*next)) return false;
    *at = next;
    return true;
}

/* "1 May", "1st of May 2030" or "May 1, 2030". The year is 0 if it is left out. */
static bool read_written_day(const char **at, struct day *day)
{
    const char *next = *at;
    int64_t number, year = 0;
    bool is_day_first = read_day_of_month(&next, &number);
    if (is_day_first) read_word(&next, "of");
    if (!read_month(&next, &day->month) || (!is_day_first && !read_day_of_month(&next, &number)))
        return false;
    *at = next;
    next = skip_spaces(next);
    if (read_digits(&next, 4, 4, &year)) *at = next + (*next == ',');
    day->year = (int)year;
    day->day = (int)number;
    return true;
}

/* "2030-05-01". */
static bool read_numbered_day(const char **at, struct day *day)
{
    const char *next = skip_spaces(*at);
    int64_t year, month, number;
    if (!read_digits(&next, 4, 4, &year) || !read_mark(&next, "-") || !read_digits(&next, 1, 2, &month) ||
        !read_mark(&next, "-") || !read_digits(&next, 1, 2, &number))
        return false;
    *day = (struct day){(int)year, (int)month, (int)number};
    read_mark(&next, "T");
    *at = next;
    return true;
}

/* Which day was typed. */
struct typed_day {
    enum { DAY_UNSAID, DAY_TODAY, DAY_TOMORROW, DAY_OF_WEEK, DAY_OF_YEAR } kind;
    bool has_weekday, is_not_today;
    int weekday;
    struct day day;
};

static bool read_day(const char **at, struct typed_day *typed)
{
    const char *next = *at;
    struct typed_day it = {0};
    (void)(read_word(&next, "on") || read_word(&next, "this"));
    it.is_not_today = read_word(&next, "next");
    it.has_weekday = read_weekday(&next, &it.weekday);
    if (read_numbered_day(&next, &it.day) || read_written_day(&next, &it.day))
        it.kind = DAY_OF_YEAR;
    else if (it.has_weekday)
        it.kind = DAY_OF_WEEK;
    else if (read_word(&next, "tomorrow"))
        it.kind = DAY_TOMORROW;
    else if (read_word(&next, "today") || read_word(&next, "tonight"))
        it.kind = DAY_TODAY;
    else
        return false;
    *typed = it;
    *at = next;
    return true;
}

/* German "12:30 am Freitag" is not half past midnight. */
static bool read_am(const char **at)
{
    const char *next = *at;
    if (!read_word(&next, "am")) return read_word(at, "a.m.");
    for (int weekday = 0; weekday < DAYS_A_WEEK; weekday++)
        if (after_option_in_any_language(skip_spaces(next), weekdays[weekday])) return false;
    *at = next;
    return true;
}

/* "20h" and "20" are times only where one `is_expected`: elsewhere they are a span and a count. */
static bool read_time_of_day(const char **at, bool is_expected, int64_t *time)
{
    if (read_word(at, "noon") || read_word(at, "midday")) return *time = 12 * HOUR, true;
    /* "Friday at midnight" is the end of Friday. */
    if (read_word(at, "midnight")) return *time = DAY, true;
    const char *next = skip_spaces(*at);
    int64_t hour, minute = 0, second = 0;
    if (!read_digits(&next, 1, 2, &hour)) return false;
    bool has_minutes = read_mark(&next, ":") || read_mark(&next, ".");
    if (has_minutes && !read_digits(&next, 2, 2, &minute)) return false;
    if (read_mark(&next, ":") && !read_digits(&next, 2, 2, &second)) return false;
    bool has_h = is_expected && (read_word(&next, "h") || read_word(&next, "uhr"));
    if (has_h && !has_minutes) read_digits(&next, 2, 2, &minute);
    bool is_pm = read_word(&next, "pm") || read_word(&next, "p.m.");
    bool has_half = is_pm || read_am(&next);
    /* A bare 8 could be morning or evening. */
    bool is_clear = has_minutes || has_h || (is_expected && hour > 12 && strchr(" ,", *next));
    if (minute > 59 || second > 59 || (has_half ? hour < 1 || hour > 12 : !is_clear || hour > 23))
        return false;
    *time = (has_half ? hour % 12 + 12 * is_pm : hour) * HOUR + minute * MINUTE + second * SECOND;
    *at = next;
    return true;
}

/* "+2", "-0300" or "+05:30". */
static bool read_offset(const char **at, int64_t *offset)
{
    const char *next = skip_spaces(*at);
    int64_t sign = read_mark(&next, "+") ? 1 : read_mark(&next, "-") ? -1 : 0, hours, minutes = 0;
    if (read_digits(&next, 4, 4, &hours)) {
        minutes = hours % 100;
        hours /= 100;
    } else if (!read_digits(&next, 1, 2, &hours) ||
               (read_mark(&next, ":") && !read_digits(&next, 2, 2, &minutes))) {
        return false;
    }
    if (sign == 0 || hours > 14 || minutes > 59) return false;
    *at = next;
    *offset = sign * (hours * HOUR + minutes * MINUTE);
    return true;
}

static const char *read_zone(struct arena *arena, const char **at)
{
    int64_t offset = 0;
    bool is_utc = read_word(at, "UTC") || read_word(at, "GMT") || read_word(at, "Z");
    if (read_offset(at, &offset) || is_utc) return zone_at_offset(arena, offset);
    const char *start = skip_spaces(*at), *end = start;
    for (int words = 0; words < LONGEST_ZONE_WORDS && isalpha((unsigned char)*skip_spaces(end)); words++) {
        end = skip_spaces(end);
        end += strcspn(end, " \t\n,;");
        const char *zone = zone_named(arena, arena_bytes(arena, start, (size_t)(end - start)));
        if (!zone) continue;
        *at = end;
        read_word(at, "time");
        return zone;
    }
    return NULL;
}

/* Goes on from `at`, if a word ends there. */
static bool take_up_to(struct request *request, const char *at)
{
    if (*at && !strchr(" \t\n,;", *at) && !strchr(",.", at[-1])) return false;
    request->rest = at + strspn(at, " \t\n,;");
    return true;
}

const char *take_zone(struct request *request)
{
    const char *at = request->rest, *zone = read_zone(host_arena(request->host), &at);
    return zone && take_up_to(request, at) ? zone : NULL;
}

static const char *zone_of_sender(const struct request *request)
{
    return zone_for(request->host, request->sender.id, request->origin.venue.channel);
}

/* The next date that fits. False if the day does not exist, or is not the weekday that was named with it. */
static bool resolve(struct typed_day typed, int64_t time, const char *zone, int64_t now, int64_t *date)
{
    struct day today = local_time_at(now, zone).day, day = typed.day;
    if (typed.kind == DAY_OF_YEAR) {
        bool has_passed = day.month < today.month || (day.month == today.month && day.day < today.day);
        if (day.year == 0) day.year = today.year + has_passed;
        if (!day_exists(day) || (typed.has_weekday && day_of_week(day) != typed.weekday)) return false;
    } else {
        bool is_weekly = typed.kind == DAY_OF_WEEK;
        int ahead = is_weekly ? (typed.weekday - day_of_week(today) + DAYS_A_WEEK) % DAYS_A_WEEK
                              : typed.kind == DAY_TOMORROW;
        bool is_too_soon = typed.is_not_today || date_at((struct local_time){today, time}, zone) <= now;
        if (ahead == 0 && is_too_soon && typed.kind != DAY_TODAY) ahead = is_weekly ? DAYS_A_WEEK : 1;
        day = day_after(today, ahead);
    }
    /* Nothing can be planned so far ahead, and libical would work out every change of the clocks until then.
     */
    *date = date_at((struct local_time){day, time}, day.year > today.year + 2 ? UTC_ZONE : zone);
    return true;
}

static bool read_moment(const struct request *request, const char **at, int64_t *date)
{
    struct arena *arena = host_arena(request->host);
    const char *next = *at;
    struct typed_day day = {0};
    int64_t time;
    bool says_at = read_word(&next, "at"), has_day = read_day(&next, &day);
    says_at |= read_word(&next, "at");
    if (!read_time_of_day(&next, says_at || has_day, &time)) return false;
    const char *zone = read_zone(arena, &next);
    /* In "7pm saturday 3pm", the day begins another date. */
    const char *after = next;
    struct typed_day later;
    if (!has_day && read_day(&after, &later) &&
        !read_time_of_day(&(const char *){after}, false, &(int64_t){0})) {
        day = later;
        next = after;
        if (!zone) zone = read_zone(arena, &next);
    }
    if (!resolve(day, time, zone ? zone : zone_of_sender(request), request->host->date, date)) return false;
    *at = next;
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

bool take_date(struct request *request, int64_t *date)
{
    struct request ahead = *request;
    const char *at = ahead.rest;
    if (read_moment(request, &at, date) && take_up_to(request, at)) return true;
    take_one_of(&ahead, CHOICES("in", "on", "at"));
    at = ahead.rest;
    if (read_timestamp(&at, date)) return take_up_to(request, at);
    int64_t span;
    if (!take_one_span(&ahead, &span)) return false;
    request->rest = ahead.rest;
    *date = request->host->date + span;
    return true;
}

bool is_at_start_time(struct request ahead)
{
    const char *at = ahead.rest;
    int64_t unused;
    return read_day(&at, &(struct typed_day){0}) || read_timestamp(&at, &unused) ||
           (read_time_of_day(&at, false, &unused) && (!*at || isspace((unsigned char)*at))) ||
           take_one_of(&ahead, CHOICES("in", "at", "on"));
}

/* Such as CET. These are not read, since several stand for more than one zone. */
static bool is_zone_name(const char *word)
{
    size_t length = word ? strlen(word) : 0;
    return length >= 2 && length <= 4 && toupper((unsigned char)word[length - 1]) == 'T' &&
           (length < 4 || strchr("SD", toupper((unsigned char)word[2]))) && !same_word(word, "at");
}

bool expect_no_zone(const struct request *request)
{
    const char *word = peek_word(request);
    bool is_place = word && isalpha((unsigned char)*word) && strchr(word, '/');
    return !(is_place || is_zone_name(word)) ||
           refuse(request, WORDS("Give the zone as its offset from UTC or by its city, as in `+01:00` or "
                                 "`Europe/Berlin`, in place of `{zone}`.",
                                 TEXT("zone", quoted(request, word))));
}

bool take_start_time(struct request *request, int64_t *date)
{
    if (!take_date(request, date))
        return refuse(
            request, WORDS("Give the start as `in 2h`, `at 19:30`, `tomorrow 19:30`, `friday 19:30` or `at "
                           "2030-05-01 19:30`. Times are in {zone}, unless a zone such as `Europe/Berlin` or "
                           "`+02:00` follows.",
                           TEXT("zone", zone_of_sender(request))));
    /* To the host, 0 means no start time. <t:0> must be refused as past instead. */
    if (*date <= 0) *date = 1;
    return expect_no_zone(request);
}

/* "tuesday and thursday" or "weekday", as an RRULE's BYDAY. `place` is "1" for the first in a month. */
static const char *read_weekdays(struct arena *arena, const char **at, const char *place)
{
    if (!*place && (read_word(at, "weekday") || read_word(at, "weekdays"))) return "MO,TU,WE,TH,FR";
    struct buffer list = {.arena = arena};
    unsigned named = 0;
    int weekday;
    for (const char *next = *at; read_weekday(&next, &weekday); read_word(&next, "and")) {
        named |= 1U << weekday;
        *at = next;
    }
    for (weekday = 0; weekday < DAYS_A_WEEK; weekday++)
        if (named >> weekday & 1)
            buffer_format(&list, "%s%s%c%c", list.length ? "," : "", place, toupper(weekdays[weekday][0]),
                          toupper(weekdays[weekday][1]));
    return list.data;
}

static const char *read_place_in_month(const char **at)
{
    static const char *const places[][3] = {{"first", "1st", "1"},
                                            {"second", "2nd", "2"},
                                            {"third", "3rd", "3"},
                                            {"fourth", "4th", "4"},
                                            {"last", "last", "-1"}};
    for (size_t i = 0; i < COUNT_OF(places); i++)
        if (read_word(at, places[i][0]) || read_word(at, places[i][1])) return places[i][2];
    return NULL;
}

/* The rule without its interval, or NULL. */
static const char *read_rule(struct arena *arena, const char **at, int64_t *interval)
{
    enum { MOST_WEEKS_BETWEEN = 8 };
    read_word(at, "every");
    if (read_word(at, "daily") || read_word(at, "day")) return "FREQ=DAILY";
    const char *place = read_place_in_month(at), *next = skip_spaces(*at);
    if (!place && (read_word(at, "other") || read_word(at, "fortnight") || read_word(at, "fortnightly")))
        *interval = 2;
    else if (!place && read_digits(&next, 1, 1, interval))
        *at = next;
    (void)(read_word(at, "week") || read_word(at, "weeks") || read_word(at, "weekly"));
    read_word(at, "on");
    const char *days = read_weekdays(arena, at, place ? place : "");
    if (!days || *interval < 1 || *interval > MOST_WEEKS_BETWEEN) return NULL;
    bool says_month = read_word(at, "of the month") || read_word(at, "of each month");
    /* "Every second friday" is also how people say "every other friday". */
    if (same_text(place, "2") && !says_month) return NULL;
    return arena_format(arena, "FREQ=%s;BYDAY=%s", place ? "MONTHLY" : "WEEKLY", days);
}

bool is_at_recurrence(struct request ahead)
{
    return take_one_of(&ahead, CHOICES("every", "daily", "weekly", "fortnightly"));
}

bool take_recurrence(struct request *request, struct recurrence *recurrence)
{
    struct arena *arena = host_arena(request->host);
    const char *at = request->rest + strspn(request->rest, " \t\n,;");
    int64_t interval = 1;
    recurrence->rule = read_rule(arena, &at, &interval);
    read_word(&at, "at");
    if (!recurrence->rule || !read_time_of_day(&at, true, &recurrence->time) ||
        ((recurrence->zone = read_zone(arena, &at)), !take_up_to(request, at)))
        return refuse(request,
                      WORDS("Give the days and the time, as in `every friday 19:30 Europe/Berlin`, "
                            "`every other tuesday 7pm`, `every day 12:00` or `every second sunday of "
                            "the month 15:00`."));
    if (!recurrence->zone) recurrence->zone = zone_of_sender(request);
    if (interval > 1)
        recurrence->rule = arena_format(arena, "%s;INTERVAL=%d", recurrence->rule, (int)interval);
    return expect_no_zone(request);
}
