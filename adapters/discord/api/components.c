#include "adapters/discord/api/components.h"

#include <stdio.h>
#include <string.h>

#include "adapters/discord/api/markup.h"
#include "adapters/discord/api/snowflake.h"
#include "adapters/limits.h"
#include "common/log.h"
#include "common/strings.h"
#include "common/utf8.h"

/* These ids stay on old messages for ever, so their forms must stay readable:
 *
 *     N:COMMAND          a button or a menu's option; N only keeps the ids of a message apart
 *     N?LABEL|COMMAND    the same, but it asks for a text first
 *     c:COMMAND          a form that a slash command opened
 *     a:COMMAND          a form that an action opened
 */

enum component_type { TYPE_ROW = 1, TYPE_BUTTON = 2, TYPE_MENU = 3, TYPE_TEXT_INPUT = 4, TYPE_LABEL = 18 };

enum {
    MOST_ROWS = 5,
    BUTTONS_A_ROW = 5,
    OPTIONS_A_MENU = 25,
    LONGEST_ID = 100,
    LONGEST_LABEL = 80,
    LONGEST_PROMPT = 150,
    LONGEST_FORM_LABEL = 45,
    STYLE_PARAGRAPH = 2,
};

static void set_id(struct json_object *object, const char *key, const struct action *action, size_t number)
{
    struct buffer id = {0};
    buffer_format(&id, "%zu%c", number, action->asks ? '?' : ':');
    if (action->asks) {
        size_t room =
            utf8_prefix(action->asks, LONGEST_ID - id.length - 1 -
                                          strnlen(action->command, network_limits("discord")->action_bytes));
        size_t length = strcspn(action->asks, "|");
        buffer_format(&id, "%.*s|", (int)(length < room ? length : room), action->asks);
    }
    buffer_add_text(&id, action->command);
    json_set_text(object, key, buffer_text(&id));
    buffer_free(&id);
}

static void write_button(struct json_object *button, const struct action *action, size_t number)
{
    static const int styles[] = {
        [ACTION_MAIN] = 1, [ACTION_PLAIN] = 2, [ACTION_GOOD] = 3, [ACTION_DANGER] = 4};
    json_set_integer(button, "type", TYPE_BUTTON);
    json_set_integer(button, "style", styles[action->style]);
    markup_set_plain(button, "label", action->label, LONGEST_LABEL);
    set_id(button, "custom_id", action, number);
}

static void write_menu(struct json_object *menu, const struct action *actions, size_t first, size_t end)
{
    json_set_integer(menu, "type", TYPE_MENU);
    json_set_text(menu, "custom_id", snowflake_text(first).text);
    markup_set_plain(menu, "placeholder", actions[first].menu, LONGEST_PROMPT);
    struct json_object *options = json_set_array(menu, "options");
    for (size_t i = first; i < end; i++) {
        struct json_object *option = json_push_object(options);
        markup_set_plain(option, "label", actions[i].label, LONGEST_LABEL);
        set_id(option, "value", &actions[i], i);
    }
}

/* The main buttons have their rows to themselves, so that a thumb aimed at a move cannot land on Resign. */
static bool are_neighbours(const struct action *one, const struct action *other)
{
    if (one->menu || other->menu) return same_text(one->menu, other->menu);
    return (one->style == ACTION_MAIN) == (other->style == ACTION_MAIN);
}

/* The first action that a row has no room for. */
static size_t row_end(const struct action *actions, size_t first, size_t count)
{
    size_t end = first, room = actions[first].menu ? OPTIONS_A_MENU : BUTTONS_A_ROW;
    while (end < count && end - first < room && are_neighbours(&actions[first], &actions[end]))
        end++;
    return end;
}

/* Returns `end`. */
static size_t write_row(struct json_object *row, const struct action *actions, size_t first, size_t end)
{
    const char *menu = actions[first].menu;
    json_set_integer(row, "type", TYPE_ROW);
    struct json_object *components = json_set_array(row, "components");
    if (menu) write_menu(json_push_object(components), actions, first, end);
    for (size_t i = first; !menu && i < end; i++)
        write_button(json_push_object(components), &actions[i], i);
    return end;
}

void components_write(struct json_object *body, const struct action *actions, size_t count)
{
    struct json_object *rows = json_set_array(body, "components");
    size_t next = 0;
    while (next < count && json_count(rows) < MOST_ROWS)
        next = write_row(json_push_object(rows), actions, next, row_end(actions, next, count));
    if (next < count) log_warning("discord: %zu of a message's %zu actions did not fit", count - next, count);
}

void components_write_rows(struct json_object *body, const struct outgoing *merged)
{
    struct json_object *rows = json_set_array(body, "components");
    for (size_t i = 0, next = 0; i < merged->row_count; i++)
        next = write_row(json_push_object(rows), merged->actions, next, next + merged->row_lengths[i]);
}

struct press components_read(struct arena *arena, struct json_object *data)
{
    const char *id = json_as_text(json_item(json_get_array(data, "values"), 0));
    if (!id) id = json_get_text(data, "custom_id");
    const char *mark = id ? id + strspn(id, "0123456789") : "";
    if (*mark == ':') return (struct press){.command = mark + 1};
    const char *bar = *mark == '?' ? strchr(mark, '|') : NULL;
    if (!bar) return (struct press){0};
    return (struct press){bar + 1, arena_bytes(arena, mark + 1, (size_t)(bar - mark - 1))};
}

struct json_object *form_write(const struct form *wanted, enum incoming_kind kind)
{
    const char *title = wanted->title, *label = wanted->label;
    char id[LONGEST_ID + 1];
    if (snprintf(id, sizeof id, "%c:%s", kind == INCOMING_ACTION ? 'a' : 'c', wanted->command) > LONGEST_ID)
        return NULL;
    struct json_object *form = json_object_new_object();
    json_set_text(form, "custom_id", id);
    markup_set_plain(form, "title", title, LONGEST_FORM_LABEL);
    struct json_object *field = json_push_object(json_set_array(form, "components"));
    json_set_integer(field, "type", TYPE_LABEL);
    bool label_fits = !label[utf8_prefix(label, LONGEST_FORM_LABEL)];
    markup_set_plain(field, "label", label_fits ? label : title, LONGEST_FORM_LABEL);
    if (!label_fits) markup_set_plain(field, "description", label, LONGEST_ID);
    struct json_object *input = json_set_object(field, "component");
    json_set_integer(input, "type", TYPE_TEXT_INPUT);
    json_set_text(input, "custom_id", "text");
    json_set_integer(input, "style", STYLE_PARAGRAPH);
    json_set_integer(input, "max_length", LONGEST_FORM_TEXT);
    if (wanted->text) json_set_text(input, "value", wanted->text);
    return form;
}

const char *form_read(struct arena *arena, struct json_object *data, enum incoming_kind *kind)
{
    const char *id = json_get_text(data, "custom_id");
    struct json_object *field = json_item(json_get_array(data, "components"), 0);
    const char *text = json_get_text(json_get_object(field, "component"), "value");
    if (!id || !text || !(after_prefix(id, "a:") || after_prefix(id, "c:"))) return NULL;
    *kind = *id == 'a' ? INCOMING_ACTION : INCOMING_COMMAND;
    return arena_format(arena, "%s %s", id + 2, text);
}
