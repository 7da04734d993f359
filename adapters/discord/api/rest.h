/* Discord's REST API, within its rate limits. Requests that share a limit go one at a time, in order. */
#pragma once

#include "adapters/http/client.h"
#include "adapters/message.h"
#include "common/json.h"

/* Discord's own error codes. */
enum rest_code {
    CODE_UNKNOWN_CHANNEL = 10003,
    CODE_UNKNOWN_MESSAGE = 10008,
    CODE_REQUEST_TOO_LARGE = 40005,
    CODE_BLOCKED_BY_CLOUDFLARE = 40333,
    CODE_MISSING_PERMISSIONS = 50013,
    CODE_WRONG_CHANNEL_TYPE = 50024,
    CODE_FILE_TOO_LARGE = 50045,
    CODE_NO_HISTORY = 160002,
    CODE_THREAD_EXISTS = 160004,
    CODE_TOO_MANY_THREADS = 160006,
    CODE_UPLOADS_LIMITED = 400001,
};

enum { MOST_FILES = 10 };

/* Copied by rest_call, all but the route and the files. */
struct rest_request {
    /* A constant such as "PATCH /channels/{}/messages/{}". It is all that logs show, as a path can be secret.
     */
    const char *route;
    const char *arguments[3];      /* one for each {}; the first is the one that a limit is counted by */
    struct json_object *body;      /* optional; the call takes it */
    struct file file;              /* optional */
    const struct file *more_files; /* after `file`; at most MOST_FILES in all */
    size_t more_file_count;
    bool is_urgent;   /* it passes those that are not, in the wait for the global limit */
    bool by_token;    /* an interaction's: its second argument authorises it, and no global limit holds */
    bool is_probe;    /* its caller judges it, and rest_is_failing() does not */
    int64_t timeout;  /* how long to go on retrying faults that may pass */
    bool is_optional; /* rather than wait for a rate limit beyond its timeout, it fails as if with a 429 */
};

/* What the headers said of the request's own limit. */
struct rest_bucket {
    int limit, remaining; /* a limit of 0 if they said nothing */
    int64_t reset_after;
};

/* Valid only during the callback. */
struct rest_reply {
    bool ok;
    int status;
    int64_t code;
    struct json_object *body; /* may be NULL */
    const char *error;        /* fit for a log */
    int64_t retry_after;      /* above 0 if the fault may pass, but lasted beyond the request's timeout */
    struct rest_bucket bucket;
};

typedef void rest_callback(void *context, const struct rest_reply *reply);

struct rest_settings {
    const char *api;
    const char *token;
    size_t requests_per_second;
    /* Optional. Discord has refused the token; from then on no request is sent, and none is answered. */
    void (*refused)(void *context);
    /* Optional. A request has met a 5xx, a timeout, a lost connection or a ban. */
    void (*faulted)(void *context);
    void *context;
};

struct rest;

/* The client and the settings' strings must outlast it. */
struct rest *rest_new(uv_loop_t *loop, struct http_client *client, const struct rest_settings *settings);
/* Drops every call unanswered. Not for use from a callback. */
void rest_free(struct rest *rest);

/* Never calls back before it returns. With no `done`, a failure is only logged. */
void rest_call(struct rest *rest, const struct rest_request *request, rest_callback *done, void *context);
/* Whether Discord has banned the whole host for now, or ordinary requests keep failing. */
bool rest_is_failing(const struct rest *rest);
