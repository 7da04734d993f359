#include "adapters/matrix/incoming/room_membership.h"

#include <inttypes.h>

#include "adapters/matrix/client/ids.h"
#include "common/log.h"
#include "common/moment.h"
#include "common/wording.h"

static bool may_speak(const struct bot *bot, struct room *room)
{
    const char *type = room->is_encrypted ? "m.room.encrypted" : "m.room.message";
    if (room_lets_send(room, bot->user, type)) return true;
    if (!room->has_logged_silence)
        log_warning("matrix: the bot's power level in %s is too low to send messages (%s)", room->id, type);
    room->has_logged_silence = true;
    return false;
}

void report_added(struct bot *bot, struct room *room)
{
    if (!room->is_newly_joined || !may_speak(bot, room)) return;
    room->is_newly_joined = false;
    room->is_unsaved = true;
    if (room_first_of(bot, room) != room) return;
    struct arena arena = {0};
    const char *channel = to_host_id(&arena, room->id);
    struct incoming added = {
        .kind = INCOMING_ADDED,
        .id = arena_format(&arena, "%s added %" PRId64, channel, wall_time()),
        .community = channel,
        .channel = channel,
        .is_direct = room->began_as_direct,
        .text = room_lets_send(room, bot->user, "m.reaction")
                    ? ""
                    : worded(&arena, default_language(), WORDS_IN("permission", "Send reactions")),
    };
    batch_add_message(store_batch(bot->store), &added);
    arena_free(&arena);
}

void report_removed(struct bot *bot, const char *room)
{
    struct arena arena = {0};
    const char *channel = to_host_id(&arena, room);
    batch_add_message(store_batch(bot->store),
                      &(struct incoming){
                          .kind = INCOMING_REMOVED,
                          .id = arena_format(&arena, "%s removed %" PRId64, channel, wall_time()),
                          .community = channel,
                          .channel = channel,
                          .text = "",
                      });
    arena_free(&arena);
}
