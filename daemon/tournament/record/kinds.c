#include "daemon/tournament/record/kinds.h"

#include "common/strings.h"

static const char *fault_of_change(const struct tournament_state *state, const struct act *act)
{
    const struct tournament_option_kind *kind = option_kind_named(act->words[0]);
    if (!kind || !kind->can_change || (kind->is_fixed_at_start && state_has_started(state)))
        return "that option cannot be changed";
    return option_is_allowed(state->format, (struct tournament_option){act->words[0], act->words[1]})
               ? NULL
               : "that option cannot have that value";
}

static void change_option(struct tournament_state *state, const struct act *act)
{
    option_set(state->arena, &state->options, act->words[0], act->words[1]);
}

static const struct record_kinds general_kinds = {
    .acts = (const struct act_kind[]){
        {"set", "ww", BEFORE_START | IN_PLAY, .has_author = true, fault_of_change, change_option},
        {"propose-cancel", "", BEFORE_START | IN_PLAY, .has_author = true},
        {0},
    }};

static const struct record_kinds *const subjects[] = {
    &general_kinds, &arbiter_kinds, &arena_tournament_kinds, &calendar_kinds, &match_kinds, &team_kinds};

const struct tournament_option_kind *option_kind_named(const char *key)
{
    for (size_t i = 0; i < COUNT_OF(subjects); i++)
        for (const struct tournament_option_kind *kind = subjects[i]->options; kind && kind->key; kind++)
            if (same_text(kind->key, key)) return kind;
    return NULL;
}

const struct act_kind *act_kind_named(const char *keyword)
{
    for (size_t i = 0; i < COUNT_OF(subjects); i++)
        for (const struct act_kind *kind = subjects[i]->acts; kind && kind->keyword; kind++)
            if (same_text(kind->keyword, keyword)) return kind;
    return NULL;
}

bool option_is_allowed(const struct tournament_format *format, struct tournament_option option)
{
    const struct tournament_option_kind *kind = option_kind_named(option.key);
    if (!kind || !option.value || !*option.value) return false;
    if (kind->most != 0 && !read_integer(option.value, kind->least, kind->most, &(int64_t){0})) return false;
    return !kind->allows || kind->allows(format, option.value);
}

enum when when_of_stage(enum tournament_stage stage)
{
    return stage == STAGE_OPEN ? BEFORE_START : stage_is_over(stage) ? AFTER_END : IN_PLAY;
}

const char *act_do(struct tournament_state *state, enum tournament_stage stage, struct act act)
{
    const struct act_kind *kind = act_kind_named(act.kind);
    if (!kind || state->version < RECORD_VERSION_2) return "this version of the record has no such line";
    if ((kind->when & when_of_stage(stage)) == 0) return "this line cannot stand here";
    if (kind->has_author && !act.by) return "its author is missing";
    const char *fault = kind->fault ? kind->fault(state, &act) : NULL;
    if (fault) return fault;
    const struct act *added = act_add(state, act);
    if (kind->apply) kind->apply(state, added);
    return NULL;
}
