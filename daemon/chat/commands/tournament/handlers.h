/* What the rows of tournament_commands run. */
#pragma once

#include "daemon/chat/input/command.h"

/* Games and clocks, for the options of those names. */
void suggest_tournament_terms(struct request *request, struct suggestions *found);

void run_tournament_create(struct request *request);
void run_match(struct request *request);
void run_tournament_list(struct request *request);

void run_tournament_join(struct request *request);
void run_tournament_leave(struct request *request);
void run_tournament_pause(struct request *request);
void run_tournament_remove(struct request *request);
void run_tournament_readmit(struct request *request);

void run_tournament_start(struct request *request);
void run_tournament_cancel(struct request *request);
void run_tournament_correct(struct request *request);

void run_tournament_standings(struct request *request);
void run_tournament_pairings(struct request *request);
void run_tournament_export(struct request *request);
