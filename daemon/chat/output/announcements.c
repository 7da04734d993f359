#include "daemon/chat/output/announcements.h"

#include "common/strings.h"
#include "daemon/chat/output/armies.h"
#include "daemon/chat/output/board_view.h"
#include "daemon/chat/output/deferred_message.h"
#include "daemon/chat/output/direct_turns.h"
#include "daemon/chat/output/move_buttons.h"
#include "daemon/chat/output/offers.h"
#include "daemon/chat/output/page_links.h"
#include "daemon/chat/output/ratings.h"
#include "daemon/chat/output/votes.h"
#include "daemon/host/games/clocks.h"
#include "daemon/host/games/seat_kinds.h"
#include "daemon/host/time_control.h"
#include "daemon/text/army_names.h"
#include "daemon/text/chess_words.h"
#include "daemon/text/narration/narration.h"
#include "storage/tables/game_views.h"

/* Past this many bytes, a run of the computer's turns goes out without waiting for the next. */
enum { LONGEST_DEFERRED = 900 };

struct players players_of(const struct game_row *game)
{
    struct players players;
    for (int i = 0; i < 2; i++) {
        enum seat seat = seat_of_player(game, i + 1);
        players.people[i] = game->seats[seat].person;
        if (!seat_kind_of(game, seat)->is_prompted || seat_votes(game, seat)) players.people[i].id = NULL;
    }
    return players;
}

void message_mark_prompt(struct message_builder *builder, const struct game_row *game)
{
    bool awaits_delivery =
        game->stage != GAME_PLAYING || game->control.time > 0 || game->restore_stage == RESTORE_ANNOUNCING;
    builder->purpose = awaits_delivery ? PURPOSE_CLOCK : PURPOSE_ASK;
    builder->revision = game->revision;
}

bool purpose_is_prompt(const char *purpose)
{
    return same_text(purpose, PURPOSE_CLOCK) || same_text(purpose, PURPOSE_ASK) ||
           same_text(purpose, PURPOSE_COMMITMENT);
}

static struct buffer *text_of(struct announcement *announcement, const struct game_row *game)
{
    if (!announcement->builder) announcement->builder = message_new(announcement->host, game->number);
    if (!announcement->scene) announcement->scene = scene_kept(announcement->host, (struct bytes){0});
    return &announcement->builder->text;
}

/* Puts the deferred words, if there are any, before all others. */
static bool resume_deferred(struct announcement *announcement, const struct game_row *game)
{
    struct deferred_message deferred = message_take_deferred(announcement->host, game);
    if (!deferred.words) return false;
    struct message_builder *later = announcement->builder;
    announcement->builder = NULL;
    announcement->scene = scene_kept(announcement->host, deferred.scene);
    buffer_add_text(text_of(announcement, game), deferred.words);
    if (later) message_add_lines(announcement->builder, buffer_text(&later->text));
    if (!announcement->origin) announcement->origin = deferred.origin;
    return true;
}

static void add_story(struct announcement *announcement, const struct game_event *event)
{
    const struct game_row *game = &event->loaded->game;
    struct players players = players_of(game);
    struct turn_story story = {
        .events = event->happened,
        .now = &event->loaded->state,
        .is_answered = event->is_answered || game_plays_by_itself(game),
    };
    if (event->steps) {
        story.before = event->before;
        story.steps = event->steps->items;
        story.step_count = event->steps->count;
    }
    struct buffer words = {.arena = host_arena(announcement->host)};
    narrate_turn(&words, &players, &story);
    text_of(announcement, game);
    message_add_lines(announcement->builder, buffer_text(&words));
    scene_add_events(announcement->scene, event->happened);
    announcement->happened = event->happened;
}

static void warn_of_lag(struct buffer *text, const struct game_row *game)
{
    for (const struct game_seat *it = game->seats; it < game->seats + COUNT_OF(game->seats); it++)
        if (it->marks & MARK_RELAYED && clock_is_live(game->control))
            say_line(text, WORDS("{player}, your moves reach me through another homeserver. A delay there of "
                                 "more than {duration} comes off your clock.",
                                 PERSON("player", &it->person), DURATION("duration", LAG_ALLOWANCE)));
}

static void add_beginning(struct announcement *announcement, const struct loaded_game *loaded)
{
    const struct game_row *game = &loaded->game;
    struct players players = players_of(game);
    const struct person *white = &players.people[0], *black = &players.people[1];
    struct buffer *text = text_of(announcement, game);
    say_line(text, WORDS_FROM(game->is_rated ? TEMPLATE("*{variant}* begins, rated.")
                                             : TEMPLATE("*{variant}* begins."),
                              STYLED("variant", variant_title(loaded->variant))));
    say(text, WORDS_FROM(loaded->lot ? TEMPLATE("The lot is {face}: {white} has White and {black} has Black.")
                                     : TEMPLATE("{white} has White and {black} has Black."),
                         TEXT("face", loaded->lot ? face_glyph(loaded->lot) : ""), PERSON("white", white),
                         PERSON("black", black)));
    warn_of_lag(text, game);
    if (!loaded->variant->uses_armies) return;
    say_line(text,
             WORDS("{white} leads _{white_army}_, and {black} leads _{black_army}_.", PERSON("white", white),
                   STYLED("white_army", army_name_words(loaded->armies[seat_of_player(game, 1)]->name)),
                   PERSON("black", black),
                   STYLED("black_army", army_name_words(loaded->armies[seat_of_player(game, 2)]->name))));
    add_matchup(announcement->host, announcement->builder, loaded);
}

static void add_turn_opening(struct announcement *announcement, const struct game_event *event)
{
    const struct game_row *game = &event->loaded->game;
    if (!announcement->builder && seat_acts_by_itself(game, event->seat)) resume_deferred(announcement, game);
    if (!event->was_planned) return;
    say_line(text_of(announcement, game), WORDS("_{player} had left a conditional move for that._",
                                                PERSON("player", &game->seats[event->seat].person)));
    *announcement->scene = (struct scene){0};
}

static void add_takeback(struct buffer *text, const struct game_event *event)
{
    const struct game_seat *seats = event->loaded->game.seats;
    say_line(text,
             WORDS_FROM(event->amount == 1
                            ? TEMPLATE("{opponent} lets {player} take back the last move.")
                            : TEMPLATE("{opponent} lets {player} take back the last move of each side."),
                        PERSON("opponent", &seats[other_seat(event->seat)].person),
                        PERSON("player", &seats[event->seat].person)));
}

static void send_board(struct announcement *announcement, const struct loaded_game *loaded)
{
    struct host *host = announcement->host;
    scene_show(host, announcement->scene, loaded, &loaded->state, 0);
    game_view_store_board(host->db, loaded->game.number, scene_to_keep(host, announcement->scene),
                          (struct bytes){0});
    send_scene_to_game(host, announcement->builder, announcement->scene, &loaded->game, announcement->origin);
}

static void ask_for_turn(struct announcement *announcement, const struct loaded_game *loaded)
{
    struct message_builder *builder = announcement->builder;
    add_footing(announcement->host, builder, loaded);
    offer_first_taps(announcement->host, builder, loaded, &loaded->state);
    offer_game_buttons(announcement->host, builder, loaded);
    message_mark_prompt(builder, &loaded->game);
    make_spare_if_on_page(announcement->host, builder, &loaded->game);
    send_board(announcement, loaded);
    send_turn_directly(announcement->host, builder, announcement->scene, &loaded->game, announcement->origin);
}

static void announce_thinking(struct announcement *announcement, const struct loaded_game *loaded)
{
    const struct game_row *game = &loaded->game;
    say_line(&announcement->builder->text,
             WORDS("{player} is thinking…", PERSON("player", &game->seats[game->to_act].person)));
    send_board(announcement, loaded);
}

static struct scene *scene_from_last_roll(struct host *host, const struct rule_events *happened)
{
    struct rule_events *tail = arena_allocate(host_arena(host), 1, sizeof *tail);
    for (size_t i = 0; happened && i < happened->count; i++) {
        bool is_roll = happened->items[i].type == EVENT_ROLL;
        if (is_roll) tail->count = 0;
        if (is_roll || tail->count > 0) tail->items[tail->count++] = happened->items[i];
    }
    struct scene *scene = scene_kept(host, (struct bytes){0});
    scene_add_events(scene, tail);
    return scene;
}

static void wait_for_computer(struct announcement *announcement, const struct loaded_game *loaded)
{
    struct host *host = announcement->host;
    const char *words = buffer_text(&announcement->builder->text);
    struct buffer measured = {.arena = host_arena(host)};
    word_styled(&measured, language_of(host, loaded->game.seats[SEAT_A].venue.channel), words);
    if (measured.length > LONGEST_DEFERRED) {
        announce_thinking(announcement, loaded);
        return;
    }
    struct scene *next = scene_from_last_roll(host, announcement->happened);
    scene_show(host, announcement->scene, loaded, &loaded->state, 0);
    scene_show(host, next, loaded, &loaded->state, 0);
    message_defer(host, &loaded->game, scene_to_keep(host, announcement->scene),
                  (struct deferred_message){words, scene_to_keep(host, next), announcement->origin});
}

void announce_deferred(struct host *host, const struct loaded_game *loaded)
{
    struct announcement announcement = {.host = host};
    if (!game_plays_by_itself(&loaded->game) || !resume_deferred(&announcement, &loaded->game)) return;
    announcement.scene = scene_kept(host, game_view_of(host->db, loaded->game.number).scene);
    announce_thinking(&announcement, loaded);
}

static void add_why_ended(struct buffer *text, const struct game_event *event)
{
    static const char *const reasons[] = {
        [WHY_CALLED_OFF] = TEMPLATE("{person} calls off game #{game}."),
        [WHY_RULED] = TEMPLATE("{person} rules on game #{game}."),
        [WHY_NEVER_MOVED] = TEMPLATE("{player} never moved."),
        [WHY_IDLE] = TEMPLATE("After {duration} of silence, this game is put away."),
        [WHY_NOBODY_RULED] = TEMPLATE("No moderator has ruled on game #{game} in time."),
        [WHY_NO_LEGAL_TURN] = TEMPLATE("The computer has no move to make."),
        [WHY_BANNED] = TEMPLATE("{banned} can no longer play here, so game #{game} ends, unrated."),
    };
    const struct game_row *game = &event->loaded->game;
    if (event->came_late) say_line(text, WORDS("That came after the time had run out."));
    if (reasons[event->why])
        say_line(text,
                 WORDS_FROM(reasons[event->why], PERSON("person", &event->by), NUMBER("game", game->number),
                            PERSON("player", &game->seats[game->to_act].person),
                            PERSON("banned", &game->seats[event->seat].person),
                            DURATION("duration", IDLE_LIMIT)));
}

static void announce_ending(struct announcement *announcement, const struct game_event *event)
{
    struct host *host = announcement->host;
    const struct loaded_game *loaded = event->loaded;
    const struct game_row *game = &loaded->game;
    bool has_board = announcement->scene != NULL;
    if (!has_board) {
        /* The position has not changed, so the last board is shown again with the result. */
        struct bytes last = game_view_of(host->db, game->number).scene;
        resume_deferred(announcement, game);
        announcement->scene = scene_kept(host, last);
        has_board = last.length > 0;
    }
    struct buffer *text = text_of(announcement, game);
    struct message_builder *builder = announcement->builder;
    struct players players = players_of(game);
    add_why_ended(text, event);
    message_break_line(builder);
    narrate_ending(text, &players, &loaded->state, loaded->outcome);
    add_rating_changes(host, builder, loaded);
    add_best_voters(host, text, game);
    add_afterword(builder, loaded);
    builder->purpose = PURPOSE_END;
    builder->revision = game->revision;
    if (has_board)
        send_board(announcement, loaded);
    else
        send_to_game(host, builder, game, announcement->origin);
    send_best_voters(host, game);
}

void announce_play(struct announcement *announcement, const struct game_event *event)
{
    const struct loaded_game *loaded = event->loaded;
    switch (event->type) {
    case GAME_BEGAN: add_beginning(announcement, loaded); break;
    case VOTE_CLOSED:
        add_vote_result(announcement->host, text_of(announcement, &loaded->game), event);
        return;
    case TURN_PLAYED: add_turn_opening(announcement, event); break;
    case TURN_TAKEN_BACK: add_takeback(text_of(announcement, &loaded->game), event); break;
    case HOUSE_ABILITY_USED: add_house_ability(text_of(announcement, &loaded->game), event); break;
    default:
        if (event->type == GAME_ENDED)
            announce_ending(announcement, event);
        else
            (game_plays_by_itself(&loaded->game) ? wait_for_computer : ask_for_turn)(announcement, loaded);
        *announcement = (struct announcement){.host = announcement->host, .origin = announcement->origin};
        return;
    }
    add_story(announcement, event);
}
