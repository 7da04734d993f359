#include "daemon/chat/output/tournament_lots.h"

#include <inttypes.h>

#include "daemon/chat/output/tournament_words.h"
#include "daemon/host/tournaments/lots.h"
#include "daemon/text/chess_words.h"

void add_lot_notice(struct message_builder *builder, const struct tournament_event *event)
{
    const struct loaded_tournament *tournament = event->tournament;
    builder->purpose = arena_format(tournament->state.arena, PURPOSE_LOT "%" PRId64, tournament->row.number);
    builder->revision = tournament->row.notices;
    if (tournament->row.awaited_lot == FIRST_LOT) {
        say_line(&builder->text,
                 PLURAL("Entries to *{name}* are closed, with {count} player. This message seeds its lot.",
                        "Entries to *{name}* are closed, with {count} players. This message seeds its lot.",
                        tournament->state.entrant_count, NAME_OF(tournament)));
        return;
    }
    const struct person *white = player_numbered(tournament, event->fixture.white);
    const struct person *black = player_numbered(tournament, event->fixture.black);
    say_line(&builder->text,
             WORDS("*{name}*: play has not parted {white} and {black}, so a lot decides: odd for {odd}, "
                   "even for {even}. This message seeds it.",
                   NAME_OF(tournament), MENTION("white", white), MENTION("black", black),
                   PERSON("odd", white), PERSON("even", black)));
}

void add_lot(struct message_builder *builder, const struct tournament_event *event)
{
    const struct loaded_tournament *tournament = event->tournament;
    const struct fixture *last = &event->fixture;
    int winner = fixture_lot_winner(last);
    say_line(&builder->text,
             WORDS("*{name}*: the lot is {die} {face}. *{winner}* wins the match against {loser}.",
                   NAME_OF(tournament), TEXT("die", face_glyph(last->lot)), NUMBER("face", last->lot),
                   MENTION("winner", player_numbered(tournament, winner)),
                   MENTION("loser",
                           player_numbered(tournament, winner == last->white ? last->black : last->white))));
}

void add_lots_commitment(struct message_builder *builder, const struct tournament_event *event)
{
    say_line(&builder->text,
             WORDS("Commitment to its lots: `{link}`", TEXT("link", event->commitment.commitment.hex)));
    say_line(&builder->text,
             WORDS("Signature: `{signature}`", TEXT("signature", event->commitment.signature.hex)));
}

void add_fresh_commitment(struct message_builder *builder, const struct tournament_event *event)
{
    say_line(&builder->text, WORDS("*{name}* was restored from a backup, so its next lots may have been "
                                   "seen. They come from a fresh chain.",
                                   NAME_OF(event->tournament)));
    add_lots_commitment(builder, event);
}
