# SearXNG's settings for compose.yaml.
use_default_settings: true
search:
  formats: [html, json]
server:
  # The limiter would allow Okur four searches an hour.
  limiter: false
