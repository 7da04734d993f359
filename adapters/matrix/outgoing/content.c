#include "adapters/matrix/outgoing/content.h"

#include <stdlib.h>

#include "adapters/matrix/client/ids.h"
#include "adapters/matrix/outgoing/markup.h"
#include "common/strings.h"
#include "common/wording.h"

struct file content_attachment(const struct outgoing *message)
{
    const struct sent_picture *picture = &message->picture;
    if (!picture->png.length) return message->file;
    return (struct file){picture->png, "board.png", "image/png", picture->width, picture->height};
}

/* A notice is what bots send and never answer, but it does not notify. */
static struct json_object *write_text(const struct bot *bot, const struct outgoing *message)
{
    struct buffer unworded = {0}, text = {0};
    buffer_add_text(&unworded, message->text ? message->text : "");
    if (message->file.name)
        say_line(&unworded, WORDS("The homeserver would not take the file `{file}`. Try again later.",
                                  TEXT("file", message->file.name)));
    word_styled(&text, message->language, buffer_text(&unworded));
    struct json_object *content = markup_content(bot, buffer_text(&text), message->drawing, NULL);
    json_set_text(content, "msgtype", markup_notifies(content) ? "m.text" : "m.notice");
    buffer_free(&unworded);
    buffer_free(&text);
    return content;
}

static struct json_object *write_attachment(const struct bot *bot, const struct outgoing *message,
                                            struct json_object *location)
{
    struct file file = content_attachment(message);
    bool is_picture = message->picture.png.length > 0, is_image = after_prefix(file.media_type, "image/");
    struct json_object *content = is_picture
                                      ? markup_content(bot, message->text, NULL, message->picture.alt_text)
                                      : markup_content(bot, message->text, message->drawing, NULL);
    struct json_object *info = json_set_object(content, "info");
    if (!*json_get_text(content, "body")) json_set_text(content, "body", file.name);
    json_set_text(content, "msgtype", is_image ? "m.image" : "m.file");
    json_set_text(content, "filename", file.name);
    for (struct json_walk at = json_walk(location); json_step(&at);)
        json_share(content, at.key, at.value);
    json_set_text(info, "mimetype", file.media_type);
    json_set_integer(info, "size", (int64_t)file.contents.length);
    if (is_image) json_set_integer(info, "w", file.width);
    if (is_image) json_set_integer(info, "h", file.height);
    return content;
}

static struct json_object *relate(struct json_object *content, const char *type, const char *event)
{
    struct json_object *relation = json_set_object(content, "m.relates_to");
    if (type) json_set_text(relation, "rel_type", type);
    if (type) json_set_text(relation, "event_id", event);
    return relation;
}

/* What is outside m.new_content is for clients that know no edits, and notifies nobody again. */
static struct json_object *as_edit(struct json_object *content, const char *original)
{
    struct json_object *edit = json_object_new_object();
    char *body = format_string("* %s", json_get_text(content, "body"));
    for (struct json_walk at = json_walk(content); json_step(&at);)
        if (!after_prefix(at.key, "format")) json_share(edit, at.key, at.value);
    json_set_text(edit, "body", body);
    json_set_object(edit, "m.mentions");
    json_object_object_add(edit, "m.new_content", content);
    relate(edit, "m.replace", original);
    free(body);
    return edit;
}

static void place(struct json_object *content, const char *thread, const char *reply_to)
{
    if (!thread && !reply_to) return;
    struct json_object *relation = relate(content, thread ? "m.thread" : NULL, thread);
    json_set_text(json_set_object(relation, "m.in_reply_to"), "event_id", reply_to ? reply_to : thread);
    if (thread) json_set_flag(relation, "is_falling_back", !reply_to);
}

struct json_object *content_write(const struct bot *bot, const struct outgoing *message,
                                  struct json_object *location, bool omits_relation)
{
    struct json_object *content =
        location ? write_attachment(bot, message, location) : write_text(bot, message);
    if (omits_relation) return content;
    if (from_host_id(message->replaces)) return as_edit(content, from_host_id(message->replaces));
    place(content, from_host_id(message->thread), from_host_id(message->reply_to));
    return content;
}
