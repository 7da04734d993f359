#include "adapters/matrix/outgoing/markup.h"

#include <string.h>

#include "adapters/matrix/client/ids.h"
#include "adapters/matrix/rooms/room.h"
#include "common/strings.h"

/* An edit holds its content twice and encryption adds a third, all within an event's 65,536 bytes. */
enum { LONGEST_HTML = 24000 };

struct writer {
    const struct bot *bot;
    struct arena arena;
    struct buffer body, html;
    struct buffer urls; /* wait for the end of the line, so that a notification shows the words first */
    struct json_object *notified;
    bool has_pill;
    size_t breaks; /* line feeds not yet in the HTML, where a block brings its own */
    bool follows_block;
};

static void add_escaped(struct buffer *html, const char *text, size_t length)
{
    for (const char *at = text; at < text + length; at++) {
        switch (*at) {
        case '&': buffer_add_text(html, "&amp;"); break;
        case '<': buffer_add_text(html, "&lt;"); break;
        case '>': buffer_add_text(html, "&gt;"); break;
        case '"': buffer_add_text(html, "&quot;"); break;
        default: buffer_add_char(html, *at);
        }
    }
}

static void add_urls(struct writer *writer)
{
    buffer_add_text(&writer->body, buffer_text(&writer->urls));
    buffer_truncate(&writer->urls, 0);
}

static void end_line(struct writer *writer)
{
    struct buffer *body = &writer->body;
    add_urls(writer);
    if (body->length && body->data[body->length - 1] != '\n') buffer_add_char(body, '\n');
}

static void begin_inline(struct writer *writer)
{
    if (writer->follows_block) end_line(writer);
    for (; writer->breaks && !writer->follows_block; writer->breaks--)
        buffer_add_text(&writer->html, "<br>");
    writer->breaks = 0;
    writer->follows_block = false;
}

static void add_words(struct writer *writer, const struct span *span, const char *text, size_t length)
{
    begin_inline(writer);
    buffer_add(&writer->body, text, length);
    buffer_format(&writer->html, "%s%s", span->bold ? "<b>" : "", span->italic ? "<i>" : "");
    add_escaped(&writer->html, text, length);
    buffer_format(&writer->html, "%s%s", span->italic ? "</i>" : "", span->bold ? "</b>" : "");
}

static void add_text(struct writer *writer, const struct span *span)
{
    for (const char *at = span->text; *at;) {
        size_t length = strcspn(at, "\n");
        if (length) {
            add_words(writer, span, at, length);
        } else {
            add_urls(writer);
            buffer_add_char(&writer->body, '\n');
            writer->breaks++;
        }
        at += length ? length : 1;
    }
}

static void add_code(struct writer *writer, const char *prefix, const char *text)
{
    begin_inline(writer);
    buffer_format(&writer->body, "`%s%s`", prefix, text);
    buffer_format(&writer->html, "<code>%s", prefix);
    add_escaped(&writer->html, text, strlen(text));
    buffer_add_text(&writer->html, "</code>");
}

static void add_block(struct writer *writer, const char *lines)
{
    end_line(writer);
    buffer_add_text(&writer->body, lines);
    /* Unless it is told that this is no language, Element guesses one and colours the board. */
    buffer_add_text(&writer->html, "<pre><code class=\"language-plaintext\">");
    add_escaped(&writer->html, lines, strlen(lines));
    buffer_add_text(&writer->html, "</code></pre>");
    writer->follows_block = true;
}

static void add_anchor(struct writer *writer, const char *url, const char *label)
{
    buffer_format(&writer->html, "<a href=\"%s\">", url);
    add_escaped(&writer->html, label, strlen(label));
    buffer_add_text(&writer->html, "</a>");
}

/* Not every client decodes a link, so sigils and colons are left as they are. */
static void add_id(struct buffer *url, const char *id)
{
    for (const char *at = id; *at; at++) {
        if (strchr("@!$:", *at))
            buffer_add_char(url, *at);
        else
            add_percent_encoded(url, (const char[]){*at, '\0'});
    }
}

static struct buffer link_to(struct writer *writer, const char *id)
{
    struct buffer url = {.arena = &writer->arena};
    buffer_add_text(&url, "https://matrix.to/#/");
    add_id(&url, id);
    return url;
}

static void add_pill(struct writer *writer, const char *user, const char *name, bool is_silent)
{
    writer->has_pill = true;
    begin_inline(writer);
    buffer_format(&writer->body, "%s%s", *name == '@' ? "" : "@", name);
    add_anchor(writer, link_to(writer, user).data, name);
    if (!is_silent && !json_lists_text(writer->notified, user)) json_push_text(writer->notified, user);
}

static void add_link(struct writer *writer, const struct span *span)
{
    const char *channel = from_host_id(span->channel);
    const char *event = from_host_id(span->message ? span->message : span->thread);
    const struct room *room = room_latest_of(writer->bot, room_find(writer->bot, channel));
    struct buffer url = link_to(writer, room ? room->id : channel);
    /* After an upgrade there is no telling which of the rooms the event is in. */
    if (event && (!room || same_text(room->id, channel))) {
        buffer_add_char(&url, '/');
        add_id(&url, event);
    }
    buffer_format(&url, "?via=%s", server_of(writer->bot->user));
    begin_inline(writer);
    buffer_add_text(&writer->body, span->text);
    buffer_format(&writer->urls, " %s", url.data);
    add_anchor(writer, url.data, span->text);
}

static void add_span(struct writer *writer, const struct span *span)
{
    /* Matrix allows no <small>. */
    if (span->is_small) {
        begin_inline(writer);
        buffer_add_text(&writer->html, "<sub>");
    }
    if (span->kind == SPAN_CODE || span->kind == SPAN_COMMAND)
        add_code(writer, span->kind == SPAN_COMMAND ? "!chess " : "", span->text);
    else if (span->kind == SPAN_BLOCK)
        add_block(writer, span->text);
    else if (span->kind == SPAN_PERSON && span->notifies && is_user_id(from_host_id(span->person)))
        add_pill(writer, from_host_id(span->person), span->text, span->is_silent);
    else if (span->kind == SPAN_LINK && from_host_id(span->channel))
        add_link(writer, span);
    else
        add_text(writer, span);
    if (span->is_small) buffer_add_text(&writer->html, "</sub>");
}

/* Someone may call themselves "!chess resign", and another host may be listening. */
static const char *harmless(struct writer *writer)
{
    const char *body = buffer_text(&writer->body);
    if (!incoming_is_command(&(struct incoming){.text = body})) return body;
    return arena_format(&writer->arena, "· %s", body);
}

struct json_object *markup_content(const struct bot *bot, const char *text, const char *drawing,
                                   const char *description)
{
    struct json_object *content = json_object_new_object();
    struct writer writer = {.bot = bot, .notified = json_object_new_array()};
    writer.body.arena = writer.html.arena = writer.urls.arena = &writer.arena;
    struct spans spans = styled_spans(&writer.arena, text ? text : "");
    for (size_t i = 0; i < spans.count; i++)
        add_span(&writer, &spans.items[i]);
    add_urls(&writer);
    if (drawing && *drawing) add_block(&writer, drawing);
    if (description) {
        end_line(&writer);
        buffer_add_text(&writer.body, description);
    }
    json_set_text(content, "body", harmless(&writer));
    if (writer.html.length && writer.html.length <= LONGEST_HTML) {
        json_set_text(content, "format", "org.matrix.custom.html");
        json_set_text(content, "formatted_body", writer.html.data);
    }
    /* Even an empty one stops servers from taking a name in the text for a mention. */
    struct json_object *mentions = json_set_object(content, "m.mentions");
    if (writer.has_pill) json_share(mentions, "user_ids", writer.notified);
    json_object_put(writer.notified);
    arena_free(&writer.arena);
    return content;
}

bool markup_notifies(struct json_object *content)
{
    return json_member(json_get_object(content, "m.mentions"), "user_ids") != NULL;
}

bool markup_mentions(struct json_object *content, const char *user)
{
    return json_lists_text(json_get_array(json_get_object(content, "m.mentions"), "user_ids"), user);
}
