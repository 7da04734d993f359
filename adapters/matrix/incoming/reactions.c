#include "adapters/matrix/incoming/reactions.h"

#include "adapters/matrix/client/ids.h"
#include "adapters/matrix/crypto/crypto.h"
#include "adapters/matrix/incoming/message_parse.h"
#include "adapters/matrix/outgoing/notices.h"
#include "adapters/matrix/rooms/choices.h"
#include "common/strings.h"

/* Some clients wrap a reaction in an encrypted event. Its symbol and message are outside even then, where a
 * server could change them, so decrypting it would prove nothing. */
bool reaction_is_choice(const struct bot *bot, const struct room *room, struct json_object *event)
{
    const char *type = json_get_text(event, "type");
    if (!same_text(type, "m.reaction") && !(room->is_encrypted && same_text(type, "m.room.encrypted")))
        return false;
    struct arena arena = {0};
    bool has_meaning = choice_of(bot, room, event, &arena).command != NULL;
    arena_free(&arena);
    return has_meaning;
}

/* A reaction does not show which device sent it. So from someone whom cross-signing protects, it counts only
 * while all their devices are verified, and never for what could decide a game. */
static bool counts(struct bot *bot, const struct room *room, const struct choice *choice)
{
    enum device_trust trust = bot->options->device_trust;
    if (!room->is_encrypted || trust == TRUST_ALL) return true;
    if (trust != TRUST_SIGNED_IF_ANY_IDENTITY || !bot->crypto ||
        !device_list_is_current(bot->crypto, choice->chooser))
        return false;
    if (!device_list_has_identity(bot->crypto, choice->chooser)) return true;
    return !choice->affects_play && device_list_unverified(bot->crypto, choice->chooser).count == 0;
}

bool reaction_parse(struct bot *bot, const struct room *room, struct json_object *event, struct arena *arena,
                    struct incoming *message)
{
    struct choice choice = choice_of(bot, room, event, arena);
    if (!choice.command) return false;
    if (!counts(bot, room, &choice)) {
        notices_ask_to_type(bot, room, &choice);
        return false;
    }
    *message = message_envelope(bot, room, event, arena);
    message->kind = INCOMING_ACTION;
    message->text = choice.command;
    message->thread = to_host_id(arena, choice.thread);
    choice_note_taken(bot, json_get_text(event, "event_id"), &choice);
    return true;
}
