#!/usr/bin/env bash
# Installs the committed tree from a path, from a git URL and from `cargo package`, and has each
# binary catch a bug once its sources are gone.
set -euo pipefail
cd "$(dirname "$0")/.."

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
git clone -q . "$work/clone"
cp examples/solutions/repaint.py "$work"
export CARGO_TARGET_DIR=$PWD/target/install-check BANRYE_CACHE_DIR=$work/cache
cd "$work"

install_as() {
  cargo install -q --locked --debug --root "$work/$1" "${@:2}"
}
install_as path --path clone
install_as git --git "file://$work/clone" banrye
(cd clone && cargo package -q --locked --no-verify)
mkdir unpacked
tar -xzf "$CARGO_TARGET_DIR"/package/banrye-*.crate -C unpacked --strip-components 1
install_as package --path unpacked
rm -rf clone unpacked "$CARGO_TARGET_DIR/package"

catches() {
  local size=$1 status=0
  shift
  "$@" --seed 1 --json >result.json 2>log.txt || status=$?
  if ((status != 1)) || ! grep -qE "\"size\":\"($size)" result.json; then
    cat log.txt >&2
    exit 1
  fi
}
for way in path git package; do
  banrye=$work/$way/bin/banrye
  catches '8x9|9x8' "$banrye" stress 1018 repaint.py --out "$way/findings"
  "$banrye" new "$way/problem" >/dev/null
  catches 'N = 1 ' "$banrye" stress "$way/problem" "$way/problem/solution.py" --out "$way/findings"
  echo "installed by $way: ok"
done
