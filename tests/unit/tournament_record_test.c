/* The verifier of tournament records, on records that a dishonest host has signed. */
#include <sodium.h>
#include <string.h>

#include "common/strings.h"
#include "daemon/text/verdicts/verdicts.h"
#include "daemon/tournament/record/record.h"
#include "tests/support/lone_host.h"
#include "tests/support/unit.h"

/* signed_record() fills in the words in capitals, and the signatures. The first lot is 1, and the second 2.
 */
#define HEADER_2(system, options)                                                                            \
    "chancellor tournament 2\nhost KEY\ntournament 7\nname Spring open\nsystem " system                      \
    "\nvariant dice\n" options "commit LINK0\nsign\n"
#define HEADER(system)                                                                                       \
    "chancellor tournament 1\nhost KEY\ntournament 7\nname Spring open\nsystem " system                      \
    "\nvariant dice\ncommit LINK0\nsign\n"
#define THREE "entrant c:a 2000\nentrant c:b 1999\nentrant c:c 1998\n"
#define START(rounds) "seed SEED\nlot 1 LINK1\nrounds " #rounds "\n"
#define ONE_ROUND                                                                                            \
    HEADER("swiss") THREE START(3) "round 1\npair 1 c:a c:b 1\nbye 2 c:c\nresult 1 1-0\nwithdraw c:c left\n"

static const char SWISS[] =
    HEADER("swiss") "note clock 3d\n" THREE "entrant c:d 1997\nentrant c:e 1996\n" START(
        3) "round 1\npair 1 c:a c:c 1\npair 2 c:d c:b 2\nbye 3 c:e\nresult 1 1-0\nresult 2 -/+\nwithdraw c:d "
           "absent\n"
           "entrant c:f 1500\nreturn c:d\ncorrect 1 1/2-1/2 c:m\nend cancelled\nsign\n";
static const char KNOCKOUT[] = HEADER("knockout") THREE START(
    2) "round 1\nbye 1 c:a\npair 2 c:c c:b 1\nresult 2 1/2-1/2\nreplay 2\npair 3 c:b c:c 2\nresult 3 void\n"
       "replay 3\npair 4 c:c c:b 3\nresult 4 1/2-1/2\ntie 4 2 LINK2\n"
       "round 2\npair 5 c:b c:a 4\nresult 5 1-0\nend complete\ncorrect 5 0-1 c:m\nnote by c:m\nsign\n";
static const char TOGETHER[] =
    HEADER("roundrobin") THREE START(3) "round 1\npair 1 c:b c:c 1\nbye 2 c:a\nround 2\npair 3 c:a c:b "
                                        "2\nbye 4 c:c\nround 3\npair 5 c:c c:a\nbye 6 c:b\n"
                                        "result 1 1-0\nresult 3 1-0\nresult 5 0-1\nend complete\nsign\n";
static const char UNPAIRABLE[] = ONE_ROUND "end no-pairing\nsign\n";
static const char DESERTED[] = ONE_ROUND "withdraw c:b left\nend too-few\nsign\n";
static const char NEVER_STARTED[] = HEADER("knockout") "entrant c:a 1500\nend too-few\nsign\n";
/* Version 2. Its tie comes from a fresh chain, which here is the old one from link 1 on. */
static const char MATCH[] =
    HEADER_2("match", "option best-of 2\n") "entrant c:a 2000\nentrant c:b 1999\n" START(
        1) "round 1\npair 1 c:a c:b 1\nresult 1 1-0\nreplay 1\npair 2 c:b c:a 2\nresult 2 1-0\nreplay "
           "2\npair 3 c:a c:b 3\n"
           "result 3 1/2-1/2\nreplay 3\npair 4 c:b c:a 4\nresult 4 1/2-1/2\npropose-cancel by c:a I must go\n"
           "commit LINK1\ntie 4 NOTICE 2 LINK2\nend complete\nsign\n";
static const char THIRD_PLACE[] =
    HEADER_2("knockout", "option third-place 1\n") THREE "entrant c:d 1997\n" START(
        2) "round 1\npair 1 c:a c:d 1\npair 2 c:c c:b 2\nresult 1 1-0\nresult 2 0-1\n"
           "round 2\npair 3 c:b c:a 3\npair 4 c:d c:c 4\nresult 3 0-1\nresult 4 1-0\nend complete\n"
           "correct 3 1-0 c:m the clock was wrong\nsign\n";

/* Only the first place that has it, if any. */
static const char *replaced(struct host *host, const char *text, const char *part, const char *by)
{
    const char *at = strstr(text, part);
    return at ? arena_format(host_arena(host), "%.*s%s%s", (int)(at - text), text, by, at + strlen(part))
              : text;
}

static const char *signed_record(struct host *host, const char *text)
{
    const struct key_generation *keys = keyring_newest(host->keys);
    struct link links[3] = {0};
    for (int i = 2; i > 0; i--)
        crypto_hash_sha256(links[i - 1].bytes, (const uint8_t *)link_text(&links[i]).hex, 2 * LINK_BYTES);
    const char *seed = "c:0";
    for (int i = 1; roll_of(&links[1], seed, 1).faces[0] != 1 || roll_of(&links[2], seed, 1).faces[0] != 2;
         i++)
        seed = arena_format(host_arena(host), "c:%d", i);
    text = replaced(host, replaced(host, text, "KEY", keys->public_key_hex), "SEED", seed);
    const char *notice = "c:n";
    for (int i = 1; roll_of(&links[2], notice, 1).faces[0] != 2; i++)
        notice = arena_format(host_arena(host), "c:n%d", i);
    text = replaced(host, replaced(host, text, "NOTICE", notice), "SEED", seed);
    for (int i = 0; i < 6; i++) /* each may stand twice */
        text = replaced(host, text, arena_format(host_arena(host), "LINK%d", i / 2),
                        link_text(&links[i / 2]).hex);
    struct buffer record = {.arena = host_arena(host)};
    for (const char *end; (end = strchr(text, '\n')); text = end + 1) {
        if (after_prefix(text, "sign\n"))
            line_write_signature(&record, keys);
        else
            buffer_add(&record, text, (size_t)(end + 1 - text));
    }
    return record.data;
}

/* `expected` and `unexpected` each end with NULL. */
#define PARTS(...) ((const char *const[]){__VA_ARGS__, NULL})
static void assert_report(struct host *host, const char *text, const uint8_t *key,
                          const char *const *expected, const char *const *unexpected)
{
    struct buffer report = {.arena = host_arena(host)};
    struct problem problem;
    if (!verify_tournament(bytes_of_text(signed_record(host, text)), key, &report, &problem))
        fail_msg("%s", problem.text);
    for (; *expected; expected++)
        if (!strstr(report.data, *expected)) fail_msg("no \"%s\" in\n%s", *expected, report.data);
    for (; *unexpected; unexpected++)
        if (strstr(report.data, *unexpected)) fail_msg("\"%s\" in\n%s", *unexpected, report.data);
}

static void assert_refused(struct host *host, const char *record, const uint8_t *key, const char *cause)
{
    struct buffer report = {.arena = host_arena(host)};
    struct problem problem = {""};
    if (verify_tournament(bytes_of_text(record), key, &report, &problem) || !strstr(problem.text, cause))
        fail_msg("expected \"%s\", and got \"%s\", for\n%s", cause, problem.text, record);
    assert_int_equal(report.length, 0);
}

struct forgery {
    const char *record, *part, *forged, *cause;
};

static void assert_all_forged(struct host *host, const struct forgery *forgeries, size_t count)
{
    for (const struct forgery *it = forgeries; it < forgeries + count; it++)
        assert_refused(host, signed_record(host, replaced(host, it->record, it->part, it->forged)), NULL,
                       it->cause);
}

static void a_report_says_what_was_checked_and_what_was_not(void **state)
{
    struct host *host = *state;
    assert_report(host, SWISS, NULL,
                  PARTS("tournament 7, Spring open.", "swiss, of dice", "1 of 3 paired", "cancelled",
                        "Both signatures.", "The lot", "3 pairings: each", "--key", "seed's", "The results",
                        "1 correction,"),
                  PARTS("tied match"));
    assert_report(
        host, KNOCKOUT, keyring_newest(host->keys)->public_key,
        PARTS("1. c:a\n   2. c:b\n   3. c:c\n", "key that you gave", "1 lot for a tied", "where you got it"),
        PARTS("--key"));
    assert_report(host, TOGETHER, NULL, PARTS("places:\n   1. c:a (2)\n   2. c:b (1)\n   3. c:c (0)\n"),
                  PARTS("correction"));
    assert_report(host, UNPAIRABLE, NULL, PARTS("no-pairing", "2. c:b (0)\n\n"), PARTS("c:c"));
    assert_report(host, replaced(host, DESERTED, "end too", "withdraw c:a removed\nend too"), NULL,
                  PARTS("too-few"), PARTS("places"));
    assert_report(host, NEVER_STARTED, NULL, PARTS("too-few"),
                  PARTS("places", "The lot", "pairing", "seed's", "The results"));
    assert_report(host, HEADER("swiss") THREE START(1) "sign\n", NULL, PARTS("none yet"), PARTS("places"));
}

static void a_record_of_version_1_keeps_its_rules(void **state)
{
    static const char unswapped[] =
        HEADER("double-roundrobin") THREE START(6) "round 1\npair 1 c:b c:c 1\nbye 2 c:a\nresult 1 1-0\n"
                                                   "round 2\npair 3 c:a c:b 2\nbye 4 c:c\nsign\n";
    assert_report(*state, unswapped, NULL, PARTS("2 of 6 paired"), PARTS("correction"));
    const char *early_leaver = replaced(*state, TOGETHER, "result 1 1-0\nresult 3 1-0\nresult 5 0-1\n",
                                        "withdraw c:c left\nresult 1 +/-\nresult 5 -/+\nresult 3 -/+\n");
    assert_report(*state, early_leaver, NULL, PARTS("1. c:b (2)\n   2. c:a (1)\n"), PARTS("c:c"));
}

static void both_signatures_must_be_good_and_by_the_key_that_is_given(void **state)
{
    struct host *host = *state;
    const char *good = signed_record(host, SWISS);
    const char *open = signed_record(host, replaced(host, SWISS, "cancelled\nsign\n", "cancelled\n"));
    assert_refused(host, replaced(host, good, "Spring", "Summer"), NULL, "line 8:");
    assert_refused(host, replaced(host, good, "result 1 1-0", "result 1 0-1"), NULL, "signature");
    assert_refused(host, open, NULL, "signature");
    assert_refused(host, arena_format(host_arena(host), "%ssign 00\n", open), NULL, "signature must");
    assert_refused(host, replaced(host, good, "\nsign ", "\nsign 0"), NULL, "line 8: the signature must");
    assert_refused(host, replaced(host, good, "\nsign ", "\nseal "), NULL, "line 8:");
    assert_refused(host, arena_format(host_arena(host), "%snote x y\n", good), NULL, "nothing may follow");
    assert_refused(host, good, (const uint8_t[PUBLIC_KEY_BYTES]){0}, "line 2");
}

/* Each of the line's fields is cut off in turn; it gains a field, an unknown keyword, and a control
 * character. */
static void assert_damage_is_named(struct host *host, const char *text, const char *line, int number)
{
    struct arena *arena = host_arena(host);
    const char *end = strchr(line, '\n'), *cause = arena_format(arena, "line %d:", number);
    bool ends_in_text = after_prefix(line, "name ") || after_prefix(line, "note ");
#define ASSERT_SPLICED(from, by, to)                                                                         \
    assert_refused(host,                                                                                     \
                   signed_record(host, arena_format(arena, "%.*s%s%s", (int)((from)-text), text, by, to)),   \
                   NULL, cause)
    int fields = 0, optional = after_prefix(line, "name ") ? 2 : after_prefix(line, "pair ") ? 4 : 0;
    for (const char *at = line; at < end; at++)
        if (*at == ' ' && ++fields != optional) ASSERT_SPLICED(at, "", end);
    if (!ends_in_text) ASSERT_SPLICED(end, " 1", end);
    ASSERT_SPLICED(line, "x", line);
    ASSERT_SPLICED(end, "\a", end);
}

static void a_damaged_line_is_named(void **state)
{
    const char *const records[] = {SWISS, KNOCKOUT};
    for (size_t i = 0; i < COUNT_OF(records); i++) {
        int number = 1;
        for (const char *line = records[i]; *line; line = strchr(line, '\n') + 1, number++)
            if (!after_prefix(line, "sign\n")) assert_damage_is_named(*state, records[i], line, number);
    }
}

static void a_field_has_its_formats_limit(void **state)
{
    struct host *host = *state;
    struct buffer text = {.arena = host_arena(host)};
    buffer_add_text(&text, HEADER("roundrobin"));
    for (int i = 0; i <= 40; i++)
        buffer_format(&text, "entrant c:%d 1500\n", i);
    assert_refused(host, signed_record(host, text.data), NULL, "line 49: more than 40 entrants");
}

static void unknown_words_are_refused(void **state)
{
    static const struct forgery forgeries[] = {
        {SWISS, "tournament 1", "tournament 3", "reads only"},
        {SWISS, "system swiss", "system lottery", "system is missing or unknown"},
        {SWISS, "entrant c:a", "entrant a", "must be written NETWORK:ID"},
        {SWISS, "correct 1", "correct 9", "pairing must be from 1 to 3"},
        {SWISS, "result 1 1-0", "result 1 2-0", "result is missing or unknown"},
        {SWISS, "c:d absent", "c:d bored", "reason is missing or unknown"},
        {SWISS, "pair 1 c:a c:c 1", "pair 1 c:a c:c 0", "game must be from 1"},
    };
    assert_all_forged(*state, forgeries, COUNT_OF(forgeries));
}

static void the_field_the_lot_and_the_rounds_must_be_possible(void **state)
{
    static const struct forgery forgeries[] = {
        {SWISS, "entrant c:b", "entrant c:a", "entered already"},
        {SWISS, "c:a 2000", "c:a 10000", "rating must be from 0 to 9999"},
        {SWISS, "entrant c:b 1999\nentrant c:c 1998\nentrant c:d 1997\nentrant c:e 1996\n", "",
         "too few entrants"},
        {SWISS, "lot 1", "lot 2", "line 16"},
        {SWISS, "LINK1", "LINK2", "line 16"},
        {SWISS, "rounds 3", "rounds 6", "from 1 to 5"},
        {KNOCKOUT, "rounds 2", "rounds 1", "from 2 to 2"},
        {KNOCKOUT, "round 1", "entrant c:z 1\nround 1", "knockout takes no late entries"},
        {SWISS, "withdraw c:d", "withdraw c:z", "not an entrant"},
        {SWISS, "return c:d", "return c:a", "has not withdrawn"},
        {SWISS, "seed", "withdraw c:a left\nseed", "`withdraw` line cannot stand here"},
        {SWISS, "round 1", "seed c:1", "`seed` line cannot stand here"},
        {SWISS, "end cancelled", "end cancelled\nreturn c:d", "`return` line cannot stand here"},
        {SWISS, "end cancelled", "end cancelled\nend cancelled", "`end` line cannot stand here"},
    };
    assert_all_forged(*state, forgeries, COUNT_OF(forgeries));
}

static void each_pairing_must_be_the_formats_and_be_due(void **state)
{
    static const struct forgery forgeries[] = {
        {SWISS, "pair 1 c:a c:c", "pair 1 c:b c:c", "the system gives \"pair 1 c:a c:c\" here"},
        {SWISS, "pair 1 c:a c:c", "pair 1 c:a c:d", "the system gives \"pair 1 c:a c:c\" here"},
        {SWISS, "pair 1 c:a c:c", "pair 1 c:z c:c", "not an entrant"},
        {SWISS, "pair 1 c:a c:c", "pair 1 c:a c:z", "not an entrant"},
        {SWISS, "bye 3 c:e", "bye 3 c:a", "the system gives \"bye 3 c:e\" here"},
        {SWISS, "pair 2", "pair 3", "should be pairing 2"},
        {SWISS, "result 1", "pair 4 c:a c:b\nresult 1", "no further pairing"},
        {SWISS, "result 1", "bye 4 c:a\nresult 1", "no further pairing"},
        {SWISS, "round 1", "round 2", "round 2 is not the next"},
        {SWISS, "result 2 -/+", "round 2", "round 1 is not over"},
        {KNOCKOUT, "tie 4 2 LINK2\n", "", "round 1 is not over"},
        {TOGETHER, "result 1", "round 4\nresult 1", "round must be from 1 to 3"},
        {DESERTED, "end too-few", "round 2", "too few players"},
        {UNPAIRABLE, "end no-pairing", "round 2", "no legal pairing"},
        {KNOCKOUT, "pair 3 c:b c:c", "pair 3 c:c c:b", "the system gives \"pair 3 c:b c:c\" here"},
        {KNOCKOUT, "result 2 1/2-1/2", "result 2 1-0", "pairing 2 calls for no replay"},
        {KNOCKOUT, "replay 3", "replay 2", "pairing 2 calls for no replay"},
        {KNOCKOUT, "tie 4 2 LINK2", "replay 4", "pairing 4 calls for no replay"},
        {KNOCKOUT, "replay 3", "tie 3 2 LINK2", "pairing 3 calls for no lot"},
        {KNOCKOUT, "tie 4 2", "tie 4 1", "line 25"},
        {SWISS, "withdraw", "replay 1\nwithdraw", "pairing 1 calls for no replay"},
    };
    assert_all_forged(*state, forgeries, COUNT_OF(forgeries));
}

static void results_corrections_and_the_end_must_fit(void **state)
{
    static const struct forgery forgeries[] = {
        {SWISS, "result 2", "result 1", "has a result already"},
        {SWISS, "result 2", "result 4", "pairing must be from 1 to 3"},
        {SWISS, "result 1 1-0\n", "", "no result to correct"},
        {SWISS, "correct 1", "correct 3", "no result to correct"},
        {KNOCKOUT, "correct 5 0-1", "correct 5 void", "names a winner, before the next round"},
        {KNOCKOUT, "correct 5", "correct 2", "names a winner, before the next round"},
        {SWISS, "end cancelled", "end complete", "do not bear out \"complete\""},
        {SWISS, "end cancelled", "end too-few", "do not bear out \"too-few\""},
        {SWISS, "end cancelled", "end no-pairing", "do not bear out \"no-pairing\""},
        {TOGETHER, "result 5 0-1\n", "", "do not bear out \"complete\""},
        {TOGETHER, "end complete", "end too-few", "do not bear out \"too-few\""},
        {UNPAIRABLE, "end no-pairing", "end too-few", "do not bear out \"too-few\""},
        {DESERTED, "end too-few", "end no-pairing", "do not bear out \"no-pairing\""},
        {DESERTED, "result 1 1-0\n", "", "do not bear out \"too-few\""},
        {NEVER_STARTED, "end too-few", "end complete", "do not bear out \"complete\""},
        {NEVER_STARTED, "end", "entrant c:b 1\nend", "do not bear out \"too-few\""},
    };
    assert_all_forged(*state, forgeries, COUNT_OF(forgeries));
}

static void options_acts_and_fresh_lots_must_fit(void **state)
{
    static const struct forgery forgeries[] = {
        {MATCH, "option best-of 2", "option best-of 1", "pairing 1 calls for no replay"},
        {MATCH, "option best-of 2", "option best-of 3", "pairing 4 calls for no lot"},
        {MATCH, "option best-of 2", "option best-of 26", "no such option"},
        {MATCH, "option best-of 2", "option handicap 2", "no such option"},
        {MATCH, "option best-of 2", "option best-of", "line 7"},
        {MATCH, "option best-of 2", "option best-of 2\noption best-of 2", "set already"},
        {MATCH, "option best-of 2", "option third-place 1", "no such option"},
        {MATCH, "tournament 2", "tournament 1", "line 7"},
        {MATCH, "result 2 1-0", "result 2 1/2-1/2", "pairing 2 calls for no replay"},
        {MATCH, "pair 2 c:b c:a", "pair 2 c:a c:b", "the system gives"},
        {MATCH, "propose-cancel by c:a I must go", "propose-cancel", "author is missing"},
        {MATCH, "propose-cancel by", "set best-of 5 by", "cannot be changed"},
        {MATCH, "end complete", "end complete\npropose-cancel by c:a", "cannot stand here"},
        {MATCH, "commit LINK1", "commit LINK0", "does not hash"},
        {MATCH, "tie 4 NOTICE", "tie 4 SEED", "has seeded a lot already"},
        {MATCH, "tie 4 NOTICE", "tie 4", "NETWORK:ID"},
        {MATCH, "NOTICE 2", "NOTICE 1", "the face is 1"},
        {THIRD_PLACE, "option third-place 1\n", "", "no further pairing"},
        {THIRD_PLACE, "pair 4 c:d c:c", "pair 4 c:d c:b", "the system gives"},
        {THIRD_PLACE, "result 4 1-0", "result 4 1/2-1/2", "do not bear out"},
        {KNOCKOUT, "tie 4", "commit LINK1\ntie 4", "commit"},
        {KNOCKOUT, "round 2", "propose-cancel by c:a\nround 2", "no such line"},
    };
    assert_report(*state, MATCH, NULL, PARTS("1. c:a", "1 lot for a tied", "1 act of", "1 fresh commitment"),
                  PARTS("correction"));
    assert_report(*state, THIRD_PLACE, NULL,
                  PARTS("1. c:b\n   2. c:a\n   3. c:d\n   4. c:c\n", "1 correction"), PARTS("fresh"));
    assert_all_forged(*state, forgeries, COUNT_OF(forgeries));
}

static void leagues_and_adjourned_rounds_must_fit(void **state)
{
    static const char league[] = HEADER_2("league", "") THREE START(
        3) "round 1\npair 1 c:b c:c 1\nbye 2 c:a\nresult 1 +/-\nround 2\npair 3 c:a c:b 2\nbye 4 c:c\nsign\n";
    static const char swiss_league[] =
        HEADER_2("swiss-league", "") THREE START(1) "round 1\npair 1 c:a c:b 1\nbye 2 c:c\nsign\n";
    static const char adjourned[] = HEADER_2("swiss", "option pair-on 1\noption round-time 600000\n")
        THREE START(2) "round 1\npair 1 c:a c:b 1\nbye 2 c:c\nadjourn 1\nround 2\npair 3 c:c c:a 2\nbye 4 "
                       "c:b\nresult 3 1-0\nresult 1 0-1\nend complete\nsign\n";
    static const struct forgery forgeries[] = {
        {league, "pair 3 c:a c:b", "pair 3 c:b c:a", "the system gives"},
        {league, "result 1 +/-\n", "", "round 1 is not over"},
        {swiss_league, "c:b 1\nbye 2 c:c", "c:c 1\nbye 2 c:b", "the system gives"},
        {adjourned, "adjourn 1\n", "", "round 1 is not over"},
        {adjourned, "adjourn 1\n", "adjourn 2\n", "not the round in play"},
        {adjourned, "option pair-on 1\n", "", "waits for every game"},
        {adjourned, "result 1 0-1\n", "adjourn 2\n", "must be played out"},
        {adjourned, "result 1 0-1\n", "", "do not bear out"},
        /* Paired as if Black had won, where the game counts as a draw. */
        {adjourned, "c:c c:a 2\nbye 4 c:b", "c:b c:c 2\nbye 4 c:a", "the system gives"},
    };
    assert_report(*state, league, NULL, PARTS("2 of 3 paired"), PARTS("correction"));
    assert_report(*state, swiss_league, NULL, PARTS("1 of 1 paired"), PARTS("correction"));
    assert_report(*state, adjourned, NULL, PARTS("c:a (0)"), PARTS("correction"));
    assert_all_forged(*state, forgeries, COUNT_OF(forgeries));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_report_says_what_was_checked_and_what_was_not),
        cmocka_unit_test(a_record_of_version_1_keeps_its_rules),
        cmocka_unit_test(both_signatures_must_be_good_and_by_the_key_that_is_given),
        cmocka_unit_test(a_damaged_line_is_named),
        cmocka_unit_test(a_field_has_its_formats_limit),
        cmocka_unit_test(unknown_words_are_refused),
        cmocka_unit_test(the_field_the_lot_and_the_rounds_must_be_possible),
        cmocka_unit_test(each_pairing_must_be_the_formats_and_be_due),
        cmocka_unit_test(options_acts_and_fresh_lots_must_fit),
        cmocka_unit_test(leagues_and_adjourned_rounds_must_fit),
        cmocka_unit_test(results_corrections_and_the_end_must_fit),
    };
    return cmocka_run_group_tests(tests, lone_host_open, lone_host_close) != 0;
}
