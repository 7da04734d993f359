#include "daemon/chat/output/armies.h"

#include <stdlib.h>

#include "common/strings.h"
#include "common/utf8.h"
#include "daemon/host/people/preferences.h"
#include "daemon/text/narration/words.h"
#include "daemon/render/drawing.h"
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

static void attach_in_full(struct post *post, const struct army *army, const struct buffer *bill,
                           const struct buffer *drawing)
{
    struct buffer sheet = plainly(bill);
    buffer_add_text(&sheet, "\n\n");
    drawing_to_text(buffer_bytes(drawing), TEXT_LETTERS, &sheet);
    buffer_add_char(&sheet, '\n');
    post->file =
        (struct file){.contents = buffer_bytes(&sheet), .name = "army.txt", .media_type = "text/plain"};
    post_line(post,
              "Its %zu kind%s of piece would not fit in a message, so the prices and moves are in the file.",
              army->kind_count, plural((int64_t)army->kind_count));
}

void show_army(struct host *host, struct post *post, const struct person *owner, const struct army *army,
               const char *channel)
{
    if (owner)
        post_line(post, "%p's army is *%s*, at *%d* points.", owner, army->name, army->price);
    else
        post_line(post, "*%s* costs *%d* points.", army->name, army->price);

    struct looks looks = looks_for(host, owner ? owner->id : NULL, channel);
    struct buffer bill = bill_of(host_arena(host), army), drawing = {.arena = host_arena(host)};
    struct buffer words = plainly(&bill);
    drawing_add_army(&drawing, army, looks.theme);
    if (utf8_count(words.data, words.length) > LONGEST_SHOWING) {
        attach_in_full(post, army, &bill, &drawing);
        return;
    }
    buffer_format(&post->text, "\n%s", bill.data);
    post->drawing = drawing;
    post->look = looks.look;
}

/* "ada's Iron Siege", or the name alone while nobody has the seat. */
static void add_side(struct buffer *out, const struct sitting *sitting, enum seat seat)
{
    const struct person *person = &sitting->game.seats[seat].person;
    if (person->id && person->name) styled_add(out, "%p's ", person);
    styled_add(out, "%s", sitting->armies[seat]->name);
}

static void add_price_gap(struct post *post, const struct sitting *sitting)
{
    int gap = sitting->armies[SEAT_A]->price - sitting->armies[SEAT_B]->price;
    if (gap == 0) return;
    enum seat dearer = gap > 0 ? SEAT_A : SEAT_B;
    post_line(post, "*Unequal prices:* ");
    add_side(&post->text, sitting, dearer);
    styled_add(&post->text, " costs %d, and ", sitting->armies[dearer]->price);
    add_side(&post->text, sitting, other_seat(dearer));
    styled_add(&post->text, " %d. To play is to agree to that.", sitting->armies[other_seat(dearer)]->price);
}

/* Returns false if the search could not tell. */
static bool add_quick_win(struct post *post, const struct sitting *sitting, enum seat white)
{
    struct quick_win win = evolved_find_quick_win(sitting->armies[white], sitting->armies[other_seat(white)]);
    if (win.verdict != QUICK_WIN_FORCED) return win.verdict == QUICK_WIN_NONE;
    post_line(post, "*Forced win:* as %s, ", win.winner == WHITE ? "White" : "Black");
    add_side(&post->text, sitting, win.winner == WHITE ? white : other_seat(white));
    styled_add(&post->text, " can capture the Leader on its %s move, whatever the other side does.",
               win.moves == 1 ? "first" : "second");
    return true;
}

static void add_quick_wins(struct post *post, const struct sitting *sitting)
{
    bool is_known = true;
    if (sitting->game.first != FIRST_B) is_known &= add_quick_win(post, sitting, SEAT_A);
    if (sitting->game.first != FIRST_A) is_known &= add_quick_win(post, sitting, SEAT_B);
    if (!is_known) post_line(post, "These armies have too many moves to rule out a forced quick win.");
}

static bool can_be_rushed(const struct sitting *sitting, const struct army *army)
{
    const struct army *challenger = sitting->armies[SEAT_A];
    for (enum colour colour = WHITE; colour <= BLACK; colour++) {
        if (sitting->game.first == (colour == WHITE ? FIRST_B : FIRST_A)) continue;
        struct quick_win win = colour == WHITE ? evolved_find_quick_win(challenger, army)
                                               : evolved_find_quick_win(army, challenger);
        if (win.verdict == QUICK_WIN_FORCED && win.winner == colour) return true;
    }
    return false;
}

/* Accepting with a ready-made army starts the game at once, so its warning has to come with the challenge. */
static void add_rushed_armies(struct post *post, const struct sitting *sitting)
{
    const char *lead = "\n*Forced win:* the challenger can take the Leader within two moves if you bring ";
    for (size_t i = 0; i < SHIPPED_ARMIES; i++) {
        struct army *army = army_parse_shipped(army_shipped(i));
        if (!same_text(army->text, sitting->armies[SEAT_B]->text) && can_be_rushed(sitting, army)) {
            add_marked(&post->text, lead);
            styled_add(&post->text, "_%s_", army->name);
            lead = " or ";
        }
        army_free(army);
    }
    if (*lead == ' ') styled_add(&post->text, ".");
}

void add_matchup(struct post *post, const struct sitting *sitting)
{
    if (!sitting->variant->uses_armies) return;
    add_price_gap(post, sitting);
    add_quick_wins(post, sitting);
    if (sitting->game.stage == GAME_OFFERED) add_rushed_armies(post, sitting);
    if (sitting_has_house_abilities(sitting))
        post_line(post,
                  "*House abilities:* you enforce them yourselves, with {house}, so the game is unrated.");
}

void add_army_advice(struct host *host, struct post *post, const struct army *army)
{
    int excess = army->price - ARMY_STANDARD_PRICE;
    if (excess == 0)
        post_line(post, "That matches the standard army.");
    else
        post_line(post, "That is %d %s than the standard army's %d.", abs(excess),
                  excess > 0 ? "more" : "less", ARMY_STANDARD_PRICE);
    if (army->has_house) styled_add(&post->text, " House abilities make a game unrated.");

    const struct army *standard = host_army(host, NULL, NULL);
    for (enum colour colour = WHITE; colour <= BLACK; colour++) {
        struct quick_win win =
            colour == WHITE ? evolved_find_quick_win(army, standard) : evolved_find_quick_win(standard, army);
        if (win.verdict == QUICK_WIN_FORCED)
            post_line(post, "*Warning:* as %s against the standard army, it %s by force on move %d.",
                      colour == WHITE ? "White" : "Black", win.winner == colour ? "wins" : "loses",
                      win.moves);
    }
}
