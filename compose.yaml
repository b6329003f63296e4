# OAP_URL=http://oap:12800 docker compose up
# Untested: it has not been run.
services:
  gateway:
    build: .
    restart: unless-stopped
    read_only: true
    mem_limit: 512m
    # The gateway has no login, so only this machine's own proxy may reach it.
    ports: ['127.0.0.1:8128:8128']
    environment:
      OAP_WIDGETS_OAP: ${OAP_URL:?Set OAP_URL to the HTTP port of OAP}
      OAP_WIDGETS_CACHE_MB: '256'
      # OAP_WIDGETS_ALLOW_CONVERSATIONS: 'true'
      # OAP_WIDGETS_ALLOW_HOST: widgets.example.com
