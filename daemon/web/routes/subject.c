#include "daemon/web/routes/subject.h"

#include "daemon/host/people/preferences.h"
#include "daemon/host/sharing/watch_links.h"

bool link_reaches(struct host *host, const struct page_link *link, const struct game_row *game)
{
    enum seat seat;
    return seat_of_person(game, link->person.id, &seat) &&
           channel_is_in_reach(host, game->seats[seat].venue.channel, link->venue.channel);
}

struct view view_of(struct host *host, const struct subject *subject)
{
    struct page_link link;
    if (subject->link_hash && !page_link_find(host->db, subject->link_hash, host->date, &link))
        return (struct view){0};
    if (subject->token && !token_read(host, subject->token, &(struct shared){0})) return (struct view){0};
    switch (subject->kind) {
    case SUBJECT_TOURNAMENT: return tournament_view(host, subject->number);
    case SUBJECT_LIST: return list_view(host, &link);
    default: return game_view(host, subject->number, subject->person);
    }
}
