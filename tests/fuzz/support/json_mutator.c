/* Changing bytes at random nearly always breaks JSON's syntax, and then only json-c is tested. This changes
 * one value of one line instead. */
#include "common/json.h"
#include "tests/fuzz/support/fuzz.h"

enum { MOST_SLOTS = 2048, LONGEST_TEXT = 1024 };

/* Where a value stands in its parent. */
struct slot {
    struct json_object *parent, *value;
    const char *key; /* NULL in an array */
    size_t index;
};

struct slots {
    struct slot items[MOST_SLOTS];
    size_t count;
};

static void add_children(struct slots *slots, struct json_object *parent)
{
    for (size_t i = 0; i < json_count(parent) && slots->count < MOST_SLOTS; i++)
        slots->items[slots->count++] = (struct slot){parent, json_item(parent, i), NULL, i};
    if (!json_object_is_type(parent, json_type_object)) return;
    struct json_object_iterator at = json_object_iter_begin(parent), end = json_object_iter_end(parent);
    for (; !json_object_iter_equal(&at, &end) && slots->count < MOST_SLOTS; json_object_iter_next(&at))
        slots->items[slots->count++] =
            (struct slot){parent, json_object_iter_peek_value(&at), json_object_iter_peek_name(&at), 0};
}

static size_t below(unsigned *seed, size_t bound)
{
    return (size_t)rand_r(seed) % bound;
}

static struct json_object *copy_of(struct json_object *value)
{
    struct json_object *copy = NULL;
    if (value) json_object_deep_copy(value, &copy, NULL);
    return copy;
}

static struct json_object *changed_text(const char *text)
{
    char bytes[LONGEST_TEXT];
    size_t length = strnlen(text, sizeof bytes / 2);
    memcpy(bytes, text, length);
    return json_object_new_string_len(bytes, (int)LLVMFuzzerMutate((uint8_t *)bytes, length, length * 2 + 8));
}

static struct json_object *new_value(const struct slots *slots, struct json_object *old, unsigned *seed)
{
    static const char *const odd[] = {"[]",
                                      "{}",
                                      "true",
                                      "-1",
                                      "\"\"",
                                      "1e300",
                                      "0.5",
                                      "[null]",
                                      "null",
                                      "9223372036854775807",
                                      "-9223372036854775808",
                                      "\"18446744073709551615\""};
    size_t choice = below(seed, 4);
    if (choice == 0) return json_tokener_parse(odd[below(seed, COUNT_OF(odd))]);
    if (choice > 1 && json_as_text(old)) return changed_text(json_as_text(old));
    if (choice > 1 && json_object_is_type(old, json_type_int))
        return json_object_new_int64((int64_t)below(seed, (size_t)16 << (4 * below(seed, 4))));
    return copy_of(slots->items[below(seed, slots->count)].value);
}

static void change_a_value(struct json_object *root, unsigned *seed)
{
    static struct slots slots;
    slots.count = 0;
    add_children(&slots, root);
    for (size_t i = 0; i < slots.count; i++)
        add_children(&slots, slots.items[i].value);
    if (slots.count == 0) return;

    struct slot slot = slots.items[below(seed, slots.count)];
    size_t choice = below(seed, 8);
    if (choice == 0 && !slot.key)
        json_object_array_del_idx(slot.parent, slot.index, 1);
    else if (choice == 1 && !slot.key)
        json_object_array_add(slot.parent, copy_of(slot.value));
    else if (slot.key)
        json_object_object_add(slot.parent, slot.key, new_value(&slots, slot.value, seed));
    else
        json_object_array_put_idx(slot.parent, slot.index, new_value(&slots, slot.value, seed));
}

size_t fuzz_mutate_json(uint8_t *data, size_t size, size_t capacity, unsigned seed)
{
    size_t at = size ? below(&seed, size) : 0;
    const uint8_t *before = memrchr(data, '\n', at), *after = memchr(data + at, '\n', size - at);
    size_t start = before ? (size_t)(before - data) + 1 : 0, end = after ? (size_t)(after - data) : size;
    struct json_object *root = below(&seed, 8) ? json_read((char *)data + start, end - start, NULL) : NULL;
    if (!root) return LLVMFuzzerMutate(data, size, capacity);

    struct buffer changed = {0};
    buffer_add(&changed, data,
               below(&seed, 8) || !after ? start : end + 1); /* now and then, keep the old line */
    change_a_value(root, &seed);
    buffer_add_text(&changed, json_write(root));
    buffer_add(&changed, data + end, size - end);
    if (changed.length <= capacity) memcpy(data, changed.data, size = changed.length);
    buffer_free(&changed);
    json_object_put(root);
    return size;
}
