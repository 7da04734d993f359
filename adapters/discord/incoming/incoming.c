#include "adapters/discord/incoming/incoming.h"

#include <stdlib.h>
#include <string.h>

#include "adapters/discord/api/account.h"
#include "adapters/discord/api/snowflake.h"
#include "common/moment.h"
#include "common/sentence.h"
#include "common/strings.h"

#define DOWNLOAD_TIMEOUT (15 * SECOND)

static const char too_large[] = UNWORDED("it is larger than 64 KiB");

static struct person person_of(struct arena *arena, struct json_object *user, struct json_object *member)
{
    const char *name = json_get_text(member, "nick");
    if (!name) name = json_get_text(user, "global_name");
    if (!name) name = json_get_text(user, "username");
    return (struct person){snowflake_name(arena, snowflake_get(user, "id")),
                           arena_string(arena, name ? name : "someone")};
}

struct discord_incoming *discord_incoming_new(struct bot *bot, uint64_t id, struct place place,
                                              struct json_object *user, struct json_object *member)
{
    struct discord_incoming *pending = allocate(1, sizeof *pending);
    struct arena *arena = &pending->arena;
    pending->bot = bot;
    bool stands_alone = place_stands_alone(place);
    pending->message = (struct incoming){
        .id = snowflake_name(arena, id),
        .time = snowflake_time(id),
        .sender = person_of(arena, user, member),
        .community = snowflake_name(arena, place.guild ? place.guild : place.channel),
        .channel = snowflake_name(arena, stands_alone ? place.thread : place.channel),
        .parent_channel = snowflake_name(arena, stands_alone ? place.channel : 0),
        .community_name = arena_string(arena, guilds_name(&bot->guilds, place.guild)),
        .thread = snowflake_name(arena, stands_alone ? 0 : place.thread),
        .is_direct = !place.guild,
        .is_unlisted = place.guild && !account_allows(bot->port->settings, place.guild),
        .text = "",
    };
    return pending;
}

void discord_incoming_free(struct discord_incoming *pending)
{
    if (!pending) return;
    http_cancel(pending->download);
    arena_free(&pending->arena);
    free(pending);
}

/* Its id is NULL if `people` does not hold that user. */
static struct person find_person(struct discord_incoming *pending, uint64_t id, struct json_object *people)
{
    struct snowflake_text key = snowflake_text(id);
    struct json_object *user = json_get_object(json_get_object(people, "users"), key.text);
    struct json_object *member = json_get_object(json_get_object(people, "members"), key.text);
    for (size_t i = 0; !user && i < json_count(people); i++) {
        if (snowflake_get(json_item(people, i), "id") != id) continue;
        user = json_item(people, i);
        member = json_get_object(user, "member");
    }
    struct person person = person_of(&pending->arena, user, member);
    if (id == pending->bot->guilds.bot) person.id = "self";
    return person;
}

void discord_incoming_set_text(struct discord_incoming *pending, const char *text, struct json_object *people)
{
    struct buffer out = {.arena = &pending->arena};
    struct person *mentions = NULL;
    size_t count = 0;
    for (const char *mark; (mark = strstr(text, "<@"));) {
        buffer_add(&out, text, (size_t)(mark - text));
        const char *digits = mark + 2 + (mark[2] == '!');
        size_t length = strspn(digits, "0123456789");
        uint64_t id =
            digits[length] == '>' ? snowflake_read(arena_bytes(&pending->arena, digits, length)) : 0;
        struct person person = id ? find_person(pending, id, people) : (struct person){0};
        if (person.id) {
            mentions = arena_make_room(&pending->arena, mentions, count, sizeof *mentions);
            mentions[count] = person;
            buffer_format(&out, "<@%zu>", count++);
        }
        /* What only looks like a mention loses its bracket, or it could pass for a numbered one. */
        text = person.id ? digits + length + 1 : mark + 1;
    }
    buffer_add_text(&out, text);
    pending->message.text = buffer_text(&out);
    pending->message.mentions = mentions;
    pending->message.mention_count = count;
}

static void on_downloaded(void *context, const struct http_response *response)
{
    struct discord_incoming *pending = context;
    struct incoming *message = &pending->message;
    pending->download = NULL;
    if (response->status == 200)
        message->attachment =
            (struct bytes){arena_bytes(&pending->arena, response->body, response->size), response->size};
    else
        message->attachment_fault =
            response->failure == HTTP_TOO_LARGE ? too_large : UNWORDED("Discord did not hand it over");
    pending->downloaded(pending->context);
}

bool discord_incoming_download(struct discord_incoming *pending, struct json_object *attachment,
                               void (*downloaded)(void *context), void *context)
{
    const char *url = json_get_text(attachment, "url");
    if (!url) return false;
    if (json_get_integer(attachment, "size", 0) > LARGEST_ATTACHMENT) {
        pending->message.attachment_fault = too_large;
        return false;
    }
    /* The address is signed, and must never be sent the bot's token. */
    struct http_request request = {
        .url = url, .timeout_ms = DOWNLOAD_TIMEOUT, .max_bytes = LARGEST_ATTACHMENT};
    pending->downloaded = downloaded;
    pending->context = context;
    pending->download = http_start(pending->bot->http, &request, on_downloaded, pending);
    return true;
}
