#!/usr/bin/env bash
# Runs the tests, first installing whatever they need that is missing.
#   scripts/test.sh          the quick tier
#   scripts/test.sh --slow   the slow tier: many seeds, long runs, and every way to install
set -euo pipefail
cd "$(dirname "$0")/.."

case "${1:-}" in
  "" | --slow) ;;
  *) echo "usage: scripts/test.sh [--slow]" >&2; exit 2 ;;
esac

scripts/need.sh g++:g++ python3:python3 javac:default-jdk-headless node:nodejs git:git \
  'chromium|chromium-browser|google-chrome:chromium'
cargo fuzz --version >/dev/null 2>&1 || cargo install cargo-fuzz --locked --debug

if [[ ${1:-} == --slow ]]; then
  cargo test --locked --release --no-fail-fast --lib --tests -- --ignored
  scripts/check-install.sh
else
  cargo test --locked --no-fail-fast
  cargo test --locked --test suite -- --ignored night::fuzzing
fi
