/* The HTTP client against a small server on loopback, which runs on the same loop. */
#include "adapters/http/backoff.h"
#include "adapters/http/client.h"
#include "adapters/http/stream.h"
#include "adapters/http/url.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "tests/support/unit.h"

enum { ROOM = 4096 };

/* Answers each request that holds `last_bytes` with `reply`, or never if that is empty. */
struct server {
    uv_tcp_t listener;
    char url[64];
    char reply[ROOM];
    const char *last_bytes;
    char request[ROOM];
    size_t request_size;
    int requests;
};

struct outcome {
    bool done;
    enum http_failure failure;
    int status;
    char body[ROOM];
    uint64_t retry_after_ms;
};

static uv_loop_t loop;
static struct http_client *client;
static struct server first;
static struct server second;

static void free_data(uv_handle_t *handle)
{
    free(handle);
}

static void on_alloc(uv_handle_t *handle, size_t suggested, uv_buf_t *buffer)
{
    (void)suggested;
    struct server *server = handle->data;
    *buffer =
        uv_buf_init(server->request + server->request_size, (unsigned)(ROOM - 1 - server->request_size));
}

static void on_read(uv_stream_t *peer, ssize_t count, const uv_buf_t *buffer)
{
    (void)buffer;
    struct server *server = peer->data;
    if (count > 0) {
        server->request_size += (size_t)count;
        server->request[server->request_size] = '\0';
        if (!strstr(server->request, server->last_bytes)) return;
        server->requests++;
        if (!server->reply[0]) return;
        uv_buf_t reply = uv_buf_init(server->reply, (unsigned)strlen(server->reply));
        uv_try_write(peer, &reply, 1);
    }
    if (count != 0) uv_close((uv_handle_t *)peer, free_data);
}

static void on_connection(uv_stream_t *listener, int status)
{
    assert_int_equal(status, 0);
    struct server *server = listener->data;
    uv_tcp_t *peer = malloc(sizeof *peer);
    uv_tcp_init(&loop, peer);
    peer->data = server;
    server->request_size = 0;
    uv_accept(listener, (uv_stream_t *)peer);
    uv_read_start((uv_stream_t *)peer, on_alloc, on_read);
}

static void server_start(struct server *server)
{
    *server = (struct server){.last_bytes = "\r\n\r\n"};
    struct sockaddr_in address;
    int length = sizeof address;
    uv_ip4_addr("127.0.0.1", 0, &address);
    uv_tcp_init(&loop, &server->listener);
    server->listener.data = server;
    uv_tcp_bind(&server->listener, (struct sockaddr *)&address, 0);
    uv_listen((uv_stream_t *)&server->listener, 8, on_connection);
    uv_tcp_getsockname(&server->listener, (struct sockaddr *)&address, &length);
    snprintf(server->url, sizeof server->url, "http://127.0.0.1:%d/", ntohs(address.sin_port));
}

static void answer(struct server *server, const char *status_and_headers, const char *body)
{
    snprintf(server->reply, ROOM, "HTTP/1.1 %s\r\nConnection: close\r\nContent-Length: %zu\r\n\r\n%s",
             status_and_headers, strlen(body), body);
}

static void redirect(struct server *from, const struct server *to)
{
    char head[128];
    snprintf(head, sizeof head, "307 Elsewhere\r\nLocation: %smoved", to->url);
    answer(from, head, "stale");
}

static int set_up(void **state)
{
    (void)state;
    uv_loop_init(&loop);
    server_start(&first);
    server_start(&second);
    client = http_client_new(&loop, &(struct http_settings){0});
    return 0;
}

static int tear_down(void **state)
{
    (void)state;
    if (client) http_client_close(client);
    uv_close((uv_handle_t *)&first.listener, NULL);
    uv_close((uv_handle_t *)&second.listener, NULL);
    uv_run(&loop, UV_RUN_DEFAULT);
    return uv_loop_close(&loop);
}

static void on_done(void *context, const struct http_response *response)
{
    struct outcome *outcome = context;
    *outcome = (struct outcome){.done = true, .failure = response->failure, .status = response->status};
    outcome->retry_after_ms = http_header_ms(response, "retry-after");
    snprintf(outcome->body, ROOM, "%s", response->body);
    assert_null(strstr(response->error, "127.0.0.1"));
    uv_stop(&loop); /* or a turn that began with this call would go on to wait for more */
}

static struct outcome fetch(struct http_request request)
{
    struct outcome outcome = {0};
    http_start(client, &request, on_done, &outcome);
    assert_false(outcome.done);
    while (!outcome.done)
        uv_run(&loop, UV_RUN_ONCE);
    return outcome;
}

static void carries_method_headers_and_bodies(void **state)
{
    (void)state;
    first.last_bytes = "ping";
    answer(&first, "429 Slow down\r\nRetry-After: 1.5", "pong");
    struct outcome outcome = fetch((struct http_request){.method = "PATCH",
                                                         .url = first.url,
                                                         .authorization = "Bearer secret",
                                                         .headers = (const char *[]){"X-Reason: test", NULL},
                                                         .content_type = "text/plain",
                                                         .body = "ping",
                                                         .body_size = 4});
    assert_int_equal(outcome.status, 429);
    assert_int_equal(outcome.retry_after_ms, 1500);
    assert_string_equal(outcome.body, "pong");
    assert_non_null(strstr(first.request, "PATCH / HTTP/1.1\r\n"));
    assert_non_null(strstr(first.request, "Authorization: Bearer secret\r\n"));
    assert_non_null(strstr(first.request, "X-Reason: test\r\n"));
    assert_non_null(strstr(first.request, "Content-Type: text/plain\r\n"));
}

static void sends_a_form(void **state)
{
    (void)state;
    first.last_bytes = "--\r\n";
    answer(&first, "200 OK", "");
    struct http_part part = {"files[0]", "board.png", "image/png", "PNG", 3};
    fetch((struct http_request){.method = "POST", .url = first.url, .parts = &part, .part_count = 1});
    assert_non_null(strstr(first.request, "Content-Type: multipart/form-data; boundary="));
    assert_non_null(
        strstr(first.request, "filename=\"board.png\"\r\nContent-Type: image/png\r\n\r\nPNG\r\n"));
}

static void limits_time_and_size(void **state)
{
    (void)state;
    assert_int_equal(fetch((struct http_request){.url = first.url, .timeout_ms = 20}).failure,
                     HTTP_TIMED_OUT);
    answer(&second, "200 OK", "12345");
    assert_int_equal(fetch((struct http_request){.url = second.url, .max_bytes = 4}).failure, HTTP_TOO_LARGE);
    assert_int_equal(fetch((struct http_request){.url = second.url, .max_bytes = 5}).status, 200);
}

static void a_redirect_to_another_origin_loses_the_credentials(void **state)
{
    (void)state;
    redirect(&first, &second);
    answer(&second, "200 OK", "here");
    struct http_request request = {.url = first.url, .authorization = "Bearer secret"};
    assert_int_equal(fetch(request).status, 307);
    request.follow_redirects = true;
    assert_string_equal(fetch(request).body, "here");
    assert_null(strstr(second.request, "secret"));
}

static void redirects_are_bounded(void **state)
{
    (void)state;
    redirect(&first, &first);
    struct http_request request = {
        .url = first.url, .authorization = "Bearer secret", .follow_redirects = true};
    assert_int_equal(fetch(request).failure, HTTP_FORBIDDEN);
    assert_int_equal(first.requests, 1 + HTTP_MAX_REDIRECTS);
    assert_non_null(strstr(first.request, "secret"));
}

static void refuses_bad_requests_unsent(void **state)
{
    (void)state;
    assert_int_equal(fetch((struct http_request){.url = "not a url"}).failure, HTTP_FORBIDDEN);
    assert_int_equal(fetch((struct http_request){.url = first.url, .authorization = "a\r\nb: c"}).failure,
                     HTTP_FORBIDDEN);
    assert_int_equal(first.requests, 0);
}

static void close_client(void *context, const struct http_response *response)
{
    (void)context;
    (void)response;
    http_client_close(client);
    client = NULL;
    uv_stop(&loop);
}

static void cancelled_calls_stay_silent(void **state)
{
    (void)state;
    struct outcome outcome = {0};
    struct http_call *call = http_start(client, &(struct http_request){.url = first.url}, on_done, &outcome);
    while (first.requests == 0)
        uv_run(&loop, UV_RUN_ONCE);
    http_cancel(call);
    answer(&second, "200 OK", "");
    http_start(client, &(struct http_request){.url = first.url}, on_done, &outcome);
    http_start(client, &(struct http_request){.url = second.url}, close_client, NULL);
    while (client)
        uv_run(&loop, UV_RUN_ONCE);
    assert_false(outcome.done);
}

struct conversation {
    struct http_stream *stream;
    char heard[ROOM];
    size_t size;
};

static void on_opened(void *context, enum http_failure failure, const char *error)
{
    struct conversation *conversation = context;
    assert_string_equal(error, "");
    assert_int_equal(failure, HTTP_ANSWERED);
    assert_int_equal(http_stream_write(conversation->stream, "hello\r\n\r\n", 9), 9);
}

static void on_ready(void *context)
{
    struct conversation *talk = context;
    ssize_t count;
    while ((count = http_stream_read(talk->stream, talk->heard + talk->size, ROOM - 1 - talk->size)) > 0)
        talk->size += (size_t)count;
    if (count != HTTP_STREAM_AGAIN) {
        http_stream_close(talk->stream);
        talk->stream = NULL;
    }
}

static void a_stream_carries_raw_bytes(void **state)
{
    (void)state;
    snprintf(first.reply, ROOM, "raw bytes");
    char url[80];
    snprintf(url, sizeof url, "ws%.60s", first.url + strlen("http"));
    struct conversation conversation = {0};
    conversation.stream =
        http_stream_open(&loop, &(struct http_settings){0}, url,
                         &(struct http_stream_callbacks){on_opened, on_ready}, &conversation);
    while (conversation.stream)
        uv_run(&loop, UV_RUN_ONCE);
    assert_string_equal(conversation.heard, "raw bytes");
}

static void only_loopback_counts_as_loopback(void **state)
{
    (void)state;
    assert_int_equal(url_classify("http://LOCALHOST:1/"), URL_PLAIN_LOOPBACK);
    assert_int_equal(url_classify("http://127.9.9.9/"), URL_PLAIN_LOOPBACK);
    assert_int_equal(url_classify("http://[::1]:1/"), URL_PLAIN_LOOPBACK);
    assert_int_equal(url_classify("http://127.0.0.1.example.invalid/"), URL_PLAIN);
    assert_int_equal(url_classify("http://localhost@example.invalid/"), URL_PLAIN);
    assert_int_equal(url_classify("HTTPS://example.invalid"), URL_SECURE);
    assert_int_equal(url_classify("file:///tmp/x"), URL_INVALID);
}

static void backoff_doubles_up_to_its_limit(void **state)
{
    (void)state;
    struct backoff backoff = {.first_ms = 100, .longest_ms = 1000};
    for (uint32_t i = 0, span = 100; i < 100; i++, span = span < 500 ? 2 * span : 1000)
        assert_in_range(backoff_next_ms(&backoff), span / 2, span);
    backoff_reset(&backoff);
    assert_in_range(backoff_next_ms(&backoff), 50, 100);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(carries_method_headers_and_bodies, set_up, tear_down),
        cmocka_unit_test_setup_teardown(sends_a_form, set_up, tear_down),
        cmocka_unit_test_setup_teardown(limits_time_and_size, set_up, tear_down),
        cmocka_unit_test_setup_teardown(a_redirect_to_another_origin_loses_the_credentials, set_up,
                                        tear_down),
        cmocka_unit_test_setup_teardown(redirects_are_bounded, set_up, tear_down),
        cmocka_unit_test_setup_teardown(refuses_bad_requests_unsent, set_up, tear_down),
        cmocka_unit_test_setup_teardown(cancelled_calls_stay_silent, set_up, tear_down),
        cmocka_unit_test_setup_teardown(a_stream_carries_raw_bytes, set_up, tear_down),
        cmocka_unit_test(only_loopback_counts_as_loopback),
        cmocka_unit_test(backoff_doubles_up_to_its_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
