#include "adapters/discord/doctor.h"

#include <stdlib.h>

#include "adapters/alarm.h"
#include "adapters/discord/api/account.h"
#include "adapters/discord/gateway/gateway.h"

struct checkup {
    struct doctor *doctor;
    struct http_client *http;
    struct rest *rest;
    struct alarm *end; /* `rest` cannot be freed from its own callback */
};

static void on_end(void *context)
{
    struct checkup *checkup = context;
    rest_free(checkup->rest);
    http_client_close(checkup->http);
    alarm_free(checkup->end);
    free(checkup);
}

/* Takes `what`. */
static void report(struct checkup *checkup, enum finding finding, char *what, const char *cure)
{
    checkup->doctor->report(checkup->doctor, finding, what, cure);
    free(what);
}

static void report_failure(struct checkup *checkup, const struct rest_reply *reply)
{
    if (reply->status == 401)
        report(checkup, FINDING_FAULT, copy_string("Discord refuses the token"), token_cure);
    else
        report(checkup, FINDING_FAULT,
               format_string("Discord's API cannot be used: %s",
                             reply->ok ? "the answer is not Discord's" : reply->error),
               "check this machine's connection, and discord.api if you have set it");
}

static void on_budget(void *context, const struct rest_reply *reply)
{
    struct checkup *checkup = context;
    struct json_object *limit = json_get_object(reply->body, "session_start_limit");
    long long left = json_get_integer(limit, "remaining", 0);
    bool is_low = left - IDENTIFIES_NEVER_USED < IDENTIFIES_RATIONED_BELOW;
    if (!reply->ok || !limit)
        report_failure(checkup, reply);
    else
        report(checkup, is_low ? FINDING_WARNING : FINDING_GOOD,
               format_string("%lld of today's Gateway sessions are left", left),
               is_low ? "find what keeps restarting; until the count is renewed, connecting is slowed down"
                      : NULL);
    alarm_set(checkup->end, 0);
}

static void report_account(struct checkup *checkup, const struct account *account)
{
    report(checkup, FINDING_GOOD, format_string("the token is that of %s", account->name), NULL);
    if (account->has_endpoint)
        report(checkup, FINDING_FAULT,
               copy_string("slash commands and buttons are being sent to another server"),
               "clear Interactions Endpoint URL on the developer portal's General Information page");
    report(checkup, FINDING_GOOD,
           copy_string(
               account->reads_content
                   ? "Message Content Intent is on: !chess and typed moves work too"
                   : "Message Content Intent is off: slash commands, buttons, mentions and direct messages "
                     "work; switch it on, on the developer portal's Bot page, for !chess and typed moves"),
           NULL);
    char *invite = account_invite(account);
    report(checkup, FINDING_GOOD, format_string("invite link: %s", invite), NULL);
    free(invite);
    if (account->guilds == 0)
        report(checkup, FINDING_WARNING, copy_string("the bot is in no server yet"), "open the invite link");
}

static void on_account(void *context, const struct rest_reply *reply)
{
    struct checkup *checkup = context;
    struct account account = account_read(reply);
    if (account.application) {
        report_account(checkup, &account);
        rest_call(checkup->rest, &(struct rest_request){.route = GATEWAY_ROUTE}, on_budget, checkup);
    } else {
        report_failure(checkup, reply);
        alarm_set(checkup->end, 0);
    }
}

void discord_run_doctor(struct doctor *doctor)
{
    struct http_settings http = account_http_settings(doctor->settings);
    struct rest_settings rest = account_rest_settings(doctor->settings);
    struct checkup *checkup = allocate(1, sizeof *checkup);
    checkup->doctor = doctor;
    checkup->http = http_client_new(doctor->loop, &http);
    checkup->rest = rest_new(doctor->loop, checkup->http, &rest);
    checkup->end = alarm_new(doctor->loop, on_end, checkup);
    rest_call(checkup->rest, &(struct rest_request){.route = ACCOUNT_ROUTE}, on_account, checkup);
}
