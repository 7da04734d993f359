#include "adapters/http/client.h"

#include "adapters/http/driver.h"
#include "adapters/http/url.h"
#include "common/buffer.h"
#include "common/memory.h"

#include <stdlib.h>
#include <string.h>
#include <sys/queue.h>

enum { DAY_SECONDS = 24 * 60 * 60 };

struct http_client {
    struct http_driver *driver;
    CURL *prototype; /* holds the settings; each call starts as a copy */
    bool allow_plain_http;
    uv_timer_t refusals; /* reports the calls that were never sent */
    LIST_HEAD(, http_call) calls;
};

struct http_call {
    LIST_ENTRY(http_call) link;
    struct http_client *client;
    CURL *easy;
    struct curl_slist *headers;
    curl_mime *form;
    struct buffer body;
    size_t max_bytes;
    int redirects;
    bool follows_redirects;
    bool too_large;
    bool reporting;
    const char *refusal;
    http_callback *done;
    void *context;
};

static void detach(struct http_call *call)
{
    LIST_REMOVE(call, link);
    http_driver_remove(call->client->driver, call->easy);
}

static void call_free(struct http_call *call)
{
    curl_easy_cleanup(call->easy);
    curl_slist_free_all(call->headers);
    curl_mime_free(call->form);
    buffer_free(&call->body);
    free(call);
}

static void report(struct http_call *call, enum http_failure failure, const char *error)
{
    struct http_response response = {.failure = failure, .error = error, .body = "", .call = call};
    if (failure == HTTP_ANSWERED) {
        long status = 0;
        curl_easy_getinfo(call->easy, CURLINFO_RESPONSE_CODE, &status);
        response.status = (int)status;
        response.body = buffer_text(&call->body);
        response.size = call->body.length;
    }
    detach(call);
    call->reporting = true;
    call->done(call->context, &response);
    call_free(call);
}

/* One at a time, since a callback may cancel other calls or close the client. */
static void report_refusal(uv_timer_t *timer)
{
    struct http_client *client = timer->data;
    struct http_call *call = LIST_FIRST(&client->calls);
    while (call && !call->refusal)
        call = LIST_NEXT(call, link);
    if (!call) return;
    uv_timer_start(timer, report_refusal, 0, 0);
    report(call, HTTP_FORBIDDEN, call->refusal);
}

/* Returns why the redirect is not followed, or NULL. */
static const char *redirect(struct http_call *call, const char *location)
{
    const char *current = NULL;
    curl_easy_getinfo(call->easy, CURLINFO_EFFECTIVE_URL, &current);
    if (++call->redirects > HTTP_MAX_REDIRECTS) return "too many redirects";
    if (url_classify(current) == URL_SECURE && url_classify(location) != URL_SECURE)
        return "redirected away from HTTPS";
    if (!url_same_origin(current, location)) curl_easy_setopt(call->easy, CURLOPT_HTTPHEADER, NULL);
    const char *refusal = http_easy_set_url(call->easy, location, call->client->allow_plain_http);
    if (refusal) return refusal;
    buffer_truncate(&call->body, 0);
    http_driver_remove(call->client->driver, call->easy);
    http_driver_add(call->client->driver, call->easy);
    return NULL;
}

static void on_finished(CURL *easy, CURLcode result)
{
    struct http_call *call = NULL;
    const char *location = NULL;
    curl_easy_getinfo(easy, CURLINFO_PRIVATE, &call);
    curl_easy_getinfo(easy, CURLINFO_REDIRECT_URL, &location);
    if (call->too_large) {
        report(call, HTTP_TOO_LARGE, "the answer is too large");
    } else if (result != CURLE_OK) {
        report(call, http_failure_of(result), curl_easy_strerror(result));
    } else if (location && call->follows_redirects) {
        const char *refusal = redirect(call, location);
        if (refusal) report(call, HTTP_FORBIDDEN, refusal);
    } else {
        report(call, HTTP_ANSWERED, "");
    }
}

static size_t on_data(char *data, size_t size, size_t count, void *context)
{
    struct http_call *call = context;
    size_t length = size * count;
    call->too_large = length > call->max_bytes - call->body.length;
    if (call->too_large) return 0;
    buffer_add(&call->body, data, length);
    return length;
}

static void add_header(struct http_call *call, const char *name, const char *value)
{
    if (!value) return;
    if (strpbrk(value, "\r\n")) call->refusal = "a header holds a line break";
    struct buffer line = {0};
    buffer_format(&line, "%s%s", name, value);
    call->headers = curl_slist_append(call->headers, buffer_text(&line));
    buffer_free(&line);
}

static void set_headers(struct http_call *call, const struct http_request *request)
{
    add_header(call, "Expect:", ""); /* otherwise libcurl waits for "100 Continue" before a large body */
    add_header(call, "Authorization: ", request->authorization);
    add_header(call, "Content-Type: ", request->content_type);
    for (const char *const *line = request->headers; line && *line; line++)
        add_header(call, "", *line);
    curl_easy_setopt(call->easy, CURLOPT_HTTPHEADER, call->headers);
}

struct part_reader {
    const char *data;
    size_t size, at;
};

static size_t read_part(char *out, size_t size, size_t count, void *context)
{
    struct part_reader *reader = context;
    size_t left = reader->size - reader->at, length = size * count < left ? size * count : left;
    if (length) memcpy(out, reader->data + reader->at, length);
    reader->at += length;
    return length;
}

/* libcurl starts again if a connection that it had kept turns out to be dead. */
static int seek_part(void *context, curl_off_t offset, int origin)
{
    struct part_reader *reader = context;
    if (origin != SEEK_SET || offset < 0 || (size_t)offset > reader->size) return CURL_SEEKFUNC_CANTSEEK;
    reader->at = (size_t)offset;
    return CURL_SEEKFUNC_OK;
}

static void set_form(struct http_call *call, const struct http_request *request)
{
    call->form = curl_mime_init(call->easy);
    for (size_t i = 0; i < request->part_count; i++) {
        const struct http_part *part = &request->parts[i];
        curl_mimepart *field = curl_mime_addpart(call->form);
        curl_mime_name(field, part->name);
        curl_mime_filename(field, part->filename);
        curl_mime_type(field, part->content_type);
        struct part_reader *reader = allocate(1, sizeof *reader);
        *reader = (struct part_reader){part->data, part->size, 0};
        curl_mime_data_cb(field, (curl_off_t)part->size, read_part, seek_part, free, reader);
    }
    curl_easy_setopt(call->easy, CURLOPT_MIMEPOST, call->form);
    curl_easy_setopt(call->easy, CURLOPT_BUFFERSIZE,
                     4096L); /* many are under way, and their answers are short */
}

static void set_method(struct http_call *call, const struct http_request *request)
{
    const char *method = request->method ? request->method : "GET";
    if (strcmp(method, "GET") == 0) {
        call->follows_redirects = request->follow_redirects;
        return;
    }
    curl_easy_setopt(call->easy, CURLOPT_CUSTOMREQUEST, method);
    if (strcmp(method, "HEAD") == 0) {
        curl_easy_setopt(call->easy, CURLOPT_NOBODY, 1L);
    } else if (request->part_count) {
        set_form(call, request);
    } else if (request->body_size || strcmp(method, "DELETE") != 0) {
        if (!request->content_type)
            add_header(call, "Content-Type:", ""); /* otherwise libcurl labels it a form */
        curl_easy_setopt(call->easy, CURLOPT_POSTFIELDSIZE_LARGE, (curl_off_t)request->body_size);
        curl_easy_setopt(call->easy, CURLOPT_COPYPOSTFIELDS, request->body_size ? request->body : "");
    }
}

struct http_call *http_start(struct http_client *client, const struct http_request *request,
                             http_callback *done, void *context)
{
    struct http_call *call = allocate(1, sizeof *call);
    call->client = client;
    call->done = done;
    call->context = context;
    call->max_bytes = request->max_bytes ? request->max_bytes : HTTP_DEFAULT_MAX_BYTES;
    call->easy = curl_easy_duphandle(client->prototype);
    if (!call->easy) abort();
    uint64_t timeout_ms = request->timeout_ms ? request->timeout_ms : HTTP_DEFAULT_TIMEOUT_MS;
    curl_easy_setopt(call->easy, CURLOPT_TIMEOUT_MS, (long)timeout_ms);
    curl_easy_setopt(call->easy, CURLOPT_PRIVATE, call);
    curl_easy_setopt(call->easy, CURLOPT_WRITEDATA, call);
    call->refusal = http_easy_set_url(call->easy, request->url, client->allow_plain_http);
    set_method(call, request);
    set_headers(call, request);

    LIST_INSERT_HEAD(&client->calls, call, link);
    if (call->refusal)
        uv_timer_start(&client->refusals, report_refusal, 0, 0);
    else
        http_driver_add(client->driver, call->easy);
    return call;
}

void http_cancel(struct http_call *call)
{
    if (!call || call->reporting) return;
    detach(call);
    call_free(call);
}

struct http_client *http_client_new(uv_loop_t *loop, const struct http_settings *settings)
{
    struct http_client *client = allocate(1, sizeof *client);
    client->driver = http_driver_new(loop, on_finished);
    client->allow_plain_http = settings->allow_plain_http;
    client->prototype = http_easy_new(settings);
    curl_easy_setopt(client->prototype, CURLOPT_WRITEFUNCTION, on_data);
    curl_easy_setopt(client->prototype, CURLOPT_ACCEPT_ENCODING, "");
    curl_easy_setopt(client->prototype, CURLOPT_PATH_AS_IS, 1L); /* an id of ".." must not climb the path */
    uv_timer_init(loop, &client->refusals);
    client->refusals.data = client;
    LIST_INIT(&client->calls);
    return client;
}

static void free_client(uv_handle_t *timer)
{
    free(timer->data);
}

void http_client_close(struct http_client *client)
{
    for (struct http_call *call = LIST_FIRST(&client->calls), *next; call; call = next) {
        next = LIST_NEXT(call, link);
        http_cancel(call);
    }
    curl_easy_cleanup(client->prototype);
    http_driver_close(client->driver);
    uv_close((uv_handle_t *)&client->refusals, free_client);
}

const char *http_header(const struct http_response *response, const char *name)
{
    struct curl_header *header = NULL;
    if (response->failure != HTTP_ANSWERED ||
        curl_easy_header(response->call->easy, name, 0, CURLH_HEADER, -1, &header) != CURLHE_OK)
        return NULL;
    return header->value;
}

uint64_t http_header_ms(const struct http_response *response, const char *name)
{
    const char *value = http_header(response, name);
    double seconds = value ? strtod(value, NULL) : 0;
    if (!(seconds > 0)) return 0;
    return (uint64_t)((seconds < DAY_SECONDS ? seconds : DAY_SECONDS) * 1000 + 0.5);
}

bool http_is_transient(const struct http_response *response)
{
    if (response->failure == HTTP_ANSWERED)
        return response->status == 408 || response->status == 429 || response->status >= 500;
    return response->failure != HTTP_TOO_LARGE && response->failure != HTTP_FORBIDDEN;
}
