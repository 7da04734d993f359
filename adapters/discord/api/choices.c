#include "adapters/discord/api/choices.h"

#include <string.h>

#include "common/strings.h"
#include "common/utf8.h"

/* It looks like the middle dot that people put in names, and is another character. */
#define SEPARATOR " \u2219 "

enum { MOST_CHOICES = 25, LONGEST_LABEL = 100 };

/* What the label says beyond the value. */
static const char *meaning_of(const struct suggestion *suggestion)
{
    const char *rest = after_prefix_any_case(suggestion->label, suggestion->value);
    if (!rest) return suggestion->label;
    if (after_prefix(rest, " · ")) return rest + strlen(" · ");
    if (*rest == ':') return skip_spaces(rest + 1);
    return *rest ? suggestion->label : "";
}

static void write_choice(struct json_object *choice, const struct suggestion *suggestion)
{
    const char *value = suggestion->value, *meaning = meaning_of(suggestion);
    struct buffer label = {0};
    buffer_add_text(&label, value);
    if (*meaning && utf8_count(value, strlen(value)) + strlen(SEPARATOR) < LONGEST_LABEL)
        buffer_format(&label, SEPARATOR "%s", meaning);
    buffer_truncate(&label, utf8_prefix(buffer_text(&label), LONGEST_LABEL));
    json_set_text(choice, "name", buffer_text(&label));
    json_set_text(choice, "value", value);
    buffer_free(&label);
}

struct json_object *choices_write(const struct suggestion *suggestions, size_t count)
{
    struct json_object *data = json_object_new_object(), *choices = json_set_array(data, "choices");
    for (size_t i = 0; i < count && i < MOST_CHOICES; i++)
        write_choice(json_push_object(choices), &suggestions[i]);
    return data;
}

const char *choice_read(struct arena *arena, const char *sent)
{
    const char *separator = strstr(sent, SEPARATOR);
    return separator ? arena_bytes(arena, sent, (size_t)(separator - sent)) : sent;
}
