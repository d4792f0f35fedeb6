#!/usr/bin/env bash
# Runs cargo-mutants over the fast solvers and the Timeweaver code, with differential tests as the
# only judge, and lists the survivors. docs/mutants.md explains each.
set -euo pipefail
cd "$(dirname "$0")/.."

cargo mutants --version >/dev/null 2>&1 || cargo install cargo-mutants --locked
work=$PWD/target/mutation
[[ -n ${BANRYE:-} ]] || cargo build -q --release --locked
export BANRYE=${BANRYE:-$PWD/target/release/banrye} BANRYE_CACHE_DIR=$work/cache
mkdir -p "$work"/{small,whole}
rm -rf "$work"/mutants.out* "$work"/{small,whole}/src
cp -r Cargo.toml Cargo.lock README.md benches corpora examples python src tests "$work/whole"
cp -r src scripts/mutation/stress.rs "$work/small"
rm "$work/small/src/lib.rs"
cp scripts/mutation/main.rs "$work/small/src"
cp scripts/mutation/manifest.toml "$work/small/Cargo.toml"

# A mutant may allocate without end, so tests get 2 GB. The compiler needs more.
host=$(rustc -vV | sed -n 's/^host: //p' | tr a-z- A-Z_)
export "CARGO_TARGET_${host}_RUNNER=prlimit --as=2000000000"
# CRATE 'FILE...' ARGUMENT...
mutate() {
  local file files=() status=0
  for file in $2; do files+=(--file "src/builtin/$file.rs"); done
  cargo mutants --dir "$work/$1" --output "$work" --in-place --iterate \
    --no-shuffle --minimum-test-timeout 30 "${files[@]}" "${@:3}" || status=$?
  # 2 and 3 say that some were missed or timed out.
  ((status == 0 || status == 2 || status == 3))
}
grids='chessboard/fast elements/fast elements/lanes grid/plane grid/simd'
code='timeweaver/code/rows timeweaver/code/table timeweaver/code/twin timeweaver/code/decode'

# The whole crate is slow to build, so most mutants meet the harness as an outside program.
mutate small chessboard/fast -- --test stress chessboard
mutate small "${grids#* }" -- --test stress elements
mutate small "$code" -- --test stress timeweaver
mutate whole "$grids" --no-default-features --features built-ins --cargo-arg=--lib -- -- --include-ignored \
  builtin::{chessboard,elements}::tests::solvers_agree
cp "$work"/mutants.out/missed.txt "$work/survivors.txt"
cp "$work"/mutants.out/timeout.txt "$work/endless.txt"
mutate whole "$code" --no-default-features --features built-ins --cargo-arg=--lib -- -- \
  builtin::timeweaver::tests::the_fast_and_naive_decoders_pass
cat "$work"/mutants.out/missed.txt >>"$work/survivors.txt"
cat "$work"/mutants.out/timeout.txt >>"$work/endless.txt"

echo "caught or not compiling: $(sort -u "$work"/mutants.out/{previously_caught,caught,unviable}.txt | wc -l)"
echo "never ending: $(wc -l <"$work/endless.txt")"
echo "surviving: $(wc -l <"$work/survivors.txt")"
cat "$work/survivors.txt"
