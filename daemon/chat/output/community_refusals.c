#include "daemon/chat/output/community_refusals.h"

#include "common/moment.h"

static const char *const templates[COMMUNITY_REFUSAL_COUNT] = {
    [REFUSED_NEEDS_CHANNEL] = TEMPLATE("That needs other people, so ask in a channel."),
    [REFUSED_ON_LADDER_ALREADY] =
        TEMPLATE("You are on the ladder already, on rung {amount}. <ladder> shows whom you can challenge."),
    [REFUSED_LADDER_FULL] = TEMPLATE(
        "This ladder has no more rungs: the limit is {amount}. Another channel can have one of its own."),
    [REFUSED_NOT_ON_LADDER] = TEMPLATE("You are not on this channel's ladder. <ladder join> puts you on it."),
    [REFUSED_LADDER_CLOCK] = TEMPLATE("A ladder needs a clock for each turn, such as `12h` or `3d`, since "
                                      "its players are seldom here together."),
    [REFUSED_DEFENDER_NOT_ON_LADDER] =
        TEMPLATE("{player} is not on this channel's ladder. <play> challenges them to an ordinary game."),
    [REFUSED_NOT_ABOVE] = TEMPLATE("You can only challenge someone above you. <ladder> shows whom."),
    [REFUSED_OUT_OF_REACH] =
        TEMPLATE("{player} is too far above you. <ladder> shows whom you can challenge."),
    [REFUSED_CHALLENGER_AWAY] =
        TEMPLATE("You are on vacation. End it with <vacation off> to challenge someone."),
    [REFUSED_CHALLENGING_ALREADY] = TEMPLATE("You can challenge again when game #{amount} is over."),
    [REFUSED_CHALLENGER_RESTS] = TEMPLATE("You can challenge again in {time}."),
    [REFUSED_DEFENDER_AWAY] = TEMPLATE("{player} is on vacation, so you can reach one rung higher instead. "
                                       "<ladder> shows whom you can challenge."),
    [REFUSED_DEFENDER_BANNED] = TEMPLATE("{player} cannot play here at present, so you can reach one rung "
                                         "higher instead. <ladder> shows whom you can challenge."),
    [REFUSED_DEFENDING_ALREADY] = TEMPLATE("{player} is defending their rung already, in game #{amount}. "
                                           "<ladder> shows whom you can challenge."),
    [REFUSED_DEFENDER_RESTS] = TEMPLATE("{player} has just been challenged, and can be again in {time}."),
    [REFUSED_PAIR_PLAYING] = TEMPLATE("You and {player} have a ladder game already: #{amount}."),
    [REFUSED_PAIR_RESTS] = TEMPLATE("You and {player} can meet on the ladder again in {time}."),
    [REFUSED_SEEKING_ALREADY] = TEMPLATE(
        "You are waiting for such a game already, with challenge #{amount}. <seek off> withdraws it."),
    [REFUSED_NOT_SEEKING] = TEMPLATE("You are not seeking a game here. <seek> looks for one."),
    [REFUSED_NO_ALERTS] =
        TEMPLATE("I was not going to tell you of challenges. <notify> in a channel asks for that."),
    [REFUSED_FOLLOWING_OWN_GAME] =
        TEMPLATE("That game is your own. <set turns dm> brings your turns to your direct chat."),
    [REFUSED_FOLLOWING_ALREADY] = TEMPLATE("You follow that game already. <unfollow #{amount}> stops that."),
    [REFUSED_FOLLOWING_TOO_MANY] =
        TEMPLATE("You follow as many games as you can: the limit is {amount}. <unfollow> drops them all."),
    [REFUSED_TOO_MANY_FOLLOWERS] =
        TEMPLATE("That game can take no more followers: the limit is {amount}. Its channel has every turn."),
    [REFUSED_NOT_FOLLOWING] =
        TEMPLATE("You follow no such game. <ongoing> in a channel lists those that you can follow."),
    [REFUSED_SAME_CHANNEL] =
        TEMPLATE("That game is played in one channel, so you can just talk to your opponent there."),
    [REFUSED_LINE_EMPTY] = TEMPLATE("Add what to say, as in <say good luck>."),
    [REFUSED_LINE_TOO_LONG] =
        TEMPLATE("That is too long, so I have not passed it on. The most characters in a line is {amount}."),
    [REFUSED_TOO_MANY_LINES] = TEMPLATE(
        "I have not passed that on. The most lines between two turns, or after the game, is {amount}."),
};

void add_community_refusal(struct buffer *text, const struct community_refusal *refusal)
{
    /* Rounded up, so that it is true. */
    int64_t unit = refusal->amount > DAY ? HOUR : MINUTE, time = (refusal->amount + unit - 1) / unit * unit;
    struct person player = refusal->person.id ? refusal->person : (struct person){NULL, ""};
    say_line(text, WORDS_FROM(templates[refusal->code], PERSON("player", &player),
                              NUMBER("amount", refusal->amount), DURATION("time", time)));
}
