#include "daemon/chat/house.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>

#include "daemon/chat/commands.h"
#include "daemon/chat/output/announcements.h"
#include "daemon/host/games/house.h"
#include "rules/notation/notation.h"

#define HOW_TO_WRITE "`e2e4` moves, `xe2` removes, `N@f3` places for White and `n@f6` for Black."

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

static bool take_changes(struct request *request, struct proposal *proposal)
{
    char *rest = arena_string(host_arena(request->host), request->rest);
    for (const char *word; (word = strsep(&rest, " \t\n,;`"));) {
        if (!*word) continue;
        if (proposal->count == MOST_HOUSE_CHANGES)
            return refuse(request, "One proposal holds at most %d changes. Split it in two.",
                          MOST_HOUSE_CHANGES);
        if (!read_change(word, &proposal->changes[proposal->count++]))
            return refuse(request, "`%s` is no change to the board. " HOW_TO_WRITE, quoted(request, word));
    }
    return proposal->count > 0 || refuse(request, "Say what changes, as in {house keep xe7}. " HOW_TO_WRITE);
}

static bool rules_allow(const struct request *request, const struct proposal *proposal)
{
    struct refusal refusal;
    if (proposal_check(request->loaded, proposal, &refusal)) return true;
    struct message_builder *builder = refusal_new(request);
    narrate_house_refusal(&builder->text, &request->loaded->state, &refusal);
    answer_with(request, builder);
    return false;
}

static bool is_in_order(const struct request *request, const struct proposal *proposal)
{
    const struct game_row *game = &request->loaded->game;
    const struct game_seat *other = &game->seats[other_seat(proposal->seat)];
    if (game->to_act != proposal->seat && proposal->spends_turn)
        return refuse(request, "It is not your turn, so you have none to spend. Wait, or use {house keep}.");
    return !(other->marks & OFFER_HOUSE) ||
           refuse(request, "%p's proposal is waiting for you: {accept} or {decline} it first.",
                  &other->person);
}

static bool take_proposal(struct request *request, struct proposal *proposal)
{
    if (!loaded_game_has_house_abilities(request->loaded))
        return refuse(request,
                      "Nobody in #%" PRId64 " has a house ability. They belong to home-made armies in "
                      "Chess Evolved.",
                      request->loaded->game.number);
    if (game_has_computer(&request->loaded->game))
        return refuse(request, "The computer refuses house abilities, since it cannot read them. That costs "
                               "you nothing: play on.");
    *proposal = (struct proposal){.seat = request->seat, .spends_turn = take_if(request, "spend")};
    if (!proposal->spends_turn && !take_if(request, "keep"))
        return refuse(request,
                      "Say whether it uses up your turn: {house spend xe7} does, and {house keep xe7} "
                      "does not.");
    return take_changes(request, proposal) && is_in_order(request, proposal) &&
           rules_allow(request, proposal);
}

static void add_proposal(struct message_builder *builder, const struct loaded_game *loaded,
                         const struct proposal *proposal)
{
    narrate_house_changes(&builder->text, &loaded->state, proposal->changes, proposal->count);
    styled_add(&builder->text,
               proposal->spends_turn ? ". That uses up the turn." : ". That uses up no turn.");
}

static void carry_out(struct request *request, const struct proposal *proposal)
{
    struct loaded_game *loaded = request->loaded;
    struct message_builder *builder = message_new(request->host, loaded->game.number);
    message_add_line(builder, "%p allows %p's house ability: ", &request->sender,
                     &loaded->game.seats[proposal->seat].person);
    add_proposal(builder, loaded, proposal);
    struct rule_events *events = arena_allocate(host_arena(request->host), 1, sizeof *events);
    proposal_carry_out(request->host, loaded, proposal, events);
    tell_change(request->host, loaded, builder, events, &request->origin);
}

static void ask_opponent(struct request *request, const struct proposal *proposal)
{
    struct game_row *game = &request->loaded->game;
    proposal_make(request->host, request->loaded, proposal);
    loaded_game_save(request->host, request->loaded);

    struct message_builder *builder = message_new(request->host, game->number);
    message_add_line(builder, "%p proposes a house ability: ", &request->sender);
    add_proposal(builder, request->loaded, proposal);
    message_add_line(
        builder, "@%p: {accept #%" PRId64 "} allows it, and {decline #%" PRId64 "} refuses it at no cost.",
        &game->seats[other_seat(proposal->seat)].person, game->number, game->number);
    message_add_button(builder, ACTION_GOOD, "Allow", "accept #%" PRId64 " house ~%" PRId64, game->number,
                       game->offers_made);
    message_add_button(builder, ACTION_DANGER, "Refuse", "decline #%" PRId64 " house ~%" PRId64, game->number,
                       game->offers_made);
    send_to_game(request->host, builder, game, &request->origin);
}

static void propose(struct request *request)
{
    struct proposal proposal = {0};
    if (take_proposal(request, &proposal)) ask_opponent(request, &proposal);
}

void house_allow(struct request *request)
{
    struct proposal proposal;
    if (!proposal_standing(request->host, request->loaded, &proposal))
        refuse(request, "No house ability is waiting for an answer.");
    else if (rules_allow(request, &proposal))
        carry_out(request, &proposal);
}

const struct command house_commands[] = {
    {
        .spec = {"house", "chess house", "Propose to use a house ability in Chess Evolved",
                 OPTIONS(GAME_OPTION,
                         {.name = "turn",
                          .about = "Whether you keep your turn, or spend it",
                          .kind = OPTION_TEXT,
                          .required = true,
                          .choices = CHOICES("keep", "spend")},
                         {.name = "changes",
                          .about = "e2e4 moves, xe2 removes, N@f3 places for White, n@f6 for Black",
                          .kind = OPTION_TEXT,
                          .required = true})},
        .usage = "keep|spend CHANGE…",
        .detail =
            "e2e4 moves a piece, xe2 removes one, N@f3 places one for White and n@f6 for Black. With spend "
            "it uses up your turn. Your opponent accepts or declines, and a moderator can settle a dispute.",
        .topic = TOPIC_ARMIES,
        .target = TARGET_PLAYING,
        .run = propose,
    },
    {.spec.name = NULL},
};
