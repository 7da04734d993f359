/* What the army builder asks: whether a text is an army, and what a kind costs and reaches. */
#include <string.h>

#include "daemon/render/pieces.h"
#include "daemon/render/roster.h"
#include "daemon/text/ability_words.h"
#include "daemon/text/army_errors.h"
#include "daemon/text/army_names.h"
#include "daemon/web/page/wasm/call.h"
#include "rules/army/abilities.h"
#include "storage/army_key.h"

static const char *const access_names[ACCESS_COUNT] = {
    [ACCESS_MOVE_OR_TAKE] = "move-or-take", [ACCESS_MOVE] = "move",           [ACCESS_TAKE] = "take",
    [ACCESS_FIRST_MOVE] = "first-move",     [ACCESS_IN_DANGER] = "in-danger", [ACCESS_SHOT] = "shot",
};

static void put_abilities(struct call *call, const struct army_kind *kind)
{
    open_list(call, "abilities");
    for (enum ability ability = ABILITY_MOVE; ability < ABILITIES; ability++) {
        struct buffer meaning = {.arena = &call->arena};
        say_ability_meaning_for(&meaning, ability, kind);
        say_ability_price(&meaning, ability);
        open_object(call, NULL);
        put_text(call, "keyword", ability_keyword(ability));
        put_words(call, "name", ability_name_words(ability));
        put_words(call, "meaning", buffer_text(&meaning));
        close_object(call);
    }
    close_list(call);
}

PAGE_CALL(army_limits)
{
    put_number(call, "longestLeg", ROUTE_MAX_LEG);
    put_number(call, "mostKinds", ARMY_MAX_KINDS);
    put_number(call, "standardPrice", ARMY_STANDARD_PRICE);
}

static void put_rank(struct call *call, const char *key, const struct army *army, const uint8_t *kinds)
{
    open_list(call, key);
    for (int file = 0; file < ARMY_FILES; file++)
        put_letter(call, NULL, army->kinds[kinds[file]].letter);
    close_list(call);
}

/* A copy of a ready-made army begins with its names in the page's language. */
static void put_draft(struct call *call, const struct army *army)
{
    open_object(call, "draft");
    put_words(call, "name", army_name_words(army->name));
    open_list(call, "kinds");
    for (const struct army_kind *kind = army->kinds; kind < army->kinds + army->kind_count; kind++) {
        open_object(call, NULL);
        put_letter(call, "letter", kind->letter);
        put_words(call, "name", army_kind_words(army, kind));
        open_list(call, "abilities");
        for (size_t i = 0; i < kind->item_count; i++)
            put_text(call, NULL, kind->items[i].text);
        close_list(call);
        close_object(call);
    }
    close_list(call);
    put_rank(call, "front", army, army->front);
    put_rank(call, "back", army, army->back);
    close_object(call);
}

/* Why `army save` would refuse the name of an army that is otherwise good, or NULL. */
static const char *name_problem(struct arena *arena, const char *name)
{
    const char *bare = army_bare_name(arena, name);
    const char mark[] = {army_name_mark(bare), '\0'};
    if (!*bare) return unworded(arena, WORDS("An army's name needs more than punctuation."));
    if (!*mark) return NULL;
    return unworded(arena,
                    WORDS("Leave the `{mark}` out of the army's name: before a number, it points to a game.",
                          TEXT("mark", mark)));
}

/* (text, whether a refusal should name its line) */
PAGE_CALL(read_army)
{
    struct bytes text = take_bytes(call);
    struct army_error error;
    struct army *army = army_move_to(&call->arena, army_parse((const char *)text.data, text.length, &error));
    if (!army) {
        if (!take_number(call)) error.line = 0;
        put_words(call, "problem", army_error_words(&call->arena, &error));
        return;
    }
    put_words(call, "problem", name_problem(&call->arena, army->name));
    put_text(call, "text", army->text);
    put_draft(call, army);
}

static void put_reach(struct call *call, const struct army_kind *kind)
{
    struct roster_kind drawn = {0};
    army_kind_reach(kind, &drawn.reach);
    open_list(call, "reach");
    for (enum access access = ACCESS_NONE + 1; access < ACCESS_COUNT; access++) {
        open_object(call, NULL);
        put_text(call, "access", access_names[access]);
        put_words(call, "meaning", access_meaning(access));
        open_list(call, "squares");
        for (int i = 0; i < REACH_SPAN * REACH_SPAN; i++) {
            int files = i % REACH_SPAN - REACH_RADIUS, ranks = REACH_RADIUS - i / REACH_SPAN;
            if (access == ACCESS_SHOT ? !roster_shoots(&drawn, files, ranks)
                                      : roster_access(&drawn, files, ranks) != access)
                continue;
            open_list(call, NULL);
            put_number(call, NULL, files);
            put_number(call, NULL, ranks);
            close_list(call);
        }
        close_list(call);
        close_object(call);
    }
    close_list(call);
}

/* (name, abilities): one kind alone, so that it is priced and drawn while its army is unfinished. */
PAGE_CALL(read_kind)
{
    struct army_kind kind = {.name = take_text(call)};
    /* The colon tells the tidying that a house ability's quotes may follow. */
    const char *line = arena_format(&call->arena, ":%s", take_text(call));
    struct army_error error;
    struct army_reader reader = {.at = army_text_tidy(&call->arena, line, strlen(line)) + 1,
                                 .spelled.arena = &call->arena,
                                 .error = &error};
    bool is_good = army_read_abilities(&reader, &call->arena, &kind);
    put_words(call, "problem", is_good ? NULL : army_error_words(&call->arena, &error));
    put_number(call, "price", kind.price);
    open_list(call, "prices");
    for (size_t i = 0; is_good && i < kind.item_count; i++)
        put_number(call, NULL, kind.items[i].price);
    close_list(call);
    open_object(call, "look");
    put_look(call, look_of_kind(&kind));
    put_text(call, "name", kind.name);
    close_object(call);
    put_reach(call, &kind);
    put_abilities(call, &kind);
}
