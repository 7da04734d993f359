#include "daemon/cli/channel_check.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "adapters/message.h"
#include "common/moment.h"
#include "common/seat_ids.h"
#include "common/strings.h"
#include "common/table.h"
#include "daemon/record/replayer.h"
#include "rules/notation/notation.h"

/* How far the clocks that date a network's ids may be apart. */
#define CLOCK_TOLERANCE MINUTE

struct check {
    const struct record *record;
    const struct archive_reader *archive;
    struct channel_findings *findings;
    struct table by_id;
    struct table answered; /* the ids that the host replied to */
    const char *host;      /* who posted the commitment, if that was seen */

    const struct archived_message *seed;     /* if it was found */
    const struct archived_message *previous; /* the last of the record's messages that was found */
    bool is_previous_missing;                /* one since then was not */
    bool may_be_older;                       /* than what was read */
    size_t commitments_done;                 /* of the fresh ones */
    bool is_first_commitment_done;
    int found, searched_turns, unanswered, unreadable;
};

static bool is_before(const struct archived_message *one, const struct archived_message *other)
{
    return one->channel == other->channel ? one->order < other->order : one->time <= other->time;
}

/* NULL bounds are open. */
static bool is_between(const struct archived_message *message, const struct archived_message *start,
                       const struct archived_message *end)
{
    return message != start && message != end && (!start || is_before(start, message)) &&
           (!end || is_before(message, end));
}

static void note_host(struct check *check, const char *host)
{
    check->host = host;
    for (size_t i = 0; i < check->archive->count; i++) {
        struct archived_message *message = &check->archive->messages[i];
        if (message->reply_to && same_text(message->sender, host))
            table_put(&check->answered, message->reply_to, message);
    }
}

/* `next` is the first message whose id is hashed with that chain. */
static void check_commitment(struct check *check, const struct link *link,
                             const struct archived_message *next)
{
    const struct archived_message *first = NULL;
    bool may_be_hidden = check->may_be_older, is_there_later = false;
    struct link_text text = link_text(link);
    for (size_t i = 0; i < check->archive->count; i++) {
        const struct archived_message *message = &check->archive->messages[i];
        bool has_link = message->text && strstr(message->text, text.hex);
        if (!is_between(message, NULL, next)) {
            is_there_later |= has_link;
            continue;
        }
        may_be_hidden |= !message->text && (!check->host || same_text(message->sender, check->host));
        if (has_link && (!first || is_before(message, first))) first = message;
    }
    if (first && !check->host) note_host(check, first->sender);
    if (first)
        buffer_format(&check->findings->checked, "  - The commitment %.12s… was posted by %s, before %s.\n",
                      text.hex, first->sender, next->id);
    else if (may_be_hidden)
        buffer_format(&check->findings->unconfirmed,
                      "  - The commitment %s. Look for it yourself, before %s: some messages are encrypted, "
                      "edited, too old or withheld from this token.\n",
                      text.hex, next->id);
    else
        buffer_format(&check->findings->unconfirmed,
                      "  - The commitment %s is not there before %s%s. Unless its post was deleted or is in "
                      "another channel, the host could choose the rolls. Either player can say whether they "
                      "saw it in time.\n",
                      text.hex, next->id, is_there_later ? ", but only afterwards" : "");
}

static void check_commitments_above(struct check *check, unsigned line, const struct archived_message *next)
{
    const struct record *record = check->record;
    const struct link *latest = NULL;
    if (!check->is_first_commitment_done && record_needs_chain(&record->header))
        latest = &record->header.commitment;
    check->is_first_commitment_done = true;
    /* A chain that was replaced before any message made no roll. */
    for (; check->commitments_done < record->commitment_count &&
           record->commitments[check->commitments_done].line < line;
         check->commitments_done++)
        latest = &record->commitments[check->commitments_done].link;
    if (latest && next)
        check_commitment(check, latest, next);
    else if (latest)
        buffer_format(&check->findings->unconfirmed,
                      "  - That the commitment %s came before the message on line %u.\n",
                      link_text(latest).hex, line);
}

/* Any member speaks for a crowd, but for its opponent and the host, who could choose among its own ids. */
static bool speaks_for(const struct check *check, const char *sender, const char *person)
{
    const char *const *people = check->record->people;
    if (!is_crowd_id(person)) return same_text(sender, person);
    return !same_text(sender, check->host) && !same_text(sender, people[SEAT_A]) &&
           !same_text(sender, people[SEAT_B]);
}

/* `person` is NULL for the seed, which either player may have sent. */
static bool is_from(const struct check *check, const struct archived_message *message, const char *person)
{
    if (person) return speaks_for(check, message->sender, person);
    return speaks_for(check, message->sender, check->record->people[SEAT_A]) ||
           speaks_for(check, message->sender, check->record->people[SEAT_B]);
}

/* The oldest, which is the bot's post of that turn. */
static const struct archived_message *find_reply(const struct check *check, const char *id)
{
    for (size_t i = check->archive->count; i-- > 0;) {
        const struct archived_message *message = &check->archive->messages[i];
        if (same_text(message->reply_to, id) && (!check->host || same_text(message->sender, check->host)))
            return message;
    }
    return NULL;
}

static void add_date(struct buffer *out, int64_t date)
{
    char text[64];
    struct tm fields;
    if (date && gmtime_r(&(time_t){date / SECOND}, &fields) &&
        strftime(text, sizeof text, "%Y-%m-%d %H:%M:%S", &fields))
        buffer_format(out, ", dated %s UTC,", text);
}

/* Ends the line about an id. No gap counts as confirmed, whatever explains it: a host can write "web:" before
 * any id, and can answer a message of its own and then delete it. */
static void explain_missing(struct check *check, const char *id, const char *person)
{
    const struct archive_source *source = check->archive->source;
    struct buffer *out = &check->findings->unconfirmed;
    const char *rest = after_prefix(id, source->network);
    const char *who = !person               ? "The player who accepted or said ready last"
                      : is_crowd_id(person) ? "The voter who first proposed that turn"
                                            : person;
    const struct archived_message *reply = find_reply(check, id);
    if (after_prefix(id, "web:"))
        buffer_format(out,
                      " is from the web page. %s can confirm it: the page warns them if the record holds "
                      "another id than their browser chose.\n",
                      who);
    else if (!rest || *rest != ':')
        buffer_format(out, " is not from this network. %s can confirm it where they sent it.\n", who);
    else if (reply)
        buffer_format(out,
                      " is gone, but %s answered it in %s, so it seems to have been deleted. That does not "
                      "show who sent it. %s can confirm it by saying that the deleted message was theirs.\n",
                      reply->sender, reply->id, who);
    else if (check->may_be_older)
        buffer_format(out, " may be further back than was read. %s can confirm it by looking there.\n", who);
    else if (person && is_crowd_id(person))
        buffer_format(out,
                      " is not there, as happens when a vote is deleted, or tapped too long before it is "
                      "shown. %s can confirm it by saying when they voted.\n",
                      who);
    else
        buffer_format(
            out, " is not there, as happens when it is sent in private or deleted. %s can confirm it %s.\n",
            who, source->how_to_confirm);
}

static void check_missing(struct check *check, unsigned line, const char *spelled, const char *id,
                          const char *person)
{
    const struct archive_source *source = check->archive->source;
    int64_t date = source->date_of ? source->date_of(id) : 0;
    bool is_too_old = date && check->seed && date < check->seed->time - CLOCK_TOLERANCE;
    struct buffer *out = is_too_old ? &check->findings->faults : &check->findings->unconfirmed;
    buffer_format(out, "  - Line %u: %s", line, spelled);
    add_date(out, date);
    if (is_too_old)
        buffer_add_text(out, " is not there, and is older than the game.\n");
    else
        explain_missing(check, id, person);
}

/* Returns the message, if it is there. */
static const struct archived_message *check_id(struct check *check, unsigned line, const char *spelled,
                                               const char *person)
{
    const char *id = line_unescape(check->archive->arena, spelled);
    const struct archived_message *message = table_get(&check->by_id, id);
    struct buffer *faults = &check->findings->faults;
    /* Without dice a turn's id may be that of a conditional move, which was left earlier. */
    bool makes_roll = !person || check->record->header.variant->dice > 0;
    check_commitments_above(check, line, message);
    check->may_be_older &= !message;

    if (!message)
        check_missing(check, line, spelled, id, person);
    else if (!is_from(check, message, person))
        buffer_format(faults, "  - Line %u: %s was sent by %s, who was not to act.\n", line, spelled,
                      message->sender);
    else if (!makes_roll || !check->previous || is_between(message, check->previous, NULL))
        check->found++;
    else if (message->channel == check->previous->channel)
        buffer_format(faults, "  - Line %u: %s was not sent after the message before it.\n", line, spelled);
    else
        buffer_format(
            &check->findings->unconfirmed,
            "  - Line %u: %s is dated before the message before it, but that is in another channel, "
            "whose clock may differ. %s can confirm it by saying that they sent it for this turn.\n",
            line, spelled, message->sender);
    return message;
}

/* With `played`, it must be that very turn. */
static bool is_legal_turn(const char *text, struct game_state state, int64_t game, const struct play *played)
{
    const char *rest = after_command_prefix(text);
    text = skip_spaces(rest ? rest : text);
    rest = after_prefix_any_case(text, "move ");
    if (!rest) rest = after_prefix_any_case(text, "vote ");
    size_t count = 0;
    if (rest) text = skip_spaces(rest);
    if (*text == '#') {
        char *end = NULL;
        if (strtoll(text + 1, &end, 10) != game) return false;
        text = end;
    }
    do {
        struct reading reading = step_read(&state, &text);
        if (reading.type != READ_STEP) return false;
        if (played && (count == played->step_count || !step_equal(reading.step, played->steps[count++])))
            return false;
        game_step_unchecked(&state, reading.step, NULL, NULL);
    } while (game_mid_turn(&state));
    return steps_at_end(text);
}

/* A message that holds several answers replies to none of them, so any such message may be the answer. */
static bool was_answered(const struct check *check, const struct archived_message *asked,
                         const struct archived_message *until)
{
    if (table_get(&check->answered, asked->id)) return true;
    for (size_t i = 0; i < check->archive->count; i++) {
        const struct archived_message *message = &check->archive->messages[i];
        if (!message->reply_to && is_between(message, asked, until) &&
            same_text(message->sender, check->host))
            return true;
    }
    return false;
}

static bool can_search_turn(const struct check *check)
{
    return check->host && check->previous && !check->is_previous_missing &&
           check->record->header.variant->dice > 0;
}

/* A host that took a later vote for the proposal would have a roll to choose for each voter. But the channel
 * does not show who could vote, so an earlier one proves nothing. */
static void find_earlier_proposals(struct check *check, const struct replayed *replayed, const char *crowd,
                                   const struct archived_message *played)
{
    for (size_t i = check->archive->count; can_search_turn(check) && i-- > 0;) {
        const struct archived_message *message = &check->archive->messages[i];
        if (message->text && is_between(message, check->previous, played) &&
            speaks_for(check, message->sender, crowd) &&
            is_legal_turn(message->text, *replayed->before, check->record->header.game, replayed->play))
            buffer_format(
                &check->findings->unconfirmed,
                "  - Why line %u does not name %s, where %s typed that turn earlier. It is fair only if "
                "that was no vote.\n",
                replayed->play->line, message->id, message->sender);
    }
}

/* A Discord bot without the Message Content intent hears only mentions and replies, and a bare move counts
 * only where its game is played. So the host must have answered such a message in that channel. */
static bool could_hear(const struct check *check, const struct archived_message *typed)
{
    for (size_t i = 0; i < check->archive->count; i++) {
        const struct archived_message *other = &check->archive->messages[i];
        if (other->channel == typed->channel && other->text && *other->text && !other->reply_to &&
            !strstr(other->text, "<@") && table_get(&check->answered, other->id) &&
            (after_command_prefix(typed->text) || !after_command_prefix(other->text)))
            return true;
    }
    return false;
}

/* A host that passes over a move gets a second id, and so a second roll to choose from. */
static void find_ignored_turns(struct check *check, const struct game_state *state, const char *person,
                               const struct archived_message *played)
{
    if (!can_search_turn(check) || is_crowd_id(person)) return;
    check->searched_turns++;
    for (size_t i = check->archive->count; i-- > 0;) {
        const struct archived_message *message = &check->archive->messages[i];
        if (!is_between(message, check->previous, played) || !same_text(message->sender, person)) continue;
        check->unreadable += !message->text;
        if (!message->text || !is_legal_turn(message->text, *state, check->record->header.game, NULL) ||
            was_answered(check, message, played))
            continue;
        check->unanswered++;
        if (could_hear(check, message))
            buffer_format(&check->findings->faults,
                          "  - %s typed a legal turn in %s, and the host did not answer it.\n", person,
                          message->id);
        else
            buffer_format(
                &check->findings->unconfirmed,
                "  - %s typed a legal turn in %s, which got no answer. The bot may be unable to read "
                "turns typed there: they can try one in another game.\n",
                person, message->id);
    }
}

static const char *person_of(const struct record *record, int player)
{
    return record->people[record_seat_of(record, player)];
}

static void go_past(struct check *check, const struct archived_message *message)
{
    check->is_previous_missing = !message;
    if (message) check->previous = message;
}

static void check_turn(const struct replayed *replayed, void *context)
{
    struct check *check = context;
    const struct play *play = replayed->play;
    if (play->kind != PLAY_TURN || !play->message) return;
    const char *person = person_of(check->record, replayed->player);
    const struct archived_message *message = check_id(check, play->line, play->message, person);
    if (message) find_ignored_turns(check, replayed->before, person, message);
    if (message && is_crowd_id(person)) find_earlier_proposals(check, replayed, person, message);
    go_past(check, message);
}

static void sum_up(const struct check *check)
{
    struct buffer *checked = &check->findings->checked, *unseen = &check->findings->unseen;
    bool has_dice = check->record->header.variant->dice > 0;
    if (check->found > 0)
        buffer_format(checked, "  - %d message id%s: each is there, from the right player%s.\n", check->found,
                      plural(check->found), has_dice ? ", in order" : "");
    if (check->searched_turns > 0 && check->unanswered == 0)
        buffer_add_text(checked, "  - No legal turn that was typed in notation went unanswered.\n");
    else if (has_dice && check->searched_turns == 0)
        buffer_add_text(unseen, "  - Whether a typed turn was ignored.\n");
    if (check->unreadable > 0)
        buffer_format(unseen, "  - The words of %d other message%s from the player to act.\n",
                      check->unreadable, plural(check->unreadable));
    if (has_dice)
        buffer_add_text(unseen, "  - A press, slash command or reaction that the host discarded.\n");
}

void check_channel(const struct record *record, const struct archive_reader *archive, bool is_cut_short,
                   struct channel_findings *findings)
{
    struct check check = {
        .record = record, .archive = archive, .findings = findings, .may_be_older = is_cut_short};
    for (size_t i = 0; i < archive->count; i++)
        table_put(&check.by_id, archive->messages[i].id, &archive->messages[i]);
    if (record->seed) check.seed = check_id(&check, record->seed_line, record->seed, NULL);
    go_past(&check, check.seed);

    if (record_is_seated(record)) {
        struct replayer *replayer = arena_allocate(archive->arena, 1, sizeof *replayer);
        replayer_begin(replayer, record);
        replayer_run(replayer, check_turn, &check, archive->problem);
        if (record->result_line == 0 && game_needs(&replayer->state) == NEEDS_STEP)
            find_ignored_turns(&check, &replayer->state, person_of(record, game_player(&replayer->state)),
                               NULL);
        replayer_end(replayer);
    }
    sum_up(&check);
    table_free(&check.by_id, NULL);
    table_free(&check.answered, NULL);
}
