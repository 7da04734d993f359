#include "daemon/chat/output/armies.h"

#include <stdlib.h>
#include <string.h>

#include "adapters/limits.h"
#include "common/strings.h"
#include "common/utf8.h"
#include "daemon/chat/output/quick_win_warnings.h"
#include "daemon/host/people/preferences.h"
#include "daemon/render/drawing.h"
#include "daemon/text/army_names.h"
#include "daemon/text/chess_words.h"
#include "rules/army/army.h"

enum { CHARACTERS_FOR_CALLER = 450 };

static void add_kind(struct buffer *out, const struct army *army, const struct army_kind *kind)
{
    struct buffer items = {.arena = out->arena};
    for (size_t i = 0; i < kind->item_count; i++)
        buffer_format(&items, "%s%s (%d)", i ? "; " : "", kind->items[i].text, kind->items[i].price);
    const char *template = kind->item_count > 0
                               ? TEMPLATE("*{letter} {name}*, {placed} × {price} = {total}: {items}")
                               : TEMPLATE("*{letter} {name}*, {placed} × {price} = {total}: it stands still");
    const char letter[] = {kind->letter, '\0'};
    say_line(out, WORDS_FROM(template, TEXT("letter", letter), STYLED("name", army_kind_words(army, kind)),
                             NUMBER("placed", kind->placed), NUMBER("price", kind->price),
                             NUMBER("total", kind->placed * kind->price), TEXT("items", items.data)));
}

static struct buffer bill_of(struct arena *arena, const struct army *army)
{
    struct buffer bill = {.arena = arena};
    for (size_t i = 0; i < army->kind_count; i++)
        add_kind(&bill, army, &army->kinds[i]);
    return bill;
}

static void attach_in_full(struct message_builder *builder, const struct army *army, const char *bill,
                           const struct buffer *drawing, const struct language *language)
{
    struct buffer sheet = {.arena = drawing->arena};
    buffer_format(&sheet, "%s\n\n", bill);
    drawing_to_lines(buffer_bytes(drawing), language, TEXT_LETTERS, &sheet);
    buffer_add_char(&sheet, '\n');
    builder->file =
        (struct file){.contents = buffer_bytes(&sheet), .name = "army.txt", .media_type = "text/plain"};
    say_line(
        &builder->text,
        PLURAL(
            "Its {count} kind of piece would not fit in a message, so the prices and moves are in the file.",
            "Its {count} kinds of piece would not fit in a message, so the prices and moves are in the file.",
            army->kind_count));
}

void show_army(struct host *host, struct message_builder *builder, const struct person *owner,
               const struct army *army, const char *channel, const struct language *language)
{
    if (owner)
        say_line(&builder->text,
                 PLURAL("{player}'s army is *{army}*, at *{count}* point.",
                        "{player}'s army is *{army}*, at *{count}* points.", army->price,
                        PERSON("player", owner), STYLED("army", army_name_words(army->name))));
    else
        say_line(&builder->text, PLURAL("*{army}* costs *{count}* point.", "*{army}* costs *{count}* points.",
                                        army->price, STYLED("army", army_name_words(army->name))));

    struct looks looks = looks_for(host, owner ? owner->id : NULL, channel);
    struct buffer bill = bill_of(host_arena(host), army), drawing = {.arena = host_arena(host)};
    const char *words = plain_words(bill.arena, language, bill.data);
    drawing_add_army(&drawing, army, looks.theme);
    if (utf8_count(words, strlen(words)) + CHARACTERS_FOR_CALLER > network_limits(channel)->text_length) {
        attach_in_full(builder, army, words, &drawing, language);
        return;
    }
    buffer_format(&builder->text, "\n%s", bill.data);
    builder->drawing = drawing;
    builder->look = looks.look;
}

static void add_price_gap(struct message_builder *builder, const struct loaded_game *loaded)
{
    int gap = loaded->armies[SEAT_A]->price - loaded->armies[SEAT_B]->price;
    if (gap == 0) return;
    enum seat dearer = gap > 0 ? SEAT_A : SEAT_B;
    enum seat cheaper = other_seat(dearer);
    struct arena *arena = builder->text.arena;
    say_line(
        &builder->text,
        WORDS(
            "*Unequal prices:* {dearer} costs {higher}, and {cheaper} {lower}. To play is to agree to that.",
            STYLED("dearer", side_words(arena, loaded, dearer)),
            NUMBER("higher", loaded->armies[dearer]->price),
            STYLED("cheaper", side_words(arena, loaded, cheaper)),
            NUMBER("lower", loaded->armies[cheaper]->price)));
}

void add_matchup(struct host *host, struct message_builder *builder, const struct loaded_game *loaded)
{
    if (!loaded->variant->uses_armies) return;
    add_price_gap(builder, loaded);
    add_forced_wins(host, builder, loaded);
    if (loaded_game_has_house_abilities(loaded))
        say_line(&builder->text,
                 WORDS("*House abilities:* you enforce them yourselves, with <house>, so the game is "
                       "unrated."));
}

void add_army_advice(struct host *host, struct message_builder *builder, const struct army *army,
                     const struct origin *origin)
{
    const struct misprint *misprint = &army->misprint;
    if (misprint->line)
        say_line(&builder->text,
                 WORDS("Line {line} gives a price of {printed}, but the rules make it {price}.",
                       NUMBER("line", misprint->line), NUMBER("printed", misprint->printed),
                       NUMBER("price", misprint->price)));
    int excess = army->price - ARMY_STANDARD_PRICE;
    if (excess == 0)
        say_line(&builder->text, WORDS("That matches the standard army."));
    else
        say_line(&builder->text,
                 WORDS_FROM(excess > 0 ? TEMPLATE("That is {gap} more than the standard army's {price}.")
                                       : TEMPLATE("That is {gap} less than the standard army's {price}."),
                            NUMBER("gap", abs(excess)), NUMBER("price", ARMY_STANDARD_PRICE)));
    if (army->has_house) say(&builder->text, WORDS("House abilities make a game unrated."));
    add_forced_wins_against_standard(host, builder, army, origin);
}
