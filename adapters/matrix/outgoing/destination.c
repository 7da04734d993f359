#include "adapters/matrix/outgoing/destination.h"

#include "adapters/matrix/client/ids.h"
#include "adapters/matrix/rooms/direct.h"
#include "common/moment.h"
#include "common/strings.h"

/* How long messages are kept for a private room's replacement, to which someone must invite the bot. */
#define WAIT_FOR_INVITATION (14 * DAY)

static struct destination closed(const char *why)
{
    return (struct destination){.kind = DESTINATION_CLOSED, .why = why};
}

static struct destination in_room(const struct bot *bot, struct room *room)
{
    if (!room || !room->is_joined) return closed("the bot is not in that room");
    if (room->successor && wall_time() - room->replaced_at < WAIT_FOR_INVITATION)
        return (struct destination){.kind = DESTINATION_AWAITED};
    if (room->is_encrypted && !bot->options->encryption)
        return closed("the room is encrypted, and matrix.encryption is off");
    if (room->is_encrypted && !bot->crypto) return (struct destination){.kind = DESTINATION_AWAITED};
    return (struct destination){.kind = DESTINATION_READY, .room = room};
}

/* Someone who has declined or left a direct chat is not invited again. */
static struct destination in_direct_chat(struct bot *bot, const char *user)
{
    if (!is_user_id(user)) return closed("that is no Matrix user");
    struct room *room = direct_room(bot, user);
    if (!room) return (struct destination){.kind = DESTINATION_NEEDS_CREATING};
    bool is_new = direct_is_new(bot, user);
    if (is_new && !room->creators) return (struct destination){.kind = DESTINATION_AWAITED};
    if (room->is_joined && !room->members.is_complete)
        return (struct destination){.kind = DESTINATION_NEEDS_MEMBERS, .room = room};
    room_save(bot, room);
    if (is_new && room->is_joined && !table_get(&room->members.by_id, user))
        return (struct destination){.kind = DESTINATION_AWAITED};
    if (!same_text(room->partner, user))
        return closed("the direct chat has been left, or is no longer private");
    if (!is_new && members_status(&room->members, user) != MEMBER_JOINED)
        return closed("the invitation to a direct chat has not been accepted");
    struct destination destination = in_room(bot, room);
    return destination.kind == DESTINATION_AWAITED ? closed("the direct chat cannot be used now")
                                                   : destination;
}

static struct room *channel_room(struct bot *bot, const struct outgoing *message)
{
    return room_latest_of(bot, room_find(bot, from_host_id(message->channel)));
}

bool destination_must_encrypt(struct bot *bot, const struct outgoing *message)
{
    const struct room *room = channel_room(bot, message);
    return room && room->is_encrypted;
}

struct destination destination_of(struct bot *bot, const struct outgoing *message)
{
    if (!message->direct_to) return in_room(bot, channel_room(bot, message));
    struct destination destination = in_direct_chat(bot, from_host_id(message->direct_to));
    if (!destination_must_encrypt(bot, message)) return destination;
    bool would_be_clear =
        destination.kind == DESTINATION_READY ? !destination.room->is_encrypted : !bot->crypto;
    return would_be_clear ? closed("the game's room is encrypted, and the direct chat is not") : destination;
}
