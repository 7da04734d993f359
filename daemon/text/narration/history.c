/* The turns that stand, a numbered pair at a time. */
#include "common/wording.h"
#include "daemon/record/replayer.h"
#include "daemon/text/chess_words.h"
#include "daemon/text/narration/effects.h"
#include "daemon/text/narration/endings.h"
#include "daemon/text/narration/step_lists.h"
#include "rules/fen.h"

enum {
    PAGE_BYTES = 1200, /* of English; the rest of a message is for the heading, the result and four names */
    PAGE_LINES = 25,
    TURN_BYTES = 300, /* only a run of house abilities comes near */
};

struct entry {
    struct buffer text;
    bool is_cut;
};

struct turn_list {
    struct arena arena;
    struct entry *turns; /* player 1's are the even ones */
    size_t count;
    size_t skipped; /* 1 if player 2 moved first */
    size_t first_number;
};

static size_t english_length(const struct buffer *text)
{
    struct buffer english = {0};
    word_styled(&english, NULL, buffer_text(text));
    size_t length = english.length;
    buffer_free(&english);
    return length;
}

static struct entry *entry_for(struct turn_list *list, const struct game_state *state)
{
    while (list->count <= state->turns + list->skipped) {
        list->turns = arena_make_room(&list->arena, list->turns, list->count, sizeof *list->turns);
        list->turns[list->count++] = (struct entry){.text.arena = &list->arena};
    }
    return &list->turns[list->count - 1];
}

static void note_roll(struct buffer *entry, const struct replayed *replayed)
{
    const uint8_t *faces = replayed->play->roll.faces;
    buffer_format(entry, "%s%s", face_glyph(faces[0]), face_glyph(faces[1]));
    if (replayed->after->turns == replayed->before->turns) return;
    const struct rule_events *log = replayed->events;
    say(entry, find_event(log->items, log->count, EVENT_PASS) ? WORDS_IN("in a list of turns", "pass")
                                                              : WORDS_IN("in a list of turns", "no move"));
}

static void note_house_ability(struct buffer *entry, const struct play *play)
{
    struct buffer changes = {.arena = entry->arena};
    for (size_t i = 0; i < play->step_count; i++)
        buffer_format(&changes, "%s%s", i > 0 ? " " : "", step_text(play->steps[i]).text);
    say(entry, WORDS_IN("in a list of turns", "(house {changes})", TEXT("changes", changes.data)));
}

static void note_play(const struct replayed *replayed, void *context)
{
    const struct play *play = replayed->play;
    struct entry *entry = entry_for(context, replayed->before);
    entry->is_cut = entry->is_cut || english_length(&entry->text) > TURN_BYTES;
    if (entry->is_cut) return;
    if (entry->text.length > 0) buffer_add_char(&entry->text, ' ');
    if (play->kind == PLAY_ROLL)
        note_roll(&entry->text, replayed);
    else if (play->kind == PLAY_TURN)
        add_sans(&entry->text, *replayed->before, play->steps, play->step_count);
    else
        note_house_ability(&entry->text, play);
}

static void add_turn(struct buffer *out, const struct entry *entry)
{
    buffer_add_text(out, buffer_text(&entry->text));
    if (entry->text.length == 0 || entry->is_cut) buffer_add_text(out, "…");
}

/* With dice, a pair is too busy to share a line, or to go without a mark between its turns. */
static void add_pair(struct buffer *out, const struct turn_list *list, size_t pair, bool has_dice)
{
    styled_toggle(out, STYLE_BOLD);
    buffer_format(out, "%zu.", list->first_number + pair);
    styled_toggle(out, STYLE_BOLD);
    buffer_add_char(out, ' ');
    add_turn(out, &list->turns[2 * pair]);
    if (2 * pair + 1 == list->count) return;
    buffer_add_text(out, has_dice ? " · " : " ");
    add_turn(out, &list->turns[2 * pair + 1]);
}

/* The first pair of the page that ends before pair `end`. Pages fill from the back, so the latest is full. */
static size_t page_start(const struct turn_list *list, size_t end, bool has_dice)
{
    struct buffer pair = {0};
    size_t start = end, length = 0;
    for (; start > 0 && (!has_dice || end - start < PAGE_LINES); start--) {
        buffer_truncate(&pair, 0);
        add_pair(&pair, list, start - 1, has_dice);
        length += english_length(&pair);
        if (length + (end - start) > PAGE_BYTES && start < end) break;
    }
    buffer_free(&pair);
    return start;
}

static void add_page(struct buffer *out, const struct turn_list *list, const struct record *record, int *page,
                     int *pages)
{
    bool has_dice = record->header.variant->dice > 0;
    size_t pairs = (list->count + 1) / 2;
    *pages = 0;
    for (size_t end = pairs; end > 0; end = page_start(list, end, has_dice))
        ++*pages;
    if (*page < 1 || *page > *pages) *page = *pages;

    size_t end = pairs;
    for (int later = *pages; later > *page; later--)
        end = page_start(list, end, has_dice);
    size_t start = page_start(list, end, has_dice);
    for (size_t pair = start; pair < end; pair++) {
        buffer_add_char(out, has_dice || pair == start ? '\n' : ' ');
        add_pair(out, list, pair, has_dice);
    }
    if (pairs == 0) say_line(out, WORDS("No turn has been played."));
}

static void add_history(struct buffer *out, const struct players *players, const struct record *record,
                        const struct turn_list *list, int page)
{
    const struct record_header *header = &record->header;
    say(out, WORDS("*#{game} {title}*: {first} · {second}", NUMBER("game", header->game),
                   STYLED("title", variant_title(header->variant)), PERSON("first", person_of(players, 1)),
                   PERSON("second", person_of(players, 2))));
    int pages;
    add_page(out, list, record, &page, &pages);
    if (page == pages && record->result_line > 0) {
        buffer_add_char(out, '\n');
        add_verdict(out, players, header->variant, record->outcome, false);
    }
    if (pages > 1)
        say_line(out, WORDS("Page {page} of {pages}.", NUMBER("page", page), NUMBER("pages", pages)));
    if (page > 1)
        say(out, WORDS("Earlier: <history #{game} {page}>.", NUMBER("game", header->game),
                       NUMBER("page", page - 1)));
    if (page < pages)
        say(out, WORDS("Later: <history #{game} {page}>.", NUMBER("game", header->game),
                       NUMBER("page", page + 1)));
}

bool narrate_history(struct buffer *out, const struct players *players, const struct record *record, int page,
                     struct problem *problem)
{
    struct replayer replayer;
    replayer_begin(&replayer, record);
    struct turn_list list = {.skipped = game_player(&replayer.state) == 2,
                             .first_number = (size_t)fen_move_number(record->header.fen)};
    bool replayed = replayer_run(&replayer, note_play, &list, problem);
    if (replayed) add_history(out, players, record, &list, page);
    replayer_end(&replayer);
    arena_free(&list.arena);
    return replayed;
}
