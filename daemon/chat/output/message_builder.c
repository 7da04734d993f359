#include "daemon/chat/output/message_builder.h"

#include <inttypes.h>
#include <sodium.h>
#include <string.h>

#include "adapters/limits.h"
#include "common/strings.h"
#include "daemon/host/games/loaded_game.h"
#include "storage/tables/game_views.h"

enum { KEY_LENGTH = 24 };

void origin_pack(struct buffer *out, const struct origin *origin)
{
    pack_text(out, origin->message);
    pack_text(out, origin->token);
    pack_text(out, origin->venue.community);
    pack_text(out, origin->venue.channel);
    pack_text(out, origin->venue.thread);
    pack_u64(out, (uint64_t)origin->thread_game);
}

struct origin origin_unpack(struct unpacker *in)
{
    struct origin origin = {0};
    origin.message = unpack_text(in);
    origin.token = unpack_text(in);
    origin.venue.community = unpack_text(in);
    origin.venue.channel = unpack_text(in);
    origin.venue.thread = unpack_text(in);
    origin.thread_game = (int64_t)unpack_u64(in);
    return origin;
}

struct message_builder *message_new(struct host *host, int64_t game)
{
    struct message_builder *builder = arena_allocate(host_arena(host), 1, sizeof *builder);
    builder->game = game;
    builder->text.arena = builder->drawing.arena = builder->actions.arena = host_arena(host);
    return builder;
}

void message_break_line(struct message_builder *builder)
{
    if (builder->text.length > 0) buffer_add_char(&builder->text, '\n');
}

void message_add_lines(struct message_builder *builder, const char *styled)
{
    if (*styled) message_break_line(builder);
    buffer_add_text(&builder->text, styled);
}

void message_add_action(struct message_builder *builder, const struct action *action)
{
    pack_text(&builder->actions, action->label);
    pack_text(&builder->actions, action->command);
    pack_u8(&builder->actions, (uint8_t)action->style);
    pack_text(&builder->actions, action->menu);
    pack_text(&builder->actions, action->asks);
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

void message_add_button(struct message_builder *builder, enum action_style style,
                        const struct sentence *label, const char *command, ...)
{
    struct buffer text = {.arena = builder->actions.arena};
    va_list arguments;
    va_start(arguments, command);
    buffer_vformat(&text, command, arguments);
    va_end(arguments);
    message_add_action(
        builder,
        &(struct action){.label = unworded(text.arena, label), .command = text.data, .style = style});
}

const struct language *language_of(const struct host *host, const char *destination)
{
    (void)destination; /* every channel and person has the operator's language */
    return language_named(settings_text(host->settings, "games.language"));
}

/* Worded, and without those whose command the channel's network cannot carry. */
static struct bytes actions_in(struct arena *arena, const struct language *language, const char *channel,
                               struct bytes packed)
{
    struct message_builder copy = {.actions.arena = arena};
    size_t count;
    const struct action *actions = chat_actions(arena, packed, &count);
    for (size_t i = 0; i < count; i++) {
        struct action action = actions[i];
        if (strlen(action.command) > network_limits(channel)->action_bytes) continue;
        action.label = plain_words(arena, language, action.label);
        action.menu = plain_words(arena, language, action.menu);
        action.asks = plain_words(arena, language, action.asks);
        message_add_action(&copy, &action);
    }
    return buffer_bytes(&copy.actions);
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

static struct reply reply_for(struct host *host, const struct message_builder *builder,
                              const struct venue *venue, const struct language *language)
{
    struct arena *arena = host_arena(host);
    struct buffer text = {.arena = arena};
    word_styled(&text, language, buffer_text(&builder->text));
    return (struct reply){
        .network = network_of(host, venue->channel),
        .lane = venue->channel,
        .key = reply_key(host),
        .channel = venue->channel,
        .text = buffer_text(&text),
        .game = builder->game,
        .community = venue->community,
        .thread = venue->thread,
        .thread_slot = builder->thread_slot,
        .thread_name = plain_words(arena, language, builder->thread_name),
        .slot = builder->slot,
        .drawing = buffer_bytes(&builder->drawing),
        .look = builder->look,
        .language = language_code(language),
        .file_name = builder->file.name,
        .file_type = builder->file.media_type,
        .file_width = builder->file.width,
        .file_height = builder->file.height,
        .file = builder->file.contents,
        .actions = actions_in(arena, language, venue->channel, buffer_bytes(&builder->actions)),
        .purpose = builder->purpose,
        .revision = builder->revision,
    };
}

static bool comes_from(const struct origin *origin, const struct venue *venue)
{
    return origin && same_text(origin->venue.channel, venue->channel);
}

/* A reply that overtook the one that opens its thread would open a second. */
static void follow_opener(struct db *db, struct reply *reply)
{
    if (!reply->thread_slot || reply->is_private || slot_message(db, reply->channel, reply->thread_slot))
        return;
    const char *lane = outbox_lane_to_thread(db, reply);
    if (lane) reply->lane = lane;
}

void send_to_venue(struct host *host, const struct message_builder *builder, const struct venue *venue,
                   const struct origin *origin)
{
    if (origin && origin->is_reread && builder->is_private) return;
    struct reply reply = reply_for(host, builder, venue, language_of(host, venue->channel));
    if (comes_from(origin, venue)) {
        reply.cause = reply.reply_to = origin->message;
        reply.answer_token = origin->token;
        reply.confirmation = origin->confirmation;
        reply.is_private = builder->is_private;
        /* Such an answer is owed at once, so it does not queue behind its channel. */
        if (origin->token) reply.lane = origin->message;
    }
    if (origin) follow_opener(host->db, &reply);
    outbox_add(host->db, &reply);
}

void send_answer(struct host *host, const struct message_builder *builder, const struct origin *origin)
{
    send_to_venue(host, builder, &origin->venue, origin);
}

void reply_redirect(struct host *host, const struct reply *reply, const char *person)
{
    struct reply direct = *reply;
    direct.lane = direct.direct_to = person;
    direct.key = reply_key(host);
    direct.thread = direct.thread_slot = direct.thread_name = direct.slot = NULL;
    direct.cause = direct.reply_to = direct.answer_token = NULL;
    direct.is_private = false;
    direct.confirmation = 0;
    outbox_add(host->db, &direct);
}

void send_direct(struct host *host, const struct message_builder *builder, const char *person,
                 const struct venue *venue)
{
    struct reply reply = reply_for(host, builder, venue, language_of(host, person));
    reply_redirect(host, &reply, person);
}

static const char *thread_slot_of(struct host *host, const struct game_row *game)
{
    return arena_format(host_arena(host), "thread %" PRId64, game->number);
}

/* A challenge stays in the channel, where people will see it. */
static bool uses_own_thread(const struct game_row *game, enum seat seat)
{
    bool has_begun = game->stage == GAME_PLAYING || game->stage == GAME_OVER;
    return game->has_thread && !game->seats[seat].venue.thread && (has_begun || game->tournament);
}

void send_to_seat(struct host *host, const struct message_builder *builder, const struct game_row *game,
                  enum seat seat, const struct origin *origin)
{
    struct message_builder placed = *builder;
    struct venue venue = game->seats[seat].venue;
    placed.game = game->number;
    if (comes_from(origin, &venue) && origin->thread_game == game->number) {
        venue.thread = origin->venue.thread;
    } else if (uses_own_thread(game, seat)) {
        placed.thread_slot = thread_slot_of(host, game);
        placed.thread_name =
            unworded(host_arena(host), WORDS("Game {game}: {first} v {second}", NUMBER("game", game->number),
                                             TEXT("first", game->seats[SEAT_A].person.name),
                                             TEXT("second", game->seats[SEAT_B].person.name)));
    }
    send_to_venue(host, &placed, &venue, origin);
}

bool origin_is_elsewhere(const struct origin *origin, const struct game_row *game)
{
    return origin && !comes_from(origin, &game->seats[SEAT_A].venue) &&
           !comes_from(origin, &game->seats[SEAT_B].venue);
}

void send_to_game(struct host *host, const struct message_builder *builder, const struct game_row *game,
                  const struct origin *origin)
{
    send_to_seat(host, builder, game, SEAT_A, origin);
    if (game_has_two_channels(game)) send_to_seat(host, builder, game, SEAT_B, origin);
    if (origin_is_elsewhere(origin, game)) send_answer(host, builder, origin);
}

/* NULL if it has yet to be delivered. A game that is closed has gone one revision past its last prompt. */
static const char *last_prompt(struct host *host, const struct game_row *game)
{
    struct game_view view = game_view_of(host->db, game->number);
    return view.prompt_revision + !game_is_open(game) == game->revision ? view.prompt : NULL;
}

void add_game_link(struct host *host, struct buffer *out, const struct game_row *game, enum seat seat)
{
    const struct venue *venue = &game->seats[seat].venue;
    const char *thread = venue->thread;
    if (uses_own_thread(game, seat))
        thread = slot_message(host->db, venue->channel, thread_slot_of(host, game));
    const char *prompt = last_prompt(host, game);
    bool is_shown_there = !game_has_two_channels(game) || game_waits_for(game, seat);
    /* The message that a thread begins at is not in it. */
    const char *message = is_shown_there && !same_text(prompt, thread) ? prompt : NULL;
    styled_add_link(out, arena_format(host_arena(host), "#%" PRId64, game->number), venue->community,
                    venue->channel, thread, message);
}
