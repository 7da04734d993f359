#include "adapters/discord/api/guilds.h"

#include <stdlib.h>

#include "adapters/discord/api/snowflake.h"
#include "common/sentence.h"
#include "common/strings.h"

#define PERMISSIONS_ALL UINT64_MAX

enum channel_type {
    TYPE_ANNOUNCEMENT_THREAD = 10,
    TYPE_PUBLIC_THREAD = 11,
    TYPE_PRIVATE_THREAD = 12,
    TYPE_FORUM = 15,
    TYPE_MEDIA = 16,
};

/* A role's permissions, or a channel's overwrite for a role or member. */
struct grant {
    uint64_t holder, allow, deny;
};

struct grants {
    struct grant *items;
    size_t count;
};

struct ids {
    uint64_t *items;
    size_t count;
};

struct channel {
    uint64_t id, parent; /* only a thread has a parent here */
    int64_t type;
    struct grants overwrites;
};

struct guild {
    uint64_t id, owner;
    char *name;
    uint64_t bot, own_role;
    struct grants roles;
    struct ids bot_roles;
    struct channel *channels;
    size_t channel_count;
};

static void add_each_name(struct buffer *out, uint64_t permissions,
                          void (*add)(struct buffer *out, const struct sentence *name))
{
    const struct {
        uint64_t bit;
        const struct sentence *name;
    } names[] = {
        {PERMISSION_VIEW, WORDS_IN("Discord permission", "View Channel")},
        {PERMISSION_SEND, WORDS_IN("Discord permission", "Send Messages")},
        {PERMISSION_SEND_IN_THREADS, WORDS_IN("Discord permission", "Send Messages in Threads")},
        {PERMISSION_CREATE_THREADS, WORDS_IN("Discord permission", "Create Public Threads")},
        {PERMISSION_ATTACH, WORDS_IN("Discord permission", "Attach Files")},
        {PERMISSION_HISTORY, WORDS_IN("Discord permission", "Read Message History")},
    };
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (permissions & names[i].bit) add(out, names[i].name);
}

void permissions_add_lines(struct buffer *out, uint64_t permissions)
{
    add_each_name(out, permissions, say_line);
}

void permissions_add_names(struct buffer *out, uint64_t permissions)
{
    struct buffer list = {0};
    add_each_name(&list, permissions, list_add);
    int count = __builtin_popcountll(permissions & PERMISSIONS_WANTED);
    sentence_add(out,
                 PLURAL("the {names} permission", "the {names} permissions", count, ALL_OF("names", &list)));
    buffer_free(&list);
}

/* Its id, type and parent. */
static struct channel read_channel(struct json_object *data)
{
    struct channel channel = {.id = snowflake_get(data, "id"), .type = json_get_integer(data, "type", 0)};
    if (channel.type >= TYPE_ANNOUNCEMENT_THREAD && channel.type <= TYPE_PRIVATE_THREAD)
        channel.parent = snowflake_get(data, "parent_id");
    return channel;
}

static struct guild *find_guild(const struct guilds *guilds, uint64_t id)
{
    return table_get(&guilds->by_id, snowflake_text(id).text);
}

static struct channel *find_channel(const struct guild *guild, uint64_t id)
{
    for (size_t i = 0; guild && i < guild->channel_count; i++)
        if (guild->channels[i].id == id) return &guild->channels[i];
    return NULL;
}

static struct grant *find_grant(const struct grants *grants, uint64_t holder)
{
    for (size_t i = 0; i < grants->count; i++)
        if (grants->items[i].holder == holder) return &grants->items[i];
    return NULL;
}

static void put_grant(struct grants *grants, struct grant grant)
{
    struct grant *known = find_grant(grants, grant.holder);
    if (!known) {
        grants->items = make_room(grants->items, grants->count, sizeof *grants->items);
        known = &grants->items[grants->count++];
    }
    *known = grant;
}

static struct ids read_ids(struct json_object *array)
{
    struct ids ids = {.count = json_count(array)};
    if (ids.count) ids.items = allocate(ids.count, sizeof *ids.items);
    for (size_t i = 0; i < ids.count; i++)
        ids.items[i] = snowflake_read(json_as_text(json_item(array, i)));
    return ids;
}

static void clear_channel(struct channel *channel)
{
    free(channel->overwrites.items);
}

static void remove_channel(struct guild *guild, struct json_object *data)
{
    struct channel *channel = find_channel(guild, snowflake_get(data, "id"));
    if (!channel) return;
    clear_channel(channel);
    *channel = guild->channels[--guild->channel_count];
}

static void add_channel(struct guild *guild, struct json_object *data)
{
    /* Archived threads would pile up for ever, and Discord announces each one again as it reopens. */
    if (json_get_flag(json_get_object(data, "thread_metadata"), "archived")) return;
    struct channel channel = read_channel(data);
    struct json_object *overwrites = json_get_array(data, "permission_overwrites");
    for (size_t i = 0; i < json_count(overwrites); i++) {
        struct json_object *each = json_item(overwrites, i);
        put_grant(&channel.overwrites, (struct grant){snowflake_get(each, "id"), snowflake_get(each, "allow"),
                                                      snowflake_get(each, "deny")});
    }
    guild->channels = make_room(guild->channels, guild->channel_count, sizeof *guild->channels);
    guild->channels[guild->channel_count++] = channel;
}

static void put_channel(struct guild *guild, struct json_object *data)
{
    remove_channel(guild, data);
    add_channel(guild, data);
}

static void put_role(struct guild *guild, struct json_object *role)
{
    if (snowflake_get(json_get_object(role, "tags"), "bot_id") == guild->bot)
        guild->own_role = snowflake_get(role, "id");
    put_grant(&guild->roles,
              (struct grant){snowflake_get(role, "id"), snowflake_get(role, "permissions"), 0});
}

static void for_each(struct guild *guild, struct json_object *data, const char *key,
                     void (*take)(struct guild *guild, struct json_object *item))
{
    struct json_object *items = json_get_array(data, key);
    for (size_t i = 0; i < json_count(items); i++)
        take(guild, json_item(items, i));
}

static void put_member(struct guild *guild, struct json_object *member)
{
    if (snowflake_get(json_get_object(member, "user"), "id") != guild->bot) return;
    free(guild->bot_roles.items);
    guild->bot_roles = read_ids(json_get_array(member, "roles"));
}

static void free_guild(void *context)
{
    struct guild *guild = context;
    if (!guild) return;
    for (size_t i = 0; i < guild->channel_count; i++)
        clear_channel(&guild->channels[i]);
    free(guild->name);
    free(guild->channels);
    free(guild->roles.items);
    free(guild->bot_roles.items);
    free(guild);
}

static void remove_guild(struct guilds *guilds, struct json_object *data)
{
    free_guild(table_remove(&guilds->by_id, snowflake_text(snowflake_get(data, "id")).text));
}

static void update_guild(struct guild *guild, struct json_object *data)
{
    guild->owner = snowflake_get(data, "owner_id");
    free(guild->name);
    guild->name = copy_string(json_get_text(data, "name"));
}

static void put_guild(struct guilds *guilds, struct json_object *data)
{
    remove_guild(guilds, data);
    if (json_get_flag(data, "unavailable") || !snowflake_get(data, "id")) return;
    struct guild *guild = allocate(1, sizeof *guild);
    *guild = (struct guild){.id = snowflake_get(data, "id"), .bot = guilds->bot};
    update_guild(guild, data);
    for_each(guild, data, "roles", put_role);
    for_each(guild, data, "channels", add_channel);
    for_each(guild, data, "threads", add_channel);
    for_each(guild, data, "members", put_member);
    table_put(&guilds->by_id, snowflake_text(guild->id).text, guild);
}

static void notice_within(struct guild *guild, const char *event, struct json_object *data)
{
    const char *change = after_prefix(event, "CHANNEL_");
    if (!change) change = after_prefix(event, "THREAD_");
    if (same_text(change, "CREATE") || same_text(change, "UPDATE"))
        put_channel(guild, data);
    else if (same_text(change, "DELETE"))
        remove_channel(guild, data);
    else if (same_text(event, "THREAD_LIST_SYNC"))
        for_each(guild, data, "threads", put_channel);
    else if (same_text(event, "GUILD_ROLE_CREATE") || same_text(event, "GUILD_ROLE_UPDATE"))
        put_role(guild, json_get_object(data, "role"));
    else if (same_text(event, "GUILD_ROLE_DELETE"))
        put_grant(&guild->roles, (struct grant){.holder = snowflake_get(data, "role_id")});
    else if (same_text(event, "GUILD_MEMBER_UPDATE"))
        put_member(guild, data);
    else if (same_text(event, "GUILD_UPDATE"))
        update_guild(guild, data);
}

void guilds_notice(struct guilds *guilds, const char *event, struct json_object *data)
{
    if (same_text(event, "GUILD_CREATE")) {
        put_guild(guilds, data);
    } else if (same_text(event, "GUILD_DELETE")) {
        remove_guild(guilds, data);
    } else {
        struct guild *guild =
            find_guild(guilds, snowflake_get(data, same_text(event, "GUILD_UPDATE") ? "id" : "guild_id"));
        if (guild) notice_within(guild, event, data);
    }
}

void guilds_free(struct guilds *guilds)
{
    table_free(&guilds->by_id, free_guild);
}

static struct place place_of(const struct guilds *guilds, uint64_t guild, const struct channel *channel)
{
    if (!channel->parent) return (struct place){.guild = guild, .channel = channel->id};
    const struct channel *parent = find_channel(find_guild(guilds, guild), channel->parent);
    bool is_in_forum = parent && (parent->type == TYPE_FORUM || parent->type == TYPE_MEDIA);
    enum thread_kind kind = channel->type == TYPE_PRIVATE_THREAD ? THREAD_PRIVATE
                            : is_in_forum                        ? THREAD_FORUM_POST
                                                                 : THREAD_PUBLIC;
    return (struct place){guild, channel->parent, channel->id, kind};
}

struct place guilds_place_of(const struct guilds *guilds, uint64_t guild, struct json_object *channel)
{
    struct channel described = read_channel(channel);
    return place_of(guilds, guild, &described);
}

struct place guilds_place(const struct guilds *guilds, uint64_t guild, uint64_t id)
{
    if (!guild) return (struct place){.channel = id};
    const struct channel *channel = find_channel(find_guild(guilds, guild), id);
    return channel ? place_of(guilds, guild, channel) : (struct place){.guild = guild};
}

const char *guilds_name(const struct guilds *guilds, uint64_t guild)
{
    const struct guild *found = find_guild(guilds, guild);
    return found ? found->name : NULL;
}

uint64_t guilds_bot_role(const struct guilds *guilds, uint64_t guild)
{
    const struct guild *found = find_guild(guilds, guild);
    return found ? found->own_role : 0;
}

/* Among the grants to these holders, an allowance outweighs a denial. */
static uint64_t apply(uint64_t held, const struct grants *grants, struct ids holders)
{
    uint64_t allow = 0, deny = 0;
    for (size_t i = 0; i < holders.count; i++) {
        const struct grant *grant = find_grant(grants, holders.items[i]);
        allow |= grant ? grant->allow : 0;
        deny |= grant ? grant->deny : 0;
    }
    return (held & ~deny) | allow;
}

static uint64_t permissions_of(struct guild *guild, struct place place, uint64_t user, struct ids roles)
{
    struct ids everyone = {&guild->id, 1};
    uint64_t held = apply(apply(0, &guild->roles, everyone), &guild->roles, roles);
    if (user == guild->owner || (held & PERMISSION_ADMINISTRATOR)) return PERMISSIONS_ALL;
    const struct channel *channel = find_channel(guild, place.channel);
    if (!channel) return held;
    held = apply(apply(held, &channel->overwrites, everyone), &channel->overwrites, roles);
    return apply(held, &channel->overwrites, (struct ids){&user, 1});
}

uint64_t guilds_permissions(const struct guilds *guilds, struct place place, uint64_t user,
                            struct json_object *roles)
{
    struct guild *guild = find_guild(guilds, place.guild);
    if (!guild) return 0;
    struct ids ids = read_ids(roles);
    uint64_t held = permissions_of(guild, place, user, ids);
    free(ids.items);
    return held;
}

bool guilds_is_moderator(const struct guilds *guilds, uint64_t guild, uint64_t user,
                         struct json_object *roles)
{
    return guilds_permissions(guilds, (struct place){.guild = guild}, user, roles) & PERMISSIONS_MODERATING;
}

uint64_t guilds_bot_permissions(const struct guilds *guilds, struct place place)
{
    struct guild *guild = find_guild(guilds, place.guild);
    return guild ? permissions_of(guild, place, guilds->bot, guild->bot_roles) : PERMISSIONS_ALL;
}
