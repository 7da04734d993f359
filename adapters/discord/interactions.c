#include "adapters/discord/interactions.h"

#include <stdlib.h>

#include "adapters/discord/answer.h"
#include "adapters/discord/arrival.h"
#include "adapters/discord/components.h"
#include "adapters/discord/snowflake.h"
#include "common/strings.h"

enum interaction_type { TYPE_COMMAND = 2, TYPE_COMPONENT = 3, TYPE_AUTOCOMPLETE = 4, TYPE_FORM = 5 };

enum {
    FLAG_EPHEMERAL = 64,
    MOST_CHOICES = 25,
    /* Past this many, an interaction is turned away: it cannot be left to wait, as a typed message can. */
    MOST_UNSTORED = 8192,
    MOST_IN_HAND = 1024,
};

static const char out_of_date[] = "That is from another version of this bot. Please try the command again.";
static const char too_busy[] =
    "I am too busy just now, and nothing has changed. Please try again in a moment.";
static const char too_long[] = "Those options are too long to go with a form. Please shorten them.";

/* An interaction that is not yet with the host, or whose choices are not yet back. */
struct interaction {
    LIST_ENTRY(interaction) link;
    struct interactions *all;
    struct answer *answer;
    struct arrival *arrival;
};

struct interactions {
    struct bot *bot;
    LIST_HEAD(, interaction) in_hand;
    size_t count;
};

static void finish(struct interaction *interaction)
{
    LIST_REMOVE(interaction, link);
    interaction->all->count--;
    answer_release(interaction->answer);
    arrival_free(interaction->arrival);
    free(interaction);
}

static void refuse(struct interaction *interaction, const char *why)
{
    answer_part_with(interaction->answer, why, 0);
    finish(interaction);
}

static void submit(void *context)
{
    struct interaction *interaction = context;
    struct arrival *arrival = interaction->arrival;
    struct batch *batch = batch_new();
    arrival->message.answer_token = answer_token(&arrival->arena, interaction->answer);
    batch_add_message(batch, &arrival->message);
    bot_submit(interaction->all->bot, batch);
    finish(interaction);
}

static void open_form(struct interaction *interaction, const char *title, const char *label,
                      const char *command)
{
    struct json_object *form = form_write(title, label, command, interaction->arrival->message.kind);
    if (!form) {
        refuse(interaction, too_long);
        return;
    }
    answer_call_back(interaction->answer, CALLBACK_FORM, form, (struct file){0}, NULL, NULL);
    finish(interaction);
}

/* A slash command as it was used. */
struct use {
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

static void add_option(struct use *use, const struct option_spec *option, struct json_object *given,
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
static const struct command_spec *read_use(struct arrival *arrival, struct json_object *data, struct use *use)
{
    struct json_object *options = NULL, *resolved = json_get_object(data, "resolved");
    const struct command_spec *command = slash_used(&arrival->bot->slash, data, &options);
    if (!command) return NULL;
    *use = (struct use){.text = {.arena = &arrival->arena}};
    buffer_add_text(&use->text, command->name);
    for (const struct option_spec *option = command->options; option && option->name; option++)
        add_option(use, option, find_option(options, option->name), resolved);
    if (use->long_text && use->long_text->lead && !use->attachment)
        buffer_format(&use->text, " %s", use->long_text->lead);
    arrival->message.kind = INCOMING_COMMAND;
    arrival_set_text(arrival, buffer_text(&use->text), resolved);
    return command;
}

static void take_command(struct interaction *interaction, struct json_object *data)
{
    struct use use;
    const struct command_spec *command = read_use(interaction->arrival, data, &use);
    if (!command)
        refuse(interaction, out_of_date);
    else if (use.long_text && !use.attachment)
        open_form(interaction, arena_format(use.text.arena, "/%s", command->slash), use.long_text->about,
                  buffer_text(&use.text));
    else if (!arrival_download(interaction->arrival, use.attachment, submit, interaction))
        submit(interaction);
}

static void take_press(struct interaction *interaction, struct json_object *data)
{
    struct arrival *arrival = interaction->arrival;
    struct press press = components_read(&arrival->arena, data);
    arrival->message.kind = INCOMING_ACTION;
    if (!press.command) {
        refuse(interaction, out_of_date);
    } else if (press.asks) {
        open_form(interaction, press.asks, press.asks, press.command);
    } else {
        arrival_set_text(arrival, press.command, NULL);
        submit(interaction);
    }
}

static void take_form(struct interaction *interaction, struct json_object *data)
{
    struct arrival *arrival = interaction->arrival;
    const char *text = form_read(&arrival->arena, data, &arrival->message.kind);
    if (text) {
        arrival_set_text(arrival, text, NULL);
        submit(interaction);
    } else {
        refuse(interaction, out_of_date);
    }
}

static void on_suggestions(void *context, const struct suggestion *suggestions, size_t count)
{
    struct interaction *interaction = context;
    if (interaction->answer->state == ANSWER_OWED) {
        struct json_object *data = json_object_new_object(), *choices = json_set_array(data, "choices");
        for (size_t i = 0; i < count && i < MOST_CHOICES; i++) {
            struct json_object *choice = json_push_object(choices);
            json_set_text(choice, "name", suggestions[i].label);
            json_set_text(choice, "value", suggestions[i].value);
        }
        answer_call_back(interaction->answer, CALLBACK_CHOICES, data, (struct file){0}, NULL, NULL);
    }
    finish(interaction);
}

static void take_typing(struct interaction *interaction, struct json_object *data, bool is_busy)
{
    struct port *port = interaction->all->bot->port;
    struct use use;
    interaction->answer->wants_choices = true;
    if (!is_busy && read_use(interaction->arrival, data, &use) && use.focused)
        port->suggest(port, &interaction->arrival->message, use.focused->name, use.typed, on_suggestions,
                      interaction);
    else
        on_suggestions(interaction, NULL, 0);
}

static struct ticket ticket_of(const struct bot *bot, struct json_object *event, struct json_object *user)
{
    uint64_t guild = snowflake_get(event, "guild_id"), channel = snowflake_get(event, "channel_id");
    struct json_object *source = json_get_object(event, "message");
    struct ticket ticket = {
        .id = snowflake_get(event, "id"),
        .user = snowflake_get(user, "id"),
        .place = place_of_channel(guild, json_get_object(event, "channel")),
        .permissions = guild ? snowflake_get(event, "app_permissions") : PERMITS_WANTED,
        .source = snowflake_get(source, "id"),
        .token = json_get_text(event, "token"),
    };
    if (!ticket.place.channel) ticket.place = guilds_place(&bot->guilds, guild, channel);
    if (!ticket.place.channel) ticket.place.channel = channel;
    if (ticket.permissions & PERMIT_ADMINISTRATOR) ticket.permissions = PERMITS_WANTED;
    if (json_get_integer(source, "flags", 0) & FLAG_EPHEMERAL)
        ticket.source_maker = snowflake_get(json_get_object(source, "interaction_metadata"), "id");
    return ticket;
}

/* NULL for a repeat, or for one that lacks what every interaction has. */
static struct interaction *begin(struct interactions *all, struct json_object *event)
{
    struct json_object *member = json_get_object(event, "member");
    struct json_object *user = json_get_object(member ? member : event, "user");
    struct ticket ticket = ticket_of(all->bot, event, user);
    struct answer *answer = ticket.user && ticket.place.channel ? answer_open(all->bot, &ticket) : NULL;
    if (!answer) return NULL;
    struct arrival *arrival = arrival_new(all->bot, ticket.id, ticket.place, user, member);
    arrival->message.is_moderator = snowflake_get(member, "permissions") & PERMITS_MODERATING;
    struct interaction *interaction = allocate(1, sizeof *interaction);
    *interaction = (struct interaction){.all = all, .answer = answer, .arrival = arrival};
    LIST_INSERT_HEAD(&all->in_hand, interaction, link);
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
    bool is_busy = interactions->bot->unstored >= MOST_UNSTORED || interactions->count > MOST_IN_HAND;
    if (type == TYPE_AUTOCOMPLETE)
        take_typing(interaction, data, is_busy || interactions->count > MOST_IN_HAND / 2);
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
    for (struct interaction *each = LIST_FIRST(&interactions->in_hand), *next; each; each = next) {
        next = LIST_NEXT(each, link);
        finish(each);
    }
    free(interactions);
}
