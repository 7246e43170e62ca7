# A tag such as v0.2.0 makes a release with the programs, the wheels and the page, and puts the page on GitHub Pages.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  program:
    strategy:
      matrix:
        include:
          - { os: ubuntu-24.04, target: x86_64-unknown-linux-musl }
          - { os: ubuntu-24.04-arm, target: aarch64-unknown-linux-musl }
          - { os: macos-15, target: aarch64-apple-darwin }
          - { os: macos-15, target: x86_64-apple-darwin }
          - { os: windows-2025, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.os }}
    env:
      TARGET: ${{ matrix.target }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install stable --profile minimal --target "$TARGET"
      - run: cargo +stable build --release --locked --target "$TARGET"
      - name: Pack
        run: |
          name="nashmex-$GITHUB_REF_NAME-$TARGET"
          mkdir "$name" packed
          cp -r README.md LICENSE-* docs games "$name"
          if [ "$RUNNER_OS" = Windows ]; then
            cp "target/$TARGET/release/nashmex.exe" "$name"
            7z a "packed/$name.zip" "$name"
          else
            cp "target/$TARGET/release/nashmex" "$name"
            tar -czf "packed/$name.tar.gz" "$name"
          fi
      - uses: actions/upload-artifact@v4
        with:
          name: release-${{ matrix.target }}
          path: packed/*

  page:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: rustup toolchain install stable --profile minimal && rustup default stable
      - run: cargo build --release --locked
      - run: bindings/web/build
      - name: Test the page against the program
        run: CHROMIUM=google-chrome NASHMEX="$PWD/target/release/nashmex" npm --prefix bindings/web test
      - run: cp bindings/web/dist/index.html "nashmex-$GITHUB_REF_NAME.html"
      - uses: actions/upload-artifact@v4
        with:
          name: release-page
          path: nashmex-*.html
      - uses: actions/upload-pages-artifact@v3
        with:
          path: bindings/web/dist

  wheel:
    strategy:
      matrix:
        include:
          - { os: ubuntu-24.04, target: x86_64 }
          - { os: ubuntu-24.04-arm, target: aarch64 }
          - { os: macos-15, target: universal2-apple-darwin }
          - { os: windows-2025, target: x64 }
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - uses: PyO3/maturin-action@v1
        with:
          working-directory: bindings/python
          target: ${{ matrix.target }}
          manylinux: auto
          args: --release --locked --out dist
      - name: Test the wheel
        run: |
          python -m pip install bindings/python/dist/*.whl pytest numpy pandas sympy
          python -m pytest bindings/python/tests
      - if: matrix.os == 'ubuntu-24.04'
        uses: PyO3/maturin-action@v1
        with:
          working-directory: bindings/python
          command: sdist
          args: --out dist
      - uses: actions/upload-artifact@v4
        with:
          name: release-wheel-${{ matrix.target }}
          path: bindings/python/dist/*

  release:
    needs: [program, page, wheel]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          pattern: release-*
          merge-multiple: true
      - run: sha256sum nashmex-* > SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes nashmex-* SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}

  pages:
    needs: release
    runs-on: ubuntu-24.04
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v4
