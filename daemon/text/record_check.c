#include "daemon/text/record_check.h"

#include <sodium.h>
#include <string.h>

#include "common/strings.h"
#include "common/utf8.h"
#include "daemon/text/army_errors.h"
#include "daemon/text/verdicts/verdicts.h"
#include "daemon/tournament/record/record.h"

bool read_host_key(const char *hex, uint8_t key[PUBLIC_KEY_BYTES])
{
    size_t length = 0;
    return sodium_hex2bin(key, PUBLIC_KEY_BYTES, hex, strlen(hex), " \t\r\n`", &length, NULL) == 0 &&
           length == PUBLIC_KEY_BYTES;
}

bool check_any_record(struct bytes text, const uint8_t *key, struct buffer *report)
{
    struct arena arena = {0};
    struct buffer verdict = {.arena = &arena};
    struct problem problem;
    struct army_error army_error = {0};
    bool good = after_prefix((const char *)text.data, TOURNAMENT_RECORD_OPENING)
                    ? verify_tournament(text, key, &verdict, &problem)
                    : verify_game(text, key, &verdict, &problem, &army_error);
    if (army_error.fault)
        problem_set(&problem, "%s %s", problem.text, army_error_in_english(&arena, &army_error));
    const char *words = good ? buffer_text(&verdict) : problem.text;
    utf8_add_clean(report, words, strlen(words));
    arena_free(&arena);
    return good;
}
