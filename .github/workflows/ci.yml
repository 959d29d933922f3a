name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    name: Test on ${{ matrix.os }} with Rust ${{ matrix.rust }}
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
        rust: [stable]
        include:
          # The `rust-version` of Cargo.toml.
          - os: ubuntu-latest
            rust: "1.100"
    runs-on: ${{ matrix.os }}
    env:
      RUSTUP_TOOLCHAIN: ${{ matrix.rust }}
    steps:
      - uses: actions/checkout@v7
      - run: rustup toolchain install ${{ matrix.rust }} --profile minimal
      - uses: Swatinem/rust-cache@v2
      - run: cargo test --locked --no-fail-fast

  checks:
    name: Full sweeps, slow tests, format, lints and docs
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - uses: Swatinem/rust-cache@v2
      - run: bash .ci/run

  install:
    name: The installed command holds its cases
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - uses: Swatinem/rust-cache@v2
      - run: cargo install --locked --path . --force
      - run: test ! -e ~/.cargo/bin/gridgold-fake-program
      - run: rm -r cases
      - run: gridgold judge dungeon -- gridgold dungeon
      - run: gridgold judge continents --files -- gridgold continents
      - run: gridgold judge maze -- gridgold maze solve -
