# A team's Neo4j with GDS. Set TAGNEO_PASSWORD (8 characters or more, no slash), then:
#
#   docker compose up --detach --wait
#   export TAGNEO_URI=neo4j://localhost:7687
#
# docs/database.md has the rest, and says what has not been run.
name: tagneo

services:
  neo4j:
    image: neo4j:5.26.30-community
    restart: unless-stopped
    stop_grace_period: 2m
    ports:
      - 127.0.0.1:7474:7474
      - 127.0.0.1:7687:7687
    volumes:
      - data:/data
    environment:
      NEO4J_AUTH: neo4j/${TAGNEO_PASSWORD:?set TAGNEO_PASSWORD to 8 characters or more}
      NEO4J_PLUGINS: '["graph-data-science"]'
      NEO4J_dbms_security_procedures_unrestricted: gds.*
      NEO4J_server_memory_heap_max__size: ${TAGNEO_HEAP:-2g}
      NEO4J_server_memory_pagecache_size: ${TAGNEO_PAGE_CACHE:-1g}
      NEO4J_db_tx__log_rotation_retention__policy: keep_none
      NEO4J_db_checkpoint_interval_time: 10s
      NEO4J_dbms_usage__report_enabled: "false"
      NEO4J_client_allow__telemetry: "false"
      NEO4J_dbms_security_http__static__content__security__policy__header: >-
        default-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob:
        ws://localhost:* ws://127.0.0.1:*
    healthcheck:
      # The image starts without GDS when its download fails, so ask for GDS itself.
      test: NEO4J_PASSWORD="$${NEO4J_AUTH#neo4j/}" cypher-shell -u neo4j "RETURN gds.version()"
      interval: 30s
      timeout: 20s
      start_period: 5m

  # For a scheduler on the host, which then needs no Python:
  #   docker compose run --rm -T tagneo import last-night.csv --portal news
  tagneo:
    profiles: [jobs]
    build:
      context: .
      dockerfile_inline: |
        FROM python:3.14-slim
        COPY pyproject.toml README.md /source/
        COPY cypher /source/cypher
        COPY tagneo /source/tagneo
        RUN pip install --no-cache-dir /source
        WORKDIR /exports
        ENTRYPOINT ["tagneo"]
    depends_on:
      neo4j:
        condition: service_healthy
    volumes:
      - ${TAGNEO_EXPORTS:-./exports}:/exports
    environment:
      TAGNEO_URI: bolt://neo4j:7687
      TAGNEO_PASSWORD: ${TAGNEO_PASSWORD}

volumes:
  data:
