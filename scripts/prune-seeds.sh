#!/usr/bin/env bash
# Replaces the seeds in corpora/fuzz with a few inputs that reach most of what the seeds and the
# fuzzers' corpus reach between them.
#   scripts/prune-seeds.sh [--most N] [--corpus DIR] [--seeds DIR] [--dev] [TARGET...]
# It keeps at most N for each target (default: 40), none of them over 4 KB.
set -euo pipefail
# shellcheck source=scripts/job.sh
source "$(dirname "$0")/job.sh"

read_options '--most --seeds' "$@"
most=${given[--most]:-40} seeds=${given[--seeds]:-$root/corpora/fuzz}
corpus=${given[--corpus]:-$root/fuzz/corpus}
[[ $most =~ ^[1-9][0-9]{0,5}$ ]] || refuse "--most is a number from 1 up"

# Reads libFuzzer's log of a merge, where `STARTED i size` and `FT i features...` follow the list of
# inputs. Prints, again and again, the input that adds the most edges; the smaller one on a tie.
choose() {
  awk -v most="$most" '
    NR == 1 { inputs = $1 }
    NR > 2 && NR <= inputs + 2 { path[NR - 3] = $0; next }
    $1 == "STARTED" { size[$2] = $3 }
    $1 == "FT" { features[$2] = $0 }
    END {
      for (kept = 0; kept < most; kept++) {
        best = ""; gain = 0
        for (input in features) {
          count = split(features[input], own); fresh = 0
          for (at = 3; at <= count; at++) fresh += !(own[at] in covered)
          if (fresh > gain || (fresh && fresh == gain && size[input] < size[best])) { best = input; gain = fresh }
        }
        if (!gain) break
        print path[best]
        count = split(features[best], own)
        for (at = 3; at <= count; at++) covered[own[at]]
      }
      for (input in features) {
        count = split(features[input], own)
        for (at = 3; at <= count; at++) all[own[at]]
      }
      printf "%d of %d inputs reach %d of %d edges\n", kept, inputs, length(covered), length(all) >"/dev/stderr"
    }' "$1"
}

prune() {
  local target=$1 pool=$work/$1/pool kept=$work/$1/kept folder file hash
  mkdir -p "$pool" "$kept" "$work/$1/merged" "$seeds/$target" "$corpus/$target"
  for folder in "$seeds/$target" "$corpus/$target"; do
    find "$folder" -type f -size -4097c -exec cp -f -t "$pool" {} +
  done
  # An input that crashes gets no line of features, so it never becomes a seed.
  "$fuzzers/$target" -set_cover_merge=1 -use_counters=0 -timeout=20 -artifact_prefix="$work/" \
    -merge_control_file="$work/$target/log" "$work/$target/merged" "$pool" >"$work/output" 2>&1 ||
    refuse "libFuzzer could not merge $target: $(tail "$work/output")"
  printf '%s: ' "$target" >&2
  # Named as libFuzzer names them, so that it does not keep a second copy.
  choose "$work/$target/log" | while read -r file; do
    hash=$(sha1sum <"$file")
    cp "$file" "$kept/${hash%% *}"
  done
  [[ -n $(ls "$kept") ]] || refuse "$target has no input to keep, so its seeds stay as they are"
  cp -u "$kept"/* "$seeds/$target"
  for file in "$seeds/$target"/*; do [[ -e $kept/${file##*/} ]] || rm "$file"; done
}

build_banrye
fuzzers=$("$banrye" night --checkout "$root" --fuzz-alone --build-only \
  --sanitizer "${given[--sanitizer]:-none}" ${given[--dev]:+--dev} "${words[@]}")
targets=("${words[@]}")
((${#targets[@]})) || mapfile -t targets < <(cd "$root" && cargo fuzz list)
unset BANRYE_MUTANT
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
for target in "${targets[@]}"; do prune "$target"; done
