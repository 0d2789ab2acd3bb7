# The full stack. Put POSTGRES_PASSWORD, and any settings of docs/operating.md, in a file named .env beside this one.

x-site: &site
  build: .
  init: true
  restart: unless-stopped
  env_file: .env
  environment:
    DATABASE_URL: postgres://veranda:${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env, in letters and digits}@postgres/veranda
    REDIS_URL: redis://redis/0
  volumes: ["site:/data"]
  depends_on:
    migrate: { condition: service_completed_successfully }
    redis: { condition: service_started }

services:
  migrate:
    <<: *site
    command: veranda migrate --no-input
    restart: "no"
    depends_on:
      postgres: { condition: service_healthy }
  web:
    <<: *site
    command: daphne --bind 0.0.0.0 --port 8000 config.asgi:application
    ports: ["127.0.0.1:8000:8000"] # for a TLS proxy on this machine
    ulimits: { nofile: 65536 }
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as web; web.urlopen('http://localhost:8000/healthz')"]
      start_period: 30s
  worker:
    <<: *site
    command: celery -A config worker
  beat:
    <<: *site
    command: celery -A config beat
  postgres:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: veranda
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, veranda]
      interval: 3s
      retries: 20
  redis:
    image: redis:7
    restart: unless-stopped
    command: [redis-server, --save, ""] # it holds nothing that must outlive it

volumes:
  site:
  postgres:
