#include "daemon/host/games/seed_order.h"

#include "common/strings.h"
#include "storage/tables/commitments.h"

enum { UNKNOWN_DATE = 1 };

struct host_result seed_check(struct host *host, const struct loaded_game *loaded, enum seat seat,
                              const struct actor *actor, struct army_choice army)
{
    const struct game_row *game = &loaded->game;
    /* After a restore, a message that is read again counts only if it passed this the first time. */
    if (game->chain.length == 0 || actor->sent == 0 || actor->is_reread) return NOT_REFUSED;
    const char *channel = game->seats[seat].venue.channel, *network = network_of(host, channel);
    int64_t posted = commitment_posted(host->db, game->number, seat);
    if (posted > UNKNOWN_DATE) {
        /* The page and other networks have clocks of their own, and learn of the game from that post. */
        bool is_early = actor->sent < posted && same_text(network_of(host, actor->message), network);
        return is_early ? game_refuse(host, loaded, REFUSED_OLDER_THAN_COMMITMENT) : NOT_REFUSED;
    }
    if (posted != UNKNOWN_DATE && commitment_is_in_outbox(host->db, game->number, network, channel))
        return game_refuse_with(host, (struct game_refusal){.code = REFUSED_COMMITMENT_ON_ITS_WAY,
                                                            .loaded = loaded,
                                                            .amount = army.is_named,
                                                            .text = army.text});
    if (posted == COMMITMENT_FAILED) return game_refuse(host, loaded, REFUSED_COMMITMENT_UNPOSTED);
    /* The network gave no date, or no receipt is to come, as for a challenge that version 0.1.0 made. */
    bool is_early = (posted == UNKNOWN_DATE || !game->is_prompt_shown) && actor->sent < game->created;
    return is_early ? game_refuse(host, loaded, REFUSED_OLDER_THAN_COMMITMENT) : NOT_REFUSED;
}

void host_commitment_posted(struct host *host, int64_t game, const char *channel, int64_t date)
{
    commitment_note_posted(host->db, game, channel, date > UNKNOWN_DATE ? date : UNKNOWN_DATE);
}

void host_commitment_failed(struct host *host, int64_t game, const char *channel)
{
    commitment_note_posted(host->db, game, channel, COMMITMENT_FAILED);
}
