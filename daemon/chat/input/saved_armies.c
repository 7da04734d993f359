#include "daemon/chat/input/saved_armies.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "common/strings.h"
#include "daemon/chat/input/own_words.h"
#include "daemon/chat/input/questions.h"
#include "daemon/chat/output/armies.h"
#include "daemon/text/army_names.h"

static int by_key(const void *a, const void *b)
{
    return strcmp(((const struct saved_army *)a)->key, ((const struct saved_army *)b)->key);
}

struct saved_armies own_armies(const struct request *request)
{
    struct saved_armies armies = armies_of(request->host->db, request->sender.id);
    qsort(armies.items, armies.count, sizeof *armies.items, by_key);
    return armies;
}

static struct named_army army_with_key(const struct request *request, struct saved_armies own,
                                       const char *key)
{
    if (bsearch(&(struct saved_army){.key = key}, own.items, own.count, sizeof *own.items, by_key))
        return (struct named_army){saved_army_text(request->host->db, request->sender.id, key), key};
    const struct shipped_army *shipped = army_find_shipped(key);
    for (size_t i = 0; !shipped && i < SHIPPED_ARMIES; i++)
        if (is_in_any_language(key, army_name_words(army_shipped(i)->name))) shipped = army_shipped(i);
    return (struct named_army){shipped ? shipped->text : NULL, NULL};
}

struct named_army read_army_name(struct request *request)
{
    struct saved_armies own = own_armies(request);
    struct named_army found = {0};
    struct request ahead = *request;
    struct buffer words = {.arena = host_arena(request->host)};
    for (const char *word; words.length <= 4 * ARMY_MAX_NAME && (word = take_word(&ahead));) {
        buffer_format(&words, "%s ", word);
        struct named_army army = army_with_key(request, own, army_key(host_arena(request->host), words.data));
        if (!army.text) continue;
        found = army;
        request->rest = ahead.rest;
    }
    return found;
}

static bool resembles(const char *typed, const char *key)
{
    size_t length = strlen(typed);
    return is_typo_of(typed, key) || (length >= 3 && strstr(key, typed));
}

static const char *nearest_name(const struct request *request)
{
    const char *typed = army_key(host_arena(request->host), request->rest);
    const char *first = army_key(host_arena(request->host), peek_word(request));
    struct saved_armies own = own_armies(request);
    for (size_t i = 0; i < own.count; i++)
        if (resembles(typed, own.items[i].key) || resembles(first, own.items[i].key))
            return own.items[i].name;
    for (size_t i = 0; i < SHIPPED_ARMIES; i++) {
        const struct shipped_army *army = army_shipped(i);
        const char *key = army_key(host_arena(request->host), army->name);
        if (resembles(typed, key) || resembles(first, key) || is_typo_of(first, army->alias))
            return army->alias;
    }
    return NULL;
}

static void suggest_nearest(const struct request *request, const char *nearest)
{
    struct message_builder *builder = refusal_new(request);
    say(&builder->text, WORDS("You have no army called `{typed}`. Did you mean `{nearest}`?",
                              TEXT("typed", quoted(request, request->rest)), TEXT("nearest", nearest)));
    ask_to_correct(request, builder, strchr(nearest, ' ') ? skip_spaces(request->rest) : peek_word(request),
                   nearest);
    answer_with(request, builder);
}

struct named_army expect_army_name(struct request *request)
{
    struct named_army army = read_army_name(request);
    if (army.text) return army;
    if (!peek_word(request)) {
        refuse(request, WORDS("Name the army, as in `{alias}`. <army list> shows them all.",
                              TEXT("alias", army_shipped(1)->alias)));
        return army;
    }
    const char *typed = quoted(request, request->rest), *nearest = nearest_name(request);
    if (nearest)
        suggest_nearest(request, nearest);
    else
        refuse(request,
               WORDS("You have no army called `{typed}`. <army list> shows yours and the ready-made ones.",
                     TEXT("typed", typed)));
    return army;
}

bool take_army(struct request *request, const char **text)
{
    struct named_army army = expect_army_name(request);
    *text = same_text(army.text, army_standard_text()) ? NULL : army.text;
    return army.text != NULL;
}

enum { MOST_NUMBERED = 25 };

struct army_question {
    struct question *question;
    const char *command;
    struct buffer list;
    size_t count;
};

static void offer_army(struct army_question *asked, const char *menu, struct saved_army army)
{
    struct arena *arena = asked->list.arena;
    const char *number = arena_format(arena, "%zu", ++asked->count);
    if (asked->count <= MOST_NUMBERED)
        list_add(&asked->list, WORDS("`{number}` `{name}`", TEXT("number", number), TEXT("name", army.key)));
    question_add(asked->question,
                 (struct answer){.word = number,
                                 .name = army.key,
                                 .command = arena_format(arena, "%s %s", asked->command, army.key),
                                 .label = arena_format(arena, "%s (%" PRId64 ")", army.name, army.price),
                                 .menu = menu});
}

void ask_which_army(struct request *request, const char *command)
{
    struct army_question asked = {question_new(request), command, {.arena = host_arena(request->host)}, 0};
    struct saved_armies own = own_armies(request);
    for (size_t i = 0; i < own.count; i++)
        offer_army(&asked, UNWORDED_IN("button", "Your armies"), own.items[i]);
    for (size_t i = 0; i < SHIPPED_ARMIES; i++) {
        const struct shipped_army *army = army_shipped(i);
        if (!army_with_key(request, own, army->alias).key)
            offer_army(&asked, UNWORDED_IN("button", "Ready-made armies"),
                       (struct saved_army){army->alias, army_name_words(army->name), ARMY_STANDARD_PRICE});
    }
    struct message_builder *builder = refusal_new(request);
    say_line(&builder->text, WORDS("Which army will you lead? <army list> describes them."));
    say_typing_line(&builder->text,
                    WORDS("Answer with its number: {armies}.", SERIES("armies", &asked.list)));
    question_ask(asked.question, builder);
    answer_with(request, builder);
}

static void suggest_army(struct request *request, struct suggestions *found, const char *name, int64_t price,
                         const char *value)
{
    suggest(request, found, arena_format(host_arena(request->host), "%s (%" PRId64 ")", name, price), value);
}

void suggest_own_armies(struct request *request, struct suggestions *found)
{
    struct saved_armies own = own_armies(request);
    for (size_t i = 0; i < own.count; i++)
        suggest_army(request, found, own.items[i].name, own.items[i].price, own.items[i].key);
}

void suggest_armies(struct request *request, struct suggestions *found)
{
    suggest_own_armies(request, found);
    for (size_t i = 0; i < SHIPPED_ARMIES; i++)
        suggest_army(request, found, army_shipped(i)->name, ARMY_STANDARD_PRICE, army_shipped(i)->alias);
}
