#include "daemon/chat/output/armies.h"

#include <stdlib.h>

#include "common/strings.h"
#include "common/utf8.h"
#include "daemon/host/people/preferences.h"
#include "daemon/render/drawing.h"
#include "daemon/text/narration/words.h"
#include "rules/games/evolved.h"

/* Characters. The rest of a message is for what the caller adds. */
enum { LONGEST_SHOWING = LONGEST_OUTGOING_TEXT - 450 };

static void add_kind(struct buffer *out, const struct army_kind *kind)
{
    styled_add(out, "*%c %s*, %d × %d = %d: ", kind->letter, kind->name, kind->placed, kind->price,
               kind->placed * kind->price);
    for (size_t i = 0; i < kind->item_count; i++)
        styled_add(out, "%s%s (%d)", i ? "; " : "", kind->items[i].text, kind->items[i].price);
    if (kind->item_count == 0) styled_add(out, "it stands still");
}

static struct buffer bill_of(struct arena *arena, const struct army *army)
{
    struct buffer bill = {.arena = arena};
    for (size_t i = 0; i < army->kind_count; i++) {
        if (i > 0) buffer_add_char(&bill, '\n');
        add_kind(&bill, &army->kinds[i]);
    }
    return bill;
}

static struct buffer plainly(const struct buffer *styled)
{
    struct buffer plain = {.arena = styled->arena};
    styled_to_plain(&plain, buffer_text(styled), "");
    return plain;
}

static void attach_in_full(struct message_builder *builder, const struct army *army,
                           const struct buffer *bill, const struct buffer *drawing)
{
    struct buffer sheet = plainly(bill);
    buffer_add_text(&sheet, "\n\n");
    drawing_to_lines(buffer_bytes(drawing), NULL, TEXT_LETTERS, &sheet);
    buffer_add_char(&sheet, '\n');
    builder->file =
        (struct file){.contents = buffer_bytes(&sheet), .name = "army.txt", .media_type = "text/plain"};
    message_add_line(
        builder,
        "Its %zu kind%s of piece would not fit in a message, so the prices and moves are in the file.",
        army->kind_count, plural((int64_t)army->kind_count));
}

void show_army(struct host *host, struct message_builder *builder, const struct person *owner,
               const struct army *army, const char *channel)
{
    if (owner)
        message_add_line(builder, "%p's army is *%s*, at *%d* points.", owner, army->name, army->price);
    else
        message_add_line(builder, "*%s* costs *%d* points.", army->name, army->price);

    struct looks looks = looks_for(host, owner ? owner->id : NULL, channel);
    struct buffer bill = bill_of(host_arena(host), army), drawing = {.arena = host_arena(host)};
    struct buffer words = plainly(&bill);
    drawing_add_army(&drawing, army, looks.theme);
    if (utf8_count(words.data, words.length) > LONGEST_SHOWING) {
        attach_in_full(builder, army, &bill, &drawing);
        return;
    }
    buffer_format(&builder->text, "\n%s", bill.data);
    builder->drawing = drawing;
    builder->look = looks.look;
}

/* "ada's Iron Siege", or the name alone while nobody has the seat. */
static void add_side(struct buffer *out, const struct loaded_game *loaded, enum seat seat)
{
    const struct person *person = &loaded->game.seats[seat].person;
    if (person->id && person->name) styled_add(out, "%p's ", person);
    styled_add(out, "%s", loaded->armies[seat]->name);
}

static void add_price_gap(struct message_builder *builder, const struct loaded_game *loaded)
{
    int gap = loaded->armies[SEAT_A]->price - loaded->armies[SEAT_B]->price;
    if (gap == 0) return;
    enum seat dearer = gap > 0 ? SEAT_A : SEAT_B;
    message_add_line(builder, "*Unequal prices:* ");
    add_side(&builder->text, loaded, dearer);
    styled_add(&builder->text, " costs %d, and ", loaded->armies[dearer]->price);
    add_side(&builder->text, loaded, other_seat(dearer));
    styled_add(&builder->text, " %d. To play is to agree to that.",
               loaded->armies[other_seat(dearer)]->price);
}

/* Returns false if the search could not tell. */
static bool add_quick_win(struct message_builder *builder, const struct loaded_game *loaded, enum seat white)
{
    struct quick_win win = evolved_find_quick_win(loaded->armies[white], loaded->armies[other_seat(white)]);
    if (win.verdict != QUICK_WIN_FORCED) return win.verdict == QUICK_WIN_NONE;
    message_add_line(builder, "*Forced win:* as %s, ", win.winner == WHITE ? "White" : "Black");
    add_side(&builder->text, loaded, win.winner == WHITE ? white : other_seat(white));
    styled_add(&builder->text, " can capture the Leader on its %s move, whatever the other side does.",
               win.moves == 1 ? "first" : "second");
    return true;
}

static void add_quick_wins(struct message_builder *builder, const struct loaded_game *loaded)
{
    bool is_known = true;
    if (loaded->game.first != FIRST_B) is_known &= add_quick_win(builder, loaded, SEAT_A);
    if (loaded->game.first != FIRST_A) is_known &= add_quick_win(builder, loaded, SEAT_B);
    if (!is_known)
        message_add_line(builder, "These armies have too many moves to rule out a forced quick win.");
}

static bool can_be_rushed(const struct loaded_game *loaded, const struct army *army)
{
    const struct army *challenger = loaded->armies[SEAT_A];
    for (enum colour colour = WHITE; colour <= BLACK; colour++) {
        if (loaded->game.first == (colour == WHITE ? FIRST_B : FIRST_A)) continue;
        struct quick_win win = colour == WHITE ? evolved_find_quick_win(challenger, army)
                                               : evolved_find_quick_win(army, challenger);
        if (win.verdict == QUICK_WIN_FORCED && win.winner == colour) return true;
    }
    return false;
}

/* Accepting with a ready-made army starts the game at once, so its warning has to come with the challenge. */
static void add_rushed_armies(struct message_builder *builder, const struct loaded_game *loaded)
{
    const char *lead = "\n*Forced win:* the challenger can take the Leader within two moves if you bring ";
    for (size_t i = 0; i < SHIPPED_ARMIES; i++) {
        struct army *army = army_parse_shipped(army_shipped(i));
        if (!same_text(army->text, loaded->armies[SEAT_B]->text) && can_be_rushed(loaded, army)) {
            add_marked(&builder->text, lead);
            styled_add(&builder->text, "_%s_", army->name);
            lead = " or ";
        }
        army_free(army);
    }
    if (*lead == ' ') styled_add(&builder->text, ".");
}

void add_matchup(struct message_builder *builder, const struct loaded_game *loaded)
{
    if (!loaded->variant->uses_armies) return;
    add_price_gap(builder, loaded);
    add_quick_wins(builder, loaded);
    if (loaded->game.stage == GAME_OFFERED) add_rushed_armies(builder, loaded);
    if (loaded_game_has_house_abilities(loaded))
        message_add_line(
            builder, "*House abilities:* you enforce them yourselves, with {house}, so the game is unrated.");
}

void add_army_advice(struct host *host, struct message_builder *builder, const struct army *army)
{
    int excess = army->price - ARMY_STANDARD_PRICE;
    if (excess == 0)
        message_add_line(builder, "That matches the standard army.");
    else
        message_add_line(builder, "That is %d %s than the standard army's %d.", abs(excess),
                         excess > 0 ? "more" : "less", ARMY_STANDARD_PRICE);
    if (army->has_house) styled_add(&builder->text, " House abilities make a game unrated.");

    const struct army *standard = host_army(host, NULL, NULL);
    for (enum colour colour = WHITE; colour <= BLACK; colour++) {
        struct quick_win win =
            colour == WHITE ? evolved_find_quick_win(army, standard) : evolved_find_quick_win(standard, army);
        if (win.verdict == QUICK_WIN_FORCED)
            message_add_line(
                builder, "*Warning:* as %s against the standard army, it %s by force on move %d.",
                colour == WHITE ? "White" : "Black", win.winner == colour ? "wins" : "loses", win.moves);
    }
}
