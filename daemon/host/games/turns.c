#include "daemon/host/games/turns.h"

#include "common/strings.h"
#include "daemon/host/games/access.h"
#include "daemon/host/games/game_flow.h"
#include "daemon/host/games/restored.h"
#include "daemon/host/games/votes.h"
#include "daemon/host/people/preferences.h"
#include "daemon/record/turn_steps.h"

static struct host_result save_draft(struct host *host, struct loaded_game *loaded, const struct actor *actor)
{
    if (game_is_put_to_vote(&loaded->game)) return voter_save_draft(host, loaded, actor);
    return game_save_with_event(host, loaded,
                                (struct game_event){.type = DRAFT_CHANGED, .seat = loaded->game.to_act});
}

struct host_result host_play_turn(struct host *host, struct loaded_game *loaded, const struct actor *actor,
                                  const struct turn_steps *steps)
{
    struct host_result result =
        game_admit(host, loaded, actor, NEEDS_OWN_TURN | NEED_SAME_DRAFT | IS_PROVISIONAL | FOR_VOTERS_TOO);
    if (host_refused(result)) return result;

    struct game_state state = loaded->state;
    struct game_refusal illegal = {.code = REFUSED_ILLEGAL_TURN, .loaded = loaded};
    size_t legal = turn_steps_play_legal(&state, steps, NULL, &illegal.rule);
    illegal.amount = (int64_t)legal;
    if (steps->count == 0 || legal < steps->count) return game_refuse_with(host, illegal);

    if (!game_mid_turn(&state) && game_is_put_to_vote(&loaded->game))
        return vote_for_steps(host, loaded, actor, steps);
    if (!game_mid_turn(&state) && !confirms_turns(host, actor->person.id)) {
        result = restore_check(host, loaded, actor);
        return host_refused(result) ? result : game_play(host, loaded, steps, actor);
    }
    loaded->draft = *steps;
    loaded->question.about = NULL;
    return save_draft(host, loaded, actor);
}

struct host_result host_confirm_turn(struct host *host, struct loaded_game *loaded, const struct actor *actor)
{
    struct host_result result = game_admit(host, loaded, actor, NEEDS_OWN_TURN | NEED_SAME_DRAFT);
    if (host_refused(result)) return result;
    if (loaded->draft.count == 0) return game_refuse(host, loaded, REFUSED_NOTHING_TO_CONFIRM);
    if (!draft_is_whole_turn(loaded)) return game_refuse(host, loaded, REFUSED_TURN_UNFINISHED);
    return game_play(host, loaded, &loaded->draft, actor);
}

struct host_result host_undo_draft(struct host *host, struct loaded_game *loaded, const struct actor *actor)
{
    struct host_result result =
        game_admit(host, loaded, actor, NEEDS_IN_PLAY | IS_PROVISIONAL | FOR_VOTERS_TOO);
    if (host_refused(result)) return result;
    if (loaded->game.to_act != seat_acted_for(host, loaded, actor) || loaded->draft.count == 0)
        return game_refuse(host, loaded, REFUSED_NOTHING_TO_UNDO);
    loaded_game_drop_draft(loaded);
    return save_draft(host, loaded, actor);
}

struct host_result host_keep_question(struct host *host, struct loaded_game *loaded,
                                      const struct actor *actor, const char *words)
{
    struct host_result result =
        game_admit(host, loaded, actor, NEEDS_OWN_TURN | IS_PROVISIONAL | FOR_VOTERS_TOO);
    if (host_refused(result)) return result;
    loaded->question = (struct open_question){words, actor->received};
    return save_draft(host, loaded, actor);
}

void host_update_name(struct host *host, struct loaded_game *loaded, const struct actor *actor)
{
    struct game_row *game = &loaded->game;
    enum seat seat;
    if (!game_is_open(game) || !seat_of_person(game, actor->person.id, &seat)) return;
    /* People go by other names in other places. */
    if (!actor_is_in_channel_of(game, seat, actor)) return;
    if (same_text(game->seats[seat].person.name, actor->person.name)) return;
    game->seats[seat].person.name = actor->person.name;
    seat_store(host->db, game, seat);
}
