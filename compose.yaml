services:
  standpat:
    build: .
    env_file: .env
    environment:
      # These override .env, so that the database is always in the volume and its backups never are.
      DATABASE_PATH: /data/standpat.db
      BACKUP_DIR: /backups
    volumes:
      - chips:/data
      - ${BACKUP_DIR:-./backups}:/backups
    depends_on:
      backup-folder:
        condition: service_completed_successfully
    restart: unless-stopped
    stop_grace_period: 30s
    init: true
    # Discord resets the token of a bot that connects more than 1,000 times a day, and Docker restarts at once.
    # So this waits until the container's last start is 90 seconds old.
    entrypoint:
      - sh
      - -c
      - |
        for second in $$(seq 90); do
          [ -n "$$(find /tmp/started -newermt '90 seconds ago' 2>/dev/null)" ] || break
          [ $$second = 1 ] && echo "Waiting until the last start is 90 seconds old."
          sleep 1
        done
        touch /tmp/started
        exec standpat "$$@"
      - standpat

  # Docker makes a missing folder for root, and the bot does not run as root.
  backup-folder:
    build: .
    user: root
    volumes:
      - ${BACKUP_DIR:-./backups}:/backups
    entrypoint: [chown, standpat, /backups]
    healthcheck:
      disable: true

volumes:
  chips:
    # A fixed name keeps the chips when the project's folder is renamed.
    name: standpat-chips
