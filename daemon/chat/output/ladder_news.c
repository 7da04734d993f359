#include "daemon/chat/output/ladder_news.h"

#include "daemon/chat/output/game_titles.h"
#include "daemon/host/community/loaded_ladder.h"

enum { MOST_NAMED = 15 };

const char *ladder_terms(struct host *host, const struct ladder_row *ladder)
{
    return game_terms(host_arena(host), ladder->variant,
                      (struct time_control){.time = ladder->turn_time, .is_per_turn = true},
                      ladder->is_rated);
}

static void add_joining(struct host *host, struct message_builder *builder,
                        const struct community_event *event)
{
    const struct rung_move *move = event->moves.items;
    if (move->to == 1) {
        say(&builder->text, WORDS("🪜 {player} opens this channel's ladder, on rung 1. Others can <ladder "
                                  "join>, and challenge their way up.",
                                  PERSON("player", &move->person)));
        message_add_lines(builder, ladder_terms(host, &event->ladder));
        message_add_button(builder, ACTION_GOOD, WORDS_IN("button", "Join the ladder"), "ladder join");
        return;
    }
    say(&builder->text,
        WORDS("🪜 {player} joins the ladder, on rung {rung}. <ladder> shows whom to challenge.",
              PERSON("player", &move->person), NUMBER("rung", move->to)));
    message_add_button(builder, ACTION_MAIN, WORDS_IN("button", "Show the ladder"), "ladder");
}

static void add_verdict(struct buffer *text, const struct community_event *event)
{
    const struct rung_move *challenger = &event->moves.items[0], *defender = &event->moves.items[1];
    bool is_level = event->verdict == RUNG_DRAWN;
    const char *template =
        challenger->to < challenger->from
            ? event->verdict == DEFENDER_GAVE_WAY
                  ? TEMPLATE("🪜 {defender} does not defend their place, so {challenger} climbs to rung "
                             "{rung}. {defender} is now on rung {other}.")
                  : TEMPLATE("🪜 {challenger} climbs to rung {rung}. {defender} is now on rung {other}.")
        : challenger->to < defender->to
            ? TEMPLATE(
                  "🪜 {challenger} is above {defender} already, so they stay on rungs {rung} and {other}.")
        : is_level
            ? TEMPLATE(
                  "🪜 A draw moves nobody: {defender} keeps rung {other}, and {challenger} rung {rung}.")
            : TEMPLATE("🪜 {defender} holds rung {other}. {challenger} stays on rung {rung}.");
    say(text,
        WORDS_FROM(template, PERSON("challenger", &challenger->person), PERSON("defender", &defender->person),
                   NUMBER("rung", challenger->to), NUMBER("other", defender->to)));
}

/* Empty if there are none. */
static struct buffer names_of(struct arena *arena, struct rung_moves moves, bool are_dropped)
{
    struct buffer names = {.arena = arena};
    size_t count = 0;
    for (const struct rung_move *it = moves.items; it < moves.items + moves.count; it++) {
        if ((it->to == 0) != are_dropped || ++count > MOST_NAMED) continue;
        list_next(&names);
        styled_add_person(&names, &it->person, false);
    }
    if (count > MOST_NAMED)
        list_add(&names, PLURAL("{count} other player", "{count} other players", count - MOST_NAMED));
    return names;
}

static void add_tidying(struct buffer *text, struct rung_moves moves)
{
    struct buffer sunk = names_of(text->arena, moves, false), dropped = names_of(text->arena, moves, true);
    if (sunk.length > 0)
        say_line(text, WORDS("🪜 Down one rung, after {time} or more without a ladder game: {players}.",
                             DURATION("time", IDLE_AFTER), ALL_OF("players", &sunk)));
    if (dropped.length > 0)
        say_line(text,
                 WORDS("🪜 Off the ladder, after a long absence: {players}.", ALL_OF("players", &dropped)));
}

void announce_ladder_event(struct host *host, const struct community_event *event,
                           const struct origin *origin)
{
    struct message_builder *builder = message_new(host, 0);
    struct buffer *text = &builder->text;
    switch (event->type) {
    case LADDER_JOINED: add_joining(host, builder, event); break;
    case LADDER_LEFT:
        say(text, WORDS("🪜 {player} leaves the ladder.", PERSON("player", &event->moves.items->person)));
        break;
    case LADDER_TERMS_SET:
        say(text,
            WORDS("🪜 {moderator} sets the terms of new ladder challenges: {terms}",
                  PERSON("moderator", &event->by), STYLED("terms", ladder_terms(host, &event->ladder))));
        break;
    case LADDER_DECIDED: add_verdict(text, event); break;
    case LADDER_WINS_VOIDED:
        say(text, WORDS("🪜 A moderator has voided wins by {player}, who goes back from rung {other} to "
                        "rung {rung}.",
                        PERSON("player", &event->moves.items->person),
                        NUMBER("other", event->moves.items->from), NUMBER("rung", event->moves.items->to)));
        break;
    default: add_tidying(text, event->moves); break;
    }
    /* None of this may hold up a turn. */
    builder->most_urgency = URGENCY_ANSWER;
    if (event->type == LADDER_DECIDED || event->type == LADDER_WINS_VOIDED || !origin)
        send_to_venue(host, builder, &event->ladder.venue, NULL);
    else
        send_answer(host, builder, origin);
}
