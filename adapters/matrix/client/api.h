/* Calls to the homeserver: paths, the token, JSON both ways, and what an error means. */
#pragma once

#include "adapters/http/client.h"
#include "common/json.h"

struct api_request {
    /* "PUT /rooms/{}/send/{}/{}". A path is under /_matrix/client/v3 unless it begins "/_" or "/.". */
    const char *route;
    const char *arguments[4]; /* one for each {}, which get percent-encoded */
    struct json_object *body; /* taken */
    struct bytes upload;      /* instead of a body */
    const char *media_type;   /* of the upload */
    bool is_download;         /* the answer is not JSON */
    bool is_anonymous;
    const char *token;              /* in place of the API's own */
    int retries;                    /* after a fault that may pass, each with its due wait */
    int64_t retries_refusals_until; /* a date before which 403 and 404 count as such faults */
    int64_t timeout;                /* 0: the HTTP client's */
    size_t max_bytes;               /* likewise */
};

/* Lasts only for the callback. */
struct api_reply {
    bool ok;
    bool is_transient;    /* the same call may fare better later */
    bool is_garbled;      /* a success, by its status, that cannot be read */
    bool is_unauthorised; /* the token is no longer good */
    enum http_failure failure;
    int status;
    const char *code;  /* such as "M_FORBIDDEN"; may be NULL */
    const char *error; /* fit for a log */
    int64_t retry_after;
    struct json_object *body; /* may be NULL unless `ok` */
    struct bytes bytes;
};

typedef void api_callback(void *context, const struct api_reply *reply);

struct api;
struct api_call;

struct api *api_new(uv_loop_t *loop, const struct http_settings *settings);
/* Cancels every call. Not from a callback. */
void api_free(struct api *api);

void api_set_base(struct api *api, const char *url);
const char *api_base(const struct api *api);
void api_set_token(struct api *api, const char *token);
/* From now on a refused token counts as a fault that may pass, and `refused` is told of it. */
void api_watch_token(struct api *api, void (*refused)(void *context), void *context);

/* `done` runs once, later, unless the call is cancelled; the handle is valid until then. */
struct api_call *api_call(struct api *api, const struct api_request *request, api_callback *done,
                          void *context);
/* NULL is ignored. */
void api_cancel(struct api_call *call);

/* NULL unless the text is a JSON object. */
struct json_object *api_parse(struct bytes text);
