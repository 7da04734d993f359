#include "daemon/cli/verify_channel.h"

#include <string.h>

#include "common/files.h"
#include "common/strings.h"
#include "daemon/cli/channel_check.h"
#include "daemon/engine/installation.h"

enum { MOST_PAGES = 500, LONGEST_TOKEN_FILE = 4096 };

/* The last word, since people paste a token with "Bot" or "Bearer" before it. */
static bool read_token(struct archive_reader *reader, const char *path)
{
    struct buffer text = {.arena = reader->arena};
    /* The path is not repeated, in case it is the token itself. */
    if (!file_read_text(path, LONGEST_TOKEN_FILE, &text, &(struct problem){0}))
        return problem_set(reader->problem, "--token-file must name a small file that you can read");
    char *rest = arena_string(reader->arena, buffer_text(&text));
    for (const char *word; (word = strsep(&rest, " \t\r\n"));)
        if (*word) reader->token = word;
    return reader->token || problem_set(reader->problem, "the token's file is empty");
}

static bool choose_server(struct archive_reader *reader, const char *named)
{
    const char *server = named ? named : reader->source->usual_server;
    if (!server)
        return problem_set(reader->problem,
                           "give your own homeserver too, as in --server https://example.org");
    size_t length = strlen(server);
    reader->server = arena_format(reader->arena, "%s%.*s", strstr(server, "://") ? "" : "https://",
                                  (int)(length - (length > 0 && server[length - 1] == '/')), server);
    return true;
}

/* The first channel chooses the network. Returns the channel's id, or NULL. */
static const char *choose_channel(struct archive_reader *reader, const char *typed)
{
    for (const struct network *const *network = served_networks; *network; network++) {
        const struct archive_source *source = (*network)->archive;
        const char *channel = source ? source->read_channel(reader->arena, typed) : NULL;
        if (!channel || (reader->source && reader->source != source)) continue;
        reader->source = source;
        return channel;
    }
    problem_set(reader->problem, "--channel takes Discord channels' links or ids, or else Matrix rooms' ids, "
                                 "which begin with !, with commas between");
    return NULL;
}

static const char *last_message(struct arena *arena, const struct record *record)
{
    for (size_t i = record->play_count; i-- > 0;)
        if (record->plays[i].message) return line_unescape(arena, record->plays[i].message);
    return record->seed ? line_unescape(arena, record->seed) : NULL;
}

/* Reads back to a post of the commitment that is older than the seed, or else as far as it may. */
static bool read_back(struct archive_reader *reader, const char *channel, const struct record *record,
                      bool *is_cut_short)
{
    const char *cursor = NULL, *seed = record->seed ? line_unescape(reader->arena, record->seed) : NULL;
    struct link_text commitment = link_text(&record->header.commitment);
    bool has_seed = false;
    for (int page = 0; page < MOST_PAGES; page++) {
        size_t first = reader->count;
        if (!reader->source->read_page(reader, channel, &cursor)) return false;
        for (const struct archived_message *it = reader->messages + first;
             it < reader->messages + reader->count; it++) {
            if (has_seed && it->text && strstr(it->text, commitment.hex)) return true;
            has_seed |= same_text(it->id, seed);
        }
        if (!cursor) return true;
    }
    *is_cut_short = true;
    return true;
}

static bool read_channels(struct archive_reader *reader, const struct channel_options *options,
                          const struct record *record, bool *is_cut_short)
{
    char *rest = arena_string(reader->arena, options->channels);
    for (const char *typed; (typed = strsep(&rest, ", "));) {
        if (!*typed) continue;
        const char *channel = choose_channel(reader, typed);
        if (!channel || !choose_server(reader, options->server) ||
            !read_back(reader, channel, record, is_cut_short))
            return false;
    }
    return reader->source || problem_set(reader->problem, "--channel names no channel");
}

static void add_section(struct buffer *report, const char *heading, const struct buffer *lines)
{
    if (lines->length > 0) buffer_format(report, "\n%s\n%s", heading, buffer_text(lines));
}

static enum channel_verdict add_findings(struct buffer *report, const struct channel_findings *findings)
{
    enum channel_verdict verdict = findings->faults.length > 0        ? CHANNEL_CONTRADICTS
                                   : findings->unconfirmed.length > 0 ? CHANNEL_INCOMPLETE
                                                                      : CHANNEL_CONFIRMS;
    add_section(report, "The record is CONTRADICTED by the channel:", &findings->faults);
    add_section(report, "Could not be confirmed:", &findings->unconfirmed);
    if (verdict != CHANNEL_CONTRADICTS)
        add_section(report, "Checked against the channel:", &findings->checked);
    add_section(report, "Could not see in the channel:", &findings->unseen);
    if (verdict == CHANNEL_CONFIRMS) buffer_add_text(report, "\nThe channel confirms the record.\n");
    if (verdict == CHANNEL_INCOMPLETE)
        buffer_add_text(report,
                        "\nNothing in the channel contradicts the record, but it is NOT confirmed.\n"
                        "An honest game can leave such gaps, and so can a host that cheats. If the game "
                        "was also played in a thread or another channel, add that to --channel.\n");
    return verdict;
}

enum channel_verdict verify_channel(struct bytes text, const struct channel_options *options,
                                    struct buffer *report, struct problem *problem)
{
    struct arena arena = {0};
    struct record record;
    struct archive_reader reader = {.arena = &arena, .problem = problem};
    bool is_cut_short = false, is_read = record_read(text, &record, problem);
    reader.newest_wanted = last_message(&arena, &record);
    is_read = is_read && read_token(&reader, options->token_file) &&
              read_channels(&reader, options, &record, &is_cut_short);
    enum channel_verdict verdict = CHANNEL_UNREAD;
    if (is_read) {
        struct channel_findings findings = {
            {.arena = &arena}, {.arena = &arena}, {.arena = &arena}, {.arena = &arena}};
        check_channel(&record, &reader, is_cut_short, &findings);
        verdict = add_findings(report, &findings);
    }
    record_free(&record);
    arena_free(&arena);
    return verdict;
}
