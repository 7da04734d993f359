/* HTTP on the event loop: libcurl driven by libuv. Everything here runs on the loop's thread.
 *
 * TLS is always verified. Plain HTTP is refused except on loopback, unless the settings allow it.
 * Nothing here logs, and no error text holds a URL, since URLs may carry tokens. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <uv.h>

enum {
    HTTP_DEFAULT_TIMEOUT_MS = 30 * 1000,
    HTTP_DEFAULT_MAX_BYTES = 4 * 1024 * 1024,
    HTTP_MAX_REDIRECTS = 5,
};

struct http_settings {
    const char *ca_file;    /* a bundle, or a folder in OpenSSL's form; NULL: the system's */
    const char *user_agent; /* NULL: "Chancellor/VERSION" */
    bool allow_plain_http;
};

/* The check of a `ca_file` setting. */
const char *http_check_ca_file(const char *path);

/* One field of a multipart/form-data body. */
struct http_part {
    const char *name;
    const char *filename;     /* may be NULL */
    const char *content_type; /* may be NULL */
    const void *data;         /* not copied, so it must last as long as the call */
    size_t size;
};

/* Copied by http_start, so it may live on the stack. Only `url` is required. */
struct http_request {
    const char *method; /* NULL: GET */
    const char *url;
    const char *authorization;  /* the header's value */
    const char *const *headers; /* "Name: value" lines, ended by NULL */
    const char *content_type;   /* of `body` */
    const void *body;
    size_t body_size;
    const struct http_part *parts; /* instead of `body` */
    size_t part_count;
    uint64_t timeout_ms; /* for each hop; 0: HTTP_DEFAULT_TIMEOUT_MS */
    size_t max_bytes;    /* of the response's body; 0: HTTP_DEFAULT_MAX_BYTES */
    /* For GET only. Another origin gets neither `authorization` nor `headers`, and HTTPS never leads to HTTP.
     */
    bool follow_redirects;
};

enum http_failure {
    HTTP_ANSWERED,    /* the server answered, with whatever status */
    HTTP_UNREACHABLE, /* no address, no connection, or a connection that broke */
    HTTP_TIMED_OUT,
    HTTP_UNTRUSTED, /* the certificate did not verify */
    HTTP_TOO_LARGE,
    HTTP_FORBIDDEN, /* never sent: a malformed URL or header, plain HTTP, too many redirects */
};

/* Valid only during the callback. */
struct http_response {
    enum http_failure failure;
    const char *error; /* a phrase fit for a log; "" when answered */
    int status;        /* 0 unless answered */
    const char *body;  /* never NULL, and followed by a NUL */
    size_t size;
    struct http_call *call;
};

struct http_client;
struct http_call;

typedef void http_callback(void *context, const struct http_response *response);

struct http_client *http_client_new(uv_loop_t *loop, const struct http_settings *settings);

/* Cancels every call, and may be used from a callback. The memory goes on the loop's next turn. */
void http_client_close(struct http_client *client);

/* Never fails, and never calls back before it returns. `done` runs exactly once unless the call is
 * cancelled; the returned handle is valid until then. */
struct http_call *http_start(struct http_client *client, const struct http_request *request,
                             http_callback *done, void *context);

/* The callback will not run. NULL is ignored, and so is a call from within its own callback. */
void http_cancel(struct http_call *call);

/* A response header by its name in any case, or NULL. Valid as long as the response. */
const char *http_header(const struct http_response *response, const char *name);

/* A header that holds seconds, such as Retry-After, in milliseconds and at most a day; 0 if it is unusable.
 */
uint64_t http_header_ms(const struct http_response *response, const char *name);

/* Whether the same request may fare better later: a network fault, 408, 429 or 5xx. */
bool http_is_transient(const struct http_response *response);
