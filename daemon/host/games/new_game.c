#include "daemon/host/games/new_game.h"

#include <inttypes.h>
#include <sodium.h>

#include "common/duration.h"
#include "common/strings.h"
#include "common/utf8.h"
#include "daemon/host/games/clocks.h"
#include "daemon/host/games/game_dice.h"
#include "daemon/host/games/game_flow.h"
#include "daemon/host/games/rated_games.h"
#include "daemon/host/games/seat_kinds.h"
#include "daemon/host/time_control.h"

#define LIVE_TIMEOUT HOUR
#define SLOW_TIMEOUT (7 * DAY)

/* 80 bits, without the letters that are misread. */
static const char *new_code(struct host *host)
{
    static const char alphabet[] = "abcdefghjkmnpqrstvwxyz0123456789";
    struct buffer code = {.arena = host_arena(host)};
    for (int i = 0; i < CODE_LENGTH; i++)
        buffer_add_char(&code, alphabet[randombytes_uniform(sizeof alphabet - 1)]);
    return code.data;
}

static int64_t usual_timeout(const struct game_row *game)
{
    if (game_is_for_rung(game)) return LADDER_ANSWER_TIME;
    return clock_is_live(game->control) ? LIVE_TIMEOUT : SLOW_TIMEOUT;
}

static struct game_row game_on_terms(struct host *host, const struct terms *terms,
                                     const struct game_seat seats[2])
{
    struct game_row game = {
        .number = terms->number,
        .variant = terms->variant->name,
        .fen = terms->fen,
        .first = terms->first,
        .control = terms->control,
        .vote_window = terms->vote_window,
        .has_thread = terms->has_thread,
        .code = terms->is_invitation ? new_code(host) : NULL,
        .tournament = terms->tournament,
        .rematch_of = terms->rematch_of,
        .key_generation = keyring_newest(host->keys)->number,
        .created = host->date,
        .is_rated = terms->is_rated,
        .player_one = terms->first == FIRST_B ? SEAT_B : SEAT_A,
        .seats = {seats[SEAT_A], seats[SEAT_B]},
    };
    game.seats[SEAT_A].marks |= terms->marks;
    game.timeout = terms->timeout ? terms->timeout : usual_timeout(&game);
    game.seats[SEAT_A].time_left = game.seats[SEAT_B].time_left = terms->control.time;
    return game;
}

static void note_terms(struct host *host, struct buffer *lines, const struct game_row *game)
{
    record_write_date(lines, host->date);
    if (game->control.time > 0) record_write_note(lines, "clock", clock_typed(game->control).text);
    if (game->vote_window)
        record_write_note(lines, "vote-window",
                          arena_format(lines->arena, "%" PRId64 "s", game->vote_window / SECOND));
    if (game->tournament)
        record_write_note(lines, "tournament", arena_format(lines->arena, "%" PRId64, game->tournament));
}

/* A name is a part of its own, so that it can be forgotten. */
static void record_seat(struct host *host, struct game_row *game, enum seat seat, struct buffer *lines)
{
    const struct game_seat *it = &game->seats[seat];
    const char *name =
        arena_bytes(host_arena(host), it->person.name, utf8_prefix(it->person.name, LONGEST_NAME));
    record_write_seat(lines, seat, it->person.id);
    if (seat == SEAT_A || !same_text(it->venue.channel, game->seats[SEAT_A].venue.channel))
        record_write_note(lines, "channel", it->venue.channel);
    record_append(host->db, game, lines->data, NULL);
    buffer_truncate(lines, 0);
    record_write_note(lines, seat == SEAT_A ? "name-a" : "name-b", name);
    record_append(host->db, game, buffer_text(lines), it->person.id);
    buffer_truncate(lines, 0);
}

static struct signed_commitment open_record(struct host *host, struct loaded_game *loaded)
{
    struct game_row *game = &loaded->game;
    const struct key_generation *keys = keyring_newest(host->keys);
    struct record_header header = {game->number, loaded->variant, game->fen, game->first, {{0}}};
    if (record_needs_chain(&header)) header.commitment = game_dice_commit(host, game, keys);

    struct buffer lines = {.arena = host_arena(host)};
    struct signed_commitment commitment = {link_text(&header.commitment),
                                           record_write_header(&lines, keys, &header)};
    note_terms(host, &lines, game);
    record_seat(host, game, SEAT_A, &lines);
    return record_needs_chain(&header) ? commitment : (struct signed_commitment){0};
}

struct loaded_game *game_create(struct host *host, const struct terms *terms, const struct game_seat seats[2],
                                struct signed_commitment *commitment)
{
    struct loaded_game *loaded = arena_allocate(host_arena(host), 1, sizeof *loaded);
    struct game_row *game = &loaded->game;
    *game = game_on_terms(host, terms, seats);
    loaded->variant = terms->variant;
    if (!loaded_game_set_board(host, loaded)) return NULL;
    game->is_rated = game->is_rated && why_unrated(loaded) == MAY_BE_RATED;
    game_add(host->db, game);
    if (!game->number) return NULL;
    seat_store(host->db, game, SEAT_A);
    seat_store(host->db, game, SEAT_B);
    *commitment = open_record(host, loaded);
    wait_begin(host, game);
    return loaded;
}

struct signed_commitment game_commitment(struct host *host, const struct loaded_game *loaded)
{
    if (loaded->game.chain.length == 0) return (struct signed_commitment){0};
    const struct key_generation *keys = loaded_game_keys(host, loaded);
    const struct record *record =
        loaded_game_read_record(host, loaded, record_standing_parts(host->db, &loaded->game));
    if (!keys || !record) return (struct signed_commitment){0};
    struct buffer lines = {.arena = host_arena(host)};
    if (record->commitment_count > 0) {
        const struct link *fresh = &record->commitments[record->commitment_count - 1].link;
        return (struct signed_commitment){link_text(fresh),
                                          record_write_commit(&lines, keys, loaded->game.number, fresh)};
    }
    return (struct signed_commitment){link_text(&record->header.commitment),
                                      record_write_header(&lines, keys, &record->header)};
}

void game_fill_seat(struct host *host, struct loaded_game *loaded, const struct game_seat *taker)
{
    struct game_row *game = &loaded->game;
    struct game_seat *seat = &game->seats[SEAT_B];
    seat->person = taker->person;
    seat->venue = taker->venue;
    seat->army = taker->army;
    seat_store(host->db, game, SEAT_B);
    if (!loaded_game_set_board(host, loaded)) return;

    struct buffer lines = {.arena = host_arena(host)};
    record_seat(host, game, SEAT_B, &lines);
    for (enum seat each = SEAT_A; loaded->variant->uses_armies && each <= SEAT_B; each++)
        record_write_army(&lines, each, loaded->armies[each]);
    record_append(host->db, game, buffer_text(&lines), NULL);
    game->is_rated = game->is_rated && why_unrated(loaded) == MAY_BE_RATED;
    game->stage = GAME_SET_UP;
    /* Otherwise a defender could accept at the last moment, and leave no time to look at their army. */
    if (game_is_for_rung(game)) game->timeout = usual_timeout(game);
    wait_begin(host, game);
}

void game_mark_ready(struct loaded_game *loaded, enum seat seat, const char *message)
{
    struct game_row *game = &loaded->game;
    game->seats[seat].marks |= MARK_READY;
    /* The seed is the message that starts the game, and so follows every commitment. */
    if (message) game->last_message = message;
}

void game_begin(struct host *host, struct loaded_game *loaded, struct rule_events *happened)
{
    struct game_row *game = &loaded->game;
    struct buffer lines = {.arena = host_arena(host)};
    if (game->chain.length > 0) record_write_seed(&lines, game->last_message);
    if (game->first == FIRST_BY_LOT) {
        struct roll lot;
        if (!game_dice_roll(host, loaded, 1, &lot)) return;
        record_write_lot(&lines, &lot);
        game->player_one = record_lot_seat(&lot);
        loaded->lot = lot.faces[0];
        if (!loaded_game_set_board(host, loaded)) return;
    }
    game->stage = GAME_PLAYING;
    if (game->is_rated) game_note_ratings(host, loaded);
    game_advance(host, loaded, &lines, happened);
}

enum why_unrated why_unrated(const struct loaded_game *loaded)
{
    const struct game_row *game = &loaded->game;
    if (!seat_kind_of(game, SEAT_A)->is_rated || !seat_kind_of(game, SEAT_B)->is_rated)
        return UNRATED_BY_SEAT;
    if (game->fen) return UNRATED_BY_POSITION;
    return loaded_game_has_house_abilities(loaded) ? UNRATED_BY_HOUSE_ABILITIES : MAY_BE_RATED;
}
