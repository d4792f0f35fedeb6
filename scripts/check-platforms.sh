#!/usr/bin/env bash
# Checks that the library compiles for Windows, and the whole crate for macOS. Nothing is run there.
set -euo pipefail
cd "$(dirname "$0")/.."

windows=x86_64-pc-windows-msvc
macos=aarch64-apple-darwin
has_target() {
  [[ -d $(rustc --print target-libdir --target "$1") ]]
}
if ! has_target $windows || ! has_target $macos; then
  tools=$PWD/target/platform-tools
  if command -v micromamba >/dev/null; then
    [[ -x $tools/bin/cargo ]] ||
      micromamba create -q -y -p "$tools" -c conda-forge rust "rust-std-$windows" "rust-std-$macos"
    PATH=$tools/bin:$PATH
  else
    rustup target add $windows $macos
  fi
fi

export CARGO_TARGET_DIR=target/platforms
cargo check -q --locked --target $windows --no-default-features --lib
echo "the library compiles for $windows"
cargo check -q --locked --target $macos
echo "the whole crate compiles for $macos"
