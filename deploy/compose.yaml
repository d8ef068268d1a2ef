name: airboss
services:
  airboss:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    env_file: ../.env
    environment:
      AIRBOSS_DATABASE: /data/airboss.db
    volumes:
      - games:/data
    # Docker's back-off stops at a minute, so Airboss itself waits longer when the day's connections run low.
    restart: unless-stopped
    stop_grace_period: 30s
    read_only: true
    tmpfs: /tmp
    cap_drop: [ALL]
    logging:
      driver: local
volumes:
  games:
