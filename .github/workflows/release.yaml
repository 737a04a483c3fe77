# Pushing a tag vX.Y.Z publishes the binaries, the image, the chart and the krew manifest.
#
# Set the repository variable IMAGE_REPOSITORY to where the image goes, as HOST/PATH. Unless the
# registry accepts the workflow's own token, also set the secrets REGISTRY_USERNAME and REGISTRY_PASSWORD.
name: Release

on:
  push:
    tags: ["v[0-9]+.[0-9]+.[0-9]+"]

permissions:
  contents: read

env:
  TAG: ${{ github.ref_name }}
  IMAGE: ${{ vars.IMAGE_REPOSITORY }}
  HOMEPAGE: ${{ github.server_url }}/${{ github.repository }}

defaults:
  run:
    shell: bash

jobs:
  check:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - name: Check the settings and the version
        run: |
          : "${IMAGE:?set the repository variable IMAGE_REPOSITORY}"
          if ! grep -qxF "version = \"${TAG#v}\"" Cargo.toml; then
            echo "::error::The tag $TAG is not the version in Cargo.toml"
            exit 1
          fi

  binaries:
    needs: check
    strategy:
      matrix:
        include:
          - {platform: linux-amd64, runner: ubuntu-24.04, target: x86_64-unknown-linux-gnu, flags: -Ctarget-feature=+crt-static}
          - {platform: linux-arm64, runner: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu, flags: -Ctarget-feature=+crt-static}
          - {platform: darwin-amd64, runner: macos-15, target: x86_64-apple-darwin, flags: ""}
          - {platform: darwin-arm64, runner: macos-15, target: aarch64-apple-darwin, flags: ""}
    runs-on: ${{ matrix.runner }}
    env:
      PLATFORM: ${{ matrix.platform }}
      TARGET: ${{ matrix.target }}
      RUSTFLAGS: ${{ matrix.flags }}
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - name: Build
        run: |
          rustup toolchain install stable --profile minimal --target "$TARGET"
          cargo +stable build --locked --release --bin volume-doctor --target "$TARGET"
          mkdir dist
          tar -czf "dist/volume-doctor-$PLATFORM.tar.gz" LICENSE -C "target/$TARGET/release" volume-doctor
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.platform }}
          path: dist/*.tar.gz

  publish:
    needs: binaries
    runs-on: ubuntu-24.04
    permissions:
      contents: write
      packages: write
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/download-artifact@v4
        with:
          path: dist
          merge-multiple: true
      - uses: azure/setup-helm@v4
      - name: Push the image
        env:
          REGISTRY_USERNAME: ${{ secrets.REGISTRY_USERNAME || github.actor }}
          REGISTRY_PASSWORD: ${{ secrets.REGISTRY_PASSWORD || github.token }}
        run: |
          buildah login --username "$REGISTRY_USERNAME" --password-stdin "${IMAGE%%/*}" <<<"$REGISTRY_PASSWORD"
          for arch in amd64 arm64; do
            mkdir "$RUNNER_TEMP/$arch"
            tar -xzf "dist/volume-doctor-linux-$arch.tar.gz" -C "$RUNNER_TEMP/$arch"
            buildah build --platform "linux/$arch" --build-context "binary=$RUNNER_TEMP/$arch" \
              --label "org.opencontainers.image.source=$HOMEPAGE" --manifest release .
          done
          buildah manifest push --all release "docker://$IMAGE:${TAG#v}"
      - name: Package the chart, pointing at that image and this release's docs
        run: |
          sed -i -e '/# No image is published/d' \
            -e "s|^  repository: .*|  repository: $IMAGE|" \
            -e "s|^  docsURL: .*|  docsURL: $HOMEPAGE/blob/$TAG/docs|" charts/volume-doctor/values.yaml
          helm package charts/volume-doctor --version "${TAG#v}" --app-version "${TAG#v}" --destination dist
      - name: Write the krew manifest and the checksums
        working-directory: dist
        run: |
          for platform in linux-amd64 linux-arm64 darwin-amd64 darwin-arm64; do
            sum=$(sha256sum "volume-doctor-$platform.tar.gz")
            export "SHA256_${platform/-/_}=${sum%% *}"
          done
          sed 1d ../.github/krew.yaml.in | envsubst >volume-doctor.yaml
          sha256sum volume-doctor* >SHA256SUMS
      - name: Create the release
        env:
          GH_TOKEN: ${{ github.token }}
        run: gh release create "$TAG" --verify-tag --generate-notes dist/*
