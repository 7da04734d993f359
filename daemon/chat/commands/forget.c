/* `forget`. */
#include "daemon/chat/input/command.h"
#include "daemon/chat/output/results.h"
#include "daemon/host/people/erasure.h"

static void add_what_stays(struct buffer *text)
{
    say(text,
        WORDS("Game records that are already signed keep your id, and files already sent stay as they are."));
}

static void warn(const struct request *request)
{
    struct holdings held = host_warn_of_erasure(request->host, request_actor(request));
    struct message_builder *builder = refusal_new(request);
    struct buffer *text = &builder->text, removed = {.arena = text->arena};
    list_add(&removed, WORDS("your settings"));
    if (held.armies > 0) list_add(&removed, PLURAL("your {count} army", "your {count} armies", held.armies));
    if (held.ratings > 0)
        list_add(&removed, PLURAL("your {count} rating", "your {count} ratings", held.ratings));
    list_add(&removed, WORDS("your name from every game"));
    say(text, WORDS("{person}, this removes {things}, in all communities. *It cannot be undone.*",
                    PERSON("person", &request->sender), ALL_OF("things", &removed)));
    message_break_line(builder);
    add_what_stays(text);
    say(text, WORDS("You leave your tournaments. Any ban or wait stays in force, without your name or id."));
    if (held.open_games > 0)
        say_line(text, PLURAL("You have {count} open game, which will go on without your name until you play "
                              "there again. See <games>.",
                              "You have {count} open games, which will go on without your name until you "
                              "play there again. See <games>.",
                              held.open_games));
    say_line(text, WORDS("To go ahead, send <forget confirm> within an hour."));
    message_add_button(builder, ACTION_DANGER, WORDS_IN("button", "Forget me"), "forget confirm");
    answer_with(request, builder);
}

static void forget(struct request *request)
{
    bool confirms = take_one_of(request, CHOICES("confirm", "yes"));
    if (!expect_end(request)) return;
    struct host_result result = confirms ? host_erase(request->host, request_actor(request)) : NOT_REFUSED;
    if (!confirms || host_refused(result)) {
        warn(request);
        return;
    }
    struct message_builder *builder = refusal_new(request);
    say(&builder->text, WORDS("Your settings, armies, ratings and names are forgotten."));
    add_what_stays(&builder->text);
    answer_with(request, builder);
    announce_events(request->host, result.events, NULL);
}

const struct command forget_commands[] = {
    {
        .spec = {"forget", "player forget", TEMPLATE("Remove your settings, armies, ratings and names"),
                 NULL},
        .usage = TEMPLATE("[confirm]"),
        .detail = TEMPLATE(
            "It asks first. Game records that are already signed keep your id, and files already sent "
            "stay as they are."),
        .aliases = "forget me",
        .topic = TOPIC_PERSONAL,
        .run = forget,
    },
    {.spec.name = NULL},
};
