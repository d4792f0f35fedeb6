#!/usr/bin/env bash
# Formatters, linters and compilers' checks for every language here, with warnings denied.
set -euo pipefail
cd "$(dirname "$0")/.."

tools=$PWD/target/lint-tools
scripts/need.sh shellcheck:shellcheck g++:g++ javac:default-jdk-headless python3:python3-venv

lint_rust() {
  cargo fmt --check
  git ls-files -z 'fuzz/*.rs' 'examples/knapsack/*.rs' 'benches/library/*.rs' | xargs -0 rustfmt --edition 2024 --check
  cargo clippy --locked --all-targets --features ablation -- -D warnings
  cargo clippy --locked --no-default-features --lib -- -D warnings
  RUSTDOCFLAGS='-D warnings' cargo doc --locked --no-deps --lib
  # Nothing is linked, so libFuzzer need not be compiled.
  CUSTOM_LIBFUZZER_PATH=$tools/libunused.a \
    cargo clippy --manifest-path fuzz/Cargo.toml --target-dir target --locked -- -D warnings
  for crate in examples/knapsack examples/knapsack/fuzz benches/library; do
    CUSTOM_LIBFUZZER_PATH=$tools/libunused.a \
      cargo clippy --manifest-path $crate/Cargo.toml --target-dir target/example --all-targets -- -D warnings
  done
}

lint_the_rest() {
  if [[ ! -x $tools/bin/mypy ]]; then
    python3 -m venv "$tools"
    "$tools/bin/pip" install -q --no-compile ruff mypy hypothesis
  fi
  "$tools/bin/ruff" check --no-cache .
  "$tools/bin/ruff" format --no-cache --check .
  # Folder by folder, since many scripts share a name.
  git ls-files '*.py' ':!tests' | xargs -n 1 dirname | sort -u | while read -r folder; do
    MYPYPATH=python "$tools/bin/mypy" --strict --no-error-summary --cache-dir "$tools/mypy-cache" "$folder"/*.py
  done
  git ls-files -z '*.sh' scripts/bench .ci/run | xargs -0 shellcheck -x
  scripts/lint-workflows.sh
  scripts/check-platforms.sh windows
  git ls-files -z 'src/*.c' | xargs -0 gcc -Wall -Wextra -Werror -fsyntax-only
  g++ -x c++ -Wall -Wextra -Werror -fsyntax-only src/program/trace/*.c
  javac -Xlint:all -Werror -d "$tools/classes" src/program/warm/*.java
}

# Side by side, since each keeps only one core busy for most of its time.
lint_the_rest &
the_rest=$!
lint_rust &
status=0
wait $! || status=$?
wait "$the_rest" || status=$?
exit "$status"
