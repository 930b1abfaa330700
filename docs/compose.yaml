# In a clone: docker compose -f docs/compose.yaml up --build
name: okur

services:
  okur:
    build: ..
    ports: ["127.0.0.1:8080:8080"]
    environment:
      OKUR_SEARXNG_URL: http://searxng:8080
      OKUR_REDIS_URL: redis://valkey:6379/0
      # These come from your shell. Without keys, Okur makes one and prints it.
      OKUR_API_KEYS:
      OKUR_CONTACT:
      OKUR_PUBLIC_URL:
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    stop_grace_period: 95s
    restart: unless-stopped
    depends_on:
      searxng: {condition: service_started}
      valkey: {condition: service_healthy}

  # Neither of these asks for a password, so neither publishes a port.
  searxng:
    image: searxng/searxng:latest
    environment:
      # SearXNG needs one to start. Set your own before you publish its port.
      SEARXNG_SECRET: ${SEARXNG_SECRET:-unpublished}
    volumes: ["./searxng.yml:/etc/searxng/settings.yml:ro"]
    restart: unless-stopped

  valkey:
    image: valkey/valkey:8
    # Any other policy could drop a pause that a site has asked for.
    command: [valkey-server, --maxmemory-policy, noeviction, --appendonly, "yes"]
    volumes: ["valkey:/data"]
    healthcheck:
      test: [CMD, valkey-cli, ping]
      interval: 5s
    restart: unless-stopped

volumes:
  valkey:
