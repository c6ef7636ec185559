FROM rust:1.95-bookworm AS build
WORKDIR /source
COPY . .
RUN cargo build --release --locked -p moongate-server -p mgctl -p moongate-convert

FROM debian:bookworm-slim
COPY --from=build /source/target/release/moongate-server /source/target/release/mgctl \
     /source/target/release/moongate-convert /usr/local/bin/
RUN useradd --uid 2593 --no-create-home moongate && install --directory --owner moongate /shard
USER moongate
ENV MOONGATE_ROOT=/shard MOONGATE__NETWORK__LISTEN_ADDRESS=0.0.0.0
VOLUME /shard
EXPOSE 2593/tcp 12000/udp
HEALTHCHECK --start-period=30s CMD ["mgctl", "exec", "uptime"]
ENTRYPOINT ["moongate-server"]
