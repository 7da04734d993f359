#include "daemon/chat/input/pasted_army.h"

#include <stdlib.h>
#include <string.h>

#include "common/lookalikes.h"
#include "common/strings.h"
#include "common/unicode.h"
#include "common/utf8.h"
#include "daemon/chat/input/command.h"
#include "daemon/text/army_errors.h"
#include "rules/army/published.h"

enum { LONGEST_QUOTED_LINE = 200 };

static const char *without_typography(struct arena *arena, const char *text)
{
    struct buffer plain = {.arena = arena};
    add_plain_typography(&plain, text, strlen(text));
    return trim_spaces(buffer_take(&plain));
}

/* The rest of the command as it was typed, since a house ability's text may hold curly quotes on purpose. */
static const char *rest_as_typed(const struct request *request)
{
    struct arena *arena = host_arena(request->host);
    const char *verb = strrchr(request->command->spec.name, ' ') + 1;
    struct buffer clean = {.arena = arena};
    utf8_add_clean(&clean, request->message->text, strlen(request->message->text));
    const char *typed = strcasestr(buffer_text(&clean), verb);
    if (!typed) return request->rest;
    typed += strlen(verb);
    bool is_same = same_text(without_typography(arena, typed), without_typography(arena, request->rest));
    return is_same ? typed : request->rest;
}

/* A mention in an army's text is only a name. */
static const char *with_names(const struct request *request, const char *text)
{
    struct buffer out = {.arena = host_arena(request->host)};
    for (const char *at = text; *at;) {
        const char *digits = after_prefix(at, "<@");
        char *end = NULL;
        size_t index = digits ? strtoul(digits, &end, 10) : SIZE_MAX;
        if (index < request->message->mention_count && end > digits && *end == '>') {
            const char *name = request->message->mentions[index].name;
            buffer_add_text(&out, name ? name : "");
            at = end + 1;
        } else {
            buffer_add_char(&out, *at++);
        }
    }
    return buffer_text(&out);
}

static const char *attached_text(const struct request *request)
{
    struct buffer decoded = {.arena = host_arena(request->host)}, clean = {.arena = decoded.arena};
    add_decoded_file(&decoded, request->message->attachment);
    utf8_add_clean(&clean, buffer_text(&decoded), decoded.length);
    return buffer_text(&clean);
}

static bool has_one_source(const struct request *request)
{
    const struct incoming *message = request->message;
    bool is_typed = peek_word(request) != NULL;
    if (message->attachment_fault)
        return refuse(request, WORDS("I could not read that file: {reason}.",
                                     STYLED("reason", message->attachment_fault)));
    if (is_typed && message->attachment.length > 0)
        return refuse(
            request,
            WORDS("Send the army as text or as a file, not both. Its name goes on its `army` line."));
    return is_typed || message->attachment.length > 0 ||
           refuse(request,
                  WORDS("Paste an army after <{command}>, or attach it as a text file. <army text standard> "
                        "gives you one to start from.",
                        TEXT("command", request->command->spec.name)));
}

static void refuse_text(const struct request *request, const char *text, const struct army_error *error)
{
    struct message_builder *builder = refusal_new(request);
    buffer_add_text(&builder->text, army_error_words(host_arena(request->host), error));
    /* Nobody counts lines on a phone. */
    for (int line = 1; text && line < error->line; line++)
        text = strchr(text, '\n') ? strchr(text, '\n') + 1 : NULL;
    if (text && error->line > 0 && strchr(skip_spaces(text), '\n')) {
        char *line = arena_bytes(host_arena(request->host), text, strcspn(text, "\n"));
        line[utf8_prefix(line, LONGEST_QUOTED_LINE)] = '\0';
        styled_add_block(&builder->text, line);
    }
    /* A form's text is nowhere to be copied from, so the network opens it again. */
    if (request->origin.token && request->message->attachment.length == 0)
        message_add_action(builder, &(struct action){.label = UNWORDED_IN("button", "Correct it"),
                                                     .command = request->command->spec.name,
                                                     .style = ACTION_MAIN,
                                                     .asks = UNWORDED_IN("button", "The army's text")});
    answer_with(request, builder);
}

/* `army save Iron Guard`, with the pieces below it, has its name where the `army` line would be. */
static bool lacks_heading(const char *text)
{
    static const char *const openings[] = {"army", "piece ", "front ", "back ", "`", "~"};
    for (size_t i = 0; i < COUNT_OF(openings); i++)
        if (after_prefix_any_case(text, openings[i])) return false;
    return !army_text_is_published(text) && strcasestr(text, "piece ") && !strcasestr(text, "\narmy ");
}

const struct army *take_pasted_army(struct request *request)
{
    if (!has_one_source(request)) return NULL;
    const char *text = attached_text(request);
    if (request->message->attachment.length == 0) {
        text = skip_spaces(with_names(request, rest_as_typed(request)));
        if (lacks_heading(skip_spaces(request->rest)))
            text = arena_format(host_arena(request->host), "army %s", text);
    }
    struct army_error error;
    const struct army *army = host_army(request->host, text, &error);
    if (!army) refuse_text(request, text, &error);
    return army;
}
