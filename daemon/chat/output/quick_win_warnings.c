#include "daemon/chat/output/quick_win_warnings.h"

#include <string.h>

#include "common/strings.h"
#include "daemon/text/army_names.h"
#include "daemon/text/chess_words.h"

enum { SEARCH_MILLISECONDS = 200 };

struct matchup {
    const struct army *armies[2]; /* by seat */
    enum first_seat first;
    bool is_open; /* seat b may still bring another army */
};

/* A job's result is these bytes, which never leave the process. */
struct findings {
    struct quick_win wins[2];       /* by the seat that has White */
    bool is_rushed[SHIPPED_ARMIES]; /* seat a wins by force against it */
    bool is_unsure;
};

struct search {
    bool is_glance;
    struct findings found;
};

static struct quick_win search_one(struct search *search, const struct matchup *matchup, enum seat white)
{
    bool is_possible = matchup->first != (white == SEAT_A ? FIRST_B : FIRST_A);
    if (!is_possible || (search->is_glance && search->found.is_unsure))
        return (struct quick_win){.verdict = QUICK_WIN_NONE};
    struct quick_win win = (search->is_glance ? game_glance_for_quick_win : game_find_quick_win)(
        variant_for_armies(), matchup->armies[white], matchup->armies[other_seat(white)]);
    search->found.is_unsure |= win.verdict == QUICK_WIN_UNKNOWN;
    return win;
}

static enum seat winner_of(struct quick_win win, enum seat white)
{
    return win.winner == WHITE ? white : other_seat(white);
}

static bool is_rushed(struct search *search, struct matchup matchup, const struct army *army)
{
    if (same_text(army->text, matchup.armies[SEAT_B]->text)) return false;
    matchup.armies[SEAT_B] = army;
    for (enum seat white = SEAT_A; white <= SEAT_B; white++) {
        struct quick_win win = search_one(search, &matchup, white);
        if (win.verdict == QUICK_WIN_FORCED && winner_of(win, white) == SEAT_A) return true;
    }
    return false;
}

static struct findings search_all(const struct matchup *matchup, bool is_glance)
{
    struct search search = {.is_glance = is_glance};
    for (enum seat white = SEAT_A; white <= SEAT_B; white++)
        search.found.wins[white] = search_one(&search, matchup, white);
    /* Accepting with a ready-made army starts the game at once, so its warning has to come with the
     * challenge. */
    for (size_t i = 0; matchup->is_open && i < SHIPPED_ARMIES; i++) {
        struct army *army = army_parse_shipped(army_shipped(i));
        search.found.is_rushed[i] = is_rushed(&search, *matchup, army);
        army_free(army);
    }
    return search.found;
}

/* A job's detail begins with this. Advice goes on with its origin. */
static struct buffer matchup_packed(struct host *host, const struct matchup *matchup)
{
    struct buffer out = {.arena = host_arena(host)};
    pack_text(&out, matchup->armies[SEAT_A]->text);
    pack_text(&out, matchup->armies[SEAT_B]->text);
    pack_u8(&out, (uint8_t)matchup->first);
    pack_u8(&out, matchup->is_open);
    return out;
}

static bool matchup_unpack(struct arena *arena, struct unpacker *in, struct matchup *matchup)
{
    for (enum seat seat = SEAT_A; seat <= SEAT_B; seat++) {
        const char *text = unpack_text(in);
        matchup->armies[seat] = text ? army_move_to(arena, army_parse(text, strlen(text), NULL)) : NULL;
    }
    matchup->first = (enum first_seat)unpack_u8(in);
    matchup->is_open = unpack_u8(in);
    return matchup->armies[SEAT_A] && matchup->armies[SEAT_B];
}

void forced_wins_work(const struct job *job, struct buffer *result, const atomic_bool *abandoned)
{
    (void)abandoned;
    struct arena arena = {0};
    struct matchup matchup;
    struct findings found = {.is_unsure = true};
    if (matchup_unpack(&arena, &(struct unpacker){.rest = job->detail}, &matchup))
        found = search_all(&matchup, false);
    buffer_add(result, &found, sizeof found);
    arena_free(&arena);
}

static struct findings findings_in(struct bytes result)
{
    struct findings found = {.is_unsure = true};
    if (result.length == sizeof found) memcpy(&found, result.data, sizeof found);
    return found;
}

const char *side_words(struct arena *arena, const struct loaded_game *loaded, enum seat seat)
{
    const struct person *person = &loaded->game.seats[seat].person;
    const char *name = loaded->armies[seat]->name;
    if (!person->id || !person->name) return army_name_words(name);
    return unworded(
        arena, WORDS("{player}'s {army}", PERSON("player", person), STYLED("army", army_name_words(name))));
}

static void add_findings(struct message_builder *builder, const struct loaded_game *loaded,
                         const struct findings *found)
{
    for (enum seat white = SEAT_A; white <= SEAT_B; white++) {
        struct quick_win win = found->wins[white];
        if (win.verdict != QUICK_WIN_FORCED) continue;
        const char *template =
            win.moves == 1
                ? TEMPLATE("*Forced win:* as {side}, {army} can capture the Leader on its first move, "
                           "whatever the other side does.")
                : TEMPLATE("*Forced win:* as {side}, {army} can capture the Leader on its second move, "
                           "whatever the other side does.");
        say_line(&builder->text,
                 WORDS_FROM(template, STYLED("side", colour_words(win.winner)),
                            STYLED("army", side_words(builder->text.arena, loaded, winner_of(win, white)))));
    }
    if (found->is_unsure)
        say_line(&builder->text, WORDS("These armies have too many moves to rule out a forced quick win."));
    struct buffer armies = {.arena = builder->text.arena};
    for (size_t i = 0; i < SHIPPED_ARMIES; i++)
        if (found->is_rushed[i])
            list_add(&armies, WORDS("_{army}_", STYLED("army", army_name_words(army_shipped(i)->name))));
    if (armies.length > 0)
        say_line(
            &builder->text,
            WORDS("*Forced win:* the challenger can take the Leader within two moves if you bring {armies}.",
                  ONE_OF("armies", &armies)));
}

static struct matchup matchup_of(const struct loaded_game *loaded)
{
    return (struct matchup){{loaded->armies[SEAT_A], loaded->armies[SEAT_B]},
                            loaded->game.first,
                            loaded->game.stage == GAME_OFFERED};
}

void add_forced_wins(struct host *host, struct message_builder *builder, const struct loaded_game *loaded)
{
    struct matchup matchup = matchup_of(loaded);
    struct findings found = search_all(&matchup, true);
    if (!found.is_unsure) {
        add_findings(builder, loaded, &found);
        return;
    }
    say_line(&builder->text,
             WORDS("I am still checking these armies for a forced quick win, and will say if I find one."));
    struct buffer detail = matchup_packed(host, &matchup);
    /* The channel owns the job. If the challenger did, they could delay the warning by queueing other work.
     */
    job_add(host->db, &(struct job){.kind = MATCHUP_JOB,
                                    .subject = loaded->game.number,
                                    .detail = buffer_bytes(&detail),
                                    .owner = loaded->game.seats[SEAT_A].venue.channel,
                                    .cost = SEARCH_MILLISECONDS});
}

void matchup_finish(struct host *host, const struct job *job, struct bytes result)
{
    const struct loaded_game *loaded = loaded_game_read(host, job->subject);
    struct matchup searched;
    if (!loaded || !game_is_open(&loaded->game) ||
        !matchup_unpack(host_arena(host), &(struct unpacker){.rest = job->detail}, &searched))
        return;
    struct findings found = findings_in(result);
    bool is_same_army = same_text(searched.armies[SEAT_B]->text, loaded->armies[SEAT_B]->text);
    /* Another army has been brought since, which has had a search of its own. */
    if (!is_same_army) return;
    if (loaded->game.stage != GAME_OFFERED) memset(found.is_rushed, 0, sizeof found.is_rushed);
    struct message_builder *builder = message_new(host, job->subject);
    say(&builder->text, WORDS("About the armies of game #{game}:", NUMBER("game", job->subject)));
    size_t heading = builder->text.length;
    add_findings(builder, loaded, &found);
    if (builder->text.length > heading) send_to_game(host, builder, &loaded->game, NULL);
}

static void add_advice(struct message_builder *builder, const struct findings *found)
{
    for (enum seat white = SEAT_A; white <= SEAT_B; white++) {
        struct quick_win win = found->wins[white];
        if (win.verdict != QUICK_WIN_FORCED) continue;
        const char *template =
            winner_of(win, white) == SEAT_A
                ? TEMPLATE("*Warning:* as {side} against the standard army, it wins by force on move {move}.")
                : TEMPLATE(
                      "*Warning:* as {side} against the standard army, it loses by force on move {move}.");
        say_line(&builder->text,
                 WORDS_FROM(template, STYLED("side", colour_words(white == SEAT_A ? WHITE : BLACK)),
                            NUMBER("move", win.moves)));
    }
}

void add_forced_wins_against_standard(struct host *host, struct message_builder *builder,
                                      const struct army *army, const struct origin *origin)
{
    struct matchup matchup = {{army, host_army(host, NULL, NULL)}, FIRST_BY_LOT, false};
    struct findings found = search_all(&matchup, true);
    if (!found.is_unsure) {
        add_advice(builder, &found);
        return;
    }
    struct buffer detail = matchup_packed(host, &matchup);
    origin_pack(&detail, origin);
    job_add(host->db, &(struct job){.kind = ARMY_ADVICE_JOB,
                                    .detail = buffer_bytes(&detail),
                                    .owner = origin->sender.id,
                                    .cost = SEARCH_MILLISECONDS});
}

void army_advice_finish(struct host *host, const struct job *job, struct bytes result)
{
    struct unpacker in = {.rest = job->detail};
    struct matchup matchup;
    if (!matchup_unpack(host_arena(host), &in, &matchup)) return;
    struct origin origin = origin_unpack(&in);
    origin.sender.id = job->owner;
    struct findings found = findings_in(result);
    struct message_builder *builder = message_new(host, 0);
    say(&builder->text,
        WORDS("About _{army}_:", STYLED("army", army_name_words(matchup.armies[SEAT_A]->name))));
    size_t heading = builder->text.length;
    add_advice(builder, &found);
    if (builder->text.length > heading) send_answer(host, builder, &origin);
}
