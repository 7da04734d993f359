#include "common/json.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "common/strings.h"

enum { DEEPEST_KEPT = 200 };

/* json-c would cut a key at \u0000, so that "body\u0000x" replaced "body". */
static void replace_nul_escapes(char *text, size_t length)
{
    static const char replacement[] = {'f', 'f', 'f', 'd'};
    for (size_t i = 0; i + 1 < length; i++) {
        if (text[i] != '\\') continue;
        if (after_prefix(text + ++i, "u0000")) memcpy(text + i + 1, replacement, sizeof replacement);
    }
}

/* Overwrites with a 0 each array or object that is nested too deeply for the parser. */
static void flatten(char *text, size_t length)
{
    size_t depth = 0;
    bool in_string = false, is_escaped = false;
    for (char *at = text; at < text + length; at++) {
        char character = *at;
        bool opens = !in_string && (character == '{' || character == '[');
        depth += opens;
        if (depth >= DEEPEST_KEPT) *at = opens && depth == DEEPEST_KEPT ? '0' : ' ';
        if (!in_string && (character == '}' || character == ']') && depth) depth--;
        if (character == '"' && !is_escaped) in_string = !in_string;
        is_escaped = in_string && character == '\\' && !is_escaped;
    }
}

/* json-c allocates its whole stack for each parse, so it is sized by what the text could need. */
static int depth_needed(const char *text, size_t length)
{
    int openings = 2;
    for (size_t i = 0; i < length && openings < JSON_DEEPEST; i++)
        openings += text[i] == '{' || text[i] == '[';
    return openings;
}

enum strictness { STRICT, LENIENT };

/* Returns the fault, or NULL. */
static const char *parse(struct bytes text, enum strictness strictness, struct json_object **value)
{
    if (text.length >= INT_MAX) return "it is too long";
    if (text.length && memchr(text.data, '\0', text.length)) return "it holds a NUL byte";
    int depth = depth_needed((const char *)text.data, text.length);
    struct json_tokener *tokener = json_tokener_new_ex(depth);
    if (!tokener) return "there is no memory to read it";
    char *copy = copy_bytes(text.data, text.length);
    replace_nul_escapes(copy, text.length);
    if (strictness == LENIENT && depth > DEEPEST_KEPT) flatten(copy, text.length);
    /* From json-c 0.17, its strict mode refuses an integer beyond 64 bits. */
    if (strictness == STRICT) json_tokener_set_flags(tokener, JSON_TOKENER_STRICT);
    /* The closing NUL tells json-c that no more is coming. */
    *value = json_tokener_parse_ex(tokener, copy, (int)text.length + 1);
    enum json_tokener_error error = json_tokener_get_error(tokener);
    json_tokener_free(tokener);
    free(copy);
    if (error != json_tokener_success) return json_tokener_error_desc(error);
    return *value ? NULL : "it is only null";
}

struct json_object *json_read(const char *text, size_t length, struct problem *problem)
{
    struct json_object *value = NULL;
    const char *fault = parse((struct bytes){(const uint8_t *)text, length}, STRICT, &value);
    if (fault && problem) problem_set(problem, "not valid JSON: %s", fault);
    return value;
}

struct json_object *json_read_lenient(const char *text, size_t length)
{
    struct json_object *value = NULL;
    parse((struct bytes){(const uint8_t *)text, length}, LENIENT, &value);
    return value;
}

const char *json_write(struct json_object *value)
{
    return json_object_to_json_string_ext(value, JSON_C_TO_STRING_PLAIN | JSON_C_TO_STRING_NOSLASHESCAPE);
}

struct json_object *json_member(struct json_object *object, const char *key)
{
    struct json_object *member = NULL;
    if (key) json_object_object_get_ex(object, key, &member);
    return member;
}

static struct json_object *typed_member(struct json_object *object, const char *key, enum json_type type)
{
    struct json_object *member = json_member(object, key);
    return json_object_is_type(member, type) ? member : NULL;
}

struct json_object *json_get_object(struct json_object *object, const char *key)
{
    return typed_member(object, key, json_type_object);
}

struct json_object *json_get_array(struct json_object *object, const char *key)
{
    return typed_member(object, key, json_type_array);
}

const char *json_get_text(struct json_object *object, const char *key)
{
    return json_as_text(json_member(object, key));
}

int64_t json_get_integer(struct json_object *object, const char *key, int64_t otherwise)
{
    struct json_object *member = typed_member(object, key, json_type_int);
    return member ? json_object_get_int64(member) : otherwise;
}

double json_get_number(struct json_object *object, const char *key, double otherwise)
{
    struct json_object *member = typed_member(object, key, json_type_double);
    if (!member) member = typed_member(object, key, json_type_int);
    return member ? json_object_get_double(member) : otherwise;
}

bool json_get_flag(struct json_object *object, const char *key)
{
    return json_object_get_boolean(typed_member(object, key, json_type_boolean));
}

const char *json_as_text(struct json_object *value)
{
    return json_object_is_type(value, json_type_string) ? json_object_get_string(value) : NULL;
}

size_t json_count(struct json_object *array)
{
    return json_object_is_type(array, json_type_array) ? json_object_array_length(array) : 0;
}

struct json_object *json_item(struct json_object *array, size_t index)
{
    return index < json_count(array) ? json_object_array_get_idx(array, index) : NULL;
}

bool json_lists_text(struct json_object *array, const char *text)
{
    for (size_t i = 0; i < json_count(array); i++)
        if (same_text(json_as_text(json_item(array, i)), text)) return true;
    return false;
}

static struct json_object *set(struct json_object *object, const char *key, struct json_object *value)
{
    json_object_object_add(object, key, value);
    return value;
}

void json_set_text(struct json_object *object, const char *key, const char *text)
{
    set(object, key, text ? json_object_new_string(text) : NULL);
}

void json_set_integer(struct json_object *object, const char *key, int64_t value)
{
    set(object, key, json_object_new_int64(value));
}

void json_set_flag(struct json_object *object, const char *key, bool value)
{
    set(object, key, json_object_new_boolean(value));
}

struct json_object *json_set_object(struct json_object *object, const char *key)
{
    return set(object, key, json_object_new_object());
}

struct json_object *json_child(struct json_object *object, const char *key)
{
    struct json_object *found = json_get_object(object, key);
    return found ? found : json_set_object(object, key);
}

struct json_object *json_set_array(struct json_object *object, const char *key)
{
    return set(object, key, json_object_new_array());
}

struct json_object *json_push_object(struct json_object *array)
{
    struct json_object *item = json_object_new_object();
    json_object_array_add(array, item);
    return item;
}

void json_push_text(struct json_object *array, const char *text)
{
    json_object_array_add(array, json_object_new_string(text));
}

void json_share(struct json_object *object, const char *key, struct json_object *value)
{
    if (value) set(object, key, json_object_get(value));
}

struct json_walk json_walk(struct json_object *object)
{
    bool is_object = json_object_is_type(object, json_type_object);
    return (struct json_walk){.next = is_object ? lh_table_head(json_object_get_object(object)) : NULL};
}

bool json_step(struct json_walk *walk)
{
    struct lh_entry *entry = walk->next;
    if (entry) *walk = (struct json_walk){lh_entry_k(entry), lh_entry_v(entry), lh_entry_next(entry)};
    return entry != NULL;
}
