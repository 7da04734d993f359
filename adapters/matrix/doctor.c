#include "adapters/matrix/doctor.h"

#include <stdlib.h>

#include "adapters/alarm.h"
#include "adapters/matrix/client/discovery.h"
#include "adapters/matrix/client/login.h"
#include "adapters/matrix/crypto/crypto.h"
#include "adapters/matrix/crypto/device_status.h"
#include "common/strings.h"

struct checkup {
    struct bot bot;
    struct matrix_options options;
    struct doctor *doctor;
    struct alarm *end; /* the API cannot be freed from its own callback */
};

static void on_end(void *context)
{
    struct checkup *checkup = context;
    struct bot *bot = &checkup->bot;
    api_free(bot->api);
    crypto_free(bot->crypto);
    rooms_free(bot);
    store_close(bot->store);
    arena_free(&bot->arena);
    alarm_free(checkup->end);
    free(checkup);
}

PRINTF_LIKE(4, 5)
static void report(struct checkup *checkup, enum finding finding, const char *cure, const char *format, ...)
{
    struct buffer what = {.arena = &checkup->bot.arena};
    va_list arguments;
    va_start(arguments, format);
    buffer_vformat(&what, format, arguments);
    va_end(arguments);
    checkup->doctor->report(checkup->doctor, finding, buffer_text(&what), cure);
}

static void end(struct checkup *checkup)
{
    alarm_set(checkup->end, 0);
}

static void on_key_counts(void *context, const struct api_reply *reply)
{
    long long count = json_get_integer(json_get_object(reply->body, "one_time_key_counts"), SIGNED_KEY, 0);
    if (count > 0)
        report(context, FINDING_GOOD, NULL, "the server holds %lld of the device's one-time keys", count);
    else
        report(context, FINDING_WARNING, "start the daemon, which replaces them",
               "the server holds none of the device's one-time keys");
    end(context);
}

/* In groups of four, as clients show it. */
static const char *fingerprint(struct arena *arena, const char *key)
{
    struct buffer text = {.arena = arena};
    for (size_t i = 0; key[i]; i++)
        buffer_format(&text, "%s%c", i && i % 4 == 0 ? " " : "", key[i]);
    return buffer_text(&text);
}

static void report_keys(struct checkup *checkup, const struct device_status *status)
{
    struct bot *bot = &checkup->bot;
    report(checkup, FINDING_GOOD, NULL, "the fingerprint of device %s is %s", bot->device,
           fingerprint(&bot->arena, bot->crypto->own.keys.ed25519));
    if (status->identity == IDENTITY_ROTATED)
        report(checkup, FINDING_FAULT, "restart the daemon, and read its log",
               "the account still has the cross-signing keys from before rotate-key");
    else if (status->is_cross_signed)
        report(checkup, FINDING_GOOD, NULL, "the device is cross-signed");
    else if (status->identity == IDENTITY_FOREIGN)
        report(checkup, FINDING_WARNING, identity_cure(bot->crypto, &bot->arena),
               "strict clients will not talk to the device, since the account has other cross-signing keys");
    else
        report(checkup, FINDING_WARNING, "restart the daemon, and read its log",
               "the device is not cross-signed");
    api_call(bot->api, &(struct api_request){.route = "POST /keys/upload", .body = json_object_new_object()},
             on_key_counts, checkup);
}

static void on_device_status(void *context, const struct device_status *status, const char *why)
{
    struct checkup *checkup = context;
    bool can_renew = checkup->options.password != NULL;
    if (status && !status->unfit && status->is_published) {
        report_keys(checkup, status);
        return;
    }
    if (!status || status->is_unsupported)
        report(checkup, FINDING_FAULT, "ask the homeserver's administrator",
               "the device's keys cannot be checked: %s", why);
    else if (status->unfit)
        report(checkup, can_renew ? FINDING_WARNING : FINDING_FAULT,
               can_renew ? "the next start changes to a new device" : device_cure,
               "encrypted rooms cannot be served from device %s: %s", checkup->bot.device, status->unfit);
    else
        report(checkup, FINDING_GOOD, NULL, "the device's keys will be made at the next start");
    end(checkup);
}

struct tally {
    size_t joined, encrypted;
};

static void count_room(const char *id, void *value, void *context)
{
    const struct room *room = value;
    struct tally *tally = context;
    (void)id;
    tally->joined += room->is_joined;
    tally->encrypted += room->is_joined && room->is_encrypted;
}

static void check_account(struct checkup *checkup)
{
    struct bot *bot = &checkup->bot;
    struct tally tally = {0};
    rooms_load(bot);
    table_each(&bot->rooms, count_room, &tally);
    report(checkup, FINDING_GOOD, NULL, "signed in as %s, in %zu room%s (%zu encrypted)", bot->user,
           tally.joined, plural((int64_t)tally.joined), tally.encrypted);
    if (checkup->options.encryption && bot->device) {
        bot->crypto = crypto_new(bot);
        device_status_query(bot->crypto, on_device_status, checkup);
        return;
    }
    if (checkup->options.encryption)
        report(checkup, FINDING_FAULT, device_cure,
               "encrypted rooms cannot be served: the token belongs to no device");
    else if (tally.encrypted)
        report(checkup, FINDING_WARNING, "switch matrix.encryption on", "the encrypted rooms are not served");
    end(checkup);
}

static void on_whoami(void *context, const struct api_reply *reply)
{
    struct checkup *checkup = context;
    struct bot *bot = &checkup->bot;
    bot->user = arena_string(&bot->arena, json_get_text(reply->body, "user_id"));
    bot->device = arena_string(&bot->arena, json_get_text(reply->body, "device_id"));
    if (reply->ok && login_fits(bot, bot->user)) {
        check_account(checkup);
        return;
    }
    if (reply->ok)
        report(checkup, FINDING_FAULT, "correct matrix.user or matrix.token", "the token is that of %s",
               bot->user ? bot->user : "nobody");
    else if (reply->is_unauthorised && checkup->options.password)
        report(checkup, FINDING_WARNING, "the next start signs in again with the password",
               "the server has withdrawn the token");
    else if (reply->is_unauthorised)
        report(checkup, FINDING_FAULT, login_token_cure, "the server refuses the token");
    else
        report(checkup, FINDING_FAULT, "ask the homeserver's administrator", "the account cannot be used: %s",
               reply->error);
    end(checkup);
}

static void on_login_flows(void *context, const struct api_reply *reply)
{
    struct json_object *flows = json_get_array(reply->body, "flows");
    bool takes_passwords = false;
    for (size_t i = 0; i < json_count(flows); i++)
        takes_passwords |= same_text(json_get_text(json_item(flows, i), "type"), "m.login.password");
    if (takes_passwords)
        report(context, FINDING_GOOD, NULL,
               "the server takes passwords; this one is tried at the first start");
    else
        report(context, FINDING_FAULT, "use matrix.token", "the server takes no passwords");
    end(context);
}

static void on_discovered(void *context, enum result result, const char *why)
{
    struct checkup *checkup = context;
    struct bot *bot = &checkup->bot;
    const char *token = login_known_token(bot, &bot->arena);
    if (result != RESULT_DONE) {
        report(checkup, FINDING_FAULT, "check matrix.homeserver, and this machine's connection", "%s", why);
        end(checkup);
        return;
    }
    report(checkup, FINDING_GOOD, NULL, "the homeserver answers");
    if (token) {
        api_set_token(bot->api, token);
        api_call(bot->api, &(struct api_request){.route = "GET /account/whoami"}, on_whoami, checkup);
    } else {
        api_call(bot->api, &(struct api_request){.route = "GET /login", .is_anonymous = true}, on_login_flows,
                 checkup);
    }
}

void matrix_run_doctor(struct doctor *doctor)
{
    struct matrix_options options;
    struct problem problem;
    if (!matrix_options_read(doctor->settings, &options, &problem)) {
        doctor->report(doctor, FINDING_FAULT, problem.text, "correct the [matrix] section");
        return;
    }
    struct checkup *checkup = allocate(1, sizeof *checkup);
    checkup->options = options;
    checkup->doctor = doctor;
    checkup->end = alarm_new(doctor->loop, on_end, checkup);
    checkup->bot = (struct bot){
        .loop = doctor->loop,
        .options = &checkup->options,
        .keys = &doctor->state_keys,
        .store = store_open(NULL, &doctor->state_keys, doctor->state, doctor->state_count),
        .api = api_new(doctor->loop, &options.http),
    };
    discover_homeserver(&checkup->bot, on_discovered, checkup);
}
