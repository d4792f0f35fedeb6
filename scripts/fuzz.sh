#!/usr/bin/env bash
# Fuzzes for a set time, goes on after crashes, and shrinks the artifacts into ordinary findings.
#   scripts/fuzz.sh [OPTIONS] [TARGET...]     (default: every target, for 1m in all)
# It takes the options of scripts/nightly.sh, less --list and --skip. BANRYE_MUTANT puts a mutant
# in the fast solver's place. Exit codes are those of `banrye report`.
set -euo pipefail
# shellcheck source=scripts/job.sh
source "$(dirname "$0")/job.sh"

# A target that crashes this often gets no further, so its time is better spent on the others.
most_starts=50
# nightly.sh sets these: it has built the targets, and reports on the whole night.
fuzzers='' is_part_of_a_night=''
own_option() {
  case $1 in
    --fuzzers) fuzzers=$2 is_part_of_a_night=yes ;;
    --most-starts) most_starts=$2 ;;
    *) return 1 ;;
  esac
}

# Keeps `jobs` fuzzers going on `target` until SECONDS have passed. Each start has its own log.
run_fuzzers() {
  local end=$((SECONDS + $1)) starts=0 left log fuzz_seed
  while [[ -z $interrupted ]] && ((starts < most_starts)); do
    left=$((end - SECONDS))
    # A fuzzer that ran its time out is not worth replacing for the last second.
    ((starts < jobs || left > 1)) || break
    if (($(jobs -rp | wc -l) >= jobs)); then
      wait -n || true
      continue
    fi
    ((left > 0)) || left=1
    log=$work/$starts.log
    fuzz_seed=$(((seed + ${shard%/*} * 1000003 + starts) % 2147483647 + 1))
    forget_crashing_inputs
    start "${watchdog[@]}" $((left + 300)) "$fuzzers/$target" "$corpus/$target" -seed="$fuzz_seed" \
      -max_total_time="$left" -timeout=60 -report_slow_units=60 -print_final_stats=1 \
      -artifact_prefix="$folder/artifacts/" >"$log" 2>&1
    logs+=("$log")
    starts=$((starts + 1))
  done
  until wait; do :; done
}

# One in the corpus would stop every start. Both are named by their hash, and the artifact stays.
forget_crashing_inputs() {
  local artifact
  for artifact in "$folder"/artifacts/*; do rm -f "$corpus/$target/${artifact##*-}"; done
}

# Sets `cases`, and `artifacts` with one entry for each crash.
read_logs() {
  local log count artifact
  for log in "${logs[@]}"; do
    count=$(sed -n 's/^stat::number_of_executed_units: *//p' "$log" | tail -n 1)
    cases=$((cases + ${count:-0}))
    artifact=$(sed -n 's/.*Test unit written to //p' "$log" | tail -n 1)
    if [[ -n $artifact ]]; then
      artifacts+=("$artifact")
    elif [[ -z $interrupted ]] && ! grep -aq '^Done [0-9]* runs' "$log"; then
      errors+=("a fuzzer died and left no artifact; see $log")
    fi
  done
}

# Sets `findings`. Each artifact is tried alone first, so that one which hangs, aborts or fails
# only in the fuzzer's build spoils no other.
shrink_artifacts() {
  local index batch=$work/reproduced
  local -A verdicts=()
  mkdir "$batch"
  for index in "${!artifacts[@]}"; do
    local artifact=${artifacts[index]}
    if [[ -z ${verdicts[$artifact]:-} ]]; then
      start "${watchdog[@]}" 60 "$banrye" replay "$artifact" --problem "$target" \
        --solution "$solution" >>"$work/shrink.log" 2>&1
      finish
      verdicts[$artifact]=$status
      ((status == 1)) ||
        errors+=("banrye cannot shrink $artifact (replay exits with $status); try: cargo fuzz run $target $artifact")
    fi
    ((verdicts[$artifact] != 1)) || cp "$artifact" "$batch/crash-$index"
  done
  if [[ -e $(find "$batch" -type f -print -quit) ]]; then
    start "${watchdog[@]}" $((60 + 70 * ${#artifacts[@]})) "$banrye" shrink "$target" "$solution" \
      "$batch" --jobs "$jobs" --out "$folder" --json >"$work/shrink.json" 2>>"$work/shrink.log"
    finish
    ((status == 1)) || errors+=("shrinking the artifacts exited with $status; see $work/shrink.log")
    findings=$(sed -n 's/.*"findings":\(\[.*\]\),"coverage":.*/\1/p' "$work/shrink.json")
  fi
  rm -r "$batch"
}

fuzz() {
  local target=$1 folder=$out/fuzz/$1 began=$SECONDS cases=0 findings='' state=finished
  local record work logs=() artifacts=() errors=()
  mkdir -p "$folder/artifacts" "$corpus/$target"
  work=$(mktemp -d "$folder/logs-XXXXXX")
  chmod --reference "$folder" "$work"
  record=$(record_path fuzz "$folder")
  write_record "$record" fuzz "$target" "$solution" unfinished
  echo "$target: fuzzing $solution for $2 s" >&2
  # A mutant is there to test the search, so it gets no seeds.
  [[ $solution != fast ]] || cp -ru "$root/corpora/fuzz/$target/." "$corpus/$target"
  run_fuzzers "$2"
  read_logs
  # Even after Ctrl-C the artifacts are on disk, but only a finding is sure to be seen.
  local was_interrupted=$interrupted
  interrupted=''
  shrink_artifacts
  interrupted+=$was_interrupted
  ((${#errors[@]} == 0)) || state=failed
  [[ -z $interrupted ]] || state=interrupted
  write_record "$record" fuzz "$target" "$solution" "$state" "$cases" $((SECONDS - began)) \
    "$(printf '%s\n' "${errors[@]}")" "$findings" \
    "libFuzzer, with sanitizer $sanitizer: $(find "$corpus/$target" -type f | wc -l) inputs in the corpus, ${#artifacts[@]} crashes"
  # This record now speaks for the shrinking too.
  rm -f "$folder/run-$target-"*.json
}

read_options "$@"
choose_targets
solution=fast
[[ -z ${BANRYE_MUTANT:-} ]] || solution=mutant:${BANRYE_MUTANT#mutant:}
build_banrye
[[ -n $fuzzers ]] || build_fuzzers || refuse "the fuzz targets do not build"
[[ -z $build_only ]] || exit 0
if [[ $solution != fast ]]; then
  corpus=$out/.corpus-$$
  trap 'rm -rf "$corpus"' EXIT
fi

shopt -s nullglob
export ASAN_OPTIONS=${ASAN_OPTIONS:+$ASAN_OPTIONS:}detect_odr_violation=0 RUST_BACKTRACE=0
listen_for_interrupts
deadline=$((SECONDS + ${budget:-60}))
for index in "${!targets[@]}"; do
  [[ -n $interrupted ]] || fuzz "${targets[index]}" "$(share "$deadline" $((${#targets[@]} - index)))"
done
status=0
[[ -n $is_part_of_a_night ]] || "$banrye" report --partial "$out" || status=$?
[[ -z $interrupted ]] || status=130
exit "$status"
