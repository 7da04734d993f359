#include "adapters/discord/api/snowflake.h"

#include <ctype.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "common/moment.h"
#include "common/strings.h"

#define START_OF_2015 INT64_C(1420070400000)

uint64_t snowflake_read(const char *text)
{
    if (!text || !isdigit((unsigned char)*text)) return 0;
    char *end = NULL;
    errno = 0;
    uint64_t id = strtoull(text, &end, 10);
    return errno || *end ? 0 : id;
}

uint64_t snowflake_get(struct json_object *object, const char *key)
{
    return snowflake_read(json_get_text(object, key));
}

int64_t snowflake_time(uint64_t id)
{
    return START_OF_2015 + (int64_t)(id >> 22);
}

struct snowflake_text snowflake_text(uint64_t id)
{
    struct snowflake_text digits;
    snprintf(digits.text, sizeof digits.text, "%" PRIu64, id);
    return digits;
}

const char *snowflake_name(struct arena *arena, uint64_t id)
{
    return id ? arena_format(arena, "discord:%" PRIu64, id) : NULL;
}

uint64_t snowflake_named(const char *name)
{
    return name ? snowflake_read(after_prefix(name, "discord:")) : 0;
}

int64_t timestamp_read(const char *text)
{
    struct tm parts = {0};
    const char *fraction = text ? strptime(text, "%Y-%m-%dT%H:%M:%S", &parts) : NULL;
    if (!fraction) return 0;
    double part = *fraction == '.' ? strtod(fraction, NULL) : 0;
    return timegm(&parts) * SECOND + (part < 1 ? (int64_t)(part * SECOND + 0.5) : 0);
}
