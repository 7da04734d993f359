#include "daemon/host/people/armies.h"

#include "common/strings.h"
#include "daemon/host/people/access.h"
#include "storage/tables/armies.h"

struct host_result host_save_army(struct host *host, const struct actor *actor, const struct army *army)
{
    struct host_result access = access_check(host, actor);
    if (host_refused(access)) return access;
    const char *person = actor->person.id, *key = army_key(host_arena(host), army->name);
    if (!*key) return person_refuse(host, REFUSED_NAMELESS_ARMY);
    char mark = army_name_mark(key);
    if (mark) {
        struct person_refusal refusal = {.code = REFUSED_MARK_IN_ARMY_NAME, .mark = {mark}};
        return (struct host_result){.refusal.person =
                                        arena_bytes(host_arena(host), &refusal, sizeof refusal)};
    }
    if (!saved_army_text(host->db, person, key) && armies_of(host->db, person).count >= MOST_SAVED_ARMIES)
        return person_refuse(host, REFUSED_TOO_MANY_ARMIES);
    army_store(host->db, person, &(struct saved_army){key, army->name, army->price}, army->text);
    return NOT_REFUSED;
}

void host_delete_army(struct host *host, const struct actor *actor, const char *key)
{
    army_remove(host->db, actor->person.id, key);
}

bool army_text_is_shipped(const char *text)
{
    for (size_t i = 0; text && i < SHIPPED_ARMIES; i++)
        if (same_text(text, army_shipped(i)->text)) return true;
    return !text;
}
