#include "adapters/discord/letter.h"

#include "adapters/discord/components.h"
#include "common/utf8.h"

enum { LONGEST_ALT_TEXT = 1024 };

static void add_notes(struct buffer *text, struct letter *letter)
{
    struct buffer names = {.arena = &letter->arena};
    if (letter->without_upload && letter->message->file.name)
        styled_add(text, "\n_The file could not be attached._");
    if (!letter->lacking) return;
    permissions_add_names(&names, letter->lacking);
    styled_add(text, "\n_I need %s here._", buffer_text(&names));
}

void letter_write(struct letter *letter, const struct bot *bot)
{
    const struct outgoing *message = letter->message;
    struct buffer text = {.arena = &letter->arena};
    buffer_add_text(&text, message->text);
    if (message->drawing && (letter->without_upload || !message->picture.png.length))
        styled_add_block(&text, message->drawing);
    add_notes(&text, letter);
    letter->pages = markup_write(&letter->arena, buffer_text(&text), &bot->slash, bot->guilds.bot);
}

static bool is_on_last_page(const struct letter *letter)
{
    return letter->page + 1 >= letter->pages.count;
}

struct file letter_upload(const struct letter *letter)
{
    const struct outgoing *message = letter->message;
    if (letter->without_upload || !is_on_last_page(letter)) return (struct file){0};
    if (!message->picture.png.length) return message->file;
    return (struct file){.contents = message->picture.png, .name = "board.png", .media_type = "image/png"};
}

static void describe_upload(struct json_object *attachment, struct file file, const char *alt_text)
{
    json_set_text(attachment, "id", "0");
    json_set_text(attachment, "filename", file.name);
    if (!alt_text) return;
    int length = (int)utf8_prefix(alt_text, LONGEST_ALT_TEXT);
    json_object_object_add(attachment, "description", json_object_new_string_len(alt_text, length));
}

struct json_object *letter_body(const struct letter *letter, bool is_private, bool is_edit)
{
    const struct outgoing *message = letter->message;
    struct json_object *body = markup_body(&letter->pages.items[letter->page], is_private && !is_edit);
    struct file file = letter_upload(letter);
    size_t action_count = is_on_last_page(letter) ? message->action_count : 0;
    if (action_count || is_edit) components_write(body, message->actions, action_count);
    struct json_object *attachments = file.name || is_edit ? json_set_array(body, "attachments") : NULL;
    if (file.name) describe_upload(json_push_object(attachments), file, message->picture.alt_text);
    return body;
}
