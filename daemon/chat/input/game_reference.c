#include "daemon/chat/input/game_reference.h"

#include <ctype.h>
#include <string.h>

#include "common/strings.h"
#include "daemon/chat/input/command.h"

enum { SHORTEST_CODE_TYPED = 9 };

static bool read_number(struct request *request, const char *digits)
{
    int64_t number;
    if (!read_integer(digits, 1, INT64_MAX, &number)) return false;
    request->names_several |= request->named && request->named != number;
    request->named = number;
    return true;
}

static bool read_mark(struct request *request, const char *word)
{
    word += *word == '(';
    if (*word == '#') return read_number(request, word + 1);
    if (*word == '~') return read_integer(word + 1, 1, INT64_MAX, &request->offer_seen);
    if (*word != '^' || !isdigit((unsigned char)word[1])) return false;
    request->guard = word + 1;
    return true;
}

void take_game_marks(struct request *request)
{
    struct arena *arena = host_arena(request->host);
    struct buffer rest = {.arena = arena};
    for (const char *at = request->rest; *at;) {
        size_t length = strcspn(at, " \t\n"), bare = length;
        while (bare > 0 && strchr(",:.!?)", at[bare - 1]))
            bare--;
        if (!strchr("(#^~", *at) || !read_mark(request, arena_bytes(arena, at, bare)))
            buffer_add(&rest, at, length);
        size_t gap = strspn(at + length, " \t\n");
        buffer_add(&rest, at + length, gap);
        at += length + gap;
    }
    request->rest = buffer_text(&rest);
}

void take_plain_number(struct request *request)
{
    const struct command *command = request->command;
    bool may_be_plain = take_one_of(request, CHOICES("game", "#")) || command->takes_number ||
                        !command->usage || !*command->usage;
    if (may_be_plain && !request->named) take_integer(request, 1, INT64_MAX, &request->named);
}

/* As people copy it: in any case, with or without its dashes. */
static const char *take_code_here(struct request *request)
{
    const char *word = peek_word(request);
    struct buffer code = {.arena = host_arena(request->host)};
    for (const char *at = word; at && *at; at++)
        if (isalnum((unsigned char)*at)) buffer_add_char(&code, (char)tolower((unsigned char)*at));
    bool is_a_word = same_text(code.data, "challenge") || same_text(code.data, "invitation");
    return code.length >= SHORTEST_CODE_TYPED && !is_a_word && take_word(request) ? code.data : NULL;
}

/* The invitation's code may come first, or after `army NAME`. */
const char *take_code(struct request *request)
{
    struct request ahead = *request;
    if (!take_if(&ahead, "army") || !take_word(&ahead)) return take_code_here(request);
    int length = (int)(ahead.rest - request->rest);
    const char *code = take_code_here(&ahead);
    if (code)
        request->rest = arena_format(host_arena(request->host), "%.*s%s", length, request->rest, ahead.rest);
    return code;
}
