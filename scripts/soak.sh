#!/usr/bin/env bash
# Runs one long search, and fails if its memory, descriptors, processes or files keep growing.
#   scripts/soak.sh [SECONDS [ARGUMENTS OF banrye stress...]]     (default: 1200, on a buggy solution)
# BANRYE names a binary that is already built.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)

seconds=${1:-1200}
[[ $seconds =~ ^[1-9][0-9]+$ ]] || { echo "SECONDS is a whole number from 10 up" >&2; exit 2; }
subject=("${@:2}")
((${#subject[@]})) || subject=(1018 "$root/examples/solutions/repaint.py" --jobs 1)
if [[ -z ${BANRYE:-} ]]; then
  cargo build -q --release --locked --manifest-path "$root/Cargo.toml" --target-dir "$root/target"
  BANRYE=$root/target/release/banrye
fi

work=$(mktemp -d)
mkdir "$work/scratch" "$work/out"
TMPDIR=$work/scratch "$BANRYE" stress "${subject[@]}" --keep-going --time "${seconds}s" \
  --out "$work/out" >"$work/log" 2>&1 &
search=$!
trap 'kill "$search" 2>/dev/null || true; wait; rm -rf "$work"' EXIT

family() {
  local child
  echo "$1"
  for child in $(pgrep -P "$1"); do family "$child"; done
}

# Processes and files come and go as they are counted, so errors are let pass.
sample() (
  set +e +o pipefail
  exec 2>/dev/null
  local pid kilobytes=0 descriptors=0 processes=0
  for pid in $(family "$search"); do
    kilobytes=$((kilobytes + $(awk '/^VmRSS/ { print $2 }' "/proc/$pid/status") + 0))
    descriptors=$((descriptors + $(find "/proc/$pid/fd" -mindepth 1 | wc -l)))
    processes=$((processes + 1))
  done
  echo "$((kilobytes / 1024)) $descriptors $processes" \
    "$(find "$work/scratch" -mindepth 1 | wc -l) $(find "$work/out" -mindepth 1 | wc -l)"
)

SECONDS=0
while sleep 1 && ((SECONDS < seconds)) && kill -0 "$search" 2>/dev/null; do
  echo "$((SECONDS * 4 / seconds)) $(sample)" >>"$work/samples"
done
lasted=$SECONDS status=0
wait "$search" || status=$?
tail -n 4 "$work/log"
if ((status > 1 || lasted < seconds)); then
  echo "the search ended after $lasted s, with exit code $status" >&2
  exit 2
fi

# A leak raises the median, which one large case or one shrink does not.
median() {
  awk -v quarter="$1" -v column="$2" '$1 == quarter { print $column }' "$work/samples" | sort -n |
    awk '{ values[NR] = $1 } END { print values[int((NR + 1) / 2)] }'
}
verdict=0 column=2
printf '\n%-22s%6s%6s%6s%6s\n' 'median of quarter' 1 2 3 4
for name in 'memory (MB)' descriptors processes 'scratch files' 'output files'; do
  medians=()
  for quarter in 0 1 2 3; do medians+=("$(median "$quarter" "$column")"); done
  # The first quarter includes warming up. The slack is for a run that is under way.
  trend=flat
  ((medians[3] <= medians[1] + medians[1] / 10 + 8)) || trend=GROWS verdict=1
  printf '%-22s%6s%6s%6s%6s  %s\n' "$name" "${medians[@]}" "$trend"
  column=$((column + 1))
done
left=$(find "$work/scratch" -mindepth 1 | wc -l)
echo "scratch files left at the end: $left"
((verdict == 0 && left == 0))
