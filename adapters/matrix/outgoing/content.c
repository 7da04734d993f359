#include "adapters/matrix/outgoing/content.h"

#include <stdlib.h>

#include "adapters/matrix/client/ids.h"
#include "adapters/matrix/outgoing/markup.h"
#include "adapters/matrix/rooms/choices.h"
#include "common/strings.h"
#include "common/wording.h"

struct file content_attachment(const struct outgoing *message)
{
    const struct sent_picture *picture = &message->picture;
    if (!picture->png.length) return message->file;
    return (struct file){picture->png, "board.png", "image/png", picture->width, picture->height};
}

/* The bot's own reactions may come late or never, and a symbol alone does not say what it does. */
static void add_legend(struct buffer *text, const struct bot *bot, const struct outgoing *message,
                       const struct room *room)
{
    struct buffer list = {.arena = text->arena};
    for (size_t i = 0; i < message->reaction_count; i++) {
        const struct reaction *reaction = &message->reactions[i];
        if (choice_is_offered(bot, room, reaction))
            list_add_text(&list,
                          arena_format(list.arena, "%s %s", reaction->symbol, reaction->action->label));
    }
    if (list.length) say_line(text, WORDS("Or react: {choices}", SERIES("choices", &list)));
}

static const char *words_of(const struct bot *bot, const struct outgoing *message, struct content_plan plan,
                            const struct choice *answered, struct arena *arena)
{
    struct buffer unworded = {.arena = arena}, text = {.arena = arena};
    /* An answer to a reaction begins with a mention, since nothing else would show whom it is for. */
    if (answered->chooser && message->is_private) {
        struct person chooser = {to_host_id(arena, answered->chooser),
                                 members_name(&plan.room->members, arena, answered->chooser)};
        styled_add_person(&unworded, &chooser, true);
        buffer_add_char(&unworded, ' ');
    }
    buffer_add_text(&unworded, message->text ? message->text : "");
    if (message->file.name && !plan.location)
        say_line(&unworded, WORDS("The homeserver would not take the file `{file}`. Try again later.",
                                  TEXT("file", message->file.name)));
    add_legend(&unworded, bot, message, plan.room);
    word_styled(&text, message->language, buffer_text(&unworded));
    return buffer_text(&text);
}

/* A notice is what bots send and never answer, but it does not notify, and some bridges drop it. */
static struct json_object *write_text(const struct bot *bot, const struct outgoing *message,
                                      struct content_plan plan, const char *words)
{
    bool follows_picture = plan.part == PART_WORDS && message->picture.png.length > 0;
    struct json_object *content = markup_content(bot, words, follows_picture ? NULL : message->drawing, NULL);
    bool avoids_notices = message->avoids_notices && !answer_loop_is_running(&plan.room->answer_loop);
    json_set_text(content, "msgtype", avoids_notices || markup_notifies(content) ? "m.text" : "m.notice");
    return content;
}

static struct json_object *write_attachment(const struct bot *bot, const struct outgoing *message,
                                            struct content_plan plan, const char *words)
{
    struct file file = content_attachment(message);
    bool is_picture = message->picture.png.length > 0, is_image = after_prefix(file.media_type, "image/");
    bool is_whole = plan.part == PART_WHOLE;
    struct json_object *content =
        markup_content(bot, is_whole ? words : NULL, is_whole && !is_picture ? message->drawing : NULL,
                       is_picture ? message->picture.alt_text : NULL);
    struct json_object *info = json_set_object(content, "info");
    if (!*json_get_text(content, "body")) json_set_text(content, "body", file.name);
    json_set_text(content, "msgtype", is_image ? "m.image" : "m.file");
    json_set_text(content, "filename", file.name);
    for (struct json_walk at = json_walk(plan.location); json_step(&at);)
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
                                  struct content_plan plan)
{
    struct arena arena = {0};
    const char *reply_to = from_host_id(message->reply_to), *replaces = from_host_id(message->replaces);
    struct choice answered = choice_taken_by(bot, reply_to, &arena);
    const char *words = words_of(bot, message, plan, &answered, &arena);
    struct json_object *content = plan.location && plan.part != PART_WORDS
                                      ? write_attachment(bot, message, plan, words)
                                      : write_text(bot, message, plan, words);
    if (answered.message) reply_to = answered.message;
    if (!plan.omits_relation && replaces)
        content = as_edit(content, replaces);
    else if (!plan.omits_relation)
        place(content, from_host_id(message->thread), plan.part == PART_ATTACHMENT ? NULL : reply_to);
    arena_free(&arena);
    return content;
}
