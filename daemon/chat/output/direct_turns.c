#include "daemon/chat/output/direct_turns.h"

#include "common/strings.h"
#include "daemon/chat/output/announcements.h"
#include "daemon/chat/output/board_view.h"
#include "daemon/host/games/seat_kinds.h"
#include "daemon/host/page.h"
#include "daemon/host/people/preferences.h"
#include "daemon/host/time_control.h"
#include "storage/tables/conversations.h"

#define DIRECT_CHAT "direct-chat" /* a preference: its channel */

const char *direct_chat_of(struct host *host, const char *person)
{
    return chosen_by(host, person, DIRECT_CHAT);
}

void note_direct_chat(struct host *host, const struct actor *actor)
{
    if (!same_text(direct_chat_of(host, actor->person.id), actor->venue.channel))
        host_set_preference(host, actor, DIRECT_CHAT, actor->venue.channel);
}

void send_turn_directly(struct host *host, struct message_builder *builder, const struct scene *scene,
                        const struct game_row *game, const struct origin *origin)
{
    const struct game_seat *seat = &game->seats[game->to_act];
    /* In a live game, or against the computer, the player is watching already. */
    bool is_live = clock_is_live(game->control);
    if (is_live || !seat_kind_of(game, SEAT_A)->is_prompted || !seat_kind_of(game, SEAT_B)->is_prompted)
        return;
    if (is_at_board(host, seat->person.id, game->number)) return;
    struct preferences chosen = preferences_of(host->db, seat->person.id);
    if (!same_text(preference_value(chosen, "turns"), "dm")) return;

    /* This board will be the last in that chat, so a move typed under it must not go to another game. */
    memo_drop(host->db, (struct memo_key){seat->person.id, DIRECT_PLACE, MEMO_OPENED_GAME});
    const char *chat = preference_value(chosen, DIRECT_CHAT);
    if (same_text(chat, seat->venue.channel) || (origin && same_text(chat, origin->venue.channel))) return;
    message_set_scene(host, builder, scene, seat->person.id, seat->venue.channel);
    /* It is only a copy: a fresh commitment counts once it is in the channel, where the opponent sees it. */
    struct message_builder copy = *builder;
    copy.purpose = PURPOSE_VIEW;
    send_direct(host, &copy, seat->person.id, &seat->venue);
}
