/* The turns that stand, a numbered pair at a time. */
#include <inttypes.h>

#include "common/utf8.h"
#include "daemon/record/replayer.h"
#include "daemon/text/narration/endings.h"
#include "daemon/text/narration/words.h"

enum {
    PAGE_CHARACTERS = 1200, /* the rest of a message is for the heading, the result and four names */
    PAGE_LINES = 25,
    TURN_CHARACTERS = 300, /* only a run of house abilities comes near */
};

struct chronicle {
    struct arena arena;
    struct buffer *turns; /* player 1's are the even ones */
    size_t count;
    size_t skipped; /* 1 if player 2 moved first */
};

static struct buffer *entry_for(struct chronicle *chronicle, const struct game_state *state)
{
    while (chronicle->count <= state->turns + chronicle->skipped) {
        chronicle->turns =
            arena_make_room(&chronicle->arena, chronicle->turns, chronicle->count, sizeof *chronicle->turns);
        chronicle->turns[chronicle->count++] = (struct buffer){.arena = &chronicle->arena};
    }
    struct buffer *entry = &chronicle->turns[chronicle->count - 1];
    if (entry->length > 0) buffer_add_char(entry, ' ');
    return entry;
}

static void note_roll(struct buffer *entry, const struct replayed *replayed)
{
    const uint8_t *faces = replayed->play->roll.faces;
    buffer_format(entry, "%s%s", face_glyph(faces[0]), face_glyph(faces[1]));
    if (replayed->after->turns == replayed->before->turns) return;
    const struct rule_events *log = replayed->events;
    buffer_add_text(entry, find_event(log->items, log->count, EVENT_PASS) ? " pass" : " no move");
}

static void note_play(const struct replayed *replayed, void *context)
{
    const struct play *play = replayed->play;
    struct buffer *entry = entry_for(context, replayed->before);
    if (play->kind == PLAY_ROLL) {
        note_roll(entry, replayed);
    } else if (play->kind == PLAY_TURN) {
        add_sans(entry, *replayed->before, play->steps, play->step_count);
    } else {
        buffer_add_text(entry, "(house");
        for (size_t i = 0; i < play->step_count; i++)
            buffer_format(entry, " %s", step_text(play->steps[i]).text);
        buffer_add_char(entry, ')');
    }
}

static void add_turn(struct buffer *out, const struct buffer *entry)
{
    size_t length = utf8_prefix(buffer_text(entry), TURN_CHARACTERS);
    buffer_add(out, buffer_text(entry), length);
    if (length == 0 || length < entry->length) buffer_add_text(out, "…");
}

/* With dice, a pair is too busy to share a line, or to go without a mark between its turns. */
static void add_pair(struct buffer *out, const struct chronicle *chronicle, size_t pair, bool has_dice)
{
    styled_add(out, "*%zu.* ", pair + 1);
    add_turn(out, &chronicle->turns[2 * pair]);
    if (2 * pair + 1 == chronicle->count) return;
    buffer_add_text(out, has_dice ? " · " : " ");
    add_turn(out, &chronicle->turns[2 * pair + 1]);
}

/* The first pair of the page that ends before pair `end`. Pages fill from the back, so the latest is full. */
static size_t page_start(const struct chronicle *chronicle, size_t end, bool has_dice)
{
    struct buffer page = {0};
    size_t start = end;
    for (; start > 0 && (!has_dice || end - start < PAGE_LINES); start--) {
        add_pair(&page, chronicle, start - 1, has_dice);
        if (page.length + (end - start) > PAGE_CHARACTERS && start < end) break;
    }
    buffer_free(&page);
    return start;
}

static void add_page(struct buffer *out, const struct chronicle *chronicle, const struct record *record,
                     int *page, int *pages)
{
    bool has_dice = record->header.variant->dice > 0;
    size_t pairs = (chronicle->count + 1) / 2;
    *pages = 0;
    for (size_t end = pairs; end > 0; end = page_start(chronicle, end, has_dice))
        ++*pages;
    if (*page < 1 || *page > *pages) *page = *pages;

    size_t end = pairs;
    for (int later = *pages; later > *page; later--)
        end = page_start(chronicle, end, has_dice);
    size_t start = page_start(chronicle, end, has_dice);
    for (size_t pair = start; pair < end; pair++) {
        buffer_add_char(out, has_dice || pair == start ? '\n' : ' ');
        add_pair(out, chronicle, pair, has_dice);
    }
    if (pairs == 0) styled_add(out, "\nNo turn has been played.");
}

static void add_history(struct buffer *out, const struct players *players, const struct record *record,
                        const struct chronicle *chronicle, int page)
{
    const struct record_header *header = &record->header;
    styled_add(out, "*#%" PRId64 " %s*: %p · %p", header->game, header->variant->title, person_of(players, 1),
               person_of(players, 2));
    int pages;
    add_page(out, chronicle, record, &page, &pages);
    if (page == pages && record->result_line > 0) {
        styled_add(out, "\n");
        add_verdict(out, players, header->variant, record->outcome, false);
    }
    if (pages > 1) styled_add(out, "\nPage %d of %d.", page, pages);
    if (page > 1) styled_add(out, " Earlier: {history #%" PRId64 " %d}.", header->game, page - 1);
    if (page < pages) styled_add(out, " Later: {history #%" PRId64 " %d}.", header->game, page + 1);
}

bool narrate_history(struct buffer *out, const struct players *players, const struct record *record, int page,
                     struct problem *problem)
{
    struct replayer replayer;
    replayer_begin(&replayer, record);
    struct chronicle chronicle = {.skipped = game_player(&replayer.state) == 2};
    bool replayed = replayer_run(&replayer, note_play, &chronicle, problem);
    if (replayed) add_history(out, players, record, &chronicle, page);
    replayer_end(&replayer);
    arena_free(&chronicle.arena);
    return replayed;
}
