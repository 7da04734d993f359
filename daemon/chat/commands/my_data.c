/* `mydata`. */
#include "daemon/chat/input/command.h"
#include "daemon/chat/input/throttle.h"
#include "daemon/chat/output/my_data_file.h"

/* The throttle knows other exports by their tournament's number. */
enum { OWN_EXPORT = -1 };

static void send_data(struct request *request)
{
    if (throttle_is_repeat(request, OWN_EXPORT)) {
        refuse(request, WORDS("I have just sent you your data. Ask again in a minute."));
        return;
    }
    my_data_order(request->host, request->sender.id, &request->origin, is_in_private(request));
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
