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

void announce_restored(struct host *host, const struct game_event *event)
{
    const struct loaded_game *loaded = event->loaded;
    const struct game_row *game = &loaded->game;
    struct message_builder *builder = message_new(host, game->number);
    struct buffer *text = &builder->text;
    say(text, WORDS("I have been restored from a backup, and game #{game} goes on from here. "
                    "If you had sent anything later, please send it again.",
                    NUMBER("game", game->number)));
    if (event->commitment) say(text, WORDS("The dice are fresh, since the old ones may have been seen."));
    if (game->stage != GAME_PLAYING) {
        ask_again_to_begin(text, game);
        tell_challenge(host, loaded, builder, event->commitment, NULL);
        return;
    }
    add_commitment(text, event->commitment);
    struct players players = players_of(game);
    message_break_line(builder);
    narrate_prompt(text, &players, &loaded->state, true);
    struct announcement announcement = {.host = host,
                                        .builder = builder,
                                        .scene =
                                            scene_kept(host, game_view_of(host->db, game->number).scene)};
    announce_play(&announcement, &(struct game_event){.type = TURN_AWAITED, .loaded = loaded});
}
