#include "adapters/http/driver.h"

#include "adapters/http/url.h"
#include "common/memory.h"

#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

enum { CONNECT_TIMEOUT_MS = 20 * 1000, IDLE_CONNECTIONS = 128 };

struct http_driver {
    CURLM *multi;
    uv_timer_t timer;
    http_driver_callback *finished;
    struct watched_socket *sockets;
    bool closing;
};

struct watched_socket {
    uv_poll_t poll;
    curl_socket_t fd;
    struct http_driver *driver;
    struct watched_socket *next;
};

static void advance(struct http_driver *driver, curl_socket_t fd, int events)
{
    int count;
    if (!driver->closing) curl_multi_socket_action(driver->multi, fd, events, &count);
    const CURLMsg *message;
    while (!driver->closing && (message = curl_multi_info_read(driver->multi, &count)))
        if (message->msg == CURLMSG_DONE) driver->finished(message->easy_handle, message->data.result);
}

static void on_socket_ready(uv_poll_t *poll, int status, int events)
{
    const struct watched_socket *socket = poll->data;
    /* After an error libcurl must try the socket itself, to learn the cause and read what came first. */
    bool readable = status < 0 || (events & UV_READABLE);
    bool writable = status < 0 || (events & UV_WRITABLE);
    advance(socket->driver, socket->fd, (readable ? CURL_CSELECT_IN : 0) | (writable ? CURL_CSELECT_OUT : 0));
}

static void on_timeout(uv_timer_t *timer)
{
    advance(timer->data, CURL_SOCKET_TIMEOUT, 0);
}

static void free_socket(uv_handle_t *handle)
{
    free(handle->data);
}

static void unwatch(struct watched_socket **link)
{
    struct watched_socket *socket = *link;
    *link = socket->next;
    uv_close((uv_handle_t *)&socket->poll, free_socket);
}

static struct watched_socket *watch(struct http_driver *driver, curl_socket_t fd)
{
    struct watched_socket *socket = allocate(1, sizeof *socket);
    if (uv_poll_init_socket(driver->timer.loop, &socket->poll, fd) != 0) {
        free(socket);
        return NULL;
    }
    socket->poll.data = socket;
    socket->fd = fd;
    socket->driver = driver;
    return socket;
}

static int on_socket_change(CURL *easy, curl_socket_t fd, int wanted, void *context, void *unused)
{
    (void)easy;
    (void)unused;
    struct http_driver *driver = context;
    struct watched_socket **link = &driver->sockets;
    while (*link && (*link)->fd != fd)
        link = &(*link)->next;
    if (wanted == CURL_POLL_REMOVE || driver->closing) {
        if (*link) unwatch(link);
        return 0;
    }
    if (!*link) *link = watch(driver, fd);
    /* A socket that cannot be watched costs its own call a timeout; failing here would end them all. */
    int events = ((wanted & CURL_POLL_IN) ? UV_READABLE : 0) | ((wanted & CURL_POLL_OUT) ? UV_WRITABLE : 0);
    if (*link) uv_poll_start(&(*link)->poll, events, on_socket_ready);
    return 0;
}

static int on_timer_change(CURLM *multi, long wait_ms, void *context)
{
    (void)multi;
    struct http_driver *driver = context;
    if (driver->closing) return 0;
    if (wait_ms < 0)
        uv_timer_stop(&driver->timer);
    else
        uv_timer_start(&driver->timer, on_timeout, (uint64_t)wait_ms, 0);
    return 0;
}

static void start_libcurl(void)
{
    if (curl_global_init(CURL_GLOBAL_DEFAULT) != CURLE_OK) abort();
}

static void need_libcurl(void)
{
    static uv_once_t once = UV_ONCE_INIT;
    uv_once(&once, start_libcurl);
}

struct http_driver *http_driver_new(uv_loop_t *loop, http_driver_callback *finished)
{
    need_libcurl();
    struct http_driver *driver = allocate(1, sizeof *driver);
    driver->finished = finished;
    driver->multi = curl_multi_init();
    if (!driver->multi) abort();
    uv_timer_init(loop, &driver->timer);
    driver->timer.data = driver;
    curl_multi_setopt(driver->multi, CURLMOPT_SOCKETFUNCTION, on_socket_change);
    curl_multi_setopt(driver->multi, CURLMOPT_SOCKETDATA, driver);
    curl_multi_setopt(driver->multi, CURLMOPT_TIMERFUNCTION, on_timer_change);
    curl_multi_setopt(driver->multi, CURLMOPT_TIMERDATA, driver);
    curl_multi_setopt(driver->multi, CURLMOPT_MAXCONNECTS, (long)IDLE_CONNECTIONS);
    return driver;
}

void http_driver_add(struct http_driver *driver, CURL *easy)
{
    curl_multi_add_handle(driver->multi, easy);
}

void http_driver_remove(struct http_driver *driver, CURL *easy)
{
    curl_multi_remove_handle(driver->multi, easy);
}

static void free_driver(uv_handle_t *timer)
{
    struct http_driver *driver = timer->data;
    curl_multi_cleanup(driver->multi);
    free(driver);
}

void http_driver_close(struct http_driver *driver)
{
    driver->closing = true;
    while (driver->sockets)
        unwatch(&driver->sockets);
    uv_close((uv_handle_t *)&driver->timer, free_driver);
}

static bool is_folder(const char *path)
{
    struct stat status;
    return path && stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

const char *http_check_ca_file(const char *path)
{
    return access(path, is_folder(path) ? X_OK : R_OK) == 0
               ? NULL
               : "a file of certificates, or a folder of them, that exists and that the daemon may read";
}

/* Given both a bundle and a folder, as Debian's is by default, libcurl parses the whole bundle for each
 * connection, on the event loop. With only a folder it reads one certificate, and with only a bundle it
 * caches it.
 */
static void set_trust(CURL *easy, const char *ca_file)
{
    const char *source = ca_file && *ca_file ? ca_file : NULL;
    if (!source) {
        curl_easy_getinfo(easy, CURLINFO_CAPATH, &source);
        if (!is_folder(source)) return;
    }
    bool is_bundle = !is_folder(source);
    curl_easy_setopt(easy, CURLOPT_CAINFO, is_bundle ? source : NULL);
    curl_easy_setopt(easy, CURLOPT_CAPATH, is_bundle ? NULL : source);
}

CURL *http_easy_new(const struct http_settings *settings)
{
    need_libcurl();
    CURL *easy = curl_easy_init();
    if (!easy) abort();
    curl_easy_setopt(easy, CURLOPT_NOSIGNAL, 1L);
    /* Otherwise ending a call waits, on the event loop, for the thread that is looking up its host's name. */
    curl_easy_setopt(easy, CURLOPT_QUICK_EXIT, 1L);
    curl_easy_setopt(easy, CURLOPT_PROTOCOLS_STR, "http,https");
    curl_easy_setopt(easy, CURLOPT_SSL_VERIFYPEER, 1L);
    curl_easy_setopt(easy, CURLOPT_SSL_VERIFYHOST, 2L);
    curl_easy_setopt(easy, CURLOPT_CONNECTTIMEOUT_MS, (long)CONNECT_TIMEOUT_MS);
    curl_easy_setopt(easy, CURLOPT_TCP_KEEPALIVE, 1L);
    curl_easy_setopt(easy, CURLOPT_UPLOAD_BUFFERSIZE, 24 * 1024L); /* a board, where the default is 64 KiB */
    curl_easy_setopt(easy, CURLOPT_USERAGENT,
                     settings->user_agent ? settings->user_agent : "Chancellor/" CHANCELLOR_VERSION);
    /* HTTP/2 cannot carry a WebSocket's raw bytes. And it would put every request on one connection, which
     * stays in use after a timeout: if that went dead, so would the whole network. */
    curl_easy_setopt(easy, CURLOPT_HTTP_VERSION, (long)CURL_HTTP_VERSION_1_1);
    set_trust(easy, settings->ca_file);
    return easy;
}

const char *http_easy_set_url(CURL *easy, const char *url, bool allow_plain_http)
{
    enum url_kind kind = url_classify(url);
    if (kind == URL_INVALID) return "not an http:// or https:// address";
    if (kind == URL_PLAIN && !allow_plain_http) return "plain HTTP is allowed only on loopback";
    /* A proxy from the environment would carry loopback's clear text off the machine. */
    curl_easy_setopt(easy, CURLOPT_PROXY, kind == URL_PLAIN_LOOPBACK ? "" : NULL);
    curl_easy_setopt(easy, CURLOPT_URL, url);
    return NULL;
}

enum http_failure http_failure_of(CURLcode result)
{
    switch (result) {
    case CURLE_OK: return HTTP_ANSWERED;
    case CURLE_OPERATION_TIMEDOUT: return HTTP_TIMED_OUT;
    case CURLE_PEER_FAILED_VERIFICATION:
    case CURLE_SSL_CACERT_BADFILE: return HTTP_UNTRUSTED;
    default: return HTTP_UNREACHABLE;
    }
}
