#!/usr/bin/env bash
# Installs Debian packages for the programs that are missing, or says which those are.
#   scripts/need.sh 'PROGRAM[|OTHER_NAME...]:PACKAGE'...
set -euo pipefail

missing=()
for need in "$@"; do
  IFS='|' read -ra names <<<"${need%:*}"
  for name in "${names[@]}"; do
    command -v "$name" >/dev/null && continue 2
  done
  missing+=("${need##*:}")
done
((${#missing[@]})) || exit 0

as_root=(env)
((EUID == 0)) || as_root=(sudo)
if ! command -v apt-get >/dev/null || ! command -v "${as_root[0]}" >/dev/null; then
  echo "Install these (by their Debian names), then run this again: ${missing[*]}" >&2
  exit 2
fi
echo "Installing ${missing[*]}" >&2
"${as_root[@]}" apt-get update -qq
"${as_root[@]}" DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "${missing[@]}"
