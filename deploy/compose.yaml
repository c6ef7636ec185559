# A login node and two realms. PUBLIC_HOST is the name or address by which players reach this
# machine, and CLIENT_FILES the folder of the Ultima Online client.
#
#   PUBLIC_HOST=play.example.org CLIENT_FILES=/games/uo docker compose -f deploy/compose.yaml up
name: moongate

x-node: &node
  build: ..
  restart: unless-stopped
  stop_grace_period: 1m
  depends_on: [valkey]

x-redis: &redis
  MOONGATE__REDIS__URL: redis://valkey:6379

x-client-files: &client-files ${CLIENT_FILES:?name the folder of the client}:/client:ro

services:
  # It holds nothing that lasts, and no port of it is published.
  valkey:
    image: valkey/valkey:8
    command: [valkey-server, --save, ""]
    restart: unless-stopped

  login:
    <<: *node
    command: [--mode, login]
    environment: *redis
    ports: ["2593:2593", "12000:12000/udp"]
    volumes: ["login:/shard"]

  west:
    <<: *node
    command: [--mode, game, --client-files, /client, --advertise, "${PUBLIC_HOST:-127.0.0.1}:2594"]
    environment:
      <<: *redis
      MOONGATE__REALM_DIRECTORY__NAME: West
    ports: ["2594:2593"]
    volumes: ["west:/shard", *client-files]

  east:
    <<: *node
    command: [--mode, game, --client-files, /client, --advertise, "${PUBLIC_HOST:-127.0.0.1}:2595"]
    environment:
      <<: *redis
      MOONGATE__REALM_DIRECTORY__NAME: East
    ports: ["2595:2593"]
    volumes: ["east:/shard", *client-files]

volumes:
  login:
  west:
  east:
