#include "daemon/host/games/loaded_game.h"

#include <inttypes.h>
#include <string.h>

#include "common/strings.h"
#include "daemon/host/games/clocks.h"
#include "rules/notation/notation.h"

const struct army *host_army(struct host *host, const char *text, struct army_error *error)
{
    if (!text) text = army_standard_text();
    return army_move_to(host_arena(host), army_parse(text, strlen(text), error));
}

static bool is_unreadable(struct host *host, const struct game *game, const char *why)
{
    if (why) db_refuse(host->db, "game %" PRId64 " cannot be read: %s", game->number, why);
    return why != NULL;
}

static struct game_setup setup_of(struct host *host, struct sitting *sitting)
{
    const struct game *game = &sitting->game;
    for (enum seat seat = SEAT_A; sitting->variant->uses_armies && seat <= SEAT_B; seat++)
        sitting->armies[seat] = host_army(host, game->seats[seat].army, NULL);
    return (struct game_setup){
        .fen = game->fen,
        .armies = {sitting->armies[seat_of_player(game, 1)], sitting->armies[seat_of_player(game, 2)]},
        .house_rules = true,
    };
}

bool sitting_set_board(struct host *host, struct sitting *sitting)
{
    struct game_setup setup = setup_of(host, sitting);
    return !is_unreadable(host, &sitting->game,
                          game_start(&sitting->state, sitting->variant, &setup, &sitting->repetitions));
}

static bool load_board(struct host *host, struct sitting *sitting)
{
    struct bytes saved = sitting->game.state;
    if (saved.length == 0) return sitting_set_board(host, sitting);
    struct game_setup setup = setup_of(host, sitting);
    return !is_unreadable(host, &sitting->game,
                          game_load(&sitting->state, &sitting->repetitions, saved.data, saved.length,
                                    sitting->variant->uses_armies ? setup.armies : NULL));
}

/* A draft is nobody's promise, so one that no longer plays is simply dropped. */
static void load_draft(struct host *host, struct sitting *sitting)
{
    struct turn_steps *draft = &sitting->draft;
    struct game_state state = sitting->state;
    char *question = arena_string(host_arena(host), sitting->game.draft), *rest = strsep(&question, "?");
    if (question && read_integer(strsep(&question, " "), INT64_MIN, INT64_MAX, &sitting->question.asked))
        sitting->question.about = question;
    if (!rest || !*rest) return;
    for (const char *word; draft->count < COUNT_OF(draft->items) && (word = strsep(&rest, " "));) {
        struct step *step = &draft->items[draft->count++];
        if (step_parse(word, step) && game_step(&state, *step, NULL, NULL, NULL)) continue;
        sitting_drop_draft(sitting);
        return;
    }
}

struct sitting *sitting_load(struct host *host, int64_t number)
{
    struct game game;
    if (!game_find(host->db, number, &game)) return NULL;
    struct sitting *sitting = arena_allocate(host_arena(host), 1, sizeof *sitting);
    sitting->game = game;
    sitting->variant = variant_find(game.variant);
    if (is_unreadable(host, &game, sitting->variant ? NULL : "its variant is unknown")) return NULL;
    bool has_outcome = !game.reason || outcome_find(game.reason, game.winner, &sitting->outcome);
    if (is_unreadable(host, &game, has_outcome ? NULL : "its result is unknown")) return NULL;
    if (!load_board(host, sitting)) return NULL;
    load_draft(host, sitting);
    return sitting;
}

void sitting_save(struct host *host, struct sitting *sitting)
{
    struct game *game = &sitting->game;
    if (game->stage == GAME_PLAYING || game->state.length > 0 || sitting->state.turns > 0 ||
        game->rolls > 0) {
        uint8_t bytes[GAME_SAVE_MAX];
        size_t length = game_save(&sitting->state, &sitting->repetitions, bytes);
        game->state = (struct bytes){arena_bytes(host_arena(host), bytes, length), length};
    }
    struct buffer draft = {.arena = host_arena(host)};
    for (size_t i = 0; i < sitting->draft.count; i++)
        buffer_format(&draft, "%s%s", i ? " " : "", step_text(sitting->draft.items[i]).text);
    if (sitting->question.about)
        buffer_format(&draft, "?%" PRId64 " %s", sitting->question.asked, sitting->question.about);
    game->draft = draft.data;
    game_save_waiting(host, game);
}

bool seat_of_person(const struct game *game, const char *person, enum seat *seat)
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

bool game_waits_for(const struct game *game, enum seat seat)
{
    return stage_waits_for(game->stage, game->to_act, seat, game->seats[seat].marks);
}

int computer_level(const struct person *person)
{
    const char *digits = person->id ? after_prefix(person->id, COMPUTER_PREFIX) : NULL;
    int64_t level = 0;
    return digits && read_integer(digits, 1, 99, &level) ? (int)level : 0;
}

struct person computer_at_level(struct host *host, int level)
{
    return (struct person){arena_format(host_arena(host), COMPUTER_PREFIX "%d", level),
                           arena_format(host_arena(host), "Computer %d", level)};
}

bool game_has_computer(const struct game *game)
{
    return computer_level(&game->seats[SEAT_B].person) > 0;
}

bool sitting_has_house_abilities(const struct sitting *sitting)
{
    return sitting->variant->uses_armies &&
           (sitting->armies[SEAT_A]->has_house || sitting->armies[SEAT_B]->has_house);
}

struct game_state sitting_after_draft(const struct sitting *sitting, struct happenings *happenings)
{
    struct game_state state = sitting->state;
    for (size_t i = 0; i < sitting->draft.count; i++)
        game_step_unchecked(&state, sitting->draft.items[i], NULL, happenings);
    return state;
}

const struct key_generation *sitting_keys(struct host *host, const struct sitting *sitting)
{
    const struct key_generation *keys = keyring_generation(host->keys, sitting->game.key_generation);
    is_unreadable(host, &sitting->game, keys ? NULL : "the key file lacks the keys that it began under");
    return keys;
}

struct buffer sitting_proof(struct host *host, const struct sitting *sitting)
{
    struct buffer record = record_stored(host->db, &sitting->game);
    const struct key_generation *keys = sitting_keys(host, sitting);
    if (keys && record.length > 0) record_write_closing(&record, keys);
    return record;
}

const struct record *sitting_record(struct host *host, const struct sitting *sitting)
{
    struct arena *arena = host_arena(host);
    struct buffer text = record_stored(host->db, &sitting->game);
    struct record *record = arena_allocate(arena, 1, sizeof *record);
    struct problem problem;
    bool is_whole = record_read(buffer_bytes(&text), record, &problem);
    arena_adopt(arena, &record->arena);
    for (enum seat seat = SEAT_A; seat <= SEAT_B; seat++)
        record->armies[seat] = army_move_to(arena, record->armies[seat]);
    return is_unreadable(host, &sitting->game, is_whole ? NULL : problem.text) ? NULL : record;
}
