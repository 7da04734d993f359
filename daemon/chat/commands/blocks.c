/* `block` and `unblock`. Nothing about a block is said where the blocked person could read it. */
#include "daemon/host/people/blocks.h"
#include "daemon/chat/input/command.h"
#include "daemon/chat/input/respond.h"
#include "storage/tables/moderation.h"

static void list_blocks(const struct request *request)
{
    struct blocked_people blocked = blocks_of(request->host->db, request->sender.id);
    struct message_builder *builder = refusal_new(request);
    struct buffer names = {.arena = host_arena(request->host)};
    for (size_t i = 0; i < blocked.count; i++)
        list_add(&names, WORDS("{person}", PERSON("person", &blocked.items[i])));
    say(&builder->text, blocked.count == 0
                            ? WORDS("You have blocked nobody.")
                            : WORDS("You have blocked {people}. <unblock> takes a mention, or `all`.",
                                    ALL_OF("people", &names)));
    answer_in_secret(request, builder);
}

static void block(struct request *request)
{
    const struct person *person = take_mention(request);
    if (!expect_end(request)) return;
    if (!person) {
        list_blocks(request);
        return;
    }
    if (!respond(request, host_block(request->host, request_actor(request), person))) return;
    struct message_builder *builder = refusal_new(request);
    say(&builder->text,
        WORDS("You have blocked {person}, and I will not tell them. Their challenges will not "
              "reach you, and they cannot take up your open ones. A tournament or a ladder "
              "can still pair you.",
              PERSON("person", person)));
    if (!is_in_private(request))
        say_line(&builder->text, WORDS("Others can read what you typed in the channel, so you may want to "
                                       "delete it. The command works in this direct chat too."));
    answer_in_secret(request, builder);
}

static void unblock(struct request *request)
{
    const struct person *person = take_mention(request);
    if (!person && !take_one_of(request, CHOICES("all", "everyone"))) {
        refuse_usage(request, WORDS("Mention the person whom you mean."));
        return;
    }
    if (!expect_end(request) ||
        !respond(request, host_unblock(request->host, request_actor(request), person)))
        return;
    struct message_builder *builder = refusal_new(request);
    say(&builder->text, person ? WORDS("{person} is not blocked now.", PERSON("person", person))
                               : WORDS("You have blocked nobody."));
    answer_in_secret(request, builder);
}

const struct command block_commands[] = {
    {
        {"block", "player block", TEMPLATE("Get no challenges or messages from someone, who is not told"),
         OPTIONS({"person", TEMPLATE("Who; with nobody, it lists your blocks"), OPTION_PERSON, .lead = ""})},
        .usage = TEMPLATE("[@PERSON]"),
        .detail =
            TEMPLATE("It holds in every community. With nobody named, it lists your blocks. Send it where "
                     "only I can read it: as a slash command, or in a direct chat."),
        .aliases = "blocks, ignore",
        .topic = TOPIC_PERSONAL,
        .run = block,
    },
    {
        {"unblock", "player unblock", TEMPLATE("Lift a block"),
         OPTIONS({"person", TEMPLATE("Who"), OPTION_PERSON, .lead = ""},
                 {"all", TEMPLATE("Everyone whom you have blocked"), OPTION_FLAG, .lead = "all"})},
        .usage = TEMPLATE("@PERSON | all"),
        .topic = TOPIC_PERSONAL,
        .run = unblock,
    },
    {.spec.name = NULL},
};
