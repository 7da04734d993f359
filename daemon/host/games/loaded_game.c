#include "daemon/host/games/loaded_game.h"

#include <inttypes.h>
#include <string.h>

#include "common/strings.h"
#include "daemon/host/games/clocks.h"
#include "daemon/host/games/seat_kinds.h"
#include "daemon/record/turn_steps.h"

const struct army *host_army(struct host *host, const char *text, struct army_error *error)
{
    if (!text) text = army_standard_text();
    return army_move_to(host_arena(host), army_parse(text, strlen(text), error));
}

static bool is_unreadable(struct host *host, const struct game_row *game, const char *why)
{
    if (why) db_refuse(host->db, "game %" PRId64 " cannot be read: %s", game->number, why);
    return why != NULL;
}

static struct game_setup setup_of(struct host *host, struct loaded_game *loaded)
{
    const struct game_row *game = &loaded->game;
    for (enum seat seat = SEAT_A; loaded->variant->uses_armies && seat <= SEAT_B; seat++)
        loaded->armies[seat] = host_army(host, game->seats[seat].army, NULL);
    return (struct game_setup){
        .fen = game->fen,
        .armies = {loaded->armies[seat_of_player(game, 1)], loaded->armies[seat_of_player(game, 2)]},
        .edition = loaded->state.edition,
        .house_rules = true,
    };
}

bool loaded_game_set_board(struct host *host, struct loaded_game *loaded)
{
    struct game_setup setup = setup_of(host, loaded);
    return !is_unreadable(
        host, &loaded->game,
        setup_fault_diagnostic(game_start(&loaded->state, loaded->variant, &setup, &loaded->repetitions)));
}

/* A game that has not begun has no saved state, but its record has already promised an edition of the
 * rulings. */
static bool set_unplayed_board(struct host *host, struct loaded_game *loaded)
{
    if (loaded->variant->edition > EDITION_FIRST) {
        const struct record *record =
            loaded_game_read_record(host, loaded, record_standing_parts(host->db, &loaded->game));
        if (!record) return false;
        loaded->state.edition = (uint8_t)record->edition;
    }
    return loaded_game_set_board(host, loaded);
}

static bool load_board(struct host *host, struct loaded_game *loaded)
{
    struct bytes saved = loaded->game.state;
    if (saved.length == 0) return set_unplayed_board(host, loaded);
    struct game_setup setup = setup_of(host, loaded);
    return !is_unreadable(host, &loaded->game,
                          game_load(&loaded->state, &loaded->repetitions, saved.data, saved.length,
                                    loaded->variant->uses_armies ? setup.armies : NULL));
}

struct open_question question_in_draft(struct host *host, const char *draft)
{
    struct open_question question = {0};
    const char *mark = draft ? strchr(draft, '?') : NULL;
    char *rest = mark ? arena_string(host_arena(host), mark + 1) : NULL;
    if (rest && read_integer(strsep(&rest, " "), INT64_MIN, INT64_MAX, &question.asked))
        question.about = rest;
    return question;
}

/* Drafts are not binding, so drop one that is no longer legal. */
void loaded_game_read_draft(struct host *host, struct loaded_game *loaded, const char *text)
{
    loaded_game_drop_draft(loaded);
    if (!text) return;
    struct game_state state = loaded->state;
    const char *steps = arena_bytes(host_arena(host), text, strcspn(text, "?"));
    if (turn_steps_read(steps, &loaded->draft) && turn_steps_play(&state, &loaded->draft, NULL))
        loaded->question = question_in_draft(host, text);
    else
        loaded_game_drop_draft(loaded);
}

struct loaded_game *loaded_game_read(struct host *host, int64_t number)
{
    struct game_row game;
    if (!game_find(host->db, number, &game)) return NULL;
    struct loaded_game *loaded = arena_allocate(host_arena(host), 1, sizeof *loaded);
    loaded->game = game;
    loaded->variant = variant_find(game.variant);
    if (is_unreadable(host, &game, loaded->variant ? NULL : "its variant is unknown")) return NULL;
    bool has_outcome = !game.reason || outcome_find(game.reason, game.winner, &loaded->outcome);
    if (is_unreadable(host, &game, has_outcome ? NULL : "its result is unknown")) return NULL;
    if (!load_board(host, loaded)) return NULL;
    loaded_game_read_draft(host, loaded, game.draft);
    return loaded;
}

const char *loaded_game_draft_text(struct host *host, const struct loaded_game *loaded)
{
    struct buffer draft = {.arena = host_arena(host)};
    turn_steps_write(&draft, &loaded->draft);
    if (loaded->question.about)
        buffer_format(&draft, "?%" PRId64 " %s", loaded->question.asked, loaded->question.about);
    return draft.data;
}

void loaded_game_save(struct host *host, struct loaded_game *loaded)
{
    struct game_row *game = &loaded->game;
    if (game->stage == GAME_PLAYING || game->state.length > 0 || loaded->state.turns > 0 || game->rolls > 0) {
        uint8_t bytes[GAME_SAVE_MAX];
        size_t length = game_save(&loaded->state, &loaded->repetitions, bytes);
        game->state = (struct bytes){arena_bytes(host_arena(host), bytes, length), length};
    }
    /* A crowd's drafts are kept with its voters. */
    game->draft = game_is_put_to_vote(game) ? NULL : loaded_game_draft_text(host, loaded);
    game_save_waiting(host, game);
}

bool seat_of_person(const struct game_row *game, const char *person, enum seat *seat)
{
    *seat = same_text(game->seats[SEAT_B].person.id, person) ? SEAT_B : SEAT_A;
    return same_text(game->seats[*seat].person.id, person);
}

bool stage_waits_for(enum game_stage stage, enum seat to_act, enum seat seat, unsigned marks)
{
    switch (stage) {
    case GAME_OFFERED: return seat == SEAT_B;
    case GAME_SET_UP: return !(marks & MARK_READY);
    case GAME_PLAYING: return seat == to_act;
    default: return false;
    }
}

bool game_waits_for(const struct game_row *game, enum seat seat)
{
    return stage_waits_for(game->stage, game->to_act, seat, game->seats[seat].marks);
}

bool game_has_two_channels(const struct game_row *game)
{
    return !same_text(game->seats[SEAT_A].venue.channel, game->seats[SEAT_B].venue.channel);
}

bool loaded_game_has_house_abilities(const struct loaded_game *loaded)
{
    return loaded->variant->uses_armies &&
           (loaded->armies[SEAT_A]->has_house || loaded->armies[SEAT_B]->has_house);
}

struct game_state loaded_game_after_draft(const struct loaded_game *loaded, struct rule_events *events)
{
    struct game_state state = loaded->state;
    for (size_t i = 0; i < loaded->draft.count; i++)
        game_step_unchecked(&state, loaded->draft.items[i], NULL, events);
    return state;
}

bool draft_is_whole_turn(const struct loaded_game *loaded)
{
    struct game_state state = loaded_game_after_draft(loaded, NULL);
    return loaded->draft.count > 0 && !game_mid_turn(&state);
}

const char *position_tag(struct host *host, const struct loaded_game *loaded)
{
    uint32_t mix = 0;
    for (const struct step *step = loaded->draft.items; step < loaded->draft.items + loaded->draft.count;
         step++)
        mix = (((mix * 67 + step->from) * 67 + step->to) * 67 + step->shot) * 131 + (uint8_t)step->letter + 1;
    return arena_format(host_arena(host), "%" PRId64 ".%" PRIx32, loaded->game.revision, mix);
}

const struct key_generation *loaded_game_keys(struct host *host, const struct loaded_game *loaded)
{
    const struct key_generation *keys = keyring_generation(host->keys, loaded->game.key_generation);
    is_unreadable(host, &loaded->game, keys ? NULL : "the key file lacks the keys that it began under");
    return keys;
}

struct buffer loaded_game_proof(struct host *host, const struct loaded_game *loaded)
{
    struct buffer record = record_stored(host->db, &loaded->game);
    const struct key_generation *keys = loaded_game_keys(host, loaded);
    if (keys && record.length > 0) record_write_closing(&record, keys);
    return record;
}

const struct record *loaded_game_read_record(struct host *host, const struct loaded_game *loaded,
                                             struct record_parts parts)
{
    struct arena *arena = host_arena(host);
    struct buffer text = {.arena = arena};
    for (size_t i = 0; i < parts.count; i++)
        buffer_add_text(&text, parts.items[i].lines);
    struct record *record = arena_allocate(arena, 1, sizeof *record);
    struct problem problem;
    bool is_whole = record_read(buffer_bytes(&text), record, &problem);
    arena_adopt(arena, &record->arena);
    for (enum seat seat = SEAT_A; seat <= SEAT_B; seat++)
        record->armies[seat] = army_move_to(arena, record->armies[seat]);
    return is_unreadable(host, &loaded->game, is_whole ? NULL : problem.text) ? NULL : record;
}
