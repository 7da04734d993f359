#include "adapters/discord/incoming/interactions.h"

#include <stdlib.h>

#include "adapters/discord/api/choices.h"
#include "adapters/discord/api/components.h"
#include "adapters/discord/api/interaction_response.h"
#include "adapters/discord/api/snowflake.h"
#include "adapters/discord/incoming/incoming.h"
#include "common/strings.h"
#include "common/utf8.h"
#include "common/wording.h"

enum interaction_type { TYPE_COMMAND = 2, TYPE_COMPONENT = 3, TYPE_AUTOCOMPLETE = 4, TYPE_FORM = 5 };

enum {
    FLAG_EPHEMERAL = 64,
    /* Past this many, an interaction is turned away: it cannot be left to wait, as a typed message can. */
    MOST_UNSTORED = 8192,
    MOST_PENDING = 1024,
};

static const char out_of_date[] =
    UNWORDED("That is from another version of this bot. Please try the command again.");
static const char too_busy[] =
    UNWORDED("I am too busy just now, and nothing has changed. Please try again in a moment.");
static const char went_through[] = UNWORDED("Your first try went through, so I have not done it twice.");
static const char too_long[] = UNWORDED("Those options are too long to go with a form. Please shorten them.");

/* An interaction that is not yet with the host, or whose choices are not yet back. */
struct interaction {
    LIST_ENTRY(interaction) link;
    struct interactions *all;
    struct interaction_response *response;
    struct discord_incoming *pending;
    struct interaction_response *first_try; /* optional: the one that this repeats */
    struct form form;                       /* while its text is being fetched */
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
    response_release(interaction->first_try);
    discord_incoming_free(interaction->pending);
    free(interaction);
}

/* What the adapter says by itself is for one person, and the host is not asked, so their app's language
 * decides. None of it holds a move. */
static const struct language *language_of_app(const struct interaction *interaction)
{
    const char *locale = interaction->pending ? interaction->pending->message.locale : NULL;
    for (const struct language *language = NULL; locale && (language = language_after(language));)
        if (language_suits_locale(language, locale)) return language;
    return default_language();
}

static void refuse(struct interaction *interaction, const char *why)
{
    struct arena arena = {0};
    response_set_fallback(interaction->response, plain_words(&arena, language_of_app(interaction), why), 0);
    arena_free(&arena);
    finish(interaction);
}

static void hand_to_host(struct interaction *interaction)
{
    struct discord_incoming *pending = interaction->pending;
    struct batch *batch = batch_new();
    pending->message.answer_token = answer_token(&pending->arena, interaction->response);
    batch_add_message(batch, &pending->message);
    bot_submit(interaction->all->bot, batch);
    finish(interaction);
}

/* What the first try did in public is there to be seen. A private answer to it was lost, so is asked for
 * again. */
static void settle_repeat(void *context)
{
    struct interaction *interaction = context;
    if (interaction->first_try->first_reply == FIRST_REPLY_PRIVATE) {
        hand_to_host(interaction);
        return;
    }
    response_note_reply(interaction->response, FIRST_REPLY_PUBLIC);
    refuse(interaction, went_through);
}

/* Mentions are numbered in the text, so two challenges to different people would otherwise look the same. */
static char *command_of(const struct incoming *message)
{
    struct buffer command = {0};
    buffer_add_text(&command, message->text);
    for (size_t i = 0; i < message->mention_count; i++)
        buffer_format(&command, " %s", message->mentions[i].id);
    return buffer_take(&command);
}

static void submit(void *context)
{
    struct interaction *interaction = context;
    const struct incoming *message = &interaction->pending->message;
    if (message->attachment.length == 0) {
        interaction->response->command = command_of(message);
        interaction->first_try = response_find_first_try(interaction->response);
    }
    if (!interaction->first_try)
        hand_to_host(interaction);
    else if (interaction->first_try->first_reply == FIRST_REPLY_AWAITED)
        response_await_reply(interaction->first_try, settle_repeat, interaction);
    else
        settle_repeat(interaction);
}

static void open_form(struct interaction *interaction, const struct form *form)
{
    struct json_object *data = form_write(form, interaction->pending->message.kind);
    if (!data) {
        refuse(interaction, too_long);
        return;
    }
    response_call_back(interaction->response, CALLBACK_FORM, data, (struct file){0}, NULL, NULL);
    finish(interaction);
}

/* A form cannot follow a deferral. Without one, the command gives the text in a message. */
static void on_form_text(void *context, const struct suggestion *suggestions, size_t count)
{
    struct interaction *interaction = context;
    const char *text = count ? suggestions[0].value : NULL;
    if (!text || text[utf8_prefix(text, LONGEST_FORM_TEXT)] || interaction->response->state != RESPONSE_DUE) {
        submit(interaction);
        return;
    }
    interaction->form.command = suggestions[0].label;
    interaction->form.text = text;
    open_form(interaction, &interaction->form);
}

static const struct option_spec *long_text_of(const struct command_spec *command)
{
    for (const struct option_spec *option = command ? command->options : NULL; option && option->name;
         option++)
        if (option->kind == OPTION_LONG_TEXT) return option;
    return NULL;
}

static void ask_for_long_text(struct interaction *interaction, const struct command_spec *command,
                              const char *so_far)
{
    struct discord_incoming *pending = interaction->pending;
    struct port *port = interaction->all->bot->port;
    const struct option_spec *option = long_text_of(command);
    interaction->form = (struct form){
        .title = arena_format(&pending->arena, "/%s", command->slash),
        .label = worded(&pending->arena, language_of_app(interaction), WORDS_FROM(option->about)),
        .command = so_far,
    };
    if (option->completes)
        port->suggest(port, &pending->message, option->name, "", on_form_text, interaction);
    else
        open_form(interaction, &interaction->form);
}

/* A slash command as it was used. */
struct slash_call {
    struct buffer text;
    struct json_object *attachment;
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
    if (!value) return;
    if (option->completes) value = choice_read(use->text.arena, value);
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
    const struct option_spec *long_text = long_text_of(command);
    if (long_text && long_text->lead && !use->attachment) buffer_format(&use->text, " %s", long_text->lead);
    pending->message.kind = INCOMING_COMMAND;
    discord_incoming_set_text(pending, buffer_text(&use->text), resolved);
    return command;
}

static bool read_person_command(struct discord_incoming *pending, struct json_object *data)
{
    const struct command_spec *command = slash_used_on_person(&pending->bot->slash, data);
    if (!command) return false;
    const char *text =
        arena_format(&pending->arena, "%s <@%" PRIu64 ">", command->name, snowflake_get(data, "target_id"));
    pending->message.kind = INCOMING_COMMAND;
    discord_incoming_set_text(pending, text, json_get_object(data, "resolved"));
    return true;
}

static void take_command(struct interaction *interaction, struct json_object *data)
{
    if (read_person_command(interaction->pending, data)) {
        submit(interaction);
        return;
    }
    struct slash_call use;
    const struct command_spec *command = read_slash_call(interaction->pending, data, &use);
    if (!command)
        refuse(interaction, out_of_date);
    else if (long_text_of(command) && !use.attachment)
        ask_for_long_text(interaction, command, buffer_text(&use.text));
    else if (!discord_incoming_download(interaction->pending, use.attachment, submit, interaction))
        submit(interaction);
}

/* If the button is under the refusal of a form, what that form held, so that it need not be written again. */
static const char *refused_text(const struct interaction *interaction, const char *command)
{
    const char *earlier = response_source_command(interaction->response);
    const char *text = earlier ? after_prefix(earlier, command) : NULL;
    return text && *text == ' ' && !text[1 + utf8_prefix(text + 1, LONGEST_FORM_TEXT)] ? text + 1 : NULL;
}

/* The host answers a press that is none of ours, as it does any command that it does not know. */
static void take_press(struct interaction *interaction, struct json_object *data, struct json_object *source)
{
    struct discord_incoming *pending = interaction->pending;
    struct press press = components_read(&pending->arena, data);
    const char *text = press.command ? press.command : "unknown", *rest;
    const struct command_spec *command = slash_for_text(&pending->bot->slash, text, &rest);
    pending->message.kind = INCOMING_ACTION;
    discord_incoming_set_text(pending, text, NULL);
    if (json_get_array(data, "values"))
        interaction->response->menu_rows = json_object_get(json_get_array(source, "components"));
    if (press.asks)
        open_form(interaction, &(struct form){press.asks, press.asks, text, refused_text(interaction, text)});
    else if (long_text_of(command))
        ask_for_long_text(interaction, command, text);
    else
        submit(interaction);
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
    if (interaction->response->state == RESPONSE_DUE)
        response_call_back(interaction->response, CALLBACK_CHOICES, choices_write(suggestions, count),
                           (struct file){0}, NULL, NULL);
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
    /* A form's answer is a message of its own, even if a button opened the form. */
    struct json_object *source =
        json_get_integer(event, "type", 0) == TYPE_COMPONENT ? json_get_object(event, "message") : NULL;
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
    const char *locale = json_get_text(event, "locale");
    pending->message.locale = locale ? arena_string(&pending->arena, locale) : NULL;
    pending->message.is_moderator = snowflake_get(member, "permissions") & PERMISSIONS_MODERATING;
    pending->message.moderates_only_channel =
        pending->message.is_moderator && !guilds_is_moderator(&all->bot->guilds, token.place.guild,
                                                              token.user, json_get_array(member, "roles"));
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
        take_press(interaction, data, json_get_object(event, "message"));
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
