services:
  standpat:
    build: .
    env_file: .env
    environment:
      # Overrides .env, so that the database is always in the volume.
      DATABASE_PATH: /data/standpat.db
    volumes:
      - chips:/data
    restart: unless-stopped
    stop_grace_period: 30s

volumes:
  chips:
    # A fixed name keeps the chips when the project's folder is renamed.
    name: standpat-chips
