name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  check:
    uses: ./.github/workflows/check.yml

  macos-program:
    runs-on: macos-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v6
      - name: The tag is the version in Cargo.toml
        run: grep -Fx "version = \"${GITHUB_REF_NAME#v}\"" Cargo.toml
      - run: packaging/macos-program
      - uses: actions/upload-artifact@v7
        with:
          name: macos-program
          path: target/macos/lifereel
          if-no-files-found: error

  packages:
    needs: macos-program
    runs-on: ubuntu-latest
    # A newer Debian would make the packages need a newer glibc.
    container: rust:1.95-bookworm
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v6
      - name: Let git read the commit's date, though another user owns the checkout
        run: git config --global --add safe.directory "$PWD"
      - uses: actions/download-artifact@v8
        with:
          name: macos-program
          path: target/macos
      - name: Build the packages for Linux, and try them
        run: .ci/packages
      - run: packaging/build windows macos
      - uses: actions/upload-artifact@v7
        with:
          name: packages
          path: target/packages
          if-no-files-found: error

  publish:
    needs: [check, packages]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v6
      - uses: actions/download-artifact@v8
        with:
          name: packages
          path: target/packages
      - run: |
          changes="$GITHUB_SERVER_URL/$GITHUB_REPOSITORY/blob/$GITHUB_REF_NAME/CHANGELOG.md"
          gh release create "$GITHUB_REF_NAME" target/packages/* --verify-tag \
            --notes "[The changelog]($changes) says what is new, and how to upgrade."
        env:
          GH_TOKEN: ${{ github.token }}
