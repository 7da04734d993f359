/* One request as its route's handler sees it, and the ways to answer it. */
#pragma once

#include "common/json.h"
#include "common/sentence.h"
#include "daemon/host/games/loaded_game.h"
#include "daemon/host/result.h"
#include "daemon/host/sharing/watch_links.h"
#include "daemon/web/routes/subject.h"

struct call {
    struct host *host;
    struct web_request *request;
    const char *name;         /* the last part of the route's path */
    const char *argument;     /* what stood for the * in it */
    struct json_object *body; /* for a POST that acts */
    struct shared shared;     /* for a route that takes a token */
    struct page_link link;    /* for a player's route, like `actor` */
    struct actor actor;
    struct loaded_game *loaded; /* for a route about one of their games */
    bool is_done;               /* it was carried out, so a repeat of its id must not be */
};

/* It takes over the object. */
void answer_json(struct call *call, unsigned status, struct json_object *object);
void answer_text(struct call *call, const char *media_type, const char *text);
/* For a request that the page would never make, so the message is in English. Returns false. */
bool answer_error(struct call *call, unsigned status, const char *code, const char *message);
/* In the player's language. `words` is unworded. */
void answer_refusal(struct call *call, const char *code, const char *words);
/* Tells chat of the events, and answers with the refusal or with success. False if it was refused. */
bool answer_result(struct call *call, struct host_result result);

/* The subject as it is now, or a stream of it. */
void answer_view(struct call *call, struct subject subject);
void answer_stream(struct call *call, struct subject subject);
