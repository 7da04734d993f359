/* Discord's ids. They are numbers here, so nothing else can find its way into a URL; 0 stands for none. */
#pragma once

#include <inttypes.h>

#include "common/json.h"

/* 0 unless the whole text, which may be NULL, is a decimal number of 64 bits. */
uint64_t snowflake_read(const char *text);
/* Reads a member that holds such a number as a string, as ids and sets of permissions do. */
uint64_t snowflake_get(struct json_object *object, const char *key);
/* When Discord made it, in Unix milliseconds. */
int64_t snowflake_time(uint64_t id);
/* Discord writes "2024-01-01T00:00:00.000000+00:00", always in UTC. 0 for anything else. */
int64_t timestamp_read(const char *text);

/* Text returned by value, so that it can stand in a call. */
struct snowflake_text {
    char text[24];
};
struct snowflake_text snowflake_text(uint64_t id);

/* To and from the seam's names, "discord:ID". None is NULL, and another network's name is 0. */
const char *snowflake_name(struct arena *arena, uint64_t id);
uint64_t snowflake_named(const char *name);
