# Alert rules for Prometheus. They expect the scrape job to be called `chancellor`.
groups:
  - name: chancellor
    rules:
      - alert: ChancellorDown
        expr: up{job="chancellor"} == 0
        for: 2m
        labels: { severity: critical }
        annotations: { summary: "The daemon does not answer. See journalctl -u chancellor." }
      - alert: ChancellorDatabaseFailing
        expr: chancellor_database_up == 0
        for: 2m
        labels: { severity: critical }
        annotations: { summary: "The database is failing, and messages wait. The log has the cause." }
      - alert: ChancellorNetworkDown
        expr: chancellor_network_up == 0 and chancellor_network_held == 1
        for: 5m
        labels: { severity: critical }
        annotations: { summary: "A network cannot be heard, and its clocks stand still. Run chancellor doctor." }
      - alert: ChancellorWorkRefused
        expr: increase(chancellor_refusals_total[1h]) > 0
        labels: { severity: warning }
        annotations: { summary: "Some work could not be stored, which means a bug or damage. See the log." }
      - alert: ChancellorOutboxOld
        expr: chancellor_outbox_age_seconds > 300
        for: 5m
        labels: { severity: warning }
        annotations: { summary: "A reply has waited for over 5 minutes. Run chancellor admin outbox." }
      - alert: ChancellorBoardsSlow
        expr: histogram_quantile(0.95, rate(chancellor_time_to_board_seconds_bucket[10m])) > 5
        for: 10m
        labels: { severity: warning }
        annotations: { summary: "One board in twenty takes over 5 seconds. Run chancellor admin outbox." }
      - alert: ChancellorClocksPaused
        expr: chancellor_clocks_paused == 1
        for: 6h
        labels: { severity: warning }
        annotations: { summary: "All clocks are still paused. Run chancellor admin resume." }
      - alert: ChancellorBackupOld
        expr: min by (job) (chancellor_backup_age_seconds) > 2 * 86400
        labels: { severity: warning }
        annotations: { summary: "The newest backup is over two days old. See journalctl -u chancellor-backup." }
      - alert: ChancellorBackupMissing
        expr: count by (job) (chancellor_database_up) unless count by (job) (chancellor_backup_age_seconds)
        for: 2d
        labels: { severity: warning }
        annotations: { summary: "No backup has been made. Run chancellor backup." }
