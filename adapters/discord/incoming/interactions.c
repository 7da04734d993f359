#include "adapters/discord/incoming/interactions.h"

#include <stdlib.h>

#include "adapters/discord/api/components.h"
#include "adapters/discord/api/interaction_response.h"
#include "adapters/discord/api/snowflake.h"
#include "adapters/discord/incoming/incoming.h"
#include "common/strings.h"
#include "common/wording.h"

enum interaction_type { TYPE_COMMAND = 2, TYPE_COMPONENT = 3, TYPE_AUTOCOMPLETE = 4, TYPE_FORM = 5 };

enum {
    FLAG_EPHEMERAL = 64,
    MOST_CHOICES = 25,
    /* Past this many, an interaction is turned away: it cannot be left to wait, as a typed message can. */
    MOST_UNSTORED = 8192,
    MOST_PENDING = 1024,
};

static const char out_of_date[] =
    UNWORDED("That is from another version of this bot. Please try the command again.");
static const char too_busy[] =
    UNWORDED("I am too busy just now, and nothing has changed. Please try again in a moment.");
static const char too_long[] = UNWORDED("Those options are too long to go with a form. Please shorten them.");

/* An interaction that is not yet with the host, or whose choices are not yet back. */
struct interaction {
    LIST_ENTRY(interaction) link;
    struct interactions *all;
    struct interaction_response *response;
    struct discord_incoming *pending;
};

struct interactions {
    struct bot *bot;
    LIST_HEAD(, interaction) pending;
    size_t count;
};

static void finish(struct interaction *interaction)
{
    LIST_REMOVE(interaction, link);
    interaction->all->count--;
    response_release(interaction->response);
    discord_incoming_free(interaction->pending);
    free(interaction);
}

static void refuse(struct interaction *interaction, const char *why)
{
    struct arena arena = {0};
    response_set_fallback(interaction->response, plain_words(&arena, default_language(), why), 0);
    arena_free(&arena);
    finish(interaction);
}

static void submit(void *context)
{
    struct interaction *interaction = context;
    struct discord_incoming *pending = interaction->pending;
    struct batch *batch = batch_new();
    pending->message.answer_token = answer_token(&pending->arena, interaction->response);
    batch_add_message(batch, &pending->message);
    bot_submit(interaction->all->bot, batch);
    finish(interaction);
}

static void open_form(struct interaction *interaction, const char *title, const char *label,
                      const char *command)
{
    struct json_object *form = form_write(title, label, command, interaction->pending->message.kind);
    if (!form) {
        refuse(interaction, too_long);
        return;
    }
    response_call_back(interaction->response, CALLBACK_FORM, form, (struct file){0}, NULL, NULL);
    finish(interaction);
}

/* A slash command as it was used. */
struct slash_call {
    struct buffer text;
    struct json_object *attachment;
    const struct option_spec *long_text;
    const struct option_spec *focused;
    const char *typed;
};

static struct json_object *find_option(struct json_object *options, const char *name)
{
    for (size_t i = 0; i < json_count(options); i++)
        if (same_text(json_get_text(json_item(options, i), "name"), name)) return json_item(options, i);
    return NULL;
}

static void add_option(struct slash_call *use, const struct option_spec *option, struct json_object *given,
                       struct json_object *resolved)
{
    const char *lead = option->lead ? option->lead : "";
    const char *value = json_object_get_string(json_member(given, "value"));
    if (option->kind == OPTION_LONG_TEXT) use->long_text = option;
    if (!value) return;
    if (json_get_flag(given, "focused")) {
        use->focused = option;
        use->typed = value;
    } else if (option->kind == OPTION_FILE) {
        use->attachment = json_get_object(json_get_object(resolved, "attachments"), value);
    } else if (option->kind == OPTION_PERSON) {
        buffer_format(&use->text, " %s<@%s>", lead, value);
    } else if (option->kind == OPTION_FLAG) {
        if (json_get_flag(given, "value")) buffer_format(&use->text, " %s", lead);
    } else {
        buffer_format(&use->text, " %s%s", lead, value);
    }
}

/* NULL for a command that this version does not have. */
static const struct command_spec *read_slash_call(struct discord_incoming *pending, struct json_object *data,
                                                  struct slash_call *use)
{
    struct json_object *options = NULL, *resolved = json_get_object(data, "resolved");
    const struct command_spec *command = slash_used(&pending->bot->slash, data, &options);
    if (!command) return NULL;
    *use = (struct slash_call){.text = {.arena = &pending->arena}};
    buffer_add_text(&use->text, command->name);
    for (const struct option_spec *option = command->options; option && option->name; option++)
        add_option(use, option, find_option(options, option->name), resolved);
    if (use->long_text && use->long_text->lead && !use->attachment)
        buffer_format(&use->text, " %s", use->long_text->lead);
    pending->message.kind = INCOMING_COMMAND;
    discord_incoming_set_text(pending, buffer_text(&use->text), resolved);
    return command;
}

static void take_command(struct interaction *interaction, struct json_object *data)
{
    struct slash_call use;
    const struct command_spec *command = read_slash_call(interaction->pending, data, &use);
    if (!command)
        refuse(interaction, out_of_date);
    else if (use.long_text && !use.attachment)
        open_form(interaction, arena_format(use.text.arena, "/%s", command->slash),
                  worded(use.text.arena, default_language(), WORDS_FROM(use.long_text->about)),
                  buffer_text(&use.text));
    else if (!discord_incoming_download(interaction->pending, use.attachment, submit, interaction))
        submit(interaction);
}

static void take_press(struct interaction *interaction, struct json_object *data)
{
    struct discord_incoming *pending = interaction->pending;
    struct press press = components_read(&pending->arena, data);
    pending->message.kind = INCOMING_ACTION;
    if (!press.command) {
        refuse(interaction, out_of_date);
    } else if (press.asks) {
        open_form(interaction, press.asks, press.asks, press.command);
    } else {
        discord_incoming_set_text(pending, press.command, NULL);
        submit(interaction);
    }
}

static void take_form(struct interaction *interaction, struct json_object *data)
{
    struct discord_incoming *pending = interaction->pending;
    const char *text = form_read(&pending->arena, data, &pending->message.kind);
    if (text) {
        discord_incoming_set_text(pending, text, NULL);
        submit(interaction);
    } else {
        refuse(interaction, out_of_date);
    }
}

static void on_suggestions(void *context, const struct suggestion *suggestions, size_t count)
{
    struct interaction *interaction = context;
    if (interaction->response->state == RESPONSE_DUE) {
        struct json_object *data = json_object_new_object(), *choices = json_set_array(data, "choices");
        for (size_t i = 0; i < count && i < MOST_CHOICES; i++) {
            struct json_object *choice = json_push_object(choices);
            json_set_text(choice, "name", suggestions[i].label);
            json_set_text(choice, "value", suggestions[i].value);
        }
        response_call_back(interaction->response, CALLBACK_CHOICES, data, (struct file){0}, NULL, NULL);
    }
    finish(interaction);
}

static void take_autocomplete(struct interaction *interaction, struct json_object *data, bool is_busy)
{
    struct port *port = interaction->all->bot->port;
    struct slash_call use;
    interaction->response->wants_choices = true;
    if (!is_busy && read_slash_call(interaction->pending, data, &use) && use.focused)
        port->suggest(port, &interaction->pending->message, use.focused->name, use.typed, on_suggestions,
                      interaction);
    else
        on_suggestions(interaction, NULL, 0);
}

static struct interaction_token token_of(const struct bot *bot, struct json_object *event,
                                         struct json_object *user)
{
    uint64_t guild = snowflake_get(event, "guild_id"), channel = snowflake_get(event, "channel_id");
    struct json_object *source = json_get_object(event, "message");
    struct interaction_token token = {
        .id = snowflake_get(event, "id"),
        .user = snowflake_get(user, "id"),
        .place = guilds_place_of(&bot->guilds, guild, json_get_object(event, "channel")),
        .permissions = guild ? snowflake_get(event, "app_permissions") : PERMISSIONS_WANTED,
        .source = snowflake_get(source, "id"),
        .secret = json_get_text(event, "token"),
    };
    if (!token.place.channel) token.place = guilds_place(&bot->guilds, guild, channel);
    if (!token.place.channel) token.place.channel = channel;
    if (token.permissions & PERMISSION_ADMINISTRATOR) token.permissions = PERMISSIONS_WANTED;
    if (json_get_integer(source, "flags", 0) & FLAG_EPHEMERAL)
        token.source_interaction = snowflake_get(json_get_object(source, "interaction_metadata"), "id");
    return token;
}

/* NULL for a repeat, or for one that lacks what every interaction has. */
static struct interaction *begin(struct interactions *all, struct json_object *event)
{
    struct json_object *member = json_get_object(event, "member");
    struct json_object *user = json_get_object(member ? member : event, "user");
    struct interaction_token token = token_of(all->bot, event, user);
    struct interaction_response *response =
        token.user && token.place.channel ? response_open(all->bot, &token) : NULL;
    if (!response) return NULL;
    struct discord_incoming *pending = discord_incoming_new(all->bot, token.id, token.place, user, member);
    pending->message.is_moderator = snowflake_get(member, "permissions") & PERMISSIONS_MODERATING;
    struct interaction *interaction = allocate(1, sizeof *interaction);
    *interaction = (struct interaction){.all = all, .response = response, .pending = pending};
    LIST_INSERT_HEAD(&all->pending, interaction, link);
    all->count++;
    return interaction;
}

void interactions_take(struct interactions *interactions, struct json_object *event)
{
    int64_t type = json_get_integer(event, "type", 0);
    struct interaction *interaction =
        type >= TYPE_COMMAND && type <= TYPE_FORM ? begin(interactions, event) : NULL;
    if (!interaction) return;
    struct json_object *data = json_get_object(event, "data");
    bool is_busy = interactions->bot->unstored >= MOST_UNSTORED || interactions->count > MOST_PENDING;
    if (type == TYPE_AUTOCOMPLETE)
        take_autocomplete(interaction, data, is_busy || interactions->count > MOST_PENDING / 2);
    else if (is_busy)
        refuse(interaction, too_busy);
    else if (type == TYPE_COMMAND)
        take_command(interaction, data);
    else if (type == TYPE_COMPONENT)
        take_press(interaction, data);
    else
        take_form(interaction, data);
}

struct interactions *interactions_new(struct bot *bot)
{
    struct interactions *interactions = allocate(1, sizeof *interactions);
    interactions->bot = bot;
    return interactions;
}

void interactions_free(struct interactions *interactions)
{
    for (struct interaction *each = LIST_FIRST(&interactions->pending), *next; each; each = next) {
        next = LIST_NEXT(each, link);
        finish(each);
    }
    free(interactions);
}
