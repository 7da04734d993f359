#include "daemon/chat/output/message_builder.h"

#include <inttypes.h>
#include <sodium.h>

#include "common/strings.h"
#include "daemon/chat/chat.h"
#include "daemon/host/games/loaded_game.h"

enum { KEY_LENGTH = 24 };

void cause_pack(struct buffer *out, const struct cause *cause)
{
    pack_text(out, cause->message);
    pack_text(out, cause->token);
    pack_text(out, cause->venue.community);
    pack_text(out, cause->venue.channel);
    pack_text(out, cause->venue.thread);
    pack_u64(out, (uint64_t)cause->thread_game);
}

struct cause cause_unpack(struct unpacker *in)
{
    struct cause cause;
    cause.message = unpack_text(in);
    cause.token = unpack_text(in);
    cause.venue.community = unpack_text(in);
    cause.venue.channel = unpack_text(in);
    cause.venue.thread = unpack_text(in);
    cause.thread_game = (int64_t)unpack_u64(in);
    return cause;
}

struct post *post_new(struct host *host, int64_t game)
{
    struct post *post = arena_allocate(host_arena(host), 1, sizeof *post);
    post->game = game;
    post->text.arena = post->drawing.arena = post->actions.arena = host_arena(host);
    return post;
}

void post_break(struct post *post)
{
    if (post->text.length > 0) buffer_add_char(&post->text, '\n');
}

void post_line(struct post *post, const char *format, ...)
{
    post_break(post);
    va_list arguments;
    va_start(arguments, format);
    styled_vadd(&post->text, format, arguments);
    va_end(arguments);
}

void post_action(struct post *post, const struct action *action)
{
    pack_text(&post->actions, action->label);
    pack_text(&post->actions, action->command);
    pack_u8(&post->actions, (uint8_t)action->style);
    pack_text(&post->actions, action->menu);
    pack_text(&post->actions, action->asks);
}

const struct action *chat_actions(struct arena *arena, struct bytes packed, size_t *count)
{
    struct action *actions = NULL;
    *count = 0;
    for (struct unpacker in = {.rest = packed}; in.rest.length > 0;) {
        struct action action;
        action.label = unpack_text(&in);
        action.command = unpack_text(&in);
        action.style = (enum action_style)unpack_u8(&in);
        action.menu = unpack_text(&in);
        action.asks = unpack_text(&in);
        if (in.damaged || !action.label || !action.command || action.style > ACTION_DANGER) break;
        actions = arena_make_room(arena, actions, *count, sizeof action);
        actions[(*count)++] = action;
    }
    return actions;
}

void post_button(struct post *post, enum action_style style, const char *label, const char *command, ...)
{
    struct buffer text = {.arena = post->actions.arena};
    va_list arguments;
    va_start(arguments, command);
    buffer_vformat(&text, command, arguments);
    va_end(arguments);
    post_action(post, &(struct action){.label = label, .command = text.data, .style = style});
}

static const char *reply_key(struct host *host)
{
    static const char alphabet[32] = "abcdefghijklmnopqrstuvwxyz234567";
    unsigned char *key = arena_allocate(host_arena(host), KEY_LENGTH + 1, 1);
    randombytes_buf(key, KEY_LENGTH);
    for (size_t i = 0; i < KEY_LENGTH; i++)
        key[i] = (unsigned char)alphabet[key[i] % sizeof alphabet];
    return (const char *)key;
}

static struct reply reply_for(struct host *host, const struct post *post, const struct venue *venue)
{
    return (struct reply){
        .network = network_of(host, venue->channel),
        .lane = venue->channel,
        .key = reply_key(host),
        .channel = venue->channel,
        .text = buffer_text(&post->text),
        .game = post->game,
        .community = venue->community,
        .thread = venue->thread,
        .thread_slot = post->thread_slot,
        .thread_name = post->thread_name,
        .slot = post->slot,
        .drawing = buffer_bytes(&post->drawing),
        .look = post->look,
        .file_name = post->file.name,
        .file_type = post->file.media_type,
        .file_width = post->file.width,
        .file_height = post->file.height,
        .file = post->file.contents,
        .actions = buffer_bytes(&post->actions),
        .purpose = post->purpose,
        .stamp = post->stamp,
    };
}

static bool comes_from(const struct cause *cause, const struct venue *venue)
{
    return cause && same_text(cause->venue.channel, venue->channel);
}

/* A reply that overtook the one that opens its thread would open a second. */
static void follow_opener(struct db *db, struct reply *reply)
{
    if (!reply->thread_slot || reply->is_private || slot_message(db, reply->channel, reply->thread_slot))
        return;
    const char *lane = outbox_lane_to_thread(db, reply);
    if (lane) reply->lane = lane;
}

void post_send(struct host *host, const struct post *post, const struct venue *venue,
               const struct cause *cause)
{
    struct reply reply = reply_for(host, post, venue);
    if (comes_from(cause, venue)) {
        reply.cause = reply.reply_to = cause->message;
        reply.answer_token = cause->token;
        reply.is_private = post->is_private;
        /* Such an answer is owed at once, so it does not queue behind its channel. */
        if (cause->token) reply.lane = cause->message;
    }
    if (cause) follow_opener(host->db, &reply);
    outbox_add(host->db, &reply);
}

void post_answer(struct host *host, const struct post *post, const struct cause *cause)
{
    post_send(host, post, &cause->venue, cause);
}

void reply_redirect(struct host *host, const struct reply *reply, const char *person)
{
    struct reply direct = *reply;
    direct.lane = direct.direct_to = person;
    direct.key = reply_key(host);
    direct.thread = direct.thread_slot = direct.thread_name = direct.slot = NULL;
    direct.cause = direct.reply_to = direct.answer_token = NULL;
    direct.is_private = false;
    outbox_add(host->db, &direct);
}

void post_direct(struct host *host, const struct post *post, const char *person, const struct venue *venue)
{
    struct reply reply = reply_for(host, post, venue);
    reply_redirect(host, &reply, person);
}

static const char *thread_slot_of(struct host *host, const struct game *game)
{
    return arena_format(host_arena(host), "thread %" PRId64, game->number);
}

/* A challenge stays in the channel, where people will see it. */
static bool uses_own_thread(const struct game *game, enum seat seat)
{
    bool has_begun = game->stage == GAME_PLAYING || game->stage == GAME_OVER;
    return game->has_thread && !game->seats[seat].venue.thread && (has_begun || game->tournament);
}

void post_to_seat(struct host *host, const struct post *post, const struct game *game, enum seat seat,
                  const struct cause *cause)
{
    struct post placed = *post;
    struct venue venue = game->seats[seat].venue;
    placed.game = game->number;
    if (comes_from(cause, &venue) && cause->thread_game == game->number) {
        venue.thread = cause->venue.thread;
    } else if (uses_own_thread(game, seat)) {
        placed.thread_slot = thread_slot_of(host, game);
        placed.thread_name = arena_format(host_arena(host), "Game %" PRId64 ": %s v %s", game->number,
                                          game->seats[SEAT_A].person.name, game->seats[SEAT_B].person.name);
    }
    post_send(host, &placed, &venue, cause);
}

bool game_has_two_channels(const struct game *game)
{
    return !same_text(game->seats[SEAT_A].venue.channel, game->seats[SEAT_B].venue.channel);
}

bool cause_is_elsewhere(const struct cause *cause, const struct game *game)
{
    return cause && !comes_from(cause, &game->seats[SEAT_A].venue) &&
           !comes_from(cause, &game->seats[SEAT_B].venue);
}

void post_to_game(struct host *host, const struct post *post, const struct game *game,
                  const struct cause *cause)
{
    post_to_seat(host, post, game, SEAT_A, cause);
    if (game_has_two_channels(game)) post_to_seat(host, post, game, SEAT_B, cause);
    if (cause_is_elsewhere(cause, game)) post_answer(host, post, cause);
}

void add_game_link(struct host *host, struct buffer *out, const struct game *game, enum seat seat)
{
    const struct venue *venue = &game->seats[seat].venue;
    const char *thread = venue->thread;
    if (uses_own_thread(game, seat))
        thread = slot_message(host->db, venue->channel, thread_slot_of(host, game));
    bool is_shown_there = !game_has_two_channels(game) || game_waits_for(game, seat);
    /* The message that a thread begins at is not in it. */
    const char *message = is_shown_there && !same_text(game->shown, thread) ? game->shown : NULL;
    styled_add_link(out, arena_format(host_arena(host), "#%" PRId64, game->number), venue->community,
                    venue->channel, thread, message);
}
