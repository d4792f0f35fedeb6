#!/usr/bin/env bash
# Builds banrye, and runs `banrye night` with the fuzz targets of this checkout.
#   scripts/nightly.sh [OPTIONS]
#
#   --time TIME        the budget, less building, such as 1m or 7h30m (default: 8h)
#   --list FILE        your own runs (default: nightly.list, if there is one here)
#   --skip PART        leave out `built-ins` or `fuzz`; may be given for both
#   --dev              build quickly rather than for speed, for a rehearsal
#   --banrye PROGRAM   use this binary rather than build one
#   --build-only       build, and run nothing
#
# docs/nightly.md explains these, and --seed, --shard, --jobs, --out, --corpus and --sanitizer.
# Exit codes: 0 all ran and found nothing, 1 a finding, 2 something did not run, 130 interrupted.
set -euo pipefail
# shellcheck source=scripts/job.sh
source "$(dirname "$0")/job.sh"

read_options '--list --skip' "$@"
((${#words[@]} == 0)) || refuse "${words[0]} is no option (see --help)"
build_banrye
exec "$banrye" night --checkout "$root" "$@"
