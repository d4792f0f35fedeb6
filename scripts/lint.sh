#!/usr/bin/env bash
# Formatters, linters and compilers' checks for every language here, with warnings denied.
set -euo pipefail
cd "$(dirname "$0")/.."

tools=$PWD/target/lint-tools
scripts/need.sh shellcheck:shellcheck g++:g++ javac:default-jdk-headless python3:python3-venv
if [[ ! -x $tools/bin/mypy ]]; then
  python3 -m venv "$tools"
  "$tools/bin/pip" install -q ruff mypy hypothesis
fi

# Nothing is linked, so libFuzzer need not be compiled.
export CUSTOM_LIBFUZZER_PATH=$tools/libunused.a
for manifest in Cargo.toml fuzz/Cargo.toml; do
  cargo fmt --manifest-path "$manifest" --check
  CARGO_TARGET_DIR=target cargo clippy --manifest-path "$manifest" --locked --all-targets -- -D warnings
done
RUSTDOCFLAGS='-D warnings' cargo doc --locked --no-deps --lib

"$tools/bin/ruff" check --no-cache .
"$tools/bin/ruff" format --no-cache --check .
# Folder by folder, since many scripts share a name.
git ls-files '*.py' ':!tests' | xargs -n 1 dirname | sort -u | while read -r folder; do
  "$tools/bin/mypy" --strict --no-error-summary --cache-dir "$tools/mypy-cache" "$folder"/*.py
done

git ls-files -z '*.sh' scripts/bench .ci/run | xargs -0 shellcheck -x
scripts/lint-workflows.sh
gcc -Wall -Wextra -Werror -fsyntax-only src/program/warm/fork_server.c
javac -Xlint:all -Werror -d "$tools/classes" src/program/warm/*.java
