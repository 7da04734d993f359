#include <math.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "common/files.h"
#include "common/json.h"
#include "common/strings.h"
#include "common/utf8.h"
#include "common/wording.h"
#include "daemon/cli/subcommands.h"
#include "daemon/review/record_review.h"
#include "daemon/review/summary.h"
#include "daemon/text/narration/review_words.h"
#include "daemon/text/verdicts/verdicts.h"
#include "daemon/tournament/record/record.h"

struct reviewed_game {
    const struct record *record;
    struct turn_review *turns;
    size_t count;
    struct arena arena;
};

static const char *seat_letter(const struct record *record, int player)
{
    return record_seat_of(record, player) == SEAT_A ? "a" : "b";
}

static struct person person_at(const struct record *record, int player)
{
    enum seat seat = record_seat_of(record, player);
    const char *name = record_note(record, seat == SEAT_A ? "name-a" : "name-b");
    return (struct person){record->people[seat], name ? name : record->people[seat]};
}

static void set_share(struct json_object *object, const char *key, double share)
{
    char text[32];
    double rounded = round(share * 1e4) / 1e4 + 0.0; /* adding zero drops the sign of -0 */
    snprintf(text, sizeof text, "%.4f", rounded);
    json_object_object_add(object, key, json_object_new_double_s(rounded, text));
}

static void set_steps(struct json_object *object, const char *key, const struct chosen_turn *turn)
{
    struct json_object *steps = json_set_array(object, key);
    for (size_t i = 0; i < turn->count; i++)
        json_push_text(steps, step_text(turn->steps[i]).text);
}

static void set_turn(struct json_object *object, const struct record *record, const struct turn_review *turn)
{
    json_set_integer(object, "turn", turn->number);
    json_set_integer(object, "move", turn->move);
    json_set_text(object, "seat", seat_letter(record, turn->player));
    struct json_object *dice = json_set_array(object, "dice");
    for (size_t i = 0; i < COUNT_OF(turn->dice) && turn->dice[i]; i++)
        json_object_array_add(dice, json_object_new_int(turn->dice[i]));
    set_share(object, "luck", turn->luck);
    set_share(object, "error", turn->error);
    set_share(object, "chance", turn->chance);
    set_steps(object, "played", &turn->played);
    set_steps(object, "best", &turn->best);
}

static void set_totals(struct json_object *object, const struct record *record, int player,
                       const struct player_totals *totals)
{
    json_set_text(object, "person", person_at(record, player).id);
    json_set_integer(object, "player", player);
    json_set_integer(object, "turns", totals->turns);
    set_share(object, "luck", totals->luck);
    set_share(object, "error", totals->error);
    json_set_integer(object, "mistakes", totals->mistakes);
    json_set_integer(object, "blunders", totals->blunders);
}

static void print_json(const struct reviewed_game *game)
{
    const struct record *record = game->record;
    struct review_summary summary = review_summarise(game->turns, game->count);
    struct json_object *review = json_object_new_object();
    json_set_integer(review, "game", record->header.game);
    json_set_text(review, "variant", record->header.variant->name);
    struct json_object *turns = json_set_array(review, "turns"), *totals = json_set_object(review, "totals");
    for (size_t i = 0; i < game->count; i++)
        set_turn(json_push_object(turns), record, &game->turns[i]);
    for (int player = 1; player <= 2; player++)
        set_totals(json_set_object(totals, seat_letter(record, player)), record, player,
                   &summary.players[player - 1]);
    json_set_text(review, "luckier", summary.luckier ? seat_letter(record, summary.luckier) : NULL);
    json_set_text(review, "better", summary.better ? seat_letter(record, summary.better) : NULL);
    struct json_object *moments = json_set_array(review, "moments");
    for (size_t i = 0; i < summary.moment_count; i++)
        json_object_array_add(moments, json_object_new_int(summary.moments[i]->number));
    puts(json_write(review));
    json_object_put(review);
}

static const char *plain_steps(struct arena *arena, const struct turn_review *turn,
                               const struct chosen_turn *steps)
{
    struct buffer words = {.arena = arena};
    narrate_steps(&words, &turn->position, steps->steps, steps->count);
    return steps->count ? plain_words(arena, NULL, buffer_text(&words)) : "-";
}

static void add_row(struct buffer *out, const struct turn_review *turn)
{
    const char *dice = arena_format(out->arena, "%.0d %.0d", turn->dice[0], turn->dice[1]);
    buffer_format(out, "%4d %6d %4s %+5d %5d %5d%%  %s", turn->move, turn->player, dice,
                  chance_points(turn->luck), chance_points(turn->error), chance_points(chance_for(turn, 1)),
                  plain_steps(out->arena, turn, &turn->played));
    if (chance_points(turn->error) > 0)
        buffer_format(out, " (better: %s)", plain_steps(out->arena, turn, &turn->best));
    buffer_add_char(out, '\n');
}

static void print_text(struct reviewed_game *game)
{
    struct players players = {{person_at(game->record, 1), person_at(game->record, 2)}};
    struct buffer text = {.arena = &game->arena}, words = {.arena = &game->arena},
                  clean = {.arena = &game->arena};
    buffer_format(&text, "Player 1 is %s, and player 2 is %s. The chance is player 1's.\n\n",
                  players.people[0].name, players.people[1].name);
    buffer_add_text(&text, "move player dice  luck error chance  played\n");
    for (size_t i = 0; i < game->count; i++)
        add_row(&text, &game->turns[i]);
    narrate_review(&words, &players, game->turns, game->count);
    buffer_format(&text, "\n%s", plain_words(&game->arena, NULL, buffer_text(&words)));
    /* A record is a stranger's file, and may hold characters that would steer a terminal. */
    utf8_add_clean(&clean, buffer_text(&text), text.length);
    puts(buffer_text(&clean));
}

static void review_turns(struct reviewed_game *game, struct record_review *walk)
{
    bool shows_progress = isatty(STDERR_FILENO);
    game->turns = arena_allocate(&game->arena, walk->turns, sizeof *game->turns);
    while (game->count < walk->turns) {
        if (shows_progress) fprintf(stderr, "\rReviewing turn %zu of %zu", game->count + 1, walk->turns);
        record_review_next(walk, NULL, &game->turns[game->count++]);
    }
    if (shows_progress) fputs("\r\033[K", stderr);
}

static enum exit_status review(const char *path, struct bytes text, bool as_json)
{
    static struct record_review walk;
    struct record record = {0};
    struct reviewed_game game = {.record = &record};
    struct buffer report = {.arena = &game.arena};
    struct problem problem;
    enum exit_status status = EXIT_DONE;
    if (!verify_game(text, NULL, &report, &problem, NULL) || !record_read(text, &record, &problem)) {
        utf8_add_clean(&report, problem.text, strlen(problem.text));
        status = cli_fail(EXIT_BAD_INPUT, "%s does not verify, so it is not reviewed: %s", path,
                          buffer_text(&report));
    } else if (!record_review_begin(&walk, &record, &problem)) {
        status = cli_fail(EXIT_BAD_INPUT, "%s is not reviewed: %s", path, problem.text);
    } else {
        review_turns(&game, &walk);
        record_review_end(&walk);
        if (as_json)
            print_json(&game);
        else if (game.count == 0)
            puts("The game ended before its first turn did, so there is nothing to review.");
        else
            print_text(&game);
    }
    record_free(&record);
    arena_free(&game.arena);
    return status;
}

enum exit_status cli_review(int argc, char **argv)
{
    const char *path = NULL;
    bool as_json = false;
    const struct flag flags[] = {{.name = "json", .is_set = &as_json}, {0}};
    if (!cli_read_arguments(argc, argv, flags, &path, 1)) return EXIT_USAGE;
    struct buffer text = {0};
    struct problem problem;
    enum exit_status status;
    if (!file_read_text(path, LINES_MOST_BYTES, &text, &problem)) {
        status = cli_fail(EXIT_BAD_INPUT, "%s", problem.text);
    } else if (after_prefix(buffer_text(&text), TOURNAMENT_RECORD_OPENING)) {
        status = cli_fail(EXIT_BAD_INPUT, "%s is a tournament's record. Give the record of one game", path);
    } else {
        lines_mend_ending(&text);
        status = review(path, buffer_bytes(&text), as_json);
    }
    buffer_free(&text);
    return status;
}
