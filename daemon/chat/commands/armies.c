/* The army builder. */
#include <string.h>

#include "adapters/limits.h"
#include "common/strings.h"
#include "common/utf8.h"
#include "daemon/chat/commands/game_guide.h"
#include "daemon/chat/input/pasted_army.h"
#include "daemon/chat/input/respond.h"
#include "daemon/chat/input/saved_armies.h"
#include "daemon/chat/output/armies.h"
#include "daemon/text/army_names.h"
#include "daemon/text/army_summaries.h"
#include "rules/army/published.h"

enum { ARMIES_A_PAGE = 12, CHARACTERS_AROUND_PASTE = 300 };

static struct message_builder *showing(struct request *request, const struct army *army)
{
    struct message_builder *builder = answer_new(request);
    show_army(request->host, builder, NULL, army, request->message->channel,
              language_of_answer(request->host, builder, &request->origin));
    return builder;
}

static bool keep_army(const struct request *request, const struct army *army)
{
    return respond(request, host_save_army(request->host, request_actor(request), army));
}

static void offer_to_play(struct message_builder *builder, const char *name)
{
    const char *game = variant_for_armies()->name;
    message_add_button(builder, ACTION_MAIN, WORDS_IN("button", "Play with it"), "play %s army %s", game,
                       name);
    message_add_button(builder, ACTION_PLAIN, WORDS_IN("button", "Try it on the computer"),
                       "play %s computer army %s", game, name);
}

static void offer_to_edit(struct message_builder *builder, const char *name)
{
    message_add_button(builder, ACTION_PLAIN, WORDS_IN("button", "Edit it"), "army edit %s", name);
}

static void save_army(struct request *request)
{
    const struct army *army = take_pasted_army(request);
    if (!army) return;
    struct db *db = request->host->db;
    const char *key = army_key(host_arena(request->host), army->name);
    bool is_new = !saved_army_text(db, request->sender.id, key);
    if (!keep_army(request, army)) return;

    struct message_builder *builder = showing(request, army);
    add_army_advice(request->host, builder, army, &request->origin);
    if (!is_new)
        say_line(&builder->text, WORDS("Saved in place of your earlier one."));
    else if (army_find_shipped(key))
        say_line(&builder->text,
                 WORDS("Saved. For you, that name now means this army and not the ready-made one."));
    else
        say_line(&builder->text, WORDS("Saved."));
    say(&builder->text, WORDS("Play it with <play {game} army {name}>.",
                              TEXT("game", variant_for_armies()->name), TEXT("name", army->name)));
    offer_to_play(builder, key);
    offer_to_edit(builder, key);
    answer_with(request, builder);
}

static const struct army *known_army(struct request *request)
{
    struct named_army named = expect_army_name(request);
    return named.text && expect_end(request) ? host_army(request->host, named.text, NULL) : NULL;
}

/* Every army's text has a colon or a bracket. */
static bool gives_name(const struct request *request)
{
    if (request->message->attachment.length > 0 || !peek_word(request)) return false;
    struct request ahead = *request;
    return !strpbrk(skip_spaces(request->rest), ":(\n") ||
           (read_army_name(&ahead).text && !peek_word(&ahead));
}

static void price_army(struct request *request)
{
    const struct army *army = gives_name(request) ? known_army(request) : take_pasted_army(request);
    if (!army) return;
    struct message_builder *builder = showing(request, army);
    add_army_advice(request->host, builder, army, &request->origin);
    answer_with(request, builder);
}

static void show_named_army(struct request *request)
{
    struct request ahead = *request;
    if (!read_army_name(&ahead).text && show_armies_in_view(request)) return;
    const struct army *army = known_army(request);
    if (!army) return;
    struct message_builder *builder = showing(request, army);
    if (army_text_is_shipped(army->text)) {
        const struct shipped_army *shipped = army_find_shipped(army->name);
        message_break_line(builder);
        buffer_add_text(&builder->text, army_summary(shipped));
        offer_to_play(builder, shipped->alias);
        offer_to_edit(builder, shipped->alias);
    } else {
        const char *key = army_key(host_arena(request->host), army->name);
        offer_to_play(builder, key);
        offer_to_edit(builder, key);
    }
    answer_with(request, builder);
}

static void add_text_to_copy(struct request *request, struct message_builder *builder, const char *text)
{
    size_t length = strlen(text);
    if (utf8_count(text, length) + CHARACTERS_AROUND_PASTE >
        network_limits(request->message->channel)->text_length)
        builder->file =
            (struct file){.contents = bytes_of_text(text), .name = "army.txt", .media_type = "text/plain"};
    else
        styled_add_block(&builder->text, arena_bytes(host_arena(request->host), text, length - 1));
}

static void give_army_text(struct request *request)
{
    struct request ahead = *request;
    bool is_published = !read_army_name(&ahead).text && take_if(request, "published");
    struct named_army named = expect_army_name(request);
    is_published |= take_if(request, "published");
    const struct army *army =
        named.text && expect_end(request) ? host_army(request->host, named.text, NULL) : NULL;
    if (!army) return;
    const char *name = named.key ? named.key : army_find_shipped(army->name)->alias;
    struct buffer published = {.arena = host_arena(request->host)};
    army_write_published(&published, army);
    bool can_be_published = published.length <= ARMY_MAX_TEXT;
    if (is_published && !can_be_published) {
        refuse(request, WORDS("In the published notation, that army would be too long to send back. Leave "
                              "out `published`."));
        return;
    }
    struct message_builder *builder = refusal_new(request);
    say_line(&builder->text,
             WORDS("Change this as you like, and send it back after <army price> or <army save>."));
    if (!is_published && can_be_published)
        say(&builder->text,
            WORDS("<army text {name} published> writes it as Chess Evolved's rules do.", TEXT("name", name)));
    add_text_to_copy(request, builder, is_published ? published.data : army->text);
    offer_to_edit(builder, name);
    answer_with(request, builder);
}

/* What fills the form, and the command that takes it back. */
static void suggest_for_edit(struct request *request, struct suggestions *found)
{
    if (!same_text(found->option, "text")) {
        suggest_armies(request, found);
        return;
    }
    const char *text = read_army_name(request).text;
    if (text && !peek_word(request) && found->count < found->most)
        found->items[found->count++] = (struct suggestion){.label = "army save", .value = text};
}

static void delete_army(struct request *request)
{
    struct named_army named = expect_army_name(request);
    if (!named.text || !expect_end(request)) return;
    if (!named.key) {
        refuse(request,
               WORDS("That army is ready-made, and stays for everyone. You can delete only your own."));
        return;
    }
    host_delete_army(request->host, request_actor(request), named.key);
    struct message_builder *builder = refusal_new(request);
    say_line(&builder->text,
             WORDS("Deleted. Games that use it keep their copy. Here is its text, should you want it "
                   "back:"));
    add_text_to_copy(request, builder, named.text);
    answer_with(request, builder);
}

static void offer_to_show(struct request *request, struct message_builder *builder, const char *label,
                          const char *name)
{
    const char *command = arena_format(host_arena(request->host), "army show %s", name);
    message_add_action(
        builder,
        &(struct action){.label = label, .command = command, .menu = UNWORDED_IN("button", "Show an army")});
}

static void list_own(struct request *request, struct message_builder *builder, struct saved_armies own,
                     size_t page)
{
    say_line(&builder->text, WORDS("*Your armies*"));
    size_t end = page * ARMIES_A_PAGE;
    for (size_t i = end - ARMIES_A_PAGE; i < end && i < own.count; i++) {
        say_line(&builder->text, PLURAL("{army}, {count} point", "{army}, {count} points", own.items[i].price,
                                        STYLED("army", army_name_words(own.items[i].name))));
        offer_to_show(request, builder, own.items[i].name, own.items[i].key);
    }
    if (end < own.count)
        say_line(&builder->text,
                 PLURAL("…and {count} more: <army list {page}>.", "…and {count} more: <army list {page}>.",
                        own.count - end, NUMBER("page", page + 1)));
}

static void list_shipped(struct request *request, struct message_builder *builder)
{
    say_line(&builder->text, PLURAL("*Ready-made armies*, {count} point each",
                                    "*Ready-made armies*, {count} points each", ARMY_STANDARD_PRICE));
    for (size_t i = 0; i < SHIPPED_ARMIES; i++) {
        const struct shipped_army *army = army_shipped(i);
        say_line(&builder->text,
                 WORDS("{army} (`{alias}`): {summary}", STYLED("army", army_name_words(army->name)),
                       TEXT("alias", army->alias), STYLED("summary", army_summary(army))));
        if (!saved_army_text(request->host->db, request->sender.id, army->alias))
            offer_to_show(request, builder, army_name_words(army->name), army->alias);
    }
    message_break_line(builder);
    say_line(&builder->text,
             WORDS("See one with <army show siege>, or play it with <play {game} army siege>. To make "
                   "your own, start from <army text siege>.",
                   TEXT("game", variant_for_armies()->name)));
}

static void list_armies(struct request *request)
{
    int64_t asked = 1;
    take_integer(request, 1, MOST_SAVED_ARMIES, &asked);
    if (!expect_end(request)) return;
    struct saved_armies own = own_armies(request);
    size_t last = own.count > 0 ? (own.count - 1) / ARMIES_A_PAGE + 1 : 1;
    size_t page = (size_t)asked < last ? (size_t)asked : last;

    struct message_builder *builder = refusal_new(request);
    if (own.count > 0) list_own(request, builder, own, page);
    if (own.count > 0 && page == 1) message_break_line(builder);
    if (page == 1) list_shipped(request, builder);
    answer_with(request, builder);
}

#define TEXT_OPTIONS                                                                                         \
    OPTIONS({.name = "text",                                                                                 \
             .about = TEMPLATE("The army's text; leave it out to get a form"),                               \
             .kind = OPTION_LONG_TEXT},                                                                      \
            {.name = "file", .about = TEMPLATE("The army, as a text file"), .kind = OPTION_FILE})
#define NAME_OPTION                                                                                          \
    {                                                                                                        \
        .name = "name", .about = TEMPLATE("Which army"), .kind = OPTION_TEXT, .required = true,              \
        .completes = true                                                                                    \
    }

const struct command army_commands[] = {
    {
        .spec = {"army list", "army list", TEMPLATE("Your armies for Chess Evolved, and the ready-made ones"),
                 OPTIONS({.name = "page",
                          .about = TEMPLATE("Which page"),
                          .kind = OPTION_INTEGER,
                          .least = 1,
                          .most = MOST_SAVED_ARMIES})},
        .usage = TEMPLATE("[PAGE]"),
        .aliases = "armies",
        .topic = TOPIC_ARMIES,
        .run = list_armies,
    },
    {
        .spec = {"army show", "army show", TEMPLATE("An army's prices, and how each of its pieces moves"),
                 OPTIONS(NAME_OPTION)},
        .usage = TEMPLATE("NAME"),
        .topic = TOPIC_ARMIES,
        .run = show_named_army,
        .suggest = suggest_armies,
    },
    {
        .spec = {"army text", "army text", TEMPLATE("An army as text, to copy and change"),
                 OPTIONS(NAME_OPTION, {.name = "published",
                                       .about = TEMPLATE("In the notation of Chess Evolved's own rules"),
                                       .kind = OPTION_FLAG,
                                       .lead = "published"})},
        .usage = TEMPLATE("NAME [published]"),
        .aliases = "army copy",
        .topic = TOPIC_ARMIES,
        .run = give_army_text,
        .suggest = suggest_armies,
    },
    {
        .spec = {"army edit", "army edit", TEMPLATE("Change an army, or make your own from a ready-made one"),
                 OPTIONS(NAME_OPTION, {.name = "text",
                                       .about = TEMPLATE("The army; a new name keeps the old one too"),
                                       .kind = OPTION_LONG_TEXT,
                                       .completes = true})},
        .usage = TEMPLATE("NAME"),
        .detail = TEMPLATE("On Discord it opens a form that holds the army, and saves what you send. "
                           "Elsewhere it gives the text to copy."),
        .topic = TOPIC_ARMIES,
        .run = give_army_text,
        .suggest = suggest_for_edit,
    },
    {
        .spec = {"army price", "army price", TEMPLATE("Check and price an army without saving it"),
                 TEXT_OPTIONS},
        .usage = TEMPLATE("TEXT"),
        .detail = TEMPLATE("Paste the army's text, or attach it as a file."),
        .aliases = "army check",
        .topic = TOPIC_ARMIES,
        .run = price_army,
    },
    {
        .spec = {"army save", "army save", TEMPLATE("Keep an army of your own"), TEXT_OPTIONS},
        .usage = TEMPLATE("TEXT"),
        .detail = TEMPLATE(
            "Paste the army's text, or attach it as a file. It has an army line with its name, a piece "
            "line for each kind, and front and back lines for the two home ranks. An army as Chess Evolved's "
            "rules print it will do too. It replaces any army "
            "of yours with the same name, and is yours in every channel."),
        .topic = TOPIC_ARMIES,
        .run = save_army,
    },
    {
        .spec = {"army delete", "army delete", TEMPLATE("Delete one of your armies"), OPTIONS(NAME_OPTION)},
        .usage = TEMPLATE("NAME"),
        .aliases = "army remove",
        .topic = TOPIC_ARMIES,
        .run = delete_army,
        .suggest = suggest_own_armies,
    },
    {.spec.name = NULL},
};
