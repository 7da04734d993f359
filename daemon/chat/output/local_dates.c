#include "daemon/chat/output/local_dates.h"

#include "adapters/limits.h"
#include "common/calendar.h"
#include "common/strings.h"
#include "common/time_words.h"
#include "common/wording.h"
#include "daemon/host/people/preferences.h"

enum { MOST_ZONES = 3 };

struct zones {
    const char *names[MOST_ZONES];
    size_t count;
};

static void add_zone(struct zones *zones, const char *zone)
{
    for (size_t i = 0; i < zones->count; i++)
        if (same_text(zones->names[i], zone)) return;
    if (zones->count < MOST_ZONES) zones->names[zones->count++] = zone;
}

static void add_zone_of(struct host *host, struct zones *zones, const char *person, const char *otherwise)
{
    const char *own = chosen_by(host, person, "zone");
    add_zone(zones, own ? own : otherwise);
}

static struct zones zones_of(struct host *host, const char *text, struct readers readers)
{
    struct zones zones = {0};
    const char *of_channel = zone_for(host, NULL, readers.channel);
    if (readers.person) add_zone_of(host, &zones, readers.person, of_channel);
    if (readers.is_alone) return zones;
    if (!same_text(of_channel, UTC_ZONE)) add_zone(&zones, of_channel);
    struct spans spans = styled_spans(host_arena(host), text);
    for (const struct span *it = spans.items; it < spans.items + spans.count && zones.count < MOST_ZONES;
         it++)
        if (it->notifies) add_zone_of(host, &zones, it->person, of_channel);
    if (zones.count == 0) add_zone(&zones, of_channel);
    return zones;
}

const char *with_local_dates(struct host *host, const struct language *language, const char *text,
                             struct readers readers)
{
    if (network_limits(readers.channel)->shows_local_times) return text;
    struct buffer out = {.arena = host_arena(host)};
    struct zones zones = {0};
    int64_t date;
    for (const char *rest = text; (rest = styled_add_until_time(&out, rest, &date));) {
        if (zones.count == 0) zones = zones_of(host, text, readers);
        struct buffer words = {.arena = out.arena};
        for (size_t i = 0; i < zones.count; i++) {
            if (i > 0) buffer_add_text(&words, " = ");
            add_local_date(&words, date, zones.names[i]);
        }
        styled_add_time(&out, date, plain_words(out.arena, language, buffer_text(&words)));
    }
    return buffer_text(&out);
}
