/* What the routes call each offer. */
#pragma once

#include "storage/tables/games.h"

static const struct {
    const char *name;
    enum seat_mark mark;
} offer_names[] = {
    {"draw", OFFER_DRAW}, {"takeback", OFFER_TAKEBACK}, {"abort", OFFER_ABORT}, {"house", OFFER_HOUSE}};
