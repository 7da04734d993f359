#include "daemon/chat/output/official_clocks.h"

#include "daemon/chat/output/restored.h"
#include "daemon/host/games/clocks.h"
#include "daemon/host/games/seat_kinds.h"
#include "daemon/text/clock_words.h"

void add_reason(struct buffer *text, const char *reason)
{
    if (reason) say_line(text, WORDS("Reason: {reason}", TEXT("reason", reason)));
}

static const char *template_of(const struct game_event *event)
{
    if (event->type == CLOCKS_PAUSED)
        return event->by.id
                   ? TEMPLATE(
                         "⏸ {official} pauses game #{game}. {one} and {other}, the clocks stand still.")
                   : TEMPLATE("⏸ Game #{game} is paused with its tournament. {one} and {other}, the clocks "
                              "stand still.");
    if (event->type == CLOCKS_RESUMED)
        return event->by.id ? TEMPLATE("▶ {official} resumes game #{game}.")
                            : TEMPLATE("▶ The pause is over, and game #{game} goes on.");
    return event->loaded->game.stage == GAME_PLAYING
               ? TEMPLATE("{official} gives {one} {added} more in game #{game}, which makes {left}.")
               : TEMPLATE("{official} allows {added} more to get ready for game #{game}.");
}

void announce_official_clocks(struct host *host, const struct game_event *event, const struct origin *origin)
{
    const struct game_row *game = &event->loaded->game;
    const struct person *one = &game->seats[event->seat].person;
    struct message_builder *builder = message_new(host, game->number);
    say(&builder->text, WORDS_FROM(template_of(event), PERSON("official", event->by.id ? &event->by : one),
                                   NUMBER("game", game->number), MENTION("one", one),
                                   MENTION("other", &game->seats[other_seat(event->seat)].person),
                                   DURATION("added", event->amount),
                                   STYLED("left", time_left_words(host_arena(host), game->control,
                                                                  clock_left(host, game, event->seat)))));
    add_reason(&builder->text, event->reason);
    if (event->type == CLOCKS_RESUMED && !game_plays_by_itself(game))
        prompt_again(host, builder, event, origin);
    else
        send_to_game(host, builder, game, origin);
}
