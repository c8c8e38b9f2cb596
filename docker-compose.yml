# Put BLACKFILE_URL and POSTGRES_PASSWORD in a file called .env first: see docs/deployment.md.
name: blackfile

x-blackfile: &blackfile
  build: .
  restart: unless-stopped
  init: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  volumes: ["data:/data"]
  environment:
    BLACKFILE_URL: ${BLACKFILE_URL:?Set BLACKFILE_URL in .env, such as https://games.example.org}
    # Inside a container, the proxy's requests come from one of Docker's private addresses.
    BLACKFILE_PROXIES: 127.0.0.1,10.0.0.0/8,172.16.0.0/12,192.168.0.0/16
    DATABASE_URL: postgres://blackfile@postgres:5432/blackfile
    PGPASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env to something long and random}
    REDIS_URL: redis://redis:6379/0

x-background: &background
  <<: *blackfile
  # The web service migrates the database as it starts.
  depends_on:
    web: { condition: service_healthy }
  # The sweep marks this file, and it takes beat, Redis and a worker together to run one.
  healthcheck:
    test: ["CMD-SHELL", 'find "$$BLACKFILE_DATA/last-sweep" -mmin -2 | grep -q .']
    interval: 30s
    start_period: 1m

services:
  web:
    <<: *blackfile
    command: ["blackfile", "serve", "--host", "0.0.0.0", "--port", "8000"]
    ports: ["127.0.0.1:${BLACKFILE_PORT:-8000}:8000"]
    depends_on:
      postgres: { condition: service_healthy }
      redis: { condition: service_healthy }
    healthcheck:
      test: ["CMD", "python", "-c", "import urllib.request as u; u.urlopen('http://127.0.0.1:8000/healthz')"]
      interval: 10s
      start_period: 5m

  worker:
    <<: *background
    command: ["blackfile", "worker"]

  beat:
    <<: *background
    command: ["blackfile", "beat"]

  postgres:
    image: postgres:17
    restart: unless-stopped
    volumes: ["postgres:/var/lib/postgresql/data"]
    environment:
      POSTGRES_USER: blackfile
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env to something long and random}
    healthcheck:
      # While it first sets itself up, it answers on its socket but not yet over TCP.
      test: ["CMD", "pg_isready", "-h", "127.0.0.1", "-p", "5432", "-U", "blackfile"]
      interval: 5s

  redis:
    image: redis:7
    restart: unless-stopped
    # It carries only wake-ups, so nothing in it has to last.
    command: ["redis-server", "--port", "6379", "--save", ""]
    tmpfs: [/data]
    healthcheck:
      test: ["CMD", "redis-cli", "-p", "6379", "ping"]
      interval: 5s

volumes:
  data:
  postgres:
