/* `vacation`. */
#include "daemon/chat/input/game_options.h"
#include "daemon/chat/input/respond.h"
#include "daemon/chat/output/vacations.h"
#include "daemon/host/games/vacations.h"

static void show_standing(struct request *request, int64_t remaining)
{
    struct message_builder *builder = refusal_new(request);
    say(&builder->text,
        remaining > 0
            ? WORDS("Your vacation has {duration} to go. <vacation off> ends it.",
                    SHORT_DURATION("duration", remaining))
            : WORDS("You are not on vacation. <vacation 5d> stops your per-turn clocks for five days."));
    add_vacation_allowance(request->host, &builder->text, request->sender.id);
    answer_with(request, builder);
}

static bool take_length(struct request *request, int64_t *span)
{
    int64_t days;
    take_if(request, "for");
    if (take_span(request, span)) return true;
    if (!take_integer(request, 0, 100000, &days))
        return refuse_usage(request, WORDS("Say for how long, as in `5d` or `2 weeks`."));
    *span = days * DAY;
    return true;
}

static void vacation(struct request *request)
{
    int64_t span = 0, remaining = vacation_standing(request->host, request->sender.id).remaining;
    bool is_asking = !peek_word(request), is_ending = take_one_of(request, CHOICES("off", "end", "stop"));
    if (!(is_asking || is_ending || take_length(request, &span)) || !expect_end(request)) return;
    if (is_asking || (is_ending && remaining == 0))
        show_standing(request, remaining);
    else if (is_ending)
        respond(request, host_end_vacation(request->host, request_actor(request)));
    else
        respond(request, host_take_vacation(request->host, request_actor(request), span));
}

const struct command vacation_commands[] = {
    {
        {"vacation", "player vacation", TEMPLATE("Stop your per-turn clocks for a while"),
         OPTIONS({"length", TEMPLATE("Such as 5d; or off, to come back"), OPTION_TEXT, .lead = ""})},
        .usage = TEMPLATE("[5d | off]"),
        .detail = TEMPLATE(
            "It comes out of a yearly allowance, and your opponents are told. You can still move. Live "
            "clocks do not stop, and a tournament stops for a week a round at most, or not at all."),
        .aliases = "holiday",
        .topic = TOPIC_CLOCKS,
        .run = vacation,
    },
    {.spec.name = NULL},
};
