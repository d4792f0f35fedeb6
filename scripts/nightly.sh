#!/usr/bin/env bash
# Divides a budget over the built-ins, the fuzz targets and your own list, and reports on it all.
#   scripts/nightly.sh [OPTIONS]
#
#   --time TIME        the budget, less building, such as 1m or 7h30m (default: 8h)
#   --list FILE        your own runs: a line holds the arguments of one `banrye stress`, or starts
#                      with `diff` (default: nightly.list, if there is one here)
#   --skip PART        leave out `built-ins` or `fuzz`; may be given for both
#   --seed N           default: the UTC date and time; for a shard, the date alone
#   --shard I/N        this machine's part of the night, from 0
#   --jobs N           default: all cores
#   --out DIR          default: nightly/SEED; a shard writes to DIR/shard-I
#   --corpus DIR       where the fuzzers keep what they learn (default: fuzz/corpus)
#   --sanitizer NAME   address or none (default: address, if a nightly toolchain is installed)
#   --dev              build quickly rather than for speed, for a rehearsal
#   --banrye PROGRAM   use this binary rather than build one
#   --build-only       build, and run nothing
#
# Exit codes: 0 all ran and found nothing, 1 a finding, 2 something did not run, 130 interrupted.
set -euo pipefail
# shellcheck source=scripts/job.sh
source "$(dirname "$0")/job.sh"

# A canary falls in far less, unless the search is broken.
CANARY_SECONDS=30
# Beyond its share, a run may need this long to compile, and to shrink its last failure.
GRACE_SECONDS=300

list='' with_built_ins=yes with_fuzzing=yes
own_option() {
  case $1=$2 in
    --list=*) list=$2 ;;
    --skip=built-ins) with_built_ins='' ;;
    --skip=fuzz) with_fuzzing='' ;;
    --skip=*) refuse "--skip takes built-ins or fuzz" ;;
    *) return 1 ;;
  esac
}

# Splits a line into `arguments`, by its quotes. No shell sees it.
split_line() {
  mapfile -d '' arguments < <(xargs printf '%s\0' <<<"$1")
  [[ ${arguments[0]} == diff || ${arguments[0]} == stress ]] || arguments=(stress "${arguments[@]}")
}

# Sets `lines`, however the file was saved.
read_list() {
  [[ -f $list && -r $list ]] || refuse "cannot read the list $list"
  local decode=(cat) line number=0
  [[ ! $(od -An -N2 -tx1 <"$list") =~ ff\ fe|fe\ ff ]] || decode=(iconv -f UTF-16 -t UTF-8)
  while read -r line || [[ -n $line ]]; do
    number=$((number + 1))
    [[ -n $line && $line != '#'* ]] || continue
    xargs true <<<"$line" 2>/dev/null || refuse "$list, line $number: a quote is not closed"
    lines+=("$line")
  done < <("${decode[@]}" <"$list" | LC_ALL=C sed 's/^\xef\xbb\xbf//; s/\xc2\xa0/ /g; s/\r$//')
}

# search FOLDER SECONDS FROM COMMAND ARGUMENTS... runs banrye in the folder FROM, into FOLDER.
runs=0
search() {
  local folder=$1 seconds=$2 from=$3
  shift 3
  runs=$((runs + 1))
  local log=$out/logs/$runs-$$.log into=$folder
  [[ $from == . || $into == /* ]] || into=$PWD/$into
  printf '%s, for %s s\n' "${*//[[:cntrl:]]/?}" "$seconds" >&2
  start env -C "$from" "${watchdog[@]}" $((seconds + GRACE_SECONDS)) "$banrye" "$@" --seed "$seed" \
    --shard "$shard" --time "${seconds}s" --jobs "$jobs" --out "$into" --json >"$log.json" 2>"$log"
  finish
  # One that crashed, or never began, has not put that on record itself.
  if [[ -z $interrupted ]] && ! grep -q '"state":' "$log.json"; then
    write_record "$(record_path night "$folder")" night '' '' failed 0 0 \
      "\`$*\` exited with $status; see $log"$'\n'"$(tail -n 12 "$log" | cut -c -300)"
  fi
  rm "$log.json"
}

# fuzz FOLDER SECONDS TARGET MUTANT OPTIONS...
fuzz() {
  start env BANRYE_MUTANT="$4" "$root/scripts/fuzz.sh" "$3" --out "$1" --time "$2" --seed "$seed" \
    --shard "$shard" --jobs "$jobs" --banrye "$banrye" --corpus "$corpus" --fuzzers "$fuzzers" \
    --sanitizer "$sanitizer" "${@:5}"
  finish
  if ((status != 0)) && [[ -z $interrupted ]]; then
    write_record "$(record_path night "$1")" night '' '' failed 0 0 "fuzzing $3 exited with $status"
  fi
}

# Each problem's easy mutant must fall to the search, and the first one's to its fuzz target.
run_canaries() {
  local index folder=$out/canary
  mkdir -p "$folder/fuzz/${problems[0]}"
  echo "The findings here are of planted bugs. A night fails if one is not found." |
    tee "$folder/CANARY.txt" >"$folder/fuzz/${problems[0]}/CANARY.txt"
  for index in "${!problems[@]}"; do
    [[ -n $interrupted ]] ||
      search "$folder" "$CANARY_SECONDS" . stress "${problems[index]}" "${canaries[index]}"
  done
  if [[ -z $interrupted ]] && ((${#targets[@]})); then
    fuzz "$folder" "$CANARY_SECONDS" "${problems[0]}" "${canaries[0]}" --most-starts 1
  fi
}

run_in_turn() {
  local stressed=() item
  [[ -z $with_built_ins ]] || stressed=("${problems[@]}")
  local to_come=$((${#lines[@]} + ${#stressed[@]} + ${#targets[@]})) seconds
  next_turn() {
    [[ -z $interrupted ]] && seconds=$(share "$deadline" "$to_come") && to_come=$((to_come - 1))
  }
  for item in "${lines[@]}"; do
    next_turn || return 0
    split_line "$item"
    search "$out" "$seconds" "$(dirname -- "$list")" "${arguments[@]}" --keep-going
  done
  for item in "${stressed[@]}"; do
    next_turn || return 0
    search "$out" "$seconds" . stress "$item" fast --keep-going --corpora "$root/corpora"
  done
  for item in "${targets[@]}"; do
    next_turn || return 0
    fuzz "$out" "$seconds" "$item" ''
  done
}

read_options "$@"
((${#words[@]} == 0)) || refuse "${words[0]} is no option (see --help)"
[[ -n $list || ! -e nightly.list ]] || list=nightly.list
lines=() targets=()
[[ -z $list ]] || read_list
[[ -n $with_built_ins$with_fuzzing ]] || ((${#lines[@]})) || refuse "there is nothing left to run"

build_banrye
if [[ -n $build_only ]]; then
  [[ -z $with_fuzzing ]] || build_fuzzers || refuse "the fuzz targets do not build"
  exit
fi
mapfile -t problems < <("$banrye" list | sed -n 's/^\([^ ,]\{1,\}\).*/\1/p')
mapfile -t canaries < <("$banrye" list | sed -n '/^[^ ]/{n;s/ //gp;}')
((${#problems[@]} > 0 && ${#problems[@]} == ${#canaries[@]})) || refuse "$banrye lists no canaries"

[[ $shard == 0/1 ]] || out=$out/shard-${shard%/*}
mkdir -p "$out/logs" || refuse "cannot write to $out"
night=$(record_path night "$out")
write_record "$night" night '' '' unfinished
echo "seed $seed, into $out" >&2
if [[ -n $with_fuzzing ]]; then
  if build_fuzzers > >(tee "$out/logs/build.log" >&2) 2>&1; then
    mapfile -t targets < <(fuzz_targets)
  else
    write_record "$(record_path night "$out")" night '' '' failed 0 0 \
      "the fuzz targets do not build; see $out/logs/build.log, or leave them out with --skip fuzz"
  fi
fi

listen_for_interrupts
deadline=$((SECONDS + ${budget:-8 * 3600}))
run_canaries
run_in_turn
state=finished
[[ -z $interrupted ]] || state=interrupted
write_record "$night" night '' '' "$state"

status=0
"$banrye" report --partial "$out" --out "$out" || status=$?
[[ -z $interrupted ]] || status=130
exit "$status"
