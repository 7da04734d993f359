/* `vote`: a member's part in a crowd's turn. Moves, `resign` and `draw` count as votes by themselves. */
#include "daemon/chat/commands/table.h"
#include "daemon/chat/input/respond.h"
#include "daemon/chat/output/votes.h"
#include "daemon/host/games/access.h"
#include "daemon/host/games/votes.h"

static void show_tally(struct request *request)
{
    const struct game_row *game = &request->loaded->game;
    if (!expect_game(request, NEED_OPEN)) return;
    /* Another channel's votes are its own business. */
    if (!game_is_put_to_vote(game) || !actor_is_in_channel_of(game, game->to_act, request_actor(request))) {
        refuse(request,
               WORDS("No vote is open here: game #{game} waits for {player}.", NUMBER("game", game->number),
                     PERSON("player", &game->seats[game->to_act].person)));
        return;
    }
    loaded_game_drop_draft(request->loaded);
    struct message_builder *builder = tally_message(request->host, request->loaded);
    builder->is_private = true;
    answer_with(request, builder);
}

/* Hundreds may react to an old tally, and each refusal would be posted in the channel. */
static void respond_to_vote(const struct request *request, struct host_result result)
{
    if (request->message->kind == INCOMING_ACTION && !is_in_private(request))
        result.refusal = (struct host_refusal){0};
    respond(request, result);
}

static enum motion take_motion(struct request *request)
{
    if (take_if(request, "resign")) return MOTION_RESIGN;
    if (take_if(request, "draw")) return MOTION_DRAW;
    return take_if(request, "abort") ? MOTION_ABORT : MOTION_NONE;
}

/* A number with more after it is a move's, as in `1 e4`. */
static bool take_proposal(struct request *request, int64_t *number)
{
    struct request ahead = *request;
    return take_integer(&ahead, 0, INT64_MAX, number) && !peek_word(&ahead);
}

static void vote(struct request *request)
{
    struct host *host = request->host;
    const struct actor *actor = request_actor(request);
    int64_t number;
    take_one_of(request, CHOICES("for", "to"));
    enum motion motion = take_motion(request);
    if (motion) {
        if (expect_end(request))
            respond_to_vote(request, host_vote_on_motion(host, request->loaded, actor, motion));
    } else if (!peek_word(request)) {
        show_tally(request);
    } else if (take_one_of(request, CHOICES("cancel", "withdraw"))) {
        if (expect_end(request)) respond(request, host_withdraw_vote(host, request->loaded, actor));
    } else if (take_proposal(request, &number)) {
        respond_to_vote(request, host_vote(host, request->loaded, actor, number));
    } else if (expect_game(request, NEEDS_OWN_TURN | NEED_VOTER)) {
        command_named("move")->run(request);
    }
}

static void suggest_turns(struct request *request, struct suggestions *found)
{
    command_named("move")->suggest(request, found);
}

const struct command vote_commands[] = {
    {
        {"vote", "vote", TEMPLATE("Vote in the channel's game, or see the tally"),
         OPTIONS(GAME_OPTION, {"for", TEMPLATE("A turn, a proposal's number, resign, draw or cancel"),
                               OPTION_TEXT, .lead = "", .completes = true})},
        .usage = TEMPLATE("[STEPS | NUMBER | resign | draw | abort | cancel]"),
        .detail = TEMPLATE(
            "play channel starts such a game. Propose a whole turn, or back one by its number. You can "
            "change "
            "your vote until the window closes, and a tie goes to the earlier proposal. To resign, draw or "
            "abort takes two thirds of those who voted on this turn or the last."),
        .aliases = "votes, tally",
        .topic = TOPIC_TURNS,
        .target = TARGET_VOTE,
        .run = vote,
        .suggest = suggest_turns,
    },
    {.spec.name = NULL},
};
