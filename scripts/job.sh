# shellcheck shell=bash
# What nightly.sh, fuzz.sh and their kin share: options, children, builds and run records.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

refuse() {
  echo "error: $*" >&2
  exit 2
}

# Prints the comment at the top of the running script.
usage() {
  sed -n '2,/^[^#]/s/^# \{0,1\}//p' "$0"
}

# Prints 90, 90s, 5m or 1h30m in seconds.
to_seconds() {
  local part='(0|[1-9][0-9]{0,6})'
  if [[ $1 =~ ^(${part}h)?(${part}m)?(${part}s?)?$ && $1 == *[1-9]* ]]; then
    echo $((${BASH_REMATCH[2]:-0} * 3600 + ${BASH_REMATCH[4]:-0} * 60 + ${BASH_REMATCH[6]:-0}))
  else
    refuse "a time is written as 90s, 5m or 1h30m, not as '$1'"
  fi
}

# An equal share of the seconds until DEADLINE, for one of COUNT runs that are still to come.
share() {
  local seconds=$((($1 - SECONDS) / $2))
  echo $((seconds > 1 ? seconds : 1))
}

# Reads the options that both scripts have. Others go to `own_option NAME VALUE`, and bare words
# into `words`.
# shellcheck disable=SC2034 # The scripts read these.
read_options() {
  budget='' seed='' shard=0/1 jobs=$(nproc) out='' banrye='' sanitizer='' profile=release
  corpus=$root/fuzz/corpus build_only='' words=()
  while (($#)); do
    case $1 in
      -h | --help) usage; exit ;;
      --dev) profile=debug; shift; continue ;;
      --build-only) build_only=yes; shift; continue ;;
      --*=*) set -- "${1%%=*}" "${1#*=}" "${@:2}"; continue ;;
      -*) [[ -n ${2:-} ]] || refuse "$1 needs a value, if it is an option at all (see --help)" ;;
      *) words+=("$1"); shift; continue ;;
    esac
    case $1 in
      --time) budget=$(to_seconds "$2") || exit ;;
      --seed) seed=$2 ;;
      --shard) shard=$2 ;;
      --jobs) jobs=$2 ;;
      --out) out=$2 ;;
      --banrye) banrye=$(type -P -- "$2") || refuse "--banrye: $2 is no program" ;;
      --sanitizer) sanitizer=$2 ;;
      --corpus) corpus=$2 ;;
      *) own_option "$1" "$2" || refuse "there is no option $1 (see --help)" ;;
    esac
    shift 2
  done
  local number='(0|[1-9][0-9]{0,14})'
  [[ $seed =~ ^$number?$ ]] || refuse "--seed is a number of up to 15 digits"
  [[ $jobs =~ ^[1-9][0-9]{0,2}$ ]] || refuse "--jobs is a number from 1 to 999"
  [[ $sanitizer =~ ^(address|none|)$ ]] || refuse "--sanitizer is address or none"
  if ! [[ $shard =~ ^$number/$number$ ]] || ((${shard%/*} >= ${shard#*/})); then
    refuse "a shard is I/N, with I from 0 to N - 1"
  fi
  # Shards must agree on a seed without talking, so theirs is the day.
  if [[ $shard == 0/1 ]]; then : "${seed:=$(date -u +%Y%m%d%H%M%S)}"; else : "${seed:=$(date -u +%Y%m%d)}"; fi
  : "${out:=nightly/$seed}"
  [[ $out != -* ]] || out=./$out
  [[ -z $banrye || $banrye == /* ]] || banrye=$PWD/$banrye
}

# The first Ctrl-C or SIGTERM asks the children to save what they have, and starts no more.
interrupted=''
listen_for_interrupts() {
  trap 'interrupted=yes; jobs -rp | xargs -r kill 2>/dev/null || true' INT TERM
}

# Starts a command in the background. It gets SIGTERM if this script is killed outright.
start() {
  local tether=()
  ! command -v setpriv >/dev/null || tether=(setpriv --pdeathsig TERM)
  "${tether[@]}" "$@" </dev/null &
  [[ -z $interrupted ]] || kill $! 2>/dev/null || true
}

# Waits for the last command started, and sets `status`. A trap cuts one `wait` short.
# shellcheck disable=SC2034
finish() {
  local child=$!
  while true; do
    status=0
    wait "$child" || status=$?
    kill -0 "$child" 2>/dev/null || break
  done
}

# The words that stop a command which has outlived its seconds, such as a solver in a loop.
# shellcheck disable=SC2034
watchdog=(timeout --foreground --kill-after 10)

build_banrye() {
  [[ -z $banrye ]] || return 0
  local flags=(--locked --manifest-path "$root/Cargo.toml" --target-dir "$root/target")
  [[ $profile == debug ]] || flags+=(--release)
  cargo build "${flags[@]}" || refuse "banrye does not build"
  banrye=$root/target/$profile/banrye
}

fuzz_targets() {
  sed -n '/^\[\[bin]]/{n;s/^name = "\(.*\)"/\1/p;}' "$root/fuzz/Cargo.toml"
}

# Sets `targets` to those that the bare words name, or else to all.
choose_targets() {
  local target
  targets=("${words[@]}")
  ((${#targets[@]})) || mapfile -t targets < <(fuzz_targets)
  for target in "${targets[@]}"; do
    grep -qxF -- "$target" <(fuzz_targets) || refuse "the targets are $(fuzz_targets | xargs), not $target"
  done
}

# Builds every target into the folder `fuzzers`. Only a sanitizer needs a nightly toolchain.
# shellcheck disable=SC2034
build_fuzzers() {
  local cargo=(cargo) flags=()
  if [[ $sanitizer != none && $(rustup toolchain list 2>/dev/null) =~ (^|$'\n')(nightly[^[:space:]]*) ]]; then
    cargo=(rustup run "${BASH_REMATCH[2]}" cargo) sanitizer=address
  fi
  : "${sanitizer:=none}"
  [[ $profile == release ]] || flags=(--dev)
  if ! cargo fuzz --version >/dev/null 2>&1; then
    echo "cargo-fuzz is missing; install it with: cargo install cargo-fuzz --locked" >&2
    return 1
  fi
  local host
  host=$(rustc -vV | sed -n 's/^host: //p')
  fuzzers=$root/fuzz/target/$host/$profile
  (cd "$root" && unset CARGO_TARGET_DIR &&
    "${cargo[@]}" fuzz build --sanitizer "$sanitizer" --target "$host" "${flags[@]}")
}

json_string() {
  local text=${1//\\/\\\\}
  text=${text//\"/\\\"}
  printf '"%s"' "${text//$'\n'/\\n}" | tr '\000-\037' ' '
}

# A name that no other run has, for a record of ROLE in FOLDER.
record_path() {
  echo "$2/run-$1-$(od -An -N6 -tx1 /dev/urandom | tr -d ' ').json"
}

# Writes, in one step, a run record as banrye does (docs/findings.md):
#   write_record PATH ROLE PROBLEM SOLUTION STATE [CASES [SECONDS [ERROR [FINDINGS [NOTE]]]]]
write_record() {
  local draft=${1%/*}/.${1##*/} part=null error='' notes=''
  [[ $shard == 0/1 ]] || part="{\"index\":${shard%/*},\"count\":${shard#*/}}"
  [[ -z ${8:-} ]] || error=",\"error\":$(json_string "$8")"
  [[ -z ${10:-} ]] || notes=$(json_string "${10}")
  cat >"$draft" <<JSON && mv "$draft" "$1"
{"format":1,"version":"$(sed -n '/^version = /{s/.*"\(.*\)"/\1/p;q;}' "$root/Cargo.toml")",
 "role":"$2","problem":$(json_string "$3"),"solution":$(json_string "$4"),"state":"$5",
 "seed":$seed,"size":null,"shard":$part,"cases":${6:-0},"stored":0,"seconds":${7:-0},
 "findings":${9:-[]},"coverage":{},"notes":[$notes],"warnings":[]$error}
JSON
}
