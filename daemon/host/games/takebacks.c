#include "daemon/host/games/takebacks.h"

#include "daemon/host/games/clocks.h"
#include "daemon/host/games/conditional_moves.h"
#include "daemon/host/games/game_flow.h"
#include "daemon/host/games/refusals.h"
#include "daemon/record/replayer.h"

static int turns_to_undo(const struct loaded_game *loaded, enum seat asker)
{
    return loaded->game.to_act == asker ? 2 : 1;
}

struct host_result takeback_check(struct host *host, const struct loaded_game *loaded, enum seat asker)
{
    if (loaded->game.tournament) return game_refuse(host, loaded, REFUSED_TAKEBACK_IN_TOURNAMENT);
    /* That would be a way to roll again. */
    if (loaded->variant->dice > 0) return game_refuse(host, loaded, REFUSED_TAKEBACK_WITH_DICE);
    if (loaded->state.turns < turns_to_undo(loaded, asker))
        return game_refuse(host, loaded, REFUSED_NOTHING_TO_TAKE_BACK);
    return game_check_room_for_edit(host, loaded);
}

/* The earliest of the last so many turns that stand, or NULL. */
static const struct play *first_to_undo(const struct record *record, int turns)
{
    for (const struct play *play = record->plays + record->play_count; play > record->plays;) {
        play--;
        if (!play->undone && play->spends_turn && --turns == 0) return play;
    }
    return NULL;
}

/* The saved position cannot go backwards, but the record can. */
static void replay_until(struct host *host, struct loaded_game *loaded, struct record record,
                         const struct play *end)
{
    struct replayer *replayer = arena_allocate(host_arena(host), 1, sizeof *replayer);
    struct problem problem;
    record.play_count = (size_t)(end - record.plays);
    replayer_begin(replayer, &record);
    if (!replayer_run(replayer, NULL, NULL, &problem)) db_refuse(host->db, "takeback: %s", problem.text);
    loaded->state = replayer->state;
    loaded->repetitions = replayer->repetitions;
    replayer_end(replayer);
}

static const struct record_part *part_with_line(struct record_parts parts, unsigned line)
{
    const struct record_part *part = parts.items;
    for (unsigned passed = 0; part + 1 < parts.items + parts.count; part++) {
        for (const char *at = part->lines; *at; at++)
            passed += *at == '\n';
        if (passed >= line) break;
    }
    return part;
}

/* As they stood at the moment that the turn was made. */
static void restore_clocks(struct loaded_game *loaded, const struct record_part *turn)
{
    struct game_row *game = &loaded->game;
    if (!turn->has_clocks) return;
    for (enum seat seat = SEAT_A; seat <= SEAT_B; seat++)
        game->seats[seat].time_left = turn->time_left[seat];
    game->seats[seat_of_player(game, game_player(&loaded->state))].time_left -= game->control.increment;
}

/* Only the turns that stand are read, so a takeback costs the same however many came before it. */
static void go_back(struct host *host, struct loaded_game *loaded, int turns)
{
    struct buffer line = {.arena = host_arena(host)};
    struct record_parts parts = record_standing_parts(host->db, &loaded->game);
    const struct record *record = loaded_game_read_record(host, loaded, parts);
    const struct play *first = record ? first_to_undo(record, turns) : NULL;
    if (!first) {
        db_refuse(host->db, "takeback: the record has too few turns");
        return;
    }
    const struct record_part *undone = part_with_line(parts, first->line);
    replay_until(host, loaded, *record, first);
    restore_clocks(loaded, undone);
    record_write_takeback(&line, turns);
    record_append_takeback(host->db, &loaded->game, line.data, undone[-1].number);
}

struct host_result takeback_carry_out(struct host *host, struct loaded_game *loaded, enum seat asker)
{
    struct game_row *game = &loaded->game;
    struct host_result result = takeback_check(host, loaded, asker);
    if (host_refused(result)) return result;

    struct host_events events = {0};
    int turns = turns_to_undo(loaded, asker);
    wait_resume(game, wait_clock(host, game));
    go_back(host, loaded, turns);
    game->edits++;
    plans_drop(host, game);
    game_advance(host, loaded, &(struct buffer){.arena = host_arena(host)}, NULL);
    game_add_event(host, &events, loaded,
                   (struct game_event){.type = TURN_TAKEN_BACK, .seat = asker, .amount = turns});
    return game_carry_on(host, &events, loaded);
}
