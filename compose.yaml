# A site for a community. docs/hosting.md says what goes in .env, and what the proxy must do.
name: tagwright

x-tagwright: &tagwright
  build: .
  init: true
  restart: unless-stopped
  stop_grace_period: 20s
  environment:
    TAGWRIGHT_URL: ${TAGWRIGHT_URL:?the public address}
    TAGWRIGHT_SECRET_KEY: ${TAGWRIGHT_SECRET_KEY:?make one with openssl rand -hex 32}
    TAGWRIGHT_HOSTED: "1"
    TAGWRIGHT_STORAGE: /storage
    TAGWRIGHT_SIGN_UP: ${TAGWRIGHT_SIGN_UP:-}
    TAGWRIGHT_API_RATE: ${TAGWRIGHT_API_RATE:-}
    TAGWRIGHT_QUOTA_POSTS: ${TAGWRIGHT_QUOTA_POSTS:-}
    TAGWRIGHT_QUOTA_MB: ${TAGWRIGHT_QUOTA_MB:-}
    TAGWRIGHT_LOG_LEVEL: ${TAGWRIGHT_LOG_LEVEL:-}
    TAGWRIGHT_MAIL_FROM: ${TAGWRIGHT_MAIL_FROM:-}
    EMAIL_URL: ${EMAIL_URL:-}
    DATABASE_URL: postgresql://tagwright:${POSTGRES_PASSWORD:?make one with openssl rand -hex 16}@postgres/tagwright
    REDIS_URL: redis://redis:6379/0
  volumes:
    - storage:/storage
  depends_on:
    migrate:
      condition: service_completed_successfully
    redis:
      condition: service_started

services:
  migrate:
    <<: *tagwright
    command: [migrate, --no-input]
    restart: "no"
    depends_on:
      postgres:
        condition: service_healthy

  web:
    <<: *tagwright
    ports:
      - 127.0.0.1:8000:8000
    healthcheck:
      test:
        - CMD
        - python
        - -c
        - import urllib.request; urllib.request.urlopen("http://127.0.0.1:8000/health/")
      start_period: 30s

  worker:
    <<: *tagwright
    command: [worker]

  postgres:
    image: postgres:15
    restart: unless-stopped
    shm_size: 256mb
    environment:
      POSTGRES_USER: tagwright
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=tagwright]
      interval: 5s
      retries: 20

  redis:
    image: redis:7
    restart: unless-stopped
    # The jobs are in the database, so Redis need keep nothing.
    command: [redis-server, --save, ""]

volumes:
  database:
  storage:
