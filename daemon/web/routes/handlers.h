/* What the rows of the table in routes.c run. Each must answer its call. */
#pragma once

#include "daemon/web/routes/call.h"

/* game_actions.c */
void play_turn(struct call *call);
void offer_draw(struct call *call);
void propose_house_ability(struct call *call);
void agree_to_offer(struct call *call);
void decline_offer(struct call *call);
void withdraw_offer(struct call *call);
void accept_challenge(struct call *call);
void add_plan(struct call *call);

/* armies.c */
void list_own_armies(struct call *call);
void save_own_army(struct call *call);
void delete_own_army(struct call *call);
