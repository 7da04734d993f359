/* The commands that only look. */
#include <inttypes.h>
#include <string.h>

#include "common/strings.h"
#include "daemon/admin/command.h"
#include "daemon/host/games/clocks.h"
#include "daemon/host/games/loaded_game.h"
#include "storage/tables/personal_data.h"

static void list_communities(struct admin_request *request)
{
    admin_list(request, "communities", report_communities);
}

static void list_channels(struct admin_request *request)
{
    admin_list(request, "channels", report_channels);
}

static void list_people(struct admin_request *request)
{
    admin_list(request, "people", report_people);
}

static void list_games(struct admin_request *request)
{
    admin_list(request, "games", report_games);
}

static void list_tournaments(struct admin_request *request)
{
    admin_list(request, "tournaments", report_tournaments);
}

static void list_marks(struct admin_request *request)
{
    admin_list(request, "marks", report_marks);
}

static void list_actions(struct admin_request *request)
{
    admin_list(request, "log", report_actions);
}

static void show_subject(struct admin_request *request, enum id_kind kind, admin_report *summary)
{
    if (!admin_read_id(request, kind)) return;
    struct db *db = request->host->db;
    struct json_object *answer = request->answer;
    struct report_filter filter = {request->subject, 0, request->takes_all, request->most_rows};
    json_set_text(answer, "id", request->subject);
    admin_show_row(request, summary(db, filter));
    json_object_object_add(answer, "marks", report_marks(db, filter));
    json_object_object_add(answer, "settings", report_settings(db, request->subject));
    if (kind != ID_CHANNEL) json_object_object_add(answer, "channels", report_channels(db, filter));
    json_object_object_add(answer, "game_list", report_games(db, filter));
    json_object_object_add(answer, "tournaments", report_tournaments(db, filter));
}

static void show_community(struct admin_request *request)
{
    show_subject(request, ID_COMMUNITY, report_communities);
}

static void show_channel(struct admin_request *request)
{
    show_subject(request, ID_CHANNEL, report_channels);
}

static void show_person(struct admin_request *request)
{
    show_subject(request, ID_PERSON, report_people);
}

/* Returns the number in the first word, or 0 after refusing. */
static int64_t show_numbered(struct admin_request *request, const char *what, admin_report *report)
{
    int64_t number;
    if (!admin_read_number(request, &number)) return 0;
    if (admin_show_row(request, report(request->host->db, (struct report_filter){"", number, true, 1})))
        return number;
    admin_refuse(request, "there is no %s %" PRId64, what, number);
    return 0;
}

/* From the row alone, so that a game whose position cannot be read can still be looked at. */
static void show_game(struct admin_request *request)
{
    struct host *host = request->host;
    struct game_row game;
    int64_t number = show_numbered(request, "game", report_games);
    if (!number || !game_find(host->db, number, &game)) return;
    struct json_object *seats = report_seats(host->db, number);
    json_object_object_add(request->answer, "seats", seats);
    for (size_t i = 0; game.stage == GAME_PLAYING && game.control.time > 0 && i < json_count(seats); i++)
        json_set_integer(json_item(seats, i), "ms_left",
                         clock_left(host, &game, seat_of_player(&game, (int)i + 1)));
    json_set_flag(request->answer, "is_held_for_official", game_is_open(&game) && wait_is_stopped(&game));
    struct buffer record = record_stored(host->db, &game);
    json_set_text(request->answer, "record", buffer_text(&record));
}

static void show_tournament(struct admin_request *request)
{
    int64_t number = show_numbered(request, "tournament", report_tournaments);
    if (number)
        json_object_object_add(request->answer, "entrants", report_entrants(request->host->db, number));
}

static void export_person(struct admin_request *request)
{
    if (!admin_read_id(request, ID_PERSON)) return;
    struct db *db = request->host->db;
    json_object_put(request->answer);
    request->answer = personal_data(db, request->subject);
    struct json_object *games = json_get_array(request->answer, "game");
    for (size_t i = 0; i < json_count(games); i++) {
        struct game_row game;
        if (!game_find(db, json_get_integer(json_item(games, i), "number", 0), &game)) continue;
        struct buffer record = record_stored(db, &game);
        json_set_text(json_item(games, i), "record", buffer_text(&record));
    }
}

/* It changes nothing, but who has read a person's data belongs in the log. */
static void log_export(struct admin_request *request)
{
    request->has_changed = admin_read_id(request, ID_PERSON);
}

const struct admin_command admin_readings[] = {
    {"export", "ID", NULL, 1, 1, export_person},
    {0},
};

const struct admin_command admin_views[] = {
    {"communities", "", "list servers and rooms, the busiest first", 0, 0, list_communities},
    {"channels", "[ID]", "list channels that have had games", 0, 1, list_channels},
    {"people", "[ID]", "list people who have had games", 0, 1, list_people},
    {"games", "[ID] [--all]", "list open games, or all", 0, 1, list_games},
    {"tournaments", "[ID] [--all]", "list open tournaments, or all", 0, 1, list_tournaments},
    {"community", "ID", "show a community", 1, 1, show_community},
    {"channel", "ID", "show a channel", 1, 1, show_channel},
    {"person", "ID", "show a person", 1, 1, show_person},
    {"game", "N", "show a game, with its clocks and record", 1, 1, show_game},
    {"tournament", "N", "show a tournament, with its entrants", 1, 1, show_tournament},
    {"marks", "[ID]", "list suspensions, own limits and removals", 0, 1, list_marks},
    {"log", "[ID]", "list what operators have done, the newest first", 0, 1, list_actions},
    {"export", "ID", "print all that is held on a person, as JSON", 1, 1, log_export},
    {0},
};

/* NULL if the request is for no command of that group. */
static const struct admin_command *command_asked(const struct admin_command *group, const char *text)
{
    struct json_object *asked = json_read(text, strlen(text), NULL);
    const char *name = json_as_text(json_item(json_get_array(asked, "words"), 0));
    while (group->name && !same_word(name, group->name))
        group++;
    json_object_put(asked);
    return group->name ? group : NULL;
}

bool admin_only_lists(const char *text)
{
    const struct admin_command *view = command_asked(admin_views, text);
    /* One reads the networks' clocks, and the other is logged. */
    return view && view->run != show_game && view->run != log_export;
}

bool admin_has_reading(const char *text)
{
    return command_asked(admin_readings, text) != NULL;
}
