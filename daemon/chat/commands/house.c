/* `house`. */
#include "daemon/host/games/house.h"

#include <ctype.h>
#include <string.h>

#include "common/strings.h"
#include "daemon/chat/input/command.h"
#include "daemon/chat/input/respond.h"
#include "daemon/chat/output/board_view.h"
#include "daemon/chat/output/house_buttons.h"
#include "daemon/text/narration/narration.h"
#include "rules/notation/notation.h"

/* Letter case matters only in a placement, where it gives the colour. */
static bool read_change(const char *word, struct step *change)
{
    char tidy[8];
    size_t length = 0;
    for (const char *at = word; *at; at++) {
        bool is_capture_mark = length == 2 && tolower((unsigned char)*at) == 'x';
        if (*at == '-' || is_capture_mark) continue;
        if (length + 1 == sizeof tidy) return false;
        tidy[length++] = at[1] == '@' ? *at : (char)tolower((unsigned char)*at);
    }
    tidy[length] = '\0';
    return house_change_parse(tidy, change);
}

static bool refuse_changes(const struct request *request, const struct sentence *why)
{
    struct message_builder *builder = refusal_new(request);
    say(&builder->text, why);
    say(&builder->text, WORDS("`e2e4` moves, `xe2` removes, `N@f3` places for White and `n@f6` for Black."));
    answer_with(request, builder);
    return false;
}

static bool take_changes(struct request *request, struct proposal *proposal)
{
    char *rest = arena_string(host_arena(request->host), request->rest);
    for (const char *word; (word = strsep(&rest, " \t\n,;`"));) {
        if (!*word) continue;
        if (proposal->count == MOST_HOUSE_CHANGES)
            return refuse(request, PLURAL("One proposal holds at most {count} change. Split it in two.",
                                          "One proposal holds at most {count} changes. Split it in two.",
                                          MOST_HOUSE_CHANGES));
        if (!read_change(word, &proposal->changes[proposal->count++]))
            return refuse_changes(
                request, WORDS("`{typed}` is no change to the board.", TEXT("typed", quoted(request, word))));
    }
    return true;
}

static bool is_pressed_again(const struct request *request)
{
    const struct game_row *game = &request->loaded->game;
    return request->message->kind == INCOMING_ACTION && game->seats[request->seat].marks & OFFER_HOUSE &&
           same_text(game->proposal, skip_spaces(request->rest));
}

static void propose(struct request *request)
{
    const struct actor *actor = request_actor(request);
    if (!respond(request, proposal_check_game(request->host, request->loaded, actor))) return;
    if (is_pressed_again(request)) {
        refuse(request, WORDS("You have proposed that already."));
        return;
    }
    struct proposal proposal = {.spends_turn = take_if(request, "spend")};
    if (!proposal.spends_turn && !take_if(request, "keep"))
        refuse(
            request,
            WORDS(
                "Say whether it uses up your turn: <house spend xe7> does, and <house keep xe7> does not."));
    else if (!peek_word(request))
        refuse_changes(request, WORDS("Say what changes, as in <house keep xe7>."));
    else if (take_changes(request, &proposal))
        respond(request, host_propose_house_ability(request->host, request->loaded, actor, &proposal));
}

/* Its words are the changes so far, and then perhaps "+" and the start of another. */
static void pick_changes(struct request *request)
{
    struct host *host = request->host;
    const struct loaded_game *loaded = request->loaded;
    if (!respond(request, proposal_check_game(host, loaded, request_actor(request)))) return;
    char *begun = arena_string(host_arena(host), request->rest);
    request->rest = strsep(&begun, "+");
    struct proposal so_far = {0};
    if (!take_changes(request, &so_far)) return;

    struct message_builder *builder = refusal_new(request);
    struct game_state after = loaded->state;
    struct rule_events *events = arena_allocate(host_arena(host), 1, sizeof *events);
    struct refusal why;
    if (so_far.count > 0 && !game_house(&after, so_far.changes, so_far.count, false, NULL, events, &why)) {
        narrate_house_refusal(&builder->text, &loaded->state, &why);
    } else {
        struct scene *scene = scene_kept(host, (struct bytes){0});
        offer_house_taps(host, builder, loaded, &so_far, &after, begun ? trim_spaces(begun) : "",
                         is_senders_turn(request));
        scene_add_events(scene, events);
        scene_show(host, scene, loaded, &after, 0);
        message_set_scene(host, builder, scene, request->sender.id, request->origin.venue.channel);
    }
    answer_with(request, builder);
}

const struct command house_commands[] = {
    {
        .spec = {"house", "chess house", TEMPLATE("Propose to use a house ability in Chess Evolved"),
                 OPTIONS(GAME_OPTION,
                         {.name = "turn",
                          .about = TEMPLATE("Whether you keep your turn, or spend it"),
                          .kind = OPTION_TEXT,
                          .required = true,
                          .choices = CHOICES("keep", "spend")},
                         {.name = "changes",
                          .about = TEMPLATE("e2e4 moves, xe2 removes, N@f3 places for White, n@f6 for Black"),
                          .kind = OPTION_TEXT,
                          .required = true})},
        .usage = TEMPLATE("keep|spend CHANGE…"),
        .detail = TEMPLATE(
            "e2e4 moves a piece, xe2 removes one, N@f3 places one for White and n@f6 for Black. With spend "
            "it uses up your turn. Your opponent accepts or declines, and a moderator can settle a dispute."),
        .topic = TOPIC_ARMIES,
        .target = TARGET_PLAYING,
        .run = propose,
    },
    {
        .spec = {.name = "house pick", .about = TEMPLATE("Put a house ability's changes together, by taps")},
        .usage = TEMPLATE("[CHANGE…]"),
        .target = TARGET_PLAYING,
        .run = pick_changes,
    },
    {.spec.name = NULL},
};
