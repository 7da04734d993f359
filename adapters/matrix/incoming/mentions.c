/* The plain body is what the person typed, but shows a pill only as a name. So pills are read from the HTML,
 * and then looked for in the body. */
#include "adapters/matrix/incoming/mentions.h"

#include <ctype.h>
#include <string.h>

#include "adapters/matrix/client/ids.h"
#include "adapters/matrix/incoming/pills.h"
#include "common/strings.h"
#include "common/unicode.h"

struct mention {
    const char *start, *end; /* in the body */
    const char *user;
};

struct reader {
    const struct bot *bot;
    const struct room *room;
    struct arena *arena;
    const char *body;
    struct mention mentions[MOST_MENTIONS];
    size_t count;
};

static bool is_free(const struct reader *reader, const char *start, const char *end)
{
    for (const struct mention *mention = reader->mentions; mention < reader->mentions + reader->count;
         mention++)
        if (start < mention->end && mention->start < end) return false;
    return true;
}

/* Keeps them in the order of the body. */
static bool add_mention(struct reader *reader, const char *start, size_t length, const char *user)
{
    if (!start || reader->count == MOST_MENTIONS || !is_free(reader, start, start + length)) return false;
    size_t at = reader->count++;
    for (; at > 0 && reader->mentions[at - 1].start > start; at--)
        reader->mentions[at] = reader->mentions[at - 1];
    reader->mentions[at] = (struct mention){start, start + length, user};
    return true;
}

static bool is_named(const struct reader *reader, const char *user)
{
    for (size_t i = 0; i < reader->count; i++)
        if (same_text(reader->mentions[i].user, user)) return true;
    return false;
}

/* Some clients leave "[name](https://matrix.to/#/ID)" in the body. */
static void find_links(struct reader *reader)
{
    const char *open = NULL;
    for (const char *at = reader->body; *at; at++) {
        if (*at == '[') open = at;
        if (!open || !after_prefix(at, "](")) continue;
        size_t length = strcspn(at + 2, ")[ ");
        const char *user = at[2 + length] == ')' ? pill_target(reader->arena, at + 2, length) : NULL;
        if (user) add_mention(reader, open, (size_t)(at - open) + length + 3, user);
        open = NULL;
    }
}

static bool starts_word(const struct reader *reader, const char *at)
{
    return at == reader->body || isspace((unsigned char)at[-1]) || strchr("(,", at[-1]);
}

static void find_ids(struct reader *reader)
{
    for (const char *at = reader->body; (at = strchr(at, '@')); at++) {
        if (!starts_word(reader, at)) continue;
        size_t local = strcspn(at + 1, ": \t\n@") + 1;
        size_t server = local > 1 && at[local] == ':' ? server_name_length(at + local + 1) : 0;
        char *user = arena_bytes(reader->arena, at, server ? local + 1 + server : 0);
        /* A phone may have added capitals, which only the oldest ids have. */
        if (members_status(&reader->room->members, user) == MEMBER_GONE) make_lower_case(user);
        if (is_user_id(user)) add_mention(reader, at, strlen(user), user);
    }
}

static bool add_label(struct reader *reader, const char *at, const char *label, const char *user)
{
    size_t length = strlen(label);
    if (!at) return false;
    if (at - reader->body >= 2 && after_prefix(at - 2, "@[") && at[length] == ']')
        return add_mention(reader, at - 2, length + 3, user);
    if (at > reader->body && at[-1] == '@') return add_mention(reader, at - 1, length + 1, user);
    return add_mention(reader, at, length, user);
}

/* The whole word after `skipped` others like it; or, if there are too few, the last. */
static const char *find_word(const char *text, const char *word, size_t skipped)
{
    const char *found = NULL;
    for (const char *at = text; (at = next_whole_word(text, at, word)); at += strlen(word)) {
        found = at;
        if (skipped-- == 0) break;
    }
    return found;
}

static void find_pills(struct reader *reader, const char *html)
{
    struct pills pills = pills_read(reader->arena, html);
    for (const struct pill *pill = pills.items; pill < pills.items + pills.count; pill++) {
        if (is_named(reader, pill->user)) continue;
        if (!add_label(reader, find_word(reader->body, pill->label, pill->earlier), pill->label, pill->user))
            add_mention(reader, strchr(reader->body, '\0'), 0, pill->user);
    }
}

/* A client that writes no HTML may still list whom it means. */
static void find_listed(struct reader *reader, struct json_object *users)
{
    for (size_t i = 0; i < json_count(users) && i < MOST_MENTIONS; i++) {
        const char *user = json_as_text(json_item(users, i));
        const struct member *member = user ? table_get(&reader->room->members.by_id, user) : NULL;
        if (!member || !member->name || is_named(reader, user)) continue;
        const char *at = find_word(reader->body, member->name, SIZE_MAX);
        if (at && (starts_word(reader, at) || at[-1] == '@')) add_label(reader, at, member->name, member->id);
    }
}

struct guess {
    const char *name;
    const char *user;
    size_t fits;
};

static void try_member(void *context, const struct member *member)
{
    struct guess *guess = context;
    if (!has_local_part(member->id, guess->name, strlen(guess->name)) &&
        !same_name(member->name, guess->name))
        return;
    guess->user = member->id;
    guess->fits++;
}

static void find_handles(struct reader *reader)
{
    size_t tries = 0;
    for (const char *at = reader->body; tries < MOST_MENTIONS && (at = strchr(at, '@')); at++) {
        size_t length = starts_word(reader, at) ? strcspn(at + 1, ":, \t\n") : 0;
        if (!length || !is_free(reader, at, at + 1)) continue;
        struct guess guess = {.name = arena_bytes(reader->arena, at + 1, length)};
        members_each(&reader->room->members, try_member, &guess);
        if (guess.fits == 1) add_mention(reader, at, length + 1, guess.user);
        tries++;
    }
}

static struct person person_of(const struct reader *reader, const char *user)
{
    return (struct person){
        .id = same_text(user, reader->bot->user) ? "self" : to_host_id(reader->arena, user),
        .name = members_name(&reader->room->members, reader->arena, user),
    };
}

static bool addresses_bot(const struct reader *reader)
{
    const struct mention *first = reader->mentions;
    return reader->count && first->start == skip_spaces(reader->body) && first->end > first->start &&
           same_text(first->user, reader->bot->user);
}

static void rewrite(const struct reader *reader, struct incoming *message)
{
    struct buffer text = {.arena = reader->arena};
    struct person *people = arena_allocate(reader->arena, MOST_MENTIONS, sizeof *people);
    const struct mention *mention = reader->mentions;
    const char *rest = reader->body;
    if (addresses_bot(reader)) {
        message->kind = INCOMING_COMMAND;
        rest = mention->end + strspn(mention->end, ":, ");
        mention++;
    }
    for (; mention < reader->mentions + reader->count; rest = mention++->end) {
        if (mention->start > rest) buffer_add(&text, rest, (size_t)(mention->start - rest));
        buffer_format(&text, "%s<@%zu>", mention->start == mention->end ? " " : "", message->mention_count);
        people[message->mention_count++] = person_of(reader, mention->user);
    }
    buffer_add_text(&text, rest);
    message->text = buffer_text(&text);
    message->mentions = people;
}

void mentions_read(const struct bot *bot, const struct room *room, struct json_object *content,
                   const char *body, struct arena *arena, struct incoming *message)
{
    struct reader reader = {.bot = bot, .room = room, .arena = arena, .body = body};
    const char *html = json_get_text(content, "formatted_body");
    find_links(&reader);
    find_ids(&reader);
    if (html) find_pills(&reader, html);
    /* A reply lists whoever it answers, named or not. */
    if (!html && !message->reply_to)
        find_listed(&reader, json_get_array(json_get_object(content, "m.mentions"), "user_ids"));
    if (room->members.is_complete) find_handles(&reader);
    rewrite(&reader, message);
}
