#include "daemon/host/community/say.h"

#include "common/strings.h"
#include "common/utf8.h"
#include "daemon/host/community/refusals.h"
#include "daemon/host/games/access.h"
#include "daemon/host/people/access.h"
#include "daemon/host/people/bans.h"
#include "daemon/host/people/blocks.h"
#include "daemon/host/people/preferences.h"

static bool takes_lines(struct host *host, const struct game_seat *listener, const char *speaker)
{
    return !has_blocked(host, listener->person.id, speaker) &&
           !is_banned(host, listener->venue.community, speaker) &&
           !same_text(chosen_by(host, listener->person.id, SAY_SETTING), "off") &&
           !same_text(preference_value(channel_preferences(host, listener->venue.channel), SAY_SETTING),
                      "off");
}

struct host_result host_say(struct host *host, const struct loaded_game *loaded, const struct actor *actor,
                            const char *text)
{
    const struct game_row *game = &loaded->game;
    struct host_result result = game_check(host, loaded, actor, NEED_SEAT | NEED_BEGUN);
    if (!host_refused(result)) result = access_check(host, actor);
    if (host_refused(result)) return result;
    /* After a restore it has probably been passed on already. */
    if (actor->is_reread) return game_refuse(host, loaded, REFUSED_UNCONFIRMED);
    enum seat seat;
    /* One member does not speak for a crowd. */
    if (!seat_of_person(game, actor->person.id, &seat))
        return game_refuse(host, loaded, REFUSED_NOT_A_PLAYER);
    if (!game_has_two_channels(game)) return community_refuse(host, REFUSED_SAME_CHANNEL, 0);
    if (!*text) return community_refuse(host, REFUSED_LINE_EMPTY, 0);
    if (text[utf8_prefix(text, LONGEST_LINE_SAID)])
        return community_refuse(host, REFUSED_LINE_TOO_LONG, LONGEST_LINE_SAID);
    int64_t said = lines_said(host->db, game, seat);
    if (said >= MOST_LINES_A_TURN) return community_refuse(host, REFUSED_TOO_MANY_LINES, MOST_LINES_A_TURN);

    lines_said_store(host->db, game, seat, said + 1);
    return community_finish(
        host, (struct community_event){
                  .type = LINE_SAID,
                  .loaded = loaded,
                  .seat = seat,
                  .text = text,
                  .is_passed_on = takes_lines(host, &game->seats[other_seat(seat)], actor->person.id)});
}
