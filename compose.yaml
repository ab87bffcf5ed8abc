# The scaled-out layout. Put an HTTPS proxy in front of the two web ports: see docs/hosting.md.
x-site: &site
  build: .
  restart: unless-stopped
  environment:
    # The password stays out of the address, where some characters would need escaping.
    DATABASE_URL: postgres://queens@postgres/queens
    PGPASSWORD: ${POSTGRES_PASSWORD:?set POSTGRES_PASSWORD}
    REDIS_URL: redis://redis:6379/0
    SQ_BASE_URL: ${SQ_BASE_URL:-http://127.0.0.1:8000}
    # Empty means the default.
    EMAIL_URL: ${EMAIL_URL:-}
    SQ_ALLOWED_HOSTS: ${SQ_ALLOWED_HOSTS:-}
    SQ_BACKUP_COPY: ${SQ_BACKUP_COPY:-}
    SQ_BACKUPS: ${SQ_BACKUPS:-}
    SQ_BOT_DELAY: ${SQ_BOT_DELAY:-}
    SQ_EXTRA_PUSH_ORIGINS: ${SQ_EXTRA_PUSH_ORIGINS:-}
    SQ_EXTRA_CHAT_ORIGINS: ${SQ_EXTRA_CHAT_ORIGINS:-}
    SQ_MAIL_FROM: ${SQ_MAIL_FROM:-}
    SQ_METRICS_TOKEN: ${SQ_METRICS_TOKEN:-}
    SQ_REQUESTS_PER_SECOND: ${SQ_REQUESTS_PER_SECOND:-}
    SQ_SECRET_KEY: ${SQ_SECRET_KEY:-}
    SQ_SIGNUP: ${SQ_SIGNUP:-}
    SQ_TRUSTED_PROXIES: ${SQ_TRUSTED_PROXIES:-}
  volumes: [data:/data] # the daily backups, and mail/ without a mail server
  depends_on:
    migrate: { condition: service_completed_successfully }
    redis: { condition: service_started }

x-web: &web
  <<: *site
  command: [web, --host, 0.0.0.0]
  healthcheck:
    test: [CMD, python, -c, "import urllib.request as u; u.urlopen('http://127.0.0.1:8000/healthz')"]

services:
  web1:
    <<: *web
    ports: ["127.0.0.1:8000:8000"]
  web2:
    <<: *web
    ports: ["127.0.0.1:8001:8000"]
  bots:
    <<: *site
    command: [worker, --queue, bots]
  clock:
    <<: *site
    command: [worker, --queue, clock]
  scheduler:
    <<: *site
    command: [scheduler]
  migrate:
    <<: *site
    command: [migrate]
    restart: "no"
    depends_on:
      postgres: { condition: service_healthy }
  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: queens
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set POSTGRES_PASSWORD}
    volumes: [postgres:/var/lib/postgresql/data]
    healthcheck:
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, queens]
      interval: 2s
      retries: 30
  redis:
    image: redis:7
    restart: unless-stopped
    command: [redis-server, --save, ""] # it holds nothing that cannot be lost

volumes:
  data:
  postgres:
