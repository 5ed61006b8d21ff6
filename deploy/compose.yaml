# docker compose run --rm prebrief init
# docker compose up --detach
services:
  prebrief:
    build: ..
    restart: unless-stopped
    init: true
    environment:
      TZ: ${TZ:?Set TZ to your time zone, such as Europe/Berlin}
    volumes:
      - data:/data
      # - ~/Documents:/documents:ro
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]

volumes:
  data:
