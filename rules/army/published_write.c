#include <string.h>

#include "common/strings.h"
#include "rules/army/abilities.h"
#include "rules/army/defaults.h"
#include "rules/army/published.h"
#include "rules/army/published_routes.h"

const char *ability_published_name(enum ability ability)
{
    static const char *const names[ABILITIES] = {
        "Move", "Haste",     "Cowardice", "Varied Take", "Ranged Take",
        "Leap", "Defensive", "Rookie",    "Leader",      "House Ability",
    };
    return names[ability];
}

/* Each line is priced at what it adds to those above it, so that they add up even where routes overlap. */
static void write_routes(struct buffer *out, enum ability ability, const char *text)
{
    struct army_error unused;
    struct army_reader reader = {.at = text, .error = &unused};
    bool is_only = reader_accept(&reader, "only");
    struct route_set set;
    route_set_clear(&set);
    int paid = 0;
    do {
        buffer_truncate(&reader.spelled, 0);
        army_read_route(&reader, &set);
        int price = army_price_routes(ability, is_only, &set);
        buffer_format(out, "%s (", ability_published_name(ability));
        published_route_write(out, buffer_text(&reader.spelled), is_only);
        buffer_format(out, ") (%d)\n", price - paid);
        paid = price;
    } while (reader_accept(&reader, ","));
    buffer_free(&reader.spelled);
}

void army_item_write_published(struct buffer *out, const struct army_item *item)
{
    const char *terms = skip_spaces(strchrnul(item->text, ' '));
    if (item->ability <= ABILITY_RANGED) {
        write_routes(out, item->ability, terms);
        return;
    }
    buffer_add_text(out, ability_published_name(item->ability));
    if (item->ability == ABILITY_LEAP) buffer_add_text(out, same_text(terms, "own") ? " (Own)" : " (All)");
    if (item->ability == ABILITY_HOUSE)
        buffer_format(out, " (%.*s: %s)", (int)strcspn(terms, " "), terms, strchr(terms, '"'));
    buffer_format(out, " (%d)\n", item->price);
}

void army_write_published(struct buffer *out, const struct army *army)
{
    struct kind_outline outlines[ARMY_MAX_KINDS] = {0};
    for (size_t i = 0; i < army->kind_count; i++) {
        const struct army_kind *kind = &army->kinds[i];
        outlines[i] = (struct kind_outline){kind->name, '\0', kind->placed, kind->leader};
    }
    choose_letters(outlines, army->kind_count);
    bool needs_letters = false;
    for (size_t i = 0; i < army->kind_count; i++) {
        needs_letters |= outlines[i].letter != army->kinds[i].letter || strchr(outlines[i].name, ']');
        outlines[i].letter = army->kinds[i].letter;
    }
    struct placement usual = default_placement(outlines, army->kind_count), placement = {0};
    for (int file = 0; file < ARMY_FILES; file++) {
        placement.front[file] = army->kinds[army->front[file]].letter;
        placement.back[file] = army->kinds[army->back[file]].letter;
    }
    bool needs_ranks = memcmp(&usual, &placement, sizeof usual) != 0;

    buffer_format(out, "%s (%d)\n", army->name, army->price);
    for (const struct army_kind *kind = army->kinds; kind < army->kinds + army->kind_count; kind++) {
        buffer_format(out, "\n%s", kind->name);
        if (needs_letters || needs_ranks) buffer_format(out, " [%c]", kind->letter);
        buffer_format(out, " (%d) x%d\n%s", kind->price, kind->placed, kind->item_count > 0 ? "\n" : "");
        for (size_t i = 0; i < kind->item_count; i++)
            army_item_write_published(out, &kind->items[i]);
    }
    if (needs_ranks)
        buffer_format(out, "\nFront Rank (%s)\nBack Rank (%s)\n", placement.front, placement.back);
}
