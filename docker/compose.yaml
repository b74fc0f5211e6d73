# Neo4j with Browser, and glofin beside it. See docs/servers.md.
name: glofin

services:
  neo4j:
    image: neo4j:5.26-community
    ports:
      - 127.0.0.1:7474:7474
      - 127.0.0.1:7687:7687
    environment:
      NEO4J_AUTH: neo4j/${NEO4J_PASSWORD:?Set NEO4J_PASSWORD to a password of 8 or more characters}
      NEO4J_server_memory_heap_max__size: 3g
      NEO4J_server_memory_pagecache_size: 1g
      NEO4J_dbms_usage__report_enabled: "false"
      NEO4J_client_allow__telemetry: "false"
      NEO4J_dbms_security_http__static__content__security__policy__header: >-
        default-src 'self'; img-src 'self' data:; style-src 'self' 'unsafe-inline';
        connect-src 'self' ws://127.0.0.1:* ws://localhost:*; base-uri 'none'; object-src 'none'; frame-ancestors 'none'
      # A release from 2026 on broadcasts on the local network, unless these two are set as well:
      # NEO4J_server_fleet__discovery_enabled: "false"
      # NEO4J_dbms_fleet__manager_enabled: "false"
    volumes:
      - graph:/data
    healthcheck:
      test: [CMD, wget, --quiet, --spider, "http://127.0.0.1:7474"]
      interval: 3s
      retries: 60

  glofin:
    profiles: [cli]
    build:
      context: ..
      dockerfile: docker/Dockerfile
    depends_on:
      neo4j:
        condition: service_healthy
    user: ${GLOFIN_USER:-1000:1000}
    environment:
      GLOFIN_NEO4J_URI: bolt://neo4j:7687
      GLOFIN_NEO4J_PASSWORD: ${NEO4J_PASSWORD:?}
    volumes:
      - ${GLOFIN_FILES:-${PWD}}:/files
      - cache:/cache

volumes:
  graph:
  cache:
