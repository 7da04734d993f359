#include "adapters/discord/api/markup.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "adapters/discord/api/snowflake.h"
#include "common/moment.h"
#include "common/strings.h"
#include "common/utf8.h"

enum {
    FLAG_NO_PREVIEWS = 4,
    FLAG_EPHEMERAL = 64,
    /* What a page may hold before the marks that open and close a style. */
    PAGE_ROOM = LONGEST_CONTENT - 12,
    LONGEST_CODE = PAGE_ROOM - 12,
};

struct style {
    bool bold, italic;
};

struct writer {
    struct arena *arena;
    const struct slash *slash;
    uint64_t bot;
    struct pages pages;

    struct buffer page;
    size_t characters;
    size_t line_start;
    struct style wanted, open;
    /* Markdown ignores a mark that has a space on its inner side, so spaces wait until the next mark is
     * known. */
    size_t spaces;
    enum { LINE_BLANK, LINE_DIGITS, LINE_WORDS } line;
};

#define ZERO_WIDTH_SPACE "\u200b"

/* Whether this is the dot of "discord.gg/abc", or any like it. Discord makes a link or an invitation of that
 * with no scheme before it, and a backslash does not stop it. */
static bool is_address_dot(const char *at)
{
    size_t letters = 0;
    while (*at == '.' && isalpha((unsigned char)at[1 + letters]))
        letters++;
    return letters > 0 && (at[1 + letters] == '/' || at[1 + letters] == '\\');
}

void markup_set_plain(struct json_object *object, const char *key, const char *text, size_t characters)
{
    struct buffer plain = {0};
    for (const char *at = text; *at; at++) {
        buffer_add_char(&plain, *at);
        if (is_address_dot(at) || after_prefix(at, "://")) buffer_add_text(&plain, ZERO_WIDTH_SPACE);
    }
    buffer_truncate(&plain, utf8_prefix(buffer_text(&plain), characters));
    json_set_text(object, key, buffer_text(&plain));
    buffer_free(&plain);
}

static void put(struct writer *writer, const char *text)
{
    buffer_add_text(&writer->page, text);
    writer->characters += utf8_count(text, strlen(text));
}

static void close_style(struct writer *writer)
{
    put(writer, writer->open.italic ? "_" : "");
    put(writer, writer->open.bold ? "**" : "");
    writer->open = (struct style){0};
}

/* Makes a page of the first `length` bytes. */
static void turn_page(struct writer *writer, size_t length)
{
    struct pages *pages = &writer->pages;
    char *content = trim_spaces(arena_bytes(writer->arena, buffer_text(&writer->page), length));
    pages->items = arena_make_room(writer->arena, pages->items, pages->count, sizeof *pages->items);
    if (*content) pages->items[pages->count++] = (struct page){.content = content};
    buffer_drop_front(&writer->page, length);
    writer->characters = utf8_count(buffer_text(&writer->page), writer->page.length);
    writer->line_start = 0;
}

static void make_space(struct writer *writer, size_t needed)
{
    if (writer->characters + writer->spaces + needed > PAGE_ROOM && writer->line_start)
        turn_page(writer, writer->line_start);
    if (writer->characters + writer->spaces + needed <= PAGE_ROOM) return;
    close_style(writer);
    turn_page(writer, writer->page.length);
    writer->spaces = 0;
    writer->line = LINE_BLANK;
}

/* Adds what must not be cut in two. */
static void add_atom(struct writer *writer, const char *atom)
{
    make_space(writer, utf8_count(atom, strlen(atom)));
    bool restyles = writer->wanted.bold != writer->open.bold || writer->wanted.italic != writer->open.italic;
    if (restyles) close_style(writer);
    for (; writer->spaces; writer->spaces--)
        put(writer, " ");
    put(writer, restyles && writer->wanted.bold ? "**" : "");
    put(writer, restyles && writer->wanted.italic ? "_" : "");
    writer->open = writer->wanted;
    put(writer, atom);
    writer->line = LINE_WORDS;
}

static void end_line(struct writer *writer)
{
    close_style(writer);
    make_space(writer, 1);
    put(writer, "\n");
    writer->line_start = writer->page.length;
    writer->spaces = 0;
    writer->line = LINE_BLANK;
}

static bool needs_backslash(const struct writer *writer, const char *at)
{
    if (strchr("\\*_~|[]`<", *at)) return true;
    if (after_prefix(at, "://")) return true; /* or a name could be a link */
    return writer->line == LINE_BLANK ? strchr(">#-+", *at) != NULL
                                      : writer->line == LINE_DIGITS && *at == '.';
}

static void add_character(struct writer *writer, const char *at, size_t length)
{
    char atom[8] = "\\";
    make_space(writer, 2);
    bool continues_number = isdigit((unsigned char)*at) && writer->line != LINE_WORDS;
    memcpy(atom + needs_backslash(writer, at), at, length);
    /* allowed_mentions keeps these from notifying, but not from looking as if they had. */
    bool is_mass_mention = after_prefix(at, "@everyone") || after_prefix(at, "@here");
    if (is_mass_mention || is_address_dot(at))
        memcpy(atom + strlen(atom), ZERO_WIDTH_SPACE, sizeof ZERO_WIDTH_SPACE);
    add_atom(writer, atom);
    if (continues_number) writer->line = LINE_DIGITS;
}

static void add_text(struct writer *writer, const char *text)
{
    for (const char *at = text, *end = text + strlen(text); at < end;) {
        const char *start = at;
        uint32_t character = utf8_next(&at, end);
        if (character == '\n')
            end_line(writer);
        else if (character == ' ' || character == '\t')
            writer->spaces++;
        else
            add_character(writer, start, (size_t)(at - start));
    }
}

/* Nothing escapes a backtick inside code, so it gives way to a character that looks the same. */
static const char *fence(struct writer *writer, const char *opening, const char *code, const char *closing)
{
    struct buffer out = {.arena = writer->arena};
    buffer_add_text(&out, opening);
    for (const char *at = code; *at; at++) {
        if (*at == '`')
            buffer_add_text(&out, "\u02cb");
        else
            buffer_add_char(&out, *at);
        if (is_address_dot(at)) buffer_add_text(&out, ZERO_WIDTH_SPACE);
    }
    buffer_truncate(&out, utf8_prefix(buffer_text(&out), strlen(opening) + LONGEST_CODE));
    buffer_add_text(&out, closing);
    return buffer_text(&out);
}

static void add_code(struct writer *writer, const char *prefix, const char *code)
{
    if (*code) add_atom(writer, fence(writer, "`", arena_format(writer->arena, "%s%s", prefix, code), "`"));
}

static void add_block(struct writer *writer, const char *lines)
{
    if (writer->line != LINE_BLANK) end_line(writer);
    writer->wanted = (struct style){0};
    add_atom(writer, fence(writer, "```\n", lines, "\n```"));
}

/* A slash command's mention can be tapped, but cannot carry options; typed text can, if the bot can read it.
 */
static void add_command(struct writer *writer, const char *text)
{
    const char *rest = text;
    const struct command_spec *command = slash_for_text(writer->slash, text, &rest);
    if (command && *rest && !command->options) {
        command = NULL;
        rest = text;
    }
    const char *id = command ? slash_id(writer->slash, command) : NULL;
    if (writer->slash->prefix_works && (!command || *rest)) {
        add_code(writer, "!chess ", text);
        return;
    }
    if (id)
        add_atom(writer,
                 arena_format(writer->arena, "</%s:%" PRIu64 ">", command->slash, snowflake_read(id)));
    else if (command)
        add_code(writer, "/", command->slash);
    else
        add_atom(writer, arena_format(writer->arena, "<@%" PRIu64 ">", writer->bot));
    writer->spaces += *rest != '\0';
    struct buffer options = {.arena = writer->arena};
    if (command) slash_name_options(&options, command, rest);
    add_code(writer, "", command ? buffer_text(&options) : rest);
}

static void add_person(struct writer *writer, const struct span *span)
{
    uint64_t id = snowflake_named(span->person);
    if (id && span->notifies)
        add_atom(writer, arena_format(writer->arena, "<@%" PRIu64 ">", id));
    else
        add_text(writer, span->text);
}

/* It follows words such as "until", so the date comes first and "in 3 days" after it. */
static void add_time(struct writer *writer, int64_t time)
{
    int64_t seconds = time / SECOND;
    char style = llabs(time - wall_time()) > HOUR ? 'f' : 't';
    add_atom(writer,
             arena_format(writer->arena, "<t:%" PRId64 ":%c> (<t:%" PRId64 ":R>)", seconds, style, seconds));
}

static void add_link(struct writer *writer, const struct span *span)
{
    if (same_text(span->community, WEB_ADDRESS)) {
        add_atom(writer, arena_format(writer->arena, "<%s>", span->text));
        return;
    }
    uint64_t channel = snowflake_named(span->channel), thread = snowflake_named(span->thread);
    uint64_t guild = same_text(span->community, span->channel) ? 0 : snowflake_named(span->community);
    add_text(writer, span->text);
    if (!channel) return;
    /* Discord draws its own addresses as small labelled buttons. */
    writer->spaces += *span->text != '\0';
    writer->wanted = (struct style){0};
    add_atom(writer,
             markup_address(writer->arena, guild, thread ? thread : channel, snowflake_named(span->message)));
}

static void add_span(struct writer *writer, const struct span *span)
{
    if (span->is_about_typing && !writer->slash->prefix_works) return;
    if (span->is_small && writer->line == LINE_BLANK) {
        writer->wanted = (struct style){0};
        add_atom(writer, "-# ");
    }
    writer->wanted = (struct style){span->bold, span->italic};
    switch (span->kind) {
    case SPAN_TEXT: add_text(writer, span->text); break;
    case SPAN_CODE: add_code(writer, "", span->text); break;
    case SPAN_COMMAND: add_command(writer, span->text); break;
    case SPAN_BLOCK: add_block(writer, span->text); break;
    case SPAN_PERSON: add_person(writer, span); break;
    case SPAN_TIME: add_time(writer, span->time); break;
    case SPAN_LINK: add_link(writer, span); break;
    }
}

static void allow_mention(struct arena *arena, struct page *page, uint64_t id)
{
    if (!strstr(page->content, arena_format(arena, "<@%" PRIu64 ">", id))) return;
    for (size_t i = 0; i < page->notified_count; i++)
        if (page->notified[i] == id) return;
    page->notified = arena_make_room(arena, page->notified, page->notified_count, sizeof *page->notified);
    page->notified[page->notified_count++] = id;
}

struct pages markup_write(struct arena *arena, const char *styled, const struct slash *slash, uint64_t bot)
{
    struct writer writer = {.arena = arena, .slash = slash, .bot = bot, .page = {.arena = arena}};
    struct spans spans = styled_spans(arena, styled);
    for (size_t i = 0; i < spans.count; i++)
        add_span(&writer, &spans.items[i]);
    close_style(&writer);
    turn_page(&writer, writer.page.length);
    if (writer.pages.count == 0) writer.pages.items[writer.pages.count++] = (struct page){.content = ""};
    for (size_t i = 0; i < spans.count; i++) {
        uint64_t id =
            spans.items[i].notifies && !spans.items[i].is_silent ? snowflake_named(spans.items[i].person) : 0;
        for (size_t page = 0; id && page < writer.pages.count; page++)
            allow_mention(arena, &writer.pages.items[page], id);
    }
    return writer.pages;
}

struct json_object *markup_body(const struct page *page, bool is_private)
{
    struct json_object *body = json_object_new_object();
    json_set_text(body, "content", page->content);
    json_set_integer(body, "flags", FLAG_NO_PREVIEWS | (is_private ? FLAG_EPHEMERAL : 0));
    struct json_object *allowed = json_set_object(body, "allowed_mentions");
    json_set_array(allowed, "parse");
    struct json_object *users = json_set_array(allowed, "users");
    for (size_t i = 0; i < page->notified_count; i++)
        json_push_text(users, snowflake_text(page->notified[i]).text);
    return body;
}

const char *markup_address(struct arena *arena, uint64_t guild, uint64_t channel, uint64_t message)
{
    return arena_format(arena, "https://discord.com/channels/%s/%" PRIu64 "%s%s",
                        guild ? snowflake_text(guild).text : "@me", channel, message ? "/" : "",
                        message ? snowflake_text(message).text : "");
}
