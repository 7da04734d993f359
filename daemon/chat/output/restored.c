#include "daemon/chat/output/restored.h"

#include "daemon/chat/output/announcements.h"
#include "daemon/chat/output/board_view.h"
#include "daemon/chat/output/challenges.h"
#include "storage/tables/game_views.h"

static void ask_again_to_begin(struct buffer *text, const struct game_row *game)
{
    for (enum seat seat = SEAT_A; seat <= SEAT_B; seat++) {
        const struct person *person = &game->seats[seat].person;
        if (!game_waits_for(game, seat)) continue;
        say_line(text,
                 WORDS_FROM(game->stage == GAME_SET_UP ? TEMPLATE("{player}, say <ready #{game}> to begin.")
                            : person->id
                                ? TEMPLATE("{player}, the challenge still stands: <accept #{game}> takes it.")
                                : TEMPLATE("The challenge still stands."),
                            MENTION("player", person), NUMBER("game", game->number)));
    }
}

void prompt_again(struct host *host, struct message_builder *builder, const struct game_event *event,
                  const struct origin *origin)
{
    const struct loaded_game *loaded = event->loaded;
    const struct game_row *game = &loaded->game;
    struct buffer *text = &builder->text;
    if (game->stage != GAME_PLAYING) {
        ask_again_to_begin(text, game);
        tell_challenge(host, loaded, builder, event->commitment, origin);
        return;
    }
    add_commitment(text, event->commitment);
    struct players players = players_of(game);
    message_break_line(builder);
    narrate_prompt(text, &players, &loaded->state, true);
    struct announcement announcement = {.host = host,
                                        .origin = origin,
                                        .builder = builder,
                                        .scene =
                                            scene_kept(host, game_view_of(host->db, game->number).scene)};
    announce_play(&announcement, &(struct game_event){.type = TURN_AWAITED, .loaded = loaded});
}

void announce_restored(struct host *host, const struct game_event *event)
{
    int64_t number = event->loaded->game.number;
    struct message_builder *builder = message_new(host, number);
    say(&builder->text, WORDS("I have been restored from a backup, and game #{game} goes on from here. "
                              "If you had sent anything later, please send it again.",
                              NUMBER("game", number)));
    if (event->commitment)
        say(&builder->text, WORDS("The dice are fresh, since the old ones may have been seen."));
    prompt_again(host, builder, event, NULL);
}
