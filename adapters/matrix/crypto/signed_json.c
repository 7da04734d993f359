#include "adapters/matrix/crypto/signed_json.h"

#include <sodium.h>
#include <stdlib.h>
#include <string.h>

#include "common/strings.h"

enum { KEY_BYTES = 32, KEY_CHARACTERS = 43 };

static int sodium_variant(enum base64_alphabet alphabet)
{
    return alphabet == BASE64_URL_SAFE ? sodium_base64_VARIANT_URLSAFE_NO_PADDING
                                       : sodium_base64_VARIANT_ORIGINAL_NO_PADDING;
}

const char *base64_write(struct arena *arena, struct bytes bytes, enum base64_alphabet alphabet)
{
    int variant = sodium_variant(alphabet);
    size_t size = sodium_base64_encoded_len(bytes.length, variant);
    return sodium_bin2base64(arena_allocate(arena, size, 1), size, bytes.data, bytes.length, variant);
}

bool base64_read(const char *text, enum base64_alphabet alphabet, uint8_t *out, size_t size)
{
    size_t found = 0;
    return text &&
           sodium_base642bin(out, size, text, strlen(text), "=", &found, NULL, sodium_variant(alphabet)) ==
               0 &&
           found == size;
}

bool is_key_text(const char *text)
{
    uint8_t key[KEY_BYTES];
    return base64_read(text, BASE64_STANDARD, key, sizeof key) && strlen(text) == KEY_CHARACTERS;
}

static void add_string(struct buffer *out, const char *text)
{
    static const char special[] = "\"\\\b\t\n\f\r", letters[] = "\"\\btnfr";
    buffer_add_char(out, '"');
    for (; *text; text++) {
        const char *found = strchr(special, *text);
        if (found)
            buffer_format(out, "\\%c", letters[found - special]);
        else if ((unsigned char)*text < ' ')
            buffer_format(out, "\\u%04x", *text);
        else
            buffer_add_char(out, *text);
    }
    buffer_add_char(out, '"');
}

static int compare_keys(const void *a, const void *b)
{
    return strcmp(((const struct json_walk *)a)->key, ((const struct json_walk *)b)->key);
}

static void add_value(struct buffer *out, struct json_object *value);

static void add_object(struct buffer *out, struct json_object *object, bool is_outermost)
{
    struct json_walk *members = allocate((size_t)json_object_object_length(object) + 1, sizeof *members);
    size_t count = 0;
    for (struct json_walk at = json_walk(object); json_step(&at);)
        if (!is_outermost || (!same_text(at.key, "signatures") && !same_text(at.key, "unsigned")))
            members[count++] = at;
    qsort(members, count, sizeof *members, compare_keys);
    buffer_add_char(out, '{');
    for (size_t i = 0; i < count; i++) {
        if (i) buffer_add_char(out, ',');
        add_string(out, members[i].key);
        buffer_add_char(out, ':');
        add_value(out, members[i].value);
    }
    buffer_add_char(out, '}');
    free(members);
}

static void add_array(struct buffer *out, struct json_object *array)
{
    buffer_add_char(out, '[');
    for (size_t i = 0; i < json_count(array); i++) {
        if (i) buffer_add_char(out, ',');
        add_value(out, json_item(array, i));
    }
    buffer_add_char(out, ']');
}

static void add_value(struct buffer *out, struct json_object *value)
{
    switch (json_object_get_type(value)) {
    case json_type_object: add_object(out, value, false); break;
    case json_type_array: add_array(out, value); break;
    case json_type_string: add_string(out, json_as_text(value)); break;
    default: buffer_add_text(out, json_write(value));
    }
}

struct bytes signed_part(struct arena *arena, struct json_object *object)
{
    struct buffer text = {.arena = arena};
    add_object(&text, object, true);
    return buffer_bytes(&text);
}

void add_signature(struct json_object *object, const char *user, const char *key_id, const char *signature)
{
    char *name = format_string("ed25519:%s", key_id);
    json_set_text(json_child(json_child(object, "signatures"), user), name, signature);
    free(name);
}

bool has_signature(struct json_object *object, const char *user, const char *key_id, const char *public_key)
{
    struct arena arena = {0};
    uint8_t signature[crypto_sign_BYTES], key[crypto_sign_PUBLICKEYBYTES];
    struct json_object *theirs = json_get_object(json_get_object(object, "signatures"), user);
    const char *text = key_id ? json_get_text(theirs, arena_format(&arena, "ed25519:%s", key_id)) : NULL;
    bool is_good = base64_read(text, BASE64_STANDARD, signature, sizeof signature) &&
                   base64_read(public_key, BASE64_STANDARD, key, sizeof key);
    if (is_good) {
        struct bytes message = signed_part(&arena, object);
        is_good = crypto_sign_verify_detached(signature, message.data, message.length, key) == 0;
    }
    arena_free(&arena);
    return is_good;
}
