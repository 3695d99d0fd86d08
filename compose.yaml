# Riyu on PostgreSQL and Redis, for an HTTPS proxy on this host. See docs/deployment.md.
# On a host with an NVIDIA GPU, add compose.gpu.yaml.
x-riyu: &riyu
  build: .
  restart: unless-stopped
  init: true
  stop_grace_period: 40s
  environment:
    DATABASE_URL: postgres://riyu:${POSTGRES_PASSWORD:?set it in .env}@postgres/riyu
    REDIS_URL: redis://redis
    RIYU_STORAGE: /storage
    RIYU_SECRET_KEY: ${RIYU_SECRET_KEY:?set it in .env}
    RIYU_HTTPS_ORIGINS: ${RIYU_HTTPS_ORIGINS:-}
    # The port below is open to this host alone.
    RIYU_TRUSTED_PROXY: "*"

services:
  web:
    <<: *riyu
    command: [serve, --host, 0.0.0.0, --queue]
    ports: ["127.0.0.1:8000:8000"]
    volumes: ["web:/data", "storage:/storage"]
    depends_on:
      postgres: { condition: service_healthy }
      redis: { condition: service_started }
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as u; u.urlopen('http://127.0.0.1:8000/healthz')"]
      interval: 10s
      start_period: 5m

  worker:
    <<: *riyu
    command: [worker, --queue, import, score]
    cpu_shares: 256
    volumes: ["worker:/data", "worker-models:/home/riyu", "storage:/storage"]
    depends_on:
      web: { condition: service_healthy }

  trainer:
    <<: *riyu
    command: [worker, --queue, train]
    cpu_shares: 128
    volumes: ["trainer:/data", "trainer-models:/home/riyu", "storage:/storage"]
    depends_on:
      web: { condition: service_healthy }

  postgres:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: riyu
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, riyu]
      interval: 5s

  redis:
    image: redis:7
    restart: unless-stopped
    command: [redis-server, --save, ""]

volumes:
  web:
  worker:
  trainer:
  worker-models:
  trainer-models:
  storage:
  postgres:
