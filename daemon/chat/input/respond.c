#include "daemon/chat/input/respond.h"

#include <inttypes.h>

#include "daemon/chat/input/command.h"
#include "daemon/chat/input/questions.h"
#include "daemon/chat/input/throttle.h"
#include "daemon/chat/input/waiting_seeds.h"
#include "daemon/chat/output/community_refusals.h"
#include "daemon/chat/output/game_refusals.h"
#include "daemon/chat/output/offers.h"
#include "daemon/chat/output/restored.h"
#include "daemon/chat/output/results.h"
#include "daemon/chat/output/team_news.h"
#include "daemon/chat/output/tournament_refusals.h"
#include "daemon/host/games/access.h"
#include "daemon/host/games/new_game.h"
#include "daemon/host/people/armies.h"
#include "daemon/host/people/blocks.h"
#include "daemon/tournament/record/limits.h"

const char *person_refusal_words(struct host *host, const struct person_refusal *refusal)
{
    static const char *const templates[] = {
        [REFUSED_NOT_A_MODERATOR] =
            TEMPLATE("Only this channel's moderators can change its settings. <set> changes your own."),
        [REFUSED_NAMELESS_ARMY] = TEMPLATE("An army's name needs more than punctuation."),
        [REFUSED_MARK_IN_ARMY_NAME] =
            TEMPLATE("Leave the `{mark}` out of the army's name: before a number, it points to a game."),
        [REFUSED_TOO_MANY_ARMIES] =
            TEMPLATE("You have {most} armies, which is the limit. Make room with <army delete NAME>."),
        [REFUSED_NOT_WARNED] = TEMPLATE("Send <forget> first, to see what it removes."),
        [REFUSED_SUSPENDED] = TEMPLATE("This host's operator has suspended you. You can finish your <games>, "
                                       "and use <mydata> and <forget>."),
        [REFUSED_COMMUNITY_SUSPENDED] = TEMPLATE("This host's operator has suspended this community. You can "
                                                 "finish your <games>, but nothing new can start here."),
        [REFUSED_COMMUNITY_UNLISTED] =
            TEMPLATE("This host is private, and does not serve this community. You can finish your <games>, "
                     "but nothing new can start here."),
        [REFUSED_COMMUNITY_GAMES] = TEMPLATE(
            "This community has as many open games as my operator allows. Try again when one has ended."),
        [REFUSED_COMMUNITY_TOURNAMENTS] = TEMPLATE("This community has as many tournaments and matches as my "
                                                   "operator allows. Wait for one to end, or cancel one."),
        [REFUSED_BANNED] =
            TEMPLATE("This community's moderators have banned you from its games. You can still "
                     "use <games>, <mydata> and <forget>."),
        [REFUSED_BANNED_FOR_A_TIME] =
            TEMPLATE("This community's moderators have banned you from its games for "
                     "another {time}. You can still use <games>, <mydata> and <forget>."),
        [REFUSED_MUST_WAIT] =
            TEMPLATE("You have aborted or missed several games here, so you must wait {time} "
                     "before you start another. You can still <play computer>."),
        [REFUSED_NOT_OPEN_TO_THEM] =
            TEMPLATE("That challenge is not available. <play> makes one of your own."),
        [REFUSED_FOR_MODERATORS] = TEMPLATE("That is for moderators of the whole community."),
        [REFUSED_NO_COMMUNITY] = TEMPLATE("Send that in a channel of the community that you moderate."),
        [REFUSED_ON_SELF] = TEMPLATE("Name someone other than yourself."),
        [REFUSED_BAN_LENGTH] = TEMPLATE("A ban lasts from a minute to ten years. Give no length for one that "
                                        "lasts until it is lifted."),
        [REFUSED_LONG_REASON] = TEMPLATE("Keep the reason to {longest} characters."),
        [REFUSED_NOT_BANNED] = TEMPLATE("They are not banned here, and have no wait. See <bans>."),
        [REFUSED_TOO_MANY_BLOCKS] =
            TEMPLATE("You have blocked {blocks} people, which is the limit. Make room with <unblock>."),
    };
    return unworded(host_arena(host), WORDS_FROM(templates[refusal->code], NUMBER("most", MOST_SAVED_ARMIES),
                                                 TEXT("mark", refusal->mark), NUMBER("blocks", MOST_BLOCKS),
                                                 NUMBER("longest", LONGEST_REASON),
                                                 SHORT_DURATION("time", refusal->time_left)));
}

static void ask_which_offer(const struct request *request, struct message_builder *builder,
                            const struct game_refusal *refusal)
{
    struct question *question = question_new(request);
    const struct game_row *game = &refusal->loaded->game;
    for (size_t i = 0; i < OFFER_KINDS; i++) {
        const char *word = offer_words[i].keyword;
        if (!(refusal->offers & offer_words[i].offer)) continue;
        const char *command =
            arena_format(host_arena(request->host), "%s #%" PRId64 " ~%" PRId64 " %s",
                         request->command->spec.name, game->number, game->offers_made, word);
        question_add(question,
                     (struct answer){.word = word, .command = command, .label = word, .game = game});
    }
    say_typing_line(&builder->text, WORDS("The last word alone will do."));
    question_ask(question, builder);
}

/* A press that is refused for these reasons was on an old message, or on somebody else's. */
static void offer_present_board(struct message_builder *builder, const struct game_refusal *refusal)
{
    static const enum game_refusal_code codes[] = {
        REFUSED_NOT_A_PLAYER,   REFUSED_CLOSED,      REFUSED_BEGUN,         REFUSED_NOT_YOUR_TURN,
        REFUSED_STALE_POSITION, REFUSED_STALE_OFFER, REFUSED_NO_SUCH_OFFER,
    };
    const struct game_row *game = &refusal->loaded->game;
    if (builder->actions.length > 0 || (game->stage != GAME_PLAYING && game->stage != GAME_OVER)) return;
    for (size_t i = 0; i < COUNT_OF(codes); i++)
        if (refusal->code == codes[i])
            message_add_button(builder, ACTION_MAIN, WORDS_IN("button", "Show the board"), "board #%" PRId64,
                               game->number);
}

static void refuse_community(const struct request *request, const struct community_refusal *refusal)
{
    struct message_builder *builder = refusal_new(request);
    add_community_refusal(&builder->text, refusal);
    answer_with(request, builder);
}

static void repeat_commitment(const struct request *request, const struct loaded_game *loaded)
{
    struct host *host = request->host;
    struct signed_commitment commitment = game_commitment(host, loaded);
    prompt_again(host, message_new(host, loaded->game.number),
                 &(struct game_event){.loaded = loaded, .commitment = &commitment}, &request->origin);
}

bool respond(const struct request *request, struct host_result result)
{
    const struct game_refusal *refusal = result.refusal.game;
    announce_events(request->host, result.events, &request->origin);
    if (refusal && refusal->code == REFUSED_COMMITMENT_ON_ITS_WAY && seed_wait(request, refusal))
        return false;
    if (refusal && refusal->code == REFUSED_COMMITMENT_UNPOSTED) repeat_commitment(request, refusal->loaded);
    /* The ending's own message says that the request came too late. */
    if (refusal && refusal->code != REFUSED_TOO_LATE) {
        struct message_builder *builder = refusal_new(request);
        if (refusal->loaded) builder->game = refusal->loaded->game.number;
        add_game_refusal(builder, refusal, request_actor(request), request->command->spec.name);
        if (refusal->code == REFUSED_SEVERAL_OFFERS && refusal->loaded)
            ask_which_offer(request, builder, refusal);
        if (request->message->kind == INCOMING_ACTION && refusal->loaded)
            offer_present_board(builder, refusal);
        answer_with(request, builder);
    }
    if (result.refusal.person) {
        struct message_builder *builder = refusal_new(request);
        buffer_add_text(&builder->text, person_refusal_words(request->host, result.refusal.person));
        answer_with(request, builder);
    }
    if (result.refusal.team) announce_team_refusal(request->host, result.refusal.team, &request->origin);
    if (result.refusal.community) refuse_community(request, result.refusal.community);
    if (result.refusal.tournament)
        announce_tournament_refusal(request->host, result.refusal.tournament, &request->origin);
    return !host_refused(result);
}

void respond_to_new_game(const struct request *request, struct host_result result)
{
    const struct game_refusal *refusal = result.refusal.game;
    const struct person_refusal *access = result.refusal.person;
    bool is_always_told =
        access && (access->code == REFUSED_MUST_WAIT || access->code == REFUSED_NOT_OPEN_TO_THEM);
    if (access && !is_always_told && !throttle_tells_limit(request, "access")) return;
    if (!host_refused(result)) throttle_note_room(request);
    if (refusal && refusal->code == REFUSED_TOO_MANY_GAMES && !throttle_tells_limit(request, "games")) return;
    if (refusal && refusal->code == REFUSED_TOO_MANY_CHALLENGES &&
        !throttle_tells_limit(request, "challenges"))
        return;
    respond(request, result);
}

bool expect_game(const struct request *request, unsigned needs)
{
    return respond(request, game_check(request->host, request->loaded, request_actor(request), needs));
}
