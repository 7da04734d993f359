#include "daemon/tournament/record/verify.h"

#include "common/strings.h"
#include "daemon/record/verifier.h"
#include "daemon/tournament/formats/formats.h"
#include "daemon/tournament/record/kinds.h"

static bool read_opening(struct line_reader *in, enum record_version *version)
{
    if (!line_expect(in, "chancellor")) return false;
    bool is_tournament = line_take(in, "tournament");
    *version = line_take(in, "1") ? RECORD_VERSION_1 : RECORD_VERSION_2;
    return (is_tournament && (*version == RECORD_VERSION_1 || line_take(in, "2"))) ||
           line_fail(in, "this version reads only \"" TOURNAMENT_RECORD_OPENING "1\" and 2");
}

static bool read_format(struct line_reader *in, const struct tournament_format **format)
{
    for (size_t i = 0; (*format = tournament_formats[i]) != NULL; i++)
        if (line_take(in, (*format)->name)) return true;
    return line_fail(in, "the system is missing or unknown");
}

static bool next_is(struct line_reader *in, const char *keyword)
{
    return line_done(in) && line_expect(in, keyword);
}

static bool option_is_next(const struct line_reader *in)
{
    struct line_reader ahead = *in;
    ahead.problem = &(struct problem){0};
    return line_has_next(&ahead) && line_next(&ahead) && line_is(&ahead, "option");
}

static bool read_options(struct line_reader *in, struct tournament_header *header)
{
    while (option_is_next(in)) {
        if (!next_is(in, "option")) return false;
        struct tournament_option option = {.key = line_field(in, "key")};
        if (option.key != NULL) option.value = line_field(in, "value");
        if (option.value == NULL) return false;
        if (option_text(header->options, option.key)) return line_fail(in, "this option is set already");
        if (!option_is_allowed(header->format, option))
            return line_fail(in, "a %s has no such option, or not with that value", header->format->name);
        option_set(in->arena, &header->options, option.key, option.value);
    }
    return true;
}

static bool read_header(struct line_reader *in, struct signed_header *header)
{
    struct tournament_header *fields = &header->fields;
    if (!read_opening(in, &header->version) || !next_is(in, "host") ||
        !line_hex(in, "key", header->host_key, PUBLIC_KEY_BYTES) || !next_is(in, "tournament") ||
        !line_number(in, "number", 1, INT64_MAX, &fields->number) || !next_is(in, "name"))
        return false;
    fields->name = line_text(in, "name");
    if (fields->name == NULL || !next_is(in, "system") || !read_format(in, &fields->format) ||
        !next_is(in, "variant"))
        return false;
    fields->variant = line_field(in, "game");
    return fields->variant != NULL && (header->version == RECORD_VERSION_1 || read_options(in, fields)) &&
           next_is(in, "commit") && line_hex(in, "link", fields->commitment.bytes, LINK_BYTES) &&
           next_is(in, "sign") && line_signature(in, &header->signature);
}

static bool read_body(struct tournament_replay *replay, struct signature *closing)
{
    while (line_has_next(replay->in)) {
        if (!line_next(replay->in)) return false;
        if (closing->line != 0) return line_fail(replay->in, "nothing may follow the closing signature");
        if (!(line_is(replay->in, "sign") ? line_signature(replay->in, closing)
                                          : tournament_replay_line(replay)))
            return false;
    }
    return true;
}

bool tournament_record_verify(struct arena *arena, struct bytes text, const uint8_t *key,
                              struct signed_header *header, struct tournament_replay *replay,
                              struct problem *problem)
{
    struct line_reader in = line_reader(text, arena, problem);
    struct signature closing = {0};
    *header = (struct signed_header){0};
    bool good = read_header(&in, header) && verify_host(&header->signature, header->host_key, key, problem);
    *replay = (struct tournament_replay){.in = &in,
                                         .state = {.arena = arena,
                                                   .format = header->fields.format,
                                                   .version = header->version,
                                                   .options = header->fields.options},
                                         .link = header->fields.commitment};
    good = good && read_body(replay, &closing) && verify_closing(&closing, text, header->host_key, problem);
    replay->in = NULL;
    table_free(&replay->numbers, NULL);
    table_free(&replay->messages, NULL);
    return good;
}
