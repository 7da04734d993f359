#include "daemon/chat/output/message_builder.h"

#include <inttypes.h>
#include <sodium.h>
#include <string.h>

#include "adapters/limits.h"
#include "common/strings.h"
#include "daemon/chat/output/local_dates.h"
#include "daemon/chat/output/page_links.h"
#include "daemon/host/games/loaded_game.h"
#include "daemon/host/games/seat_kinds.h"
#include "daemon/host/time_control.h"
#include "storage/tables/game_views.h"

enum { KEY_LENGTH = 24 };

/* A spare bit marks the field, since version 0.1.0 stored origins without it and with more after them. */
#define READER_FOLLOWS (UINT64_C(1) << 63)

static const char *reader_of(const struct origin *origin)
{
    return origin->sender.id ? origin->sender.id : origin->reader;
}

void origin_pack(struct buffer *out, const struct origin *origin)
{
    pack_text(out, origin->message);
    pack_text(out, origin->token);
    pack_text(out, origin->venue.community);
    pack_text(out, origin->venue.channel);
    pack_text(out, origin->venue.thread);
    const char *reader = origin->token ? reader_of(origin) : NULL;
    pack_u64(out, (uint64_t)origin->thread_game | (reader ? READER_FOLLOWS : 0));
    if (reader) pack_text(out, reader);
}

struct origin origin_unpack(struct unpacker *in)
{
    struct origin origin = {0};
    origin.message = unpack_text(in);
    origin.token = unpack_text(in);
    origin.venue.community = unpack_text(in);
    origin.venue.channel = unpack_text(in);
    origin.venue.thread = unpack_text(in);
    uint64_t game = unpack_u64(in);
    origin.thread_game = (int64_t)(game & ~READER_FOLLOWS);
    if (game & READER_FOLLOWS) origin.reader = unpack_text(in);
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
        struct action action = {0};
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

const struct language *language_of_answer(struct host *host, const struct message_builder *builder,
                                          const struct origin *origin)
{
    bool is_read_alone = builder->is_private && origin->token;
    return language_for(host, is_read_alone ? reader_of(origin) : NULL, origin->venue.channel);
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
                              const struct venue *venue, const struct language *language,
                              struct readers readers)
{
    struct arena *arena = host_arena(host);
    struct buffer text = {.arena = arena};
    word_styled(&text, language, buffer_text(&builder->text));
    if (builder->is_silent) styled_silence(&text);
    return (struct reply){
        .network = network_of(host, venue->channel),
        .lane = venue->channel,
        .key = reply_key(host),
        .channel = venue->channel,
        .text = with_local_dates(host, language, buffer_text(&text), readers),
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
        .urgency = builder->most_urgency > URGENCY_NEWS ? builder->most_urgency : URGENCY_NEWS,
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

/* Where each thread has a budget of its own it has a lane too, once nothing for it waits in its channel's. */
static void use_thread_lane(struct db *db, struct reply *reply)
{
    if (!network_limits(reply->channel)->rate.is_per_channel) return;
    const char *thread =
        reply->thread_slot ? slot_message(db, reply->channel, reply->thread_slot) : reply->thread;
    if (thread && !(reply->game && outbox_awaits_thread(db, reply->network, reply->channel, reply->game)))
        reply->lane = thread;
}

/* Versions of one message have a topic in common, and so do answers that say the same. A refusal is its
 * owner's alone, but one copy of the help will do for all who asked. */
static const char *topic_of(struct arena *arena, const struct reply *reply)
{
    if (reply->slot) return reply->slot;
    struct buffer facts = {.arena = arena};
    pack_text(&facts, reply->is_private ? reply->owner : NULL);
    pack_text(&facts, reply->thread);
    pack_text(&facts, reply->text);
    pack_text(&facts, reply->file_name);
    pack_text(&facts, reply->purpose);
    pack_u64(&facts, reply->file.length);
    pack_u64(&facts, (uint64_t)reply->game);
    pack_u64(&facts, (uint64_t)reply->revision);
    pack_bytes(&facts, reply->drawing);
    pack_bytes(&facts, reply->actions);
    uint8_t hash[crypto_generichash_BYTES_MIN];
    crypto_generichash(hash, sizeof hash, (const uint8_t *)facts.data, facts.length, NULL, 0);
    return sodium_bin2hex(arena_allocate(arena, 2 * sizeof hash + 1, 1), 2 * sizeof hash + 1, hash,
                          sizeof hash);
}

static bool has_budget(const struct reply *reply)
{
    return network_limits(reply->channel)->rate.burst > 0 && !reply->answer_token;
}

/* What the outbox needs to know to order a reply among the others. */
struct standing_in_queue {
    enum urgency urgency;
    struct person owner;
    bool may_be_repeat; /* it changes nothing, so a second copy says nothing new */
};

static void queue_reply(struct host *host, const struct message_builder *builder, const struct venue *venue,
                        const struct origin *origin, struct standing_in_queue standing)
{
    if (origin && origin->is_reread && builder->is_private) return;
    struct readers readers = {venue->channel, comes_from(origin, venue) ? origin->sender.id : NULL, false};
    const struct language *language = comes_from(origin, venue) ? language_of_answer(host, builder, origin)
                                                                : language_of(host, venue->channel);
    struct reply reply = reply_for(host, builder, venue, language, readers);
    reply.urgency = builder->most_urgency > standing.urgency ? builder->most_urgency : standing.urgency;
    reply.owner = standing.owner.id;
    reply.owner_name = standing.may_be_repeat ? standing.owner.name : NULL;
    use_thread_lane(host->db, &reply);
    if (comes_from(origin, venue)) {
        reply.cause = reply.reply_to = origin->message;
        reply.answer_token = origin->token;
        reply.confirmation = origin->confirmation;
        reply.is_private = builder->is_private;
        /* Such an answer is owed at once, so it does not queue behind its channel. */
        if (origin->token) reply.lane = origin->message;
    }
    if (origin) follow_opener(host->db, &reply);
    reply.text = without_pings_at_board(host, reply.game, reply.text);
    reply.topic = builder->topic;
    if (has_budget(&reply) && (standing.may_be_repeat || reply.slot))
        reply.topic = topic_of(host_arena(host), &reply);
    /* Other repeats are dropped only if the budget is short, but a file would fill the disk meanwhile. */
    if (reply.topic && reply.file_name && outbox_has_copy(host->db, &reply)) return;
    outbox_add(host->db, &reply);
}

void send_to_venue(struct host *host, const struct message_builder *builder, const struct venue *venue,
                   const struct origin *origin)
{
    struct standing_in_queue standing = {.urgency = URGENCY_NEWS};
    if (origin && builder->most_urgency == URGENCY_ANSWER) standing.owner = origin->sender;
    queue_reply(host, builder, venue, origin, standing);
}

void send_answer(struct host *host, const struct message_builder *builder, const struct origin *origin)
{
    queue_reply(host, builder, &origin->venue, origin,
                (struct standing_in_queue){URGENCY_ANSWER, origin->sender, true});
}

void reply_redirect(struct host *host, const struct reply *reply, const char *person)
{
    if (seat_kind_of_id(person)->votes) return; /* a crowd has no direct chat */
    struct reply direct = *reply;
    direct.lane = direct.direct_to = person;
    direct.key = reply_key(host);
    direct.thread = direct.thread_slot = direct.thread_name = direct.slot = direct.topic = NULL;
    direct.cause = direct.reply_to = direct.answer_token = NULL;
    direct.is_private = false;
    direct.confirmation = 0;
    outbox_add(host->db, &direct);
}

void send_direct(struct host *host, const struct message_builder *builder, const char *person,
                 const struct venue *venue)
{
    struct reply reply = reply_for(host, builder, venue, language_for(host, person, venue->channel),
                                   (struct readers){venue->channel, person, .is_alone = true});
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

/* In a game that is being played, what has neither a board nor a purpose is an offer or the like. Players can
 * make those at will, so they must not stand in the way of a turn. */
static struct standing_in_queue standing_in_game(const struct message_builder *builder,
                                                 const struct game_row *game, enum seat seat,
                                                 const struct origin *origin)
{
    struct person asker = origin ? origin->sender : (struct person){0};
    if (game->stage != GAME_PLAYING)
        return (struct standing_in_queue){.urgency = URGENCY_NEWS, .owner = asker};
    if (!builder->purpose && builder->drawing.length == 0)
        return (struct standing_in_queue){.urgency = URGENCY_ANSWER, .owner = asker};
    bool is_live = clock_is_live(game->control);
    return (struct standing_in_queue){.urgency = is_live ? URGENCY_LIVE : URGENCY_NEWS,
                                      .owner = game->seats[seat].person};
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
    queue_reply(host, &placed, &venue, origin, standing_in_game(builder, game, seat, origin));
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
    /* A thread's first message is in the parent channel, so a link to it within the thread would fail. */
    const char *message = is_shown_there && !same_text(prompt, thread) ? prompt : NULL;
    styled_add_link(out, arena_format(host_arena(host), "#%" PRId64, game->number), venue->community,
                    venue->channel, thread, message);
}
