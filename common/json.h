/* json-c, made safe for what strangers send. Every getter takes NULL, and treats a member of the wrong
 * type as absent. What getters return belongs to the parent object. */
#pragma once

#include <json-c/json.h>

#include "common/buffer.h"
#include "common/problem.h"

enum { JSON_DEEPEST = 1024 };

/* One whole value, or NULL with the cause in `problem` (which may be NULL). Any \u0000 becomes U+FFFD,
 * since json-c would cut a key there. Release the result with json_object_put(). */
struct json_object *json_read(const char *text, size_t length, struct problem *problem);

/* The same for what a network sends, where one person's odd event must not make a whole batch unreadable:
 * an integer beyond 64 bits becomes the nearest that fits, and what is nested 200 deep becomes 0. */
struct json_object *json_read_lenient(const char *text, size_t length);

/* Compact, and owned by the value. */
const char *json_write(struct json_object *value);

struct json_object *json_member(struct json_object *object, const char *key);
struct json_object *json_get_object(struct json_object *object, const char *key);
struct json_object *json_get_array(struct json_object *object, const char *key);
const char *json_get_text(struct json_object *object, const char *key);
int64_t json_get_integer(struct json_object *object, const char *key, int64_t otherwise);
double json_get_number(struct json_object *object, const char *key, double otherwise);
bool json_get_flag(struct json_object *object, const char *key);

/* NULL unless the value is a string. */
const char *json_as_text(struct json_object *value);
/* 0 unless the value is an array. */
size_t json_count(struct json_object *array);
struct json_object *json_item(struct json_object *array, size_t index);

bool json_lists_text(struct json_object *array, const char *text);

/* NULL text is written as null. */
void json_set_text(struct json_object *object, const char *key, const char *text);
void json_set_integer(struct json_object *object, const char *key, int64_t value);
void json_set_flag(struct json_object *object, const char *key, bool value);
/* The member if it is an object, or else a new one in its place. */
struct json_object *json_child(struct json_object *object, const char *key);
/* These three return the new child. */
struct json_object *json_set_object(struct json_object *object, const char *key);
struct json_object *json_set_array(struct json_object *object, const char *key);
struct json_object *json_push_object(struct json_object *array);
void json_push_text(struct json_object *array, const char *text);
/* Adds a further reference to a value that stays the caller's too. NULL adds nothing. */
void json_share(struct json_object *object, const char *key, struct json_object *value);

/* A walk over an object's members, in their order; anything but an object has none:
 *
 *     for (struct json_walk at = json_walk(object); json_step(&at);)
 */
struct json_walk {
    const char *key;
    struct json_object *value;
    struct lh_entry *next;
};

struct json_walk json_walk(struct json_object *object);
bool json_step(struct json_walk *walk);
