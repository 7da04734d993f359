#include "daemon/web/page/wasm/timeline.h"

#include <stdlib.h>
#include <string.h>

#include "common/strings.h"
#include "daemon/learn/set_position.h"
#include "rules/army/army.h"
#include "rules/fen.h"

struct given_setup {
    const char *variant, *edition, *fen, *armies[2], *house_rules;
};

static struct {
    struct buffer setup; /* all of its strings, to tell whether the next game is the same one */
    struct arena armies;
    struct moment *moments;
    size_t count;
} kept;

static void keep_first(size_t count)
{
    while (kept.count > count) {
        struct moment *moment = &kept.moments[--kept.count];
        free(moment->event);
        free(moment->effects);
        free(moment->keys);
    }
}

static void keep_moment(struct moment moment, const struct repetitions *repetitions)
{
    moment.key_count = repetitions->count;
    moment.keys = copy_bytes(repetitions->keys, repetitions->count * sizeof *moment.keys);
    kept.moments = make_room(kept.moments, kept.count, sizeof moment);
    kept.moments[kept.count++] = moment;
}

void moment_repetitions(const struct moment *moment, struct repetitions *repetitions)
{
    repetitions->count = moment->key_count;
    memcpy(repetitions->keys, moment->keys, moment->key_count * sizeof *moment->keys);
}

/* Returns why it cannot start, or NULL. */
static const char *start(const struct given_setup *given)
{
    keep_first(0);
    arena_free(&kept.armies);
    const struct variant *variant = variant_find(given->variant);
    int64_t edition = 0;
    if (!variant) return "there is no such game";
    if (*given->edition && !read_integer(given->edition, EDITION_FIRST, EDITION_NEWEST, &edition))
        return "there is no such edition of the rules";
    struct game_setup setup = {
        .fen = *given->fen ? given->fen : NULL, .edition = (int)edition, .house_rules = *given->house_rules};
    for (enum colour colour = WHITE; colour <= BLACK && variant->uses_armies; colour++) {
        const char *text = *given->armies[colour] ? given->armies[colour] : army_standard_text();
        setup.armies[colour] = army_move_to(&kept.armies, army_parse(text, strlen(text), NULL));
        if (!setup.armies[colour]) return "an army is refused";
    }
    struct moment first = {.kind = MOMENT_START};
    struct repetitions repetitions;
    repetitions.count = 0;
    bool is_set =
        variant->uses_armies && set_position_read(&kept.armies, variant, given->fen, &first.state, NULL);
    enum setup_fault fault = is_set ? SETUP_OK : game_start(&first.state, variant, &setup, &repetitions);
    if (!fault) keep_moment(first, &repetitions);
    return setup_fault_diagnostic(fault);
}

static bool play_roll(struct moment *moment, const char *faces, struct repetitions *repetitions,
                      struct rule_events *effects)
{
    char *rest;
    int first = (int)strtol(faces, &rest, 10), second = (int)strtol(rest, &rest, 10);
    moment->kind = MOMENT_ROLL;
    moment->faces[0] = (uint8_t)first;
    moment->faces[1] = (uint8_t)second;
    return !*rest && game_roll(&moment->state, first, second, repetitions, effects);
}

static bool play_house(struct moment *moment, const char *line, struct repetitions *repetitions,
                       struct rule_events *effects)
{
    struct step changes[RECORD_MOST_STEPS];
    size_t count = 0;
    char *words = copy_string(line), *rest;
    bool spends = same_text(strtok_r(words, " ", &rest), "spend"), is_read = true;
    for (const char *word; is_read && (word = strtok_r(NULL, " ", &rest));)
        is_read = count < COUNT_OF(changes) && house_change_parse(word, &changes[count++]);
    free(words);
    moment->kind = MOMENT_HOUSE;
    return is_read && game_house(&moment->state, changes, count, spends, repetitions, effects, NULL);
}

static bool play_step(struct moment *moment, const char *text, struct repetitions *repetitions,
                      struct rule_events *effects)
{
    if (!step_parse(text, &moment->step) || !game_check_step(&moment->state, moment->step, NULL))
        return false;
    moment->kind = MOMENT_STEP;
    moment->san = step_san(&moment->state, moment->step);
    game_step_unchecked(&moment->state, moment->step, repetitions, effects);
    return true;
}

static bool play(const char *event)
{
    struct repetitions repetitions;
    struct rule_events effects;
    effects.count = 0;
    const struct moment *before = &kept.moments[kept.count - 1];
    moment_repetitions(before, &repetitions);
    struct moment moment = {.state = before->state};
    const char *faces = after_prefix(event, "roll "), *house = after_prefix(event, "house ");
    if (!(faces   ? play_roll(&moment, faces, &repetitions, &effects)
          : house ? play_house(&moment, house, &repetitions, &effects)
                  : play_step(&moment, event, &repetitions, &effects)))
        return false;
    moment.event = copy_string(event);
    moment.effects = copy_bytes(effects.items, effects.count * sizeof *effects.items);
    moment.effect_count = effects.count;
    keep_moment(moment, &repetitions);
    return true;
}

static const char *take_setup(struct call *call, struct timeline *timeline)
{
    struct given_setup given;
    const char **fields[] = {&given.variant,       &given.edition,       &given.fen,
                             &given.armies[WHITE], &given.armies[BLACK], &given.house_rules};
    struct buffer all = {.arena = &call->arena};
    for (size_t i = 0; i < COUNT_OF(fields); i++) {
        *fields[i] = take_text(call);
        buffer_format(&all, "%zu:%s", strlen(*fields[i]), *fields[i]);
    }
    timeline->first_move_number = fen_move_number(*given.fen ? given.fen : NULL);
    if (kept.count > 0 && same_text(all.data, kept.setup.data)) return NULL;
    buffer_truncate(&kept.setup, 0);
    buffer_add_text(&kept.setup, all.data);
    return start(&given);
}

bool take_timeline(struct call *call, struct timeline *timeline)
{
    const char *fault = take_setup(call, timeline);
    char *events = arena_string(&call->arena, take_text(call)), *rest;
    size_t last = 0;
    for (const char *event; !fault && (event = strtok_r(last == 0 ? events : NULL, "\n", &rest));) {
        if (++last < kept.count && same_text(kept.moments[last].event, event)) continue;
        keep_first(last);
        if (!play(event)) fault = arena_format(&call->arena, "event %zu is refused", last - 1);
    }
    timeline->moments = kept.moments;
    timeline->last = last;
    if (fault) put_error(call, fault);
    return !fault;
}

struct repetitions *timeline_repetitions(struct call *call, const struct timeline *timeline)
{
    struct repetitions *repetitions = arena_allocate(&call->arena, 1, sizeof *repetitions);
    moment_repetitions(&timeline->moments[timeline->last], repetitions);
    return repetitions;
}

struct rule_events *timeline_effects(struct call *call, const struct timeline *timeline, size_t from)
{
    struct rule_events *effects = arena_allocate(&call->arena, 1, sizeof *effects);
    for (size_t at = from + 1; at <= timeline->last; at++) {
        const struct moment *moment = &timeline->moments[at];
        for (size_t i = 0; i < moment->effect_count && effects->count < MOST_RULE_EVENTS; i++)
            effects->items[effects->count++] = moment->effects[i];
    }
    return effects;
}
