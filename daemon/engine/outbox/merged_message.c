#include "daemon/engine/outbox/merged_message.h"

#include <inttypes.h>
#include <string.h>

#include "common/strings.h"
#include "daemon/chat/output/merged_buttons.h"
#include "daemon/render/gallery.h"

/* In characters: a board as text, the name and blank line that set a part off, and a span's markup. */
enum { TEXT_BOARD_LENGTH = 260, PART_HEADING_LENGTH = 36, MARKUP_LENGTH = 32 };

/* A file, an edit, an interaction's answer and the start of a thread each need a message of their own. */
static bool can_be_a_part(struct db *db, const struct reply *reply)
{
    struct scene scene;
    if (reply->file_name || reply->slot || reply->answer_token) return false;
    if (reply->drawing.length && !drawing_to_scene(reply->drawing, &scene)) return false;
    return !reply->thread_slot || slot_message(db, reply->channel, reply->thread_slot);
}

static bool are_alike(const char *one, const char *other)
{
    return one == other || same_text(one, other);
}

static bool go_to_same_place(const struct reply *one, const struct reply *other)
{
    return same_text(one->channel, other->channel) && are_alike(one->thread, other->thread) &&
           are_alike(one->thread_slot, other->thread_slot) && are_alike(one->direct_to, other->direct_to) &&
           are_alike(one->language, other->language);
}

/* Styled text holds the ids of its people and links, so only commands and times grow much in markup. */
static void add_text_to(struct message_room *room, struct arena *arena, const char *styled)
{
    struct spans spans = styled_spans(arena, styled);
    room->text += strlen(styled) + PART_HEADING_LENGTH;
    for (const struct span *it = spans.items; it < spans.items + spans.count; it++) {
        room->mentions += it->notifies;
        if (it->kind == SPAN_COMMAND || it->kind == SPAN_TIME) room->text += MARKUP_LENGTH;
    }
}

bool message_room_take(struct message_room *room, struct db *db, const struct reply *reply)
{
    const struct network_limits *limits = room->limits;
    if ((room->first && !go_to_same_place(room->first, reply)) || !can_be_a_part(db, reply)) return false;
    size_t actions = actions_in_one_row(db_arena(db), reply).count;
    bool has_board = reply->drawing.length > 0;

    struct message_room after = *room;
    add_text_to(&after, db_arena(db), reply->text);
    if (has_board && !reply_is_drawn_as_picture(reply, room->draw_defaults)) after.text += TEXT_BOARD_LENGTH;
    after.boards += has_board;
    after.rows += actions > 0;
    if (after.text > limits->text_length || after.boards > limits->games_a_message ||
        after.rows > limits->action_rows || actions > limits->choices_a_menu ||
        after.mentions > limits->mentions_a_message)
        return false;
    if (!after.first) after.first = reply;
    *room = after;
    return true;
}

bool part_has_older_board(const struct pending_reply *part)
{
    const struct reply *reply = &part->reply;
    if (!reply->game || reply->urgency > URGENCY_NEWS) return false;
    for (const struct pending_reply *later = part->next_part; later; later = later->next_part)
        if (later->reply.game == reply->game && later->reply.urgency <= URGENCY_NEWS &&
            later->reply.drawing.length)
            return true;
    return false;
}

struct composition {
    struct arena *arena;
    const struct network_limits *limits;
    struct buffer text, drawing;
    struct action *actions;
    struct confirmation *confirmations;
    struct sent_picture *pictures;
    struct gallery_board *boards; /* one for each picture */
    size_t *row_lengths;
    size_t action_count, row_count, confirmation_count, picture_count;
};

static const char *game_label(struct arena *arena, const struct reply *reply)
{
    return reply->game ? arena_format(arena, "#%" PRId64, reply->game) : "";
}

/* The message is no reply to anyone, so an answer says whom it is for. */
static void add_words(struct composition *whole, const struct pending_reply *part)
{
    const struct reply *reply = &part->reply;
    if (whole->text.length) buffer_add_text(&whole->text, "\n\n");
    if (reply->urgency == URGENCY_ANSWER && reply->reply_to && reply->owner_name) {
        styled_add_person(&whole->text, &(struct person){reply->owner, reply->owner_name}, false);
        buffer_add_text(&whole->text, " › ");
    }
    buffer_add_text(&whole->text, reply->text);
}

static void add_board(struct composition *whole, const struct pending_reply *part)
{
    const struct outgoing *drawn = &part->outgoing;
    if (!drawn->drawing) return;
    if (!drawn->picture.png.length) {
        styled_add_block(&whole->text, drawn->drawing);
        return;
    }
    const char *label = game_label(whole->arena, &part->reply);
    buffer_format(&whole->drawing, "%s%s\n%s", whole->drawing.length ? "\n\n" : "", label, drawn->drawing);
    size_t at = whole->picture_count++;
    whole->pictures = arena_make_room(whole->arena, whole->pictures, at, sizeof *whole->pictures);
    whole->pictures[at] = drawn->picture;
    whole->pictures[at].alt_text = with_game_number(whole->arena, &part->reply, drawn->picture.alt_text);
    whole->boards = arena_make_room(whole->arena, whole->boards, at, sizeof *whole->boards);
    whole->boards[at] = (struct gallery_board){part->reply.drawing, label};
}

static void add_controls(struct composition *whole, const struct pending_reply *part)
{
    if (part->outgoing.action_count == 0) return;
    struct action_row row = actions_in_one_row(whole->arena, &part->reply);
    whole->row_lengths = arena_make_room(whole->arena, whole->row_lengths, whole->row_count, sizeof(size_t));
    whole->row_lengths[whole->row_count++] = row.count;
    for (size_t i = 0; i < row.count; i++) {
        whole->actions =
            arena_make_room(whole->arena, whole->actions, whole->action_count, sizeof *whole->actions);
        whole->actions[whole->action_count++] = row.actions[i];
    }
}

/* Only the first reply to a message confirms it. */
static void add_confirmation(struct composition *whole, const struct reply *reply)
{
    if (!reply->confirmation || !reply->reply_to) return;
    for (size_t i = 0; i < whole->confirmation_count; i++)
        if (same_text(whole->confirmations[i].message, reply->reply_to)) return;
    whole->confirmations = arena_make_room(whole->arena, whole->confirmations, whole->confirmation_count,
                                           sizeof *whole->confirmations);
    whole->confirmations[whole->confirmation_count++] =
        (struct confirmation){reply->reply_to, reply->confirmation};
}

static struct sent_picture as_gallery(const struct composition *whole, const struct language *language)
{
    struct buffer png = {.arena = whole->arena}, alt = {.arena = whole->arena};
    struct gallery_size size = gallery_to_png(whole->boards, whole->picture_count, language, &png);
    for (size_t i = 0; i < whole->picture_count; i++)
        buffer_format(&alt, "%s%s", i ? " " : "", whole->pictures[i].alt_text);
    return (struct sent_picture){buffer_bytes(&png), size.width, size.height, buffer_text(&alt)};
}

struct outgoing merged_message(struct arena *arena, const struct pending_reply *first)
{
    struct composition whole = {arena, network_limits(first->reply.network), .text.arena = arena,
                                .drawing.arena = arena};
    struct outgoing message = first->outgoing;
    const struct outgoing *last = &first->outgoing;
    bool is_one_game = first->reply.game != 0;
    for (const struct pending_reply *part = first; part; part = part->next_part) {
        bool shows_actions = whole.limits->action_rows > 0;
        add_words(&whole, part);
        add_board(&whole, part);
        if (shows_actions) add_controls(&whole, part);
        last = &part->outgoing;
        is_one_game &= part->reply.game == first->reply.game;
        /* Where there are controls, a confirmation is kept in its part's row of them. */
        if (!shows_actions || part->outgoing.action_count) add_confirmation(&whole, &part->reply);
        message.needs_date |= part->outgoing.needs_date;
        message.is_turn |= part->outgoing.is_turn;
        if (!message.game) message.game = part->reply.game;
    }
    message.is_merged = true;
    message.reply_to = message.cause = NULL;
    message.is_private = false;
    message.confirmation = 0;
    message.confirmations = whole.confirmations;
    message.confirmation_count = whole.confirmation_count;
    message.text = buffer_text(&whole.text);
    message.drawing = whole.picture_count ? buffer_text(&whole.drawing) : NULL;
    /* Without rows, nothing would show which game an action is for. */
    bool keeps_last = !whole.limits->action_rows && is_one_game;
    message.actions = keeps_last ? last->actions : whole.actions;
    message.action_count = keeps_last ? last->action_count : whole.action_count;
    message.reactions = last->reactions;
    message.reaction_count = keeps_last ? last->reaction_count : 0;
    message.row_lengths = whole.row_lengths;
    message.row_count = whole.row_count;
    if (whole.picture_count > whole.limits->pictures_a_message) {
        message.picture = as_gallery(&whole, message.language);
    } else if (whole.picture_count) {
        message.picture = whole.pictures[0];
        message.more_pictures = whole.pictures + 1;
        message.more_picture_count = whole.picture_count - 1;
    }
    return message;
}
