/* `mydata`. */
#include "adapters/limits.h"
#include "daemon/chat/input/command.h"
#include "daemon/chat/input/throttle.h"
#include "storage/tables/personal_data.h"

/* The throttle knows other exports by their tournament's number. */
enum { OWN_EXPORT = -1 };

static void add_file(const struct request *request, struct message_builder *builder)
{
    struct json_object *data = personal_data(request->host->db, request->sender.id);
    const char *text =
        json_object_to_json_string_ext(data, JSON_C_TO_STRING_PRETTY | JSON_C_TO_STRING_NOSLASHESCAPE);
    struct bytes contents = bytes_of_text(arena_string(host_arena(request->host), text));
    json_object_put(data);
    if (contents.length > network_limits(request->message->channel)->file_bytes) {
        say(&builder->text,
            WORDS("I hold more on you than fits in a file here. My operator can export it for you."));
        return;
    }
    say(&builder->text,
        WORDS("This is what I hold on you, in all communities. For a game's moves, use <proof> with "
              "its number. <forget> erases your settings, armies, ratings and names."));
    builder->file =
        (struct file){.contents = contents, .name = "mydata.json", .media_type = "application/json"};
}

static void send_data(struct request *request)
{
    if (throttle_is_repeat(request, OWN_EXPORT)) {
        refuse(request, WORDS("I have just sent you your data. Ask again in a minute."));
        return;
    }
    struct message_builder *builder = refusal_new(request);
    add_file(request, builder);
    answer_in_secret(request, builder);
    if (is_in_private(request)) return;
    answer_privately(request,
                     WORDS("I am sending it to you directly. If nothing comes, ask me in a direct chat."));
}

const struct command my_data_commands[] = {
    {
        .spec = {"mydata", "player mydata",
                 TEMPLATE("A file of what this host holds on you, for your eyes only"), NULL},
        .aliases = "my data",
        .topic = TOPIC_PERSONAL,
        .run = send_data,
    },
    {.spec.name = NULL},
};
