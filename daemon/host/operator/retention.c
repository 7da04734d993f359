#include "daemon/host/operator/retention.h"

#include "common/moment.h"
#include "storage/tables/access_marks.h"
#include "storage/tables/retention.h"

bool host_apply_retention(struct host *host)
{
    int64_t games_kept = settings_integer(host->settings, "privacy.finished_games_days") * DAY;
    int64_t communities_kept = settings_integer(host->settings, "privacy.removed_communities_days") * DAY;
    if (games_kept && retention_delete_finished(host->db, host->date - games_kept)) return true;
    if (!communities_kept) return false;
    struct access_marks removed =
        access_marks_before(host->db, ACCESS_REMOVED, host->date - communities_kept);
    for (size_t i = 0; i < removed.count; i++)
        if (retention_delete_community(host->db, removed.items[i].subject)) return true;
    return false;
}
