#!/usr/bin/env bash
# Checks the GitHub workflows with actionlint, which it fetches into target/ if it is missing.
set -euo pipefail
cd "$(dirname "$0")/.."

tools=$PWD/target/actionlint
PATH=$PATH:$tools/bin
if ! command -v actionlint >/dev/null; then
  if command -v micromamba >/dev/null; then
    micromamba create -q -y -p "$tools" -c conda-forge actionlint
  elif command -v go >/dev/null; then
    GOBIN=$tools/bin go install github.com/rhysd/actionlint/cmd/actionlint@latest
  else
    echo "Install actionlint, or micromamba or Go to fetch it with, then run this again." >&2
    exit 2
  fi
fi
actionlint .github/workflows/*.yml
