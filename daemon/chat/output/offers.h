/* The words for offers, house abilities, and rulings that wait for a second moderator. */
#pragma once

#include "daemon/chat/output/message_builder.h"
#include "daemon/host/games/events.h"

struct offer_words {
    enum seat_mark offer;
    const char *keyword;                              /* as it is typed */
    const char *made, *declined, *withdrawn, *stands; /* templates */
};

enum { OFFER_KINDS = 4 };

extern const struct offer_words offer_words[OFFER_KINDS];
const struct offer_words *words_for_offer(unsigned offer);

/* Each is for the event of that name. */
void announce_offer_made(struct host *host, const struct game_event *event, const struct origin *origin);
void announce_offer_declined(struct host *host, const struct game_event *event, const struct origin *origin);
void announce_offer_withdrawn(struct host *host, const struct game_event *event, const struct origin *origin);
void announce_ruling_proposed(struct host *host, const struct game_event *event, const struct origin *origin);
/* For HOUSE_ABILITY_USED. */
void add_house_ability(struct buffer *text, const struct game_event *event);
