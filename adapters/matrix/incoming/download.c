#include "adapters/matrix/incoming/download.h"

#include <ctype.h>

#include "adapters/matrix/client/ids.h"
#include "adapters/matrix/crypto/attachment.h"
#include "common/sentence.h"
#include "common/strings.h"

static const char too_large[] = UNWORDED("it is larger than 64 KiB");

struct downloading {
    struct task task;
    struct json_object *secrets;

    media_downloaded *done;
    void *context;
};

static void on_downloaded(void *context, const struct api_reply *reply)
{
    struct downloading *downloading = context;
    struct bytes file = reply->bytes;
    const char *fault = NULL;

    if (!reply->ok)
        fault = reply->failure == HTTP_TOO_LARGE ? too_large : UNWORDED("the homeserver could not supply it");
    else if (downloading->secrets &&
             !attachment_decrypt(&downloading->task.arena, downloading->secrets, &file))
        fault = UNWORDED("it could not be decrypted");
    downloading->done(downloading->context, file, fault);
    task_end(&downloading->task);
}

static bool is_media_id(const char *id)
{
    for (const char *at = id; *at; at++)
        if (!isalnum((unsigned char)*at) && *at != '_' && *at != '-') return false;
    return *id != '\0';
}

const char *media_download(struct bot *bot, struct json_object *content, media_downloaded *done,
                           void *context)
{
    struct json_object *secrets = json_get_object(content, "file");
    const char *uri = json_get_text(secrets ? secrets : content, "url");
    const char *server = uri ? after_prefix(uri, "mxc://") : NULL;
    size_t length = server ? server_name_length(server) : 0;
    if (!length || server[length] != '/' || !is_media_id(server + length + 1))
        return UNWORDED("its address is not one of Matrix's");
    if (json_get_integer(json_get_object(content, "info"), "size", 0) > LARGEST_ATTACHMENT) return too_large;
    struct downloading *downloading = task_begin(bot, sizeof *downloading);
    downloading->secrets = task_keep(&downloading->task, json_object_get(secrets));

    downloading->done = done;
    downloading->context = context;
    struct api_request request = {
        .route = "GET /_matrix/client/v1/media/download/{}/{}",
        .arguments = {arena_bytes(&downloading->task.arena, server, length), server + length + 1},
        .is_download = true,
        .retries = 2,
        .max_bytes = LARGEST_ATTACHMENT,
    };
    api_call(bot->api, &request, on_downloaded, downloading);
    return NULL;
}
