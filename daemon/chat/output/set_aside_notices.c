#include "daemon/chat/output/set_aside_notices.h"

#include "common/strings.h"
#include "daemon/chat/output/message_builder.h"
#include "storage/tables/tournaments.h"

#define PURPOSE_SET_ASIDE "set aside"

/* By the stored name of the timer's or job's kind. Any other kind is a game's timer. */
static const struct notice {
    const char *kind;
    bool is_for_tournament;
    const char *template;
} notices[] = {
    {"think", false,
     TEMPLATE(
         "A fault on my side stops the computer from moving in game #{game}. The game is saved, and waits "
         "until my operator has mended this.")},
    {"hint", false, TEMPLATE("A fault on my side stopped me from finding a hint for game #{game}.")},
    {"review", false, TEMPLATE("A fault on my side stopped me from reviewing game #{game}.")},
    {"replay", false, TEMPLATE("A fault on my side stopped me from making the replay of game #{game}.")},
    {"history", false, TEMPLATE("A fault on my side stopped me from listing the turns of game #{game}.")},
    {"pgn", false, TEMPLATE("A fault on my side stopped me from writing game #{game} as PGN.")},
    {"matchup", false,
     TEMPLATE("A fault on my side stopped me from checking game #{game} for a forced quick win.")},
    {"position", false,
     TEMPLATE("A fault on my side stopped me from showing an earlier position of game #{game}.")},
    {"archive", false,
     TEMPLATE("A fault on my side stopped me from writing a player's finished games as PGN.")},
    {"void", false, NULL},         /* its subject is no game, and the command can be sent again */
    {"mydata", false, NULL},       /* its subject is no game, and the command can be sent again */
    {"erasure", false, NULL},      /* its subject is no game */
    {"daily puzzle", false, NULL}, /* its subject is no game, and `puzzle daily on` sets it again */
    {"vacation", false, NULL},     /* its subject is no game, and the clocks run again without it */
    {"ladder", false, NULL}, /* its subject is no game, and only the sinking of idle players waits for it */
    {"thinking", false,
     TEMPLATE("A fault on my side stopped me from showing game #{game}. <board #{game}> shows it now.")},
    {"tally", false,
     TEMPLATE("A fault on my side stopped me from showing the tally of game #{game}. The votes are saved.")},
    {"restored", false,
     TEMPLATE("A fault on my side stops game #{game} from going on after the restore. The game is saved, and "
              "waits "
              "until my operator has mended this.")},
    {"export", true, TEMPLATE("A fault on my side stopped me from making the files of *{tournament}*.")},
    {"lot", true,
     TEMPLATE("A fault on my side stops me from drawing a lot in *{tournament}*. It waits until my operator "
              "has mended this.")},
    {"start reminder", true,
     TEMPLATE("A fault on my side stopped me from reminding the entrants of *{tournament}*.")},
    {"check-in", true,
     TEMPLATE("A fault on my side stopped me from reminding the entrants of *{tournament}*.")},
    {"series", true,
     TEMPLATE("A fault on my side stops me from opening the next *{tournament}*, until my operator has "
              "mended this.")},
    {"round", true,
     TEMPLATE("A fault on my side stops me from keeping the round deadlines of *{tournament}*, until my "
              "operator has mended this. Its games go on.")},
    {"appointment", false, NULL}, /* its game does not exist yet. The round's end decides it */
    {"pairing", true,
     TEMPLATE("A fault on my side stops me from pairing the next round of *{tournament}*. Its results are "
              "saved, and it waits until my operator has mended this.")},
    {"time up", true,
     TEMPLATE("A fault on my side stops me from ending *{tournament}*. Its results are saved, and it waits "
              "until my operator has mended this.")},
    {"standings", true,
     TEMPLATE("A fault on my side stopped me from updating the standings of *{tournament}*.")},
    {"tournament-hold", true,
     TEMPLATE("A fault on my side stops me from ending the pause or review of *{tournament}*. An arbiter can "
              "try <arbiter resume> or <arbiter release>.")},
    {"tournament", true,
     TEMPLATE("A fault on my side stops me from starting the next round of *{tournament}*. Its results are "
              "saved, and it waits until my operator has mended this.")},
    {NULL, false,
     TEMPLATE("A fault on my side stops me from sending reminders or calling time in game #{game}, until my "
              "operator has mended it. The game is saved and its time limits still count.")},
};

static struct message_builder *notice_new(struct host *host, int64_t game, const struct sentence *sentence)
{
    struct message_builder *builder = message_new(host, game);
    builder->purpose = PURPOSE_SET_ASIDE;
    say(&builder->text, sentence);
    return builder;
}

void tell_message_set_aside(struct host *host, const struct incoming *message)
{
    struct origin origin = {
        .message = message->id,
        .token = message->answer_token,
        .venue = {message->community ? message->community : message->channel, message->channel,
                  message->thread},
    };
    const struct sentence *sentence = WORDS(
        "That message keeps making me crash, so I have set it aside and nothing has changed. The fault is "
        "mine, and my operator's log has it. Try saying it another way.");
    send_answer(host, notice_new(host, 0, sentence), &origin);
}

void tell_reply_set_aside(struct host *host, const struct reply *reply)
{
    /* If even a notice cannot be sent there, a notice about it would crash as well. */
    if (same_text(reply->purpose, PURPOSE_SET_ASIDE)) return;
    const struct sentence *sentence =
        reply->game
            ? WORDS("A fault on my side may have kept a message about game #{game} from you. The game is "
                    "saved, and <board #{game}> shows it.",
                    NUMBER("game", reply->game))
            : WORDS("A fault on my side may have kept one of my messages from you.");
    struct message_builder *builder = notice_new(host, reply->game, sentence);
    struct origin origin = {.message = reply->cause,
                            .token = reply->answer_token,
                            .venue = {reply->community, reply->channel, reply->thread}};
    builder->is_private = reply->is_private;
    builder->thread_slot = reply->thread_slot;
    if (reply->direct_to)
        send_direct(host, builder, reply->direct_to, &origin.venue);
    else
        send_to_venue(host, builder, &origin.venue, reply->cause ? &origin : NULL);
}

void tell_work_set_aside(struct host *host, const char *kind, int64_t subject)
{
    const struct notice *notice = notices;
    while (notice->kind && !same_text(notice->kind, kind))
        notice++;
    if (!notice->template) return;
    struct game_row game;
    struct tournament_row tournament;
    if (notice->is_for_tournament && tournament_find(host->db, subject, &tournament))
        send_to_venue(host,
                      notice_new(host, 0, WORDS_FROM(notice->template, TEXT("tournament", tournament.name))),
                      &tournament.venue, NULL);
    if (!notice->is_for_tournament && game_find(host->db, subject, &game))
        send_to_game(host, notice_new(host, subject, WORDS_FROM(notice->template, NUMBER("game", subject))),
                     &game, NULL);
}
