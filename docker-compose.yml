# A lab's shared database and its nightly scan. docs/lab.md explains the set-up.
name: honka

services:
  db:
    image: pgvector/pgvector:pg18
    restart: unless-stopped
    environment:
      POSTGRES_USER: honka
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?choose one and put POSTGRES_PASSWORD=... in a file named .env}
      POSTGRES_INITDB_ARGS: --encoding=UTF8 --locale=C.UTF-8
    command:
      - postgres
      - --shared_buffers=512MB
      - --work_mem=32MB
      - --maintenance_work_mem=1GB
      - --max_wal_size=2GB
      - --random_page_cost=1.1
      - --client_connection_check_interval=1s
      - --jit=off
    # A parallel HNSW build takes maintenance_work_mem from here.
    shm_size: 2gb
    ports:
      - 127.0.0.1:${POSTGRES_PORT:-5432}:5432
    volumes:
      - database:/var/lib/postgresql
    healthcheck:
      # Over TCP, because the image's first start runs a passing server on the socket alone.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=honka]
      interval: 5s
      retries: 20

  scan:
    build: .
    restart: unless-stopped
    init: true
    depends_on:
      db:
        condition: service_healthy
    environment:
      HONKA_DATABASE_URL: postgresql://honka@db/honka
      PGPASSWORD: ${POSTGRES_PASSWORD:?choose one and put POSTGRES_PASSWORD=... in a file named .env}
      SCAN_AT: ${SCAN_AT:-02:00}
      TZ: ${TZ:-UTC}
    volumes:
      - home:/var/lib/honka
    entrypoint: [sh, -c]
    command:
      - |
        while at=$$(date --date="$$SCAN_AT" +%s); do
          sleep $$(( (at - $$(date +%s) + 86399) % 86400 + 1 ))
          honka scan
        done

volumes:
  database:
  home:
