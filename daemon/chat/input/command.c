#include "daemon/chat/input/command.h"

#include <ctype.h>
#include <string.h>

#include "adapters/limits.h"
#include "common/lookalikes.h"
#include "common/strings.h"
#include "common/unicode.h"
#include "common/utf8.h"

const char *plain_text(struct arena *arena, const char *text)
{
    struct buffer clean = {.arena = arena}, plain = {.arena = arena};
    utf8_add_clean(&clean, text, strnlen(text, LONGEST_INCOMING_TEXT + 1));
    add_plain_typography(&plain, buffer_text(&clean), clean.length);
    return skip_spaces(buffer_text(&plain));
}

static bool is_gap(char character)
{
    return character == ' ' || character == '\t' || character == '\n' || character == '-' || character == '_';
}

const char *after_phrase(const char *text, const char *phrase, size_t length)
{
    for (const char *end = phrase + length; phrase < end;) {
        size_t word = 0;
        while (phrase + word < end && !is_gap(phrase[word]))
            word++;
        if (word > 0 && !(text = after_spelling(text, phrase, word))) return NULL;
        while (word == 0 && is_gap(*text))
            text++;
        phrase += word > 0 ? word : 1;
    }
    return isalnum((unsigned char)*text) || *text == '-' || *text == '_' || *text & 0x80 ? NULL : text;
}

const char *command_form(struct arena *arena, const struct command *command)
{
    if (command->usage && *command->usage)
        return arena_format(arena, "%s %s", command->spec.name, unworded(arena, WORDS_FROM(command->usage)));
    return command->spec.name;
}

void suggest(struct request *request, struct suggestions *found, const char *label, const char *value)
{
    struct arena *arena = host_arena(request->host);
    if (found->count == found->most) return;
    label = plain_words(arena, found->language, label);
    if (!name_contains(label, found->typed) && !name_contains(value, found->typed)) return;
    size_t longest = network_limits(request->origin.venue.channel)->suggestion_length;
    found->items[found->count++] = (struct suggestion){
        arena_bytes(arena, label, utf8_prefix(label, longest)),
        arena_bytes(arena, value, utf8_prefix(value, longest)),
    };
}

void answer_in_secret(const struct request *request, const struct message_builder *builder)
{
    if (is_in_private(request))
        answer_with(request, builder);
    else
        send_direct(request->host, builder, request->sender.id, &request->origin.venue);
}
