#include "storage/rows_as_json.h"

#include <string.h>
#include <time.h>

#include "common/moment.h"
#include "common/strings.h"
#include "common/utf8.h"

static struct json_object *date_of(int64_t date)
{
    char text[32];
    time_t seconds = date / SECOND;
    struct tm parts;
    bool is_date = date > 0 && gmtime_r(&seconds, &parts) && strftime(text, sizeof text, "%FT%TZ", &parts);
    return is_date ? json_object_new_string(text) : NULL;
}

static struct json_object *text_of(struct bytes bytes)
{
    struct buffer text = {0};
    for (const char *at = (const char *)bytes.data;
         bytes.length && at < (const char *)bytes.data + bytes.length;) {
        uint32_t character = utf8_next(&at, (const char *)bytes.data + bytes.length);
        utf8_add(&text, character < ' ' ? ' ' : character);
    }
    struct json_object *value = json_object_new_string(buffer_text(&text));
    buffer_free(&text);
    return value;
}

static struct json_object *value_of(const char *column, struct cell cell)
{
    switch (cell.type) {
    case CELL_NULL: break;
    case CELL_REAL: return json_object_new_double(cell.real);
    case CELL_TEXT: return json_object_new_string(cell.text);
    case CELL_BYTES: return text_of(cell.bytes);
    case CELL_INTEGER:
        if (same_text(strrchr(column, '_'), "_at")) return date_of(cell.integer);
        return after_prefix(column, "is_") ? json_object_new_boolean(cell.integer != 0)
                                           : json_object_new_int64(cell.integer);
    }
    return NULL;
}

struct json_object *rows_as_json(struct rows rows)
{
    struct json_object *list = json_object_new_array();
    for (size_t i = 0; i < rows.count; i++) {
        struct json_object *object = json_push_object(list);
        for (size_t column = 0; column < rows.columns; column++) {
            const char *name = rows.names->items[column];
            json_object_object_add(object, name, value_of(name, row_of(rows, i).cells[column]));
        }
    }
    return list;
}
