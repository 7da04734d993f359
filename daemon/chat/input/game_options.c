#include "daemon/chat/input/game_options.h"

#include <ctype.h>
#include <string.h>

#include "common/strings.h"
#include "daemon/chat/input/command.h"
#include "daemon/chat/input/own_options.h"
#include "daemon/text/chess_words.h"

struct best_name {
    const struct variant *variant;
    const char *end;
};

static void keep_longest(struct best_name *best, const struct variant *variant, const char *end)
{
    if (end && (!best->variant || end > best->end)) *best = (struct best_name){variant, end};
}

static void try_name(struct best_name *best, const char *text, const char *name,
                     const struct variant *variant)
{
    keep_longest(best, variant, after_phrase(text, name, strlen(name)));
}

const struct variant *take_variant(struct request *request)
{
    const char *text = request->rest + strspn(request->rest, " \t\n,;\"'`");
    struct best_name best = {0};
    for (size_t i = 0; i < variant_count(); i++) {
        const struct variant *variant = variant_at(i);
        try_name(&best, text, variant->name, variant);
        try_name(&best, text, variant->title, variant);
        keep_longest(&best, variant, after_own_option(request, text, variant->name));
        if (variant->solo_name) try_name(&best, text, variant->solo_name, variant);
        for (const char *const *nickname = variant->nicknames; *nickname; nickname++)
            try_name(&best, text, *nickname, variant);
    }
    if (!best.variant) return NULL;
    request->rest = best.end + strspn(best.end, "\"'`.!?");
    take_if(request, "chess");
    return best.variant;
}

const struct variant *variant_misspelt(const char *word)
{
    for (size_t i = 0; i < variant_count(); i++)
        if (is_typo_of(word, variant_at(i)->name)) return variant_at(i);
    return NULL;
}

void list_variant_names(struct buffer *list)
{
    for (size_t i = 0; i < variant_count(); i++)
        list_add_code(list, variant_at(i)->name);
}

void suggest_variants(struct request *request, struct suggestions *found)
{
    for (size_t i = 0; i < variant_count(); i++)
        suggest(request, found, variant_title(variant_at(i)), variant_at(i)->name);
}

static bool belongs_with(const struct buffer *so_far, const char *word)
{
    if (!word) return false;
    char last = so_far->data[so_far->length - 1];
    int64_t span;
    if (last == '+' || *word == '+') return true;
    if (isdigit((unsigned char)last)) return duration_is_unit(word) && !duration_read(so_far->data, &span);
    return !strchr(so_far->data, '+') && duration_read(word, &span);
}

/* Joins the words of "10 + 5", "3 days" or "1d 12h". */
static const char *take_amount(struct request *request)
{
    const char *word = peek_word(request);
    if (!word || !isdigit((unsigned char)word[strspn(word, "-+.")])) return NULL;
    struct buffer amount = {.arena = host_arena(request->host)};
    do {
        buffer_add_text(&amount, take_word(request));
        const char *unit = belongs_with(&amount, "day") ? take_own_unit(request) : NULL;
        if (unit) buffer_add_text(&amount, unit);
    } while (amount.length < sizeof(struct short_words) && belongs_with(&amount, peek_word(request)));
    return amount.data;
}

bool take_span(struct request *request, int64_t *span)
{
    const char *before = request->rest, *amount = take_amount(request);
    if (amount && duration_read(amount, span)) return true;
    request->rest = before;
    return false;
}

bool take_phrase(struct request *request, const char *phrase)
{
    const char *end = after_phrase(skip_spaces(request->rest), phrase, strlen(phrase));
    if (end) request->rest = end;
    return end || take_own_option(request, phrase);
}

enum taken take_clock(struct request *request, struct time_control *control)
{
    if (take_phrase(request, "no clock") || take_if(request, "untimed")) {
        *control = (struct time_control){0};
        return TAKEN;
    }
    const char *before = request->rest, *amount = take_amount(request);
    if (!amount || !amount[strspn(amount, "0123456789")]) {
        request->rest = before;
        return NOT_THERE;
    }
    bool says_per_turn = false;
    for (const char *const *phrase = CHOICES("per turn", "per move", "a turn", "a move"); *phrase; phrase++)
        says_per_turn |= take_phrase(request, *phrase);
    bool is_clock = clock_from_typed(amount, control);
    int64_t span;
    /* "10 min" is too short for a turn, and is what players call 10+0. */
    if (!says_per_turn && duration_read(amount, &span) && span >= SECOND && span < SHORTEST_TURN_TIME) {
        *control = (struct time_control){.time = span - span % SECOND};
        take_if(request, "each");
    }
    if (is_clock && clock_is_in_range(*control)) return TAKEN;
    refuse_clock(request, amount);
    return TAKEN_AMISS;
}

bool refuse_clock(const struct request *request, const char *typed)
{
    return refuse(request,
                  WORDS("`{typed}` is not a clock that I can keep. A live one is 1 to 180 minutes plus 0 to "
                        "180 seconds a turn, as in `10+5`. A slow one is 1 hour to 14 days for each turn, as "
                        "in `12h` or `3d`.",
                        TEXT("typed", quoted(request, typed))));
}
