# To use a static binary that you built yourself, and pull nothing, put it in a folder as
# `volume-doctor` and pass `--build-context binary=FOLDER`. See docs/install.md.

FROM rust:1.95-bookworm AS build
WORKDIR /src
COPY . .
RUN cargo rustc --locked --release --bin volume-doctor -- -C target-feature=+crt-static

FROM scratch AS binary
COPY --from=build /src/target/release/volume-doctor /volume-doctor

FROM scratch
LABEL org.opencontainers.image.title="volume-doctor" \
      org.opencontainers.image.description="Names the cause when a Kubernetes Pod is stuck on a volume" \
      org.opencontainers.image.licenses="Apache-2.0"
COPY --from=binary /volume-doctor /volume-doctor
# Numeric, so that a kubelet can verify runAsNonRoot.
USER 65532:65532
EXPOSE 8080
ENTRYPOINT ["/volume-doctor"]
CMD ["run"]
