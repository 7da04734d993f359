#include "rules/army/published_routes.h"

#include <ctype.h>
#include <string.h>

#include "common/strings.h"
#include "rules/army/routes.h"

/* The first row for a direction is the one that is written. */
static const struct direction_name {
    const char *ours, *published;
} direction_names[] = {
    {"all", "All Directions"},
    {"all", "Any Direction"},
    {"cardinal", "All Cardinal"},
    {"cardinal", "Cardinal"},
    {"diagonal", "All Diagonal"},
    {"diagonal", "Diagonal"},
    {"diagonal-forward", "Diagonal Forward"},
    {"diagonal-forward", "Forward Diagonal"},
    {"diagonal-backward", "Diagonal Backward"},
    {"diagonal-backward", "Backward Diagonal"},
    {"diagonal-backward", "Diagonal Back"},
    {"forward", "Forward"},
    {"backward", "Backward"},
    {"backward", "Back"},
    {"sideways", "Sideways"},
    {"n", "North"},
    {"ne", "North East"},
    {"e", "East"},
    {"se", "South East"},
    {"s", "South"},
    {"sw", "South West"},
    {"w", "West"},
    {"nw", "North West"},
};

/* Moves past these words, each of which may be in the plural or an adverb. */
static bool accept_words(struct army_reader *reader, const char *words)
{
    struct army_reader ahead = *reader;
    for (const char *at = words; *at; at += *at == ' ') {
        size_t length = strcspn(at, " ");
        struct army_word word = reader_next(&ahead);
        if (strncasecmp(word.text, at, length) != 0) return false;
        const char *ending = word.text + length;
        if (*ending && (length < 3 || !(same_text(ending, "s") || same_text(ending, "ly")))) return false;
        at += length;
    }
    reader->at = ahead.at;
    return true;
}

static const char *read_direction(struct army_reader *reader)
{
    const char *found = NULL, *end = reader->at;
    for (size_t i = 0; i < 2 * COUNT_OF(direction_names); i++) {
        const struct direction_name *name = &direction_names[i / 2];
        struct army_reader ahead = *reader;
        if (!accept_words(&ahead, i % 2 ? name->ours : name->published) || ahead.at <= end) continue;
        found = name->ours;
        end = ahead.at;
    }
    reader->at = end;
    return found;
}

static bool begins_with_digit(const struct army_reader *reader)
{
    return isdigit((unsigned char)reader_peek(reader).text[0]);
}

static bool read_lines(struct army_reader *reader, bool is_fixed, int *bare_distance)
{
    const char *direction = read_direction(reader);
    if (direction && same_text(direction, "all")) {
        const char *narrower = read_direction(reader);
        if (narrower) direction = narrower;
    }
    if (!direction) return reader_fail(reader, ARMY_EXPECTED_PUBLISHED_ROUTE);
    reader_accept(reader, "directions");
    bool is_range = !is_fixed && accept_words(reader, "up to");
    bool is_exact = !is_range && (reader_accept(reader, "exactly") || is_fixed);
    bool is_bare = !is_range && !is_exact;
    reader_spell(reader, direction);
    if (is_bare && (!begins_with_digit(reader) || reader_accept(reader, "1"))) {
        reader_spell(reader, " 1");
    } else {
        int distance;
        reader_spell(reader, is_range ? " " : " exactly ");
        if (!reader_number(reader, 1, ROUTE_MAX_LEG, &distance))
            return reader_fail(reader, ARMY_EXPECTED_PUBLISHED_DISTANCE);
        if (is_bare) *bare_distance = distance;
    }
    if (!accept_words(reader, "square")) accept_words(reader, "space");
    return true;
}

static void skip_shape(struct army_reader *reader)
{
    reader_accept(reader, "l");
    if (!accept_words(reader, "shape")) reader_accept(reader, "shaped");
}

static bool read_bends(struct army_reader *reader)
{
    int legs[2];
    skip_shape(reader);
    reader_spell(reader, "L ");
    if (!reader_number(reader, 1, ROUTE_MAX_LEG, &legs[0]) || !reader_accept(reader, ":"))
        return reader_fail(reader, ARMY_EXPECTED_PUBLISHED_ROUTE);
    reader_spell(reader, ":");
    if (!reader_number(reader, 1, ROUTE_MAX_LEG, &legs[1]))
        return reader_fail(reader, ARMY_EXPECTED_PUBLISHED_ROUTE);
    const char mirrored[] = {'o', 'r', ' ', (char)('0' + legs[1]), ' ', ':', ' ', (char)('0' + legs[0]),
                             '\0'};
    accept_words(reader, mirrored);
    skip_shape(reader);
    return true;
}

static bool read_path(struct army_reader *reader)
{
    reader_spell(reader, "path");
    for (struct army_word word; (word = reader_peek(reader)).text[0]; reader->at = word.end) {
        if (strchr(",;", word.text[0]) || same_text(word.text, "only") || same_text(word.text, "or")) break;
        reader_spell(reader, " ");
        reader_spell(reader, word.text);
    }
    return true;
}

bool published_route_read(struct army_reader *reader, int *bare_distance)
{
    *bare_distance = 0;
    bool is_fixed = reader_accept(reader, "fixed");
    if (is_fixed) reader_accept(reader, ",");
    if (reader_accept(reader, "path")) return read_path(reader);
    if (begins_with_digit(reader) || same_text(reader_peek(reader).text, "l")) return read_bends(reader);
    return read_lines(reader, is_fixed, bare_distance);
}

static void write_lines(struct buffer *out, const char *form, bool is_only)
{
    size_t length = strcspn(form, " ");
    const struct direction_name *name = direction_names;
    while (strlen(name->ours) != length || strncmp(name->ours, form, length) != 0)
        name++;
    buffer_add_text(out, name->published);
    char distance = form[strlen(form) - 1];
    bool is_exact = strstr(form, "exactly") != NULL;
    if (distance != '1')
        buffer_format(out, is_exact ? " %c" : " up to %c", distance);
    else if (is_exact)
        buffer_add_text(out, " exactly 1");
    else if (!is_only)
        buffer_add_text(out, " 1");
}

void published_route_write(struct buffer *out, const char *form, bool is_only)
{
    const char *legs = after_prefix(form, "L "), *steps = after_prefix(form, "path");
    if (legs) {
        buffer_format(out, "Fixed, %s", legs);
        if (legs[0] != legs[2]) buffer_format(out, " or %c:%c", legs[2], legs[0]);
        buffer_add_text(out, " L Shape");
    } else if (steps) {
        buffer_add_text(out, "Fixed, Path");
        for (; *steps; steps++)
            buffer_add_char(out, (char)toupper(*steps));
    } else {
        write_lines(out, form, is_only);
    }
    if (is_only) buffer_add_text(out, " Only");
}
