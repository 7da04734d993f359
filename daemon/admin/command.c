#include "daemon/admin/command.h"

#include <string.h>

#include "common/strings.h"
#include "common/utf8.h"
#include "daemon/host/games/seat_kinds.h"
#include "daemon/host/operator/powers.h"

static void set_formatted(struct admin_request *request, const char *key, const char *format,
                          va_list arguments) PRINTF_LIKE(3, 0);

static void set_formatted(struct admin_request *request, const char *key, const char *format,
                          va_list arguments)
{
    struct buffer text = {.arena = host_arena(request->host)};
    buffer_vformat(&text, format, arguments);
    json_set_text(request->answer, key, buffer_text(&text));
}

bool admin_refuse(struct admin_request *request, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    set_formatted(request, "error", format, arguments);
    va_end(arguments);
    return false;
}

void admin_done(struct admin_request *request, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    set_formatted(request, "done", format, arguments);
    va_end(arguments);
    request->has_changed = true;
}

bool admin_read_number(struct admin_request *request, int64_t *number)
{
    const char *word = request->words[0];
    return read_integer(word + (*word == '#'), 1, INT64_MAX, number) ||
           admin_refuse(request, "'%s' is not a number", word);
}

static const char *name_of_kinds(unsigned kinds)
{
    switch (kinds) {
    case ID_COMMUNITY: return "community";
    case ID_CHANNEL: return "channel";
    case ID_PERSON: return "person";
    case ID_COMMUNITY | ID_PERSON: return "person or community";
    default: return "community, channel or person";
    }
}

unsigned admin_read_id(struct admin_request *request, unsigned kinds)
{
    static const char *const prefixes[] = {"", "discord:", "matrix:"};
    for (size_t i = 0; i < COUNT_OF(prefixes); i++) {
        const char *id = arena_format(host_arena(request->host), "%s%s", prefixes[i], request->words[0]);
        unsigned found = id_kinds(request->host->db, id) & kinds;
        if (!found || !seat_kind_of_id(id)->is_prompted) continue;
        request->subject = id;
        return found;
    }
    admin_refuse(request, "this host knows no %s with the id '%s'", name_of_kinds(kinds), request->words[0]);
    return 0;
}

struct json_object *admin_list(struct admin_request *request, const char *key, admin_report *report)
{
    if (request->words[0] && !admin_read_id(request, ID_COMMUNITY | ID_CHANNEL | ID_PERSON)) return NULL;
    struct json_object *rows =
        report(request->host->db, (struct report_filter){.id = request->subject ? request->subject : "",
                                                         .takes_closed = request->takes_all,
                                                         .most = request->most_rows + 1});
    json_object_object_add(request->answer, key, rows);
    if (json_count(rows) > (size_t)request->most_rows) {
        json_object_array_del_idx(rows, (size_t)request->most_rows, 1);
        json_set_text(request->answer, "note", "There are more. --limit shows them.");
    }
    return rows;
}

bool admin_show_row(struct admin_request *request, struct json_object *rows)
{
    bool is_found = json_count(rows) > 0;
    for (struct json_walk at = json_walk(json_item(rows, 0)); json_step(&at);)
        json_object_object_add(request->answer, at.key, json_object_get(at.value));
    json_object_put(rows);
    return is_found;
}

/* One line of valid text, or NULL if there is nothing to it. */
static const char *clean_text(struct arena *arena, const char *text)
{
    struct buffer clean = {.arena = arena};
    if (text) utf8_add_clean(&clean, text, strlen(text));
    if (clean.length == 0) return NULL;
    for (char *at = clean.data; (at = strpbrk(at, "\n\t"));)
        *at = ' ';
    const char *trimmed = trim_spaces(clean.data);
    return *trimmed ? trimmed : NULL;
}

static const struct admin_command *command_named(const struct admin_command *const *groups, const char *name)
{
    for (; *groups; groups++)
        for (const struct admin_command *command = *groups; command->name; command++)
            if (same_word(name, command->name)) return command;
    return NULL;
}

static bool fits(struct admin_request *request, const char *text)
{
    return !text || utf8_count(text, strlen(text)) <= LONGEST_ADMIN_TEXT ||
           admin_refuse(request, "a text may have at most %d characters", LONGEST_ADMIN_TEXT);
}

/* Adds the command as it was given to `line`. NULL after refusing. */
static const struct admin_command *read_command(struct admin_request *request,
                                                const struct admin_command *const *groups,
                                                struct json_object *words, struct buffer *line)
{
    const char *name = json_as_text(json_item(words, 0));
    const struct admin_command *command = command_named(groups, name);
    if (!command) {
        admin_refuse(request, "the daemon has no command '%s'; `chancellor admin help` lists them",
                     name ? name : "");
        return NULL;
    }
    buffer_add_text(line, command->name);
    size_t count = json_count(words) - 1;
    bool is_whole = count >= command->least_words && count <= command->most_words;
    for (size_t i = 0; is_whole && i < count; i++) {
        const char *word = request->words[i] = clean_text(line->arena, json_as_text(json_item(words, i + 1)));
        if (!fits(request, word)) return NULL;
        is_whole = word != NULL;
        if (word) buffer_format(line, " %s", word);
    }
    if (!is_whole)
        admin_refuse(request, "the form is: chancellor admin %s %s", command->name, command->usage);
    return is_whole && fits(request, request->reason) ? command : NULL;
}

struct admin_outcome admin_answer(struct host *host, const struct admin_command *const *groups, void *engine,
                                  const char *text)
{
    struct arena *arena = host_arena(host);
    struct json_object *asked = json_read(text, strlen(text), NULL);
    int64_t rows = json_get_integer(asked, "limit", USUAL_ADMIN_ROWS);
    struct admin_request request = {
        .host = host,
        .engine = engine,
        .reason = clean_text(arena, json_get_text(asked, "reason")),
        .takes_all = json_get_flag(asked, "all"),
        .is_confirmed = json_get_flag(asked, "yes"),
        .most_rows = rows > 0 && rows <= MOST_ADMIN_ROWS ? rows : USUAL_ADMIN_ROWS,
        .answer = json_object_new_object(),
    };
    const char *operator_name = clean_text(arena, json_get_text(asked, "operator"));
    struct buffer line = {.arena = arena};
    const struct admin_command *command =
        read_command(&request, groups, json_get_array(asked, "words"), &line);
    if (command && (operator_name || admin_refuse(&request, "the request does not say who makes it")))
        command->run(&request);

    struct admin_outcome outcome = {arena_string(arena, json_write(request.answer)), NULL};
    if (request.has_changed) {
        host_log_action(host,
                        (struct admin_action){0, operator_name, line.data, request.subject, request.reason});
        outcome.change =
            arena_format(arena, "%s: %s%s%s", operator_name, line.data, request.reason ? "; reason: " : "",
                         request.reason ? request.reason : "");
    }
    json_object_put(request.answer);
    json_object_put(asked);
    return outcome;
}
