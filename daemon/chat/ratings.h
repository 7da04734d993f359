/* Ratings as people read them. */
#pragma once

#include "daemon/chat/post.h"
#include "daemon/host/sitting.h"

/* "1662", or "1662?" while it is provisional. It lives in the host's arena. */
const char *rating_figure(struct host *host, double points, double deviation);

/* A line for the message that ends a game. Nothing if the game changed no rating. */
void add_rating_changes(struct host *host, struct post *post, const struct sitting *sitting);
