# "docker compose up" serves the lab on port 8080.
# "docker compose --profile proxy up" instead serves two replicas through nginx, only at https://HOST/lab/.
# That needs fullchain.pem and privkey.pem in deploy/certs.
# To serve a course of your own, take the # from the two lines that name /course.

x-lab: &lab
  build: .
  restart: unless-stopped
  read_only: true
  cap_drop: [ALL]
  # volumes: ["./my-course:/course:ro"]
  environment:
    # ADAPTLAB_COURSE: /course
    ADAPTLAB_PUBLIC_URL: ${ADAPTLAB_PUBLIC_URL:-}
    ADAPTLAB_PRESENTER_KEY: ${ADAPTLAB_PRESENTER_KEY:-}
    ADAPTLAB_HOMEWORK_SECRET: ${ADAPTLAB_HOMEWORK_SECRET:-}

services:
  lab:
    <<: *lab
    # The empty name is the profile that is active when none is given.
    profiles: [""]
    ports: ["${ADAPTLAB_PORT:-8080}:8080"]

  lab1:
    <<: *lab
    profiles: [proxy]
    networks:
      default:
        aliases: [lab]

  lab2:
    <<: *lab
    profiles: [proxy]

  nginx:
    image: nginx:stable
    profiles: [proxy]
    restart: unless-stopped
    depends_on: [lab1, lab2]
    ports: ["443:443"]
    volumes:
      - ./deploy/nginx.conf:/etc/nginx/nginx.conf:ro
      - ./deploy/certs:/etc/nginx/certs:ro
