#include "adapters/console/line.h"

#include <string.h>

#include "common/duration.h"
#include "common/files.h"
#include "common/sentence.h"
#include "common/strings.h"
#include "common/unicode.h"
#include "common/utf8.h"

#define SPACES " \t\n"
#define LONGEST_SPAN (3650 * DAY)

enum { LONGEST_NAME = 100, MOST_MENTIONS = 100 };

static struct line wrong(const char *fault)
{
    return (struct line){.kind = LINE_WRONG, .fault = fault};
}

static const char *id_of(struct arena *arena, const char *name, size_t length)
{
    return fold_case(arena, arena_format(arena, CONSOLE_ID "%.*s", (int)length, name));
}

static struct person person_named(struct arena *arena, const char *name, size_t length)
{
    return (struct person){id_of(arena, name, length), arena_bytes(arena, name, length)};
}

static struct line read_span(enum line_kind kind, const char *text, const struct console_options *options)
{
    if (!options->is_simulated) return wrong("@wait and @jump need --simulated-time");
    text = skip_spaces(text);
    bool is_back = kind == LINE_JUMP && *text == '-';
    int64_t span;
    if (!duration_read(text + (is_back || *text == '+'), &span) || span > LONGEST_SPAN)
        return wrong("expected a span of up to ten years, such as 90s, 10m, 44h or 3d");
    return (struct line){.kind = kind, .span = is_back ? -span : span};
}

/* Returns what is wrong with the place, or NULL. */
static const char *read_place(struct arena *arena, const char *place, size_t length, struct incoming *message)
{
    const char *slash = memchr(place, '/', length);
    size_t name_length = slash ? (size_t)(slash - place) : length;
    message->is_direct = place[1] == '@';
    if (name_length <= 1U + message->is_direct || length > LONGEST_NAME)
        return "a channel's name has 1 to 99 bytes";
    message->community = message->channel = id_of(arena, place, name_length);
    message->community_name = message->channel + strlen(CONSOLE_ID);
    if (!slash) return NULL;
    if (!read_integer(arena_bytes(arena, slash + 1, length - name_length - 1), 1, INT64_MAX, &message->game))
        return "a thread is named by its game's number, as in #club/12";
    message->thread = id_of(arena, place, length);
    return NULL;
}

/* Returns what follows `NAME:`, or NULL if the text does not begin so. */
static const char *read_sender(struct arena *arena, const char *text, struct person *sender)
{
    text += *text == '@';
    size_t length = strcspn(text, ":" SPACES);
    const char *colon = skip_spaces(text + length);
    if (length == 0 || length > LONGEST_NAME || *colon != ':' || strchr("!#", *text)) return NULL;
    *sender = person_named(arena, text, length);
    return skip_spaces(colon + 1);
}

/* Cuts a last word `<PATH` from the text. */
static void read_attachment(struct arena *arena, char *text, struct incoming *message)
{
    char *word = text + strlen(text);
    while (word > text && !strchr(SPACES, word[-1]))
        word--;
    if (word[0] != '<' || !word[1] || word[strlen(word) - 1] == '>') return;
    const char *path = same_text(word, "<-") ? "./-" : arena_string(arena, word + 1);
    *word = '\0';
    trim_spaces(text);
    struct buffer contents = {.arena = arena};
    struct problem problem;
    if (file_read(path, LARGEST_ATTACHMENT, &contents, &problem))
        message->attachment = (struct bytes){(const uint8_t *)buffer_text(&contents), contents.length};
    else
        message->attachment_fault =
            unworded(arena, WORDS_IN("the system's own words", "{reason}", TEXT("reason", problem.text)));
}

static size_t mention_length(const char *text, const char *at)
{
    if (*at != '@' || (at > text && !strchr(SPACES "(", at[-1]))) return 0;
    size_t length = strcspn(at + 1, ":" SPACES);
    while (length > 0 && strchr(".,;!?)", at[length]))
        length--;
    return length <= LONGEST_NAME ? length : 0;
}

static void read_words(struct arena *arena, const char *text, struct incoming *message)
{
    struct buffer words = {.arena = arena};
    struct person *mentions = NULL;
    for (const char *at = text; *at; at++) {
        size_t length = message->mention_count < MOST_MENTIONS ? mention_length(text, at) : 0;
        if (length == 0) {
            buffer_add_char(&words, *at);
            continue;
        }
        mentions = arena_make_room(arena, mentions, message->mention_count, sizeof *mentions);
        mentions[message->mention_count] = person_named(arena, at + 1, length);
        buffer_format(&words, "<@%zu>", message->mention_count++);
        at += length;
    }
    message->mentions = mentions;
    message->text = buffer_text(&words);
}

static struct line read_message(struct arena *arena, const char *text, const struct console_options *options)
{
    struct line line = {.kind = LINE_MESSAGE};
    struct incoming *message = &line.message;
    *message = (struct incoming){.kind = options->is_interactive ? INCOMING_COMMAND : INCOMING_TALK,
                                 .is_moderator = true};
    size_t length = *text == '#' ? strcspn(text, SPACES) : 0;
    const char *fault =
        length ? read_place(arena, text, length, message) : read_place(arena, "#main", 5, message);
    if (fault) return wrong(fault);
    text = skip_spaces(text + length);

    const char *said = read_sender(arena, text, &message->sender);
    if (!said && !options->is_interactive) return wrong("say who speaks, as in 'ada: !chess help'");
    if (message->is_direct) {
        const char *owner = message->community_name + 2;
        if (!said) message->sender = person_named(arena, owner, strlen(owner));
        if (!same_text(message->sender.id + strlen(CONSOLE_ID), owner))
            return wrong("that is somebody else's direct chat");
    }
    char *words = arena_string(arena, said ? said : text);
    read_attachment(arena, words, message);
    read_words(arena, words, message);
    return line;
}

static const char *after_word(const char *text, const char *word)
{
    const char *rest = after_prefix_any_case(text, word);
    return rest && (!*rest || *rest == ' ' || *rest == '\t') ? rest : NULL;
}

struct line line_read(struct arena *arena, const char *text, const struct console_options *options)
{
    struct buffer clean = {.arena = arena};
    utf8_add_clean(&clean, text, strlen(text));
    char *start = buffer_take(&clean);
    text = trim_spaces(start + (after_prefix(start, "\uFEFF") ? 3 : 0));
    const char *rest;
    if (!*text || after_word(text, "#")) return (struct line){.kind = LINE_BLANK};
    if ((rest = after_word(text, "@wait"))) return read_span(LINE_WAIT, rest, options);
    if ((rest = after_word(text, "@jump"))) return read_span(LINE_JUMP, rest, options);
    if (options->is_interactive && (same_word(text, "quit") || same_word(text, "exit")))
        return (struct line){.kind = LINE_QUIT};
    return read_message(arena, text, options);
}
