#!/usr/bin/env bash
# Fuzzes for a set time, goes on after crashes, and shrinks the artifacts into ordinary findings.
#   scripts/fuzz.sh [OPTIONS] [TARGET...]     (default: every target, for 1m in all)
# It takes the options of scripts/nightly.sh, less --list and --skip. BANRYE_MUTANT puts a mutant
# in the fast solver's place. Exit codes are those of `banrye report`.
set -euo pipefail
# shellcheck source=scripts/job.sh
source "$(dirname "$0")/job.sh"

read_options '--fuzzers --most-starts' "$@"
build_banrye
exec "$banrye" night --checkout "$root" --fuzz-alone --time 1m "$@"
