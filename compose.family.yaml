# One site, and Caddy in front for its certificate. See "Other ways to host" in docs/hosting.md.
name: queens

services:
  site:
    build: .
    restart: unless-stopped
    environment:
      SQ_BASE_URL: https://${DOMAIN:?set DOMAIN, like queens.example.org}
      SQ_SIGNUP: ${SQ_SIGNUP:-invited}
      # The site has no published port, so only Caddy reaches it, from one of Docker's networks.
      SQ_TRUSTED_PROXIES: 10.0.0.0/8 172.16.0.0/12 192.168.0.0/16
      RCLONE_CONFIG: /data/rclone.conf
      # Empty means the default.
      EMAIL_URL: ${EMAIL_URL:-}
      SQ_BACKUP_COPY: ${SQ_BACKUP_COPY:-}
      SQ_MAIL_FROM: ${SQ_MAIL_FROM:-}
    volumes: [data:/data]
  caddy:
    image: caddy:2
    restart: unless-stopped
    command: [caddy, reverse-proxy, --from, "${DOMAIN}", --to, "site:8000"]
    ports: ["80:80", "443:443", "443:443/udp"]
    networks:
      default:
        aliases: ["${DOMAIN}"] # so the site can check its own address from inside
    volumes: [certificates:/data]
    depends_on: [site]

volumes:
  data:
  certificates:
