#include "daemon/chat/output/reviews.h"

#include "daemon/chat/output/announcements.h"
#include "daemon/chat/output/looks.h"
#include "daemon/render/chart.h"
#include "daemon/text/narration/review_words.h"

static void add_review(struct host *host, struct message_builder *builder, const struct game_event *event,
                       const struct origin *asker)
{
    const struct game_row *game = &event->loaded->game;
    struct players players = players_of(game);
    struct looks looks = looks_for(host, asker->sender.id, asker->venue.channel);
    const char *title = unworded(host_arena(host), WORDS("Review of #{game}", NUMBER("game", game->number)));
    const char *names[2] = {players.people[0].name, players.people[1].name};
    say(&builder->text, WORDS("Review of #{game}.", NUMBER("game", game->number)));
    narrate_review(&builder->text, &players, event->turns, (size_t)event->amount);
    builder->look = looks.look;
    drawing_add_chart(&builder->drawing, title, names, event->turns, (size_t)event->amount, looks.theme);
}

void announce_review(struct host *host, const struct game_event *event)
{
    struct unpacker in = {.rest = event->reply_to};
    struct origin asker = origin_unpack(&in);
    asker.sender.id = unpack_text(&in);
    if (!asker.message) return;
    int64_t number = event->loaded->game.number;
    struct message_builder *builder = message_new(host, number);
    builder->is_private = event->type != REVIEW_MADE;
    if (event->type == REVIEW_MADE)
        add_review(host, builder, event, &asker);
    else if (event->type == REVIEW_BEGUN)
        say(&builder->text,
            WORDS("I am reviewing #{game}. It can take half a minute.", NUMBER("game", number)));
    else if (event->type == REVIEW_WITHHELD)
        say(&builder->text,
            WORDS("#{game} passed through a position that people are playing now, so its review "
                  "has to wait. Ask again when that game has moved on.",
                  NUMBER("game", number)));
    else
        say(&builder->text,
            WORDS("I could not review #{game}. The operator's log says why.", NUMBER("game", number)));
    send_answer(host, builder, &asker);
}
