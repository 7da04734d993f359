#include "adapters/discord/outgoing/outgoing_pages.h"

#include "adapters/discord/api/components.h"
#include "adapters/discord/api/confirmation.h"
#include "adapters/discord/api/snowflake.h"
#include "common/wording.h"

enum { LONGEST_ALT_TEXT = 1024, FLAG_SILENT = 4096 };

static void add_notes(struct buffer *text, struct outgoing_pages *content)
{
    struct buffer notes = {.arena = &content->arena}, names = {.arena = &content->arena};
    if (content->without_upload && content->message->file.name)
        say_line(&notes, WORDS("_The file could not be attached._"));
    if (content->lacking) {
        permissions_add_names(&names, content->lacking);
        say_line(&notes, WORDS("_I need {permissions} here._", STYLED("permissions", names.data)));
    }
    if (content->is_outside_thread)
        say_line(&notes, WORDS("_Mention me once in this thread, so that I can read and post here._"));
    if (notes.length == 0) return;
    buffer_add_char(text, '\n');
    word_styled(text, content->message->language, notes.data);
}

void outgoing_pages_write(struct outgoing_pages *content, const struct bot *bot)
{
    const struct outgoing *message = content->message;
    struct buffer text = {.arena = &content->arena};
    buffer_add_text(&text, message->text);
    if (message->drawing && (content->without_upload || !message->picture.png.length))
        styled_add_block(&text, message->drawing);
    add_notes(&text, content);
    content->more_files = arena_allocate(&content->arena, message->more_picture_count, sizeof(struct file));
    for (size_t i = 0; i < message->more_picture_count; i++)
        content->more_files[i] =
            (struct file){message->more_pictures[i].png,
                          arena_format(&content->arena, "board-%zu.png", i + 2), .media_type = "image/png"};
    content->pages = markup_write(&content->arena, buffer_text(&text), &bot->slash, bot->guilds.bot);
}

static bool is_on_last_page(const struct outgoing_pages *content)
{
    return content->page + 1 >= content->pages.count;
}

struct file outgoing_pages_upload(const struct outgoing_pages *content)
{
    const struct outgoing *message = content->message;
    if (content->without_upload || !is_on_last_page(content)) return (struct file){0};
    if (!message->picture.png.length) return message->file;
    return (struct file){.contents = message->picture.png, .name = "board.png", .media_type = "image/png"};
}

static void describe_upload(struct json_object *attachments, struct file file, const char *alt_text)
{
    struct snowflake_text id = snowflake_text(json_count(attachments));
    struct json_object *attachment = json_push_object(attachments);
    json_set_text(attachment, "id", id.text);
    json_set_text(attachment, "filename", file.name);
    if (alt_text) markup_set_plain(attachment, "description", alt_text, LONGEST_ALT_TEXT);
}

struct json_object *outgoing_pages_body(const struct outgoing_pages *content, bool is_private, bool is_edit)
{
    const struct outgoing *message = content->message;
    const struct page *page = &content->pages.items[content->page];
    struct json_object *body = markup_body(page, is_private && !is_edit);
    if (content->may_be_silent && !is_edit && page->notified_count == 0)
        json_set_integer(body, "flags", json_get_integer(body, "flags", 0) | FLAG_SILENT);
    struct file file = outgoing_pages_upload(content);
    size_t action_count = is_on_last_page(content) ? message->action_count : 0;
    if (action_count && message->is_merged)
        components_write_rows(body, message);
    else if (action_count || is_edit)
        components_write(body, message->actions, action_count);
    confirmation_write(body, message);
    struct json_object *attachments = file.name || is_edit ? json_set_array(body, "attachments") : NULL;
    if (file.name) describe_upload(attachments, file, message->picture.alt_text);
    for (size_t i = 0; file.name && i < message->more_picture_count; i++)
        describe_upload(attachments, content->more_files[i], message->more_pictures[i].alt_text);
    return body;
}
