/* `ladder` and its subcommands. */
#include "daemon/host/community/ladder.h"

#include <inttypes.h>
#include <sodium.h>
#include <string.h>

#include "daemon/chat/input/game_terms.h"
#include "daemon/chat/input/respond.h"
#include "daemon/chat/input/saved_armies.h"
#include "daemon/chat/output/community_refusals.h"
#include "daemon/chat/output/ladder_news.h"
#include "daemon/chat/output/looks.h"
#include "daemon/render/drawing.h"

enum { PAGE = 25 };

/* A button outlives the order of the rungs, so it also says whom it meant. An id could be too long for it. */
static const char *rung_tag(struct host *host, const struct person *person)
{
    uint8_t hash[crypto_generichash_BYTES_MIN];
    crypto_generichash(hash, sizeof hash, (const uint8_t *)person->id, strlen(person->id), NULL, 0);
    return arena_format(host_arena(host), "^%02x%02x%02x%02x", hash[0], hash[1], hash[2], hash[3]);
}

static const char *state_of(struct host *host, const struct loaded_ladder *ladder, const struct rung *rung)
{
    struct engagements engaged = engagements_of(ladder, rung->person.id);
    if (rung_is_away(ladder, rung) || rung_is_banned(host, ladder, rung))
        return UNWORDED_IN("on a ladder", "away");
    if (engaged.defence) return UNWORDED_IN("on a ladder", "defends");
    if (engaged.defender_rest) return UNWORDED_IN("on a ladder", "rests");
    if (engaged.challenge) return UNWORDED_IN("on a ladder", "climbs");
    return rung != rung_at(ladder, 1) && rung_is_idle(ladder, rung, IDLE_AFTER)
               ? UNWORDED_IN("on a ladder", "idle")
               : "";
}

static void draw_rungs(const struct request *request, struct message_builder *builder,
                       const struct loaded_ladder *ladder, size_t first)
{
    static const char *const headings[] = {"#", UNWORDED_IN("column", "Player"),
                                           UNWORDED_IN("column: won, drawn and lost", "W-D-L"),
                                           UNWORDED_IN("column", "Now")};
    struct host *host = request->host;
    const char *cells[PAGE][COUNT_OF(headings)];
    size_t rows = 0;
    for (; rows < PAGE && first + rows <= ladder->rungs.count; rows++) {
        const struct rung *rung = rung_at(ladder, first + rows);
        cells[rows][0] = arena_format(host_arena(host), "%zu", first + rows);
        cells[rows][1] = rung->person.name;
        cells[rows][2] = arena_format(host_arena(host), "%" PRId64 "-%" PRId64 "-%" PRId64, rung->tally.wins,
                                      rung->tally.draws, rung->tally.losses);
        cells[rows][3] = state_of(host, ladder, rung);
    }
    struct looks looks = looks_for(host, request->sender.id, request->origin.venue.channel);
    struct drawn_table table = {
        .title = UNWORDED("The ladder"),
        .columns = COUNT_OF(headings),
        .rows = rows,
        .headings = headings,
        .cells = &cells[0][0],
        .name_column = 1,
        .winners = first == 1,
    };
    drawing_add_table(&builder->drawing, &table, looks.theme);
    builder->look = looks.look;
}

/* For someone who is on the ladder. */
static void add_opponents(const struct request *request, struct message_builder *builder,
                          const struct loaded_ladder *ladder)
{
    struct host *host = request->host;
    const char *sender = request->sender.id;
    size_t own = rung_number(ladder, sender);
    struct host_result allowed = ladder_check_challenger(host, ladder, sender);
    struct buffer *text = &builder->text, names = {.arena = text->arena};
    for (size_t number = highest_in_reach(host, ladder, own); number < own; number++) {
        const struct person *person = &rung_at(ladder, number)->person;
        if (host_refused(ladder_check_challenge(host, ladder, sender, person))) continue;
        list_add(&names, WORDS("{player} (<ladder challenge {rung}>)", PERSON("player", person),
                               NUMBER("rung", number)));
        message_add_button(
            builder, ACTION_MAIN,
            WORDS_IN("button", "Challenge {player}", TEXT("player", quoted_up_to(request, person->name, 30))),
            "ladder challenge %zu %s", number, rung_tag(host, person));
    }
    say_line(text, WORDS("{player}, you are on rung {rung}.", PERSON("player", &request->sender),
                         NUMBER("rung", own)));
    if (own == 1) return;
    if (host_refused(allowed))
        add_community_refusal(text, allowed.refusal.community);
    else if (names.length > 0)
        say(text, WORDS("You can challenge {players}.", ONE_OF("players", &names)));
    else
        say(text, WORDS("Nobody within your reach can be challenged just now."));
}

static void show_ladder(struct request *request)
{
    int64_t asked = 0;
    if (!take_page(request, &asked)) return;
    if (request->message->is_direct) {
        respond(request, community_refuse(request->host, REFUSED_NEEDS_CHANNEL, 0));
        return;
    }
    const struct loaded_ladder *ladder = ladder_at(request->host, &request->origin.venue);
    size_t count = ladder->rungs.count, own = rung_number(ladder, request->sender.id);
    size_t pages = (count + PAGE - 1) / PAGE, page = asked ? (size_t)asked : own ? (own - 1) / PAGE + 1 : 1;
    if (page > pages) page = pages;
    struct message_builder *builder = answer_new(request);
    say(&builder->text, count ? PLURAL("🪜 *{player}* leads this channel's ladder of {count} player.",
                                       "🪜 *{player}* leads this channel's ladder of {count} players.",
                                       count, PERSON("player", &rung_at(ladder, 1)->person))
                              : WORDS("🪜 Nobody is on this channel's ladder yet."));
    message_add_lines(builder, ladder_terms(request->host, &ladder->row));
    if (own) {
        add_opponents(request, builder, ladder);
    } else {
        say_line(&builder->text,
                 WORDS("<ladder join> puts you on the lowest rung. <help ladder> has the rules."));
        message_add_button(builder, ACTION_GOOD, WORDS_IN("button", "Join the ladder"), "ladder join");
    }
    if (pages > 1)
        say_line(&builder->text, WORDS("Page {page} of {pages}. Next: <ladder {next}>", NUMBER("page", page),
                                       NUMBER("pages", pages), NUMBER("next", page % pages + 1)));
    if (count) draw_rungs(request, builder, ladder, (page - 1) * PAGE + 1);
    answer_with(request, builder);
}

static void join(struct request *request)
{
    respond(request, host_ladder_join(request->host, request_actor(request)));
}

static void leave(struct request *request)
{
    respond(request, host_ladder_leave(request->host, request_actor(request)));
}

/* A mention or a rung's number. NULL if the command has been refused. */
static const struct person *take_defender(struct request *request)
{
    const struct person *person = take_mention(request);
    if (person) return person;
    int64_t number;
    take_if(request, "rung");
    const struct loaded_ladder *ladder = ladder_at(request->host, &request->origin.venue);
    if (!take_integer(request, 1, (int64_t)ladder->rungs.count, &number)) {
        refuse(request, WORDS("Mention someone on the ladder, or give their rung's number. <ladder> shows "
                              "whom you can challenge."));
        return NULL;
    }
    person = &rung_at(ladder, (size_t)number)->person;
    const char *word = peek_word(request);
    if (!word || *word != '^' || take_if(request, rung_tag(request->host, person))) return person;
    refuse(request, WORDS("Someone else is on that rung now. <ladder> shows whom you can challenge."));
    return NULL;
}

static void challenge(struct request *request)
{
    const struct person *defender = take_defender(request);
    if (!defender) return;
    struct army_choice army = {.is_named = take_if(request, "army")};
    if ((!army.is_named || take_army(request, &army.text)) && expect_end(request))
        respond_to_new_game(request,
                            host_ladder_challenge(request->host, request_actor(request), defender, army));
}

static void set_terms(struct request *request)
{
    struct ladder_row row = ladder_at(request->host, &request->origin.venue)->row;
    struct game_terms terms = {
        variant_find(row.variant), {.time = row.turn_time, .is_per_turn = true}, row.is_rated};
    if (!peek_word(request))
        refuse_usage(request, WORDS("Name a game, a clock, or `rated` or `unrated`."));
    else if (take_game_terms(request, &terms))
        respond(request, host_ladder_set_terms(request->host, request_actor(request), terms.variant,
                                               terms.control, terms.is_rated));
}

const struct command ladder_commands[] = {
    {
        {"ladder", "ladder show", TEMPLATE("Show this channel's ladder, and whom you can challenge"),
         OPTIONS(PAGE_OPTION)},
        .usage = TEMPLATE("[PAGE]"),
        .detail = TEMPLATE(
            "Challenge someone up to 3 rungs above you, and take their place if you win. A challenge that is "
            "declined, or has no answer in 3 days, is a loss. A defender then rests for 2 days. Nobody on "
            "vacation "
            "can be challenged. After 14 days without a ladder game you sink a rung each week."),
        .aliases = "ladder show, ladder list",
        .topic = TOPIC_COMMUNITY,
        .run = show_ladder,
    },
    {
        {"ladder join", "ladder join", TEMPLATE("Step onto the lowest rung of the ladder"), NULL},
        .aliases = "join ladder, join the ladder",
        .topic = TOPIC_COMMUNITY,
        .run = join,
    },
    {
        {"ladder challenge", "ladder challenge", TEMPLATE("Play someone above you for their rung"),
         OPTIONS({"opponent", TEMPLATE("Whom to challenge"), OPTION_PERSON, .lead = ""},
                 {"rung", TEMPLATE("Or the number of their rung"), OPTION_INTEGER, .least = 1,
                  .most = MOST_RUNGS},
                 {"army", TEMPLATE("Your army, in Chess Evolved"), OPTION_TEXT, .lead = "army ",
                  .completes = true})},
        .usage = TEMPLATE("@PERSON | RUNG [army NAME]"),
        .topic = TOPIC_COMMUNITY,
        .run = challenge,
        .suggest = suggest_armies,
    },
    {
        {"ladder leave", "ladder leave", TEMPLATE("Give up your rung"), NULL},
        .detail = TEMPLATE(
            "Whoever is challenging you takes your place. If you join again, you begin at the bottom."),
        .aliases = "leave ladder, leave the ladder",
        .topic = TOPIC_COMMUNITY,
        .run = leave,
    },
    {
        {"ladder set", "moderate ladder",
         TEMPLATE("Choose the ladder's game and clock, and whether it is rated"),
         OPTIONS(GAME_TERM_OPTIONS(TEMPLATE("The time for each turn, such as 3d")))},
        .usage = TEMPLATE("[GAME] [3d] [rated | unrated]"),
        .topic = TOPIC_MODERATORS,
        .for_moderators = true,
        .run = set_terms,
        .suggest = suggest_game_terms,
    },
    {.spec.name = NULL},
};
