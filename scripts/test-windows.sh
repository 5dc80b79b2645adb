#!/usr/bin/env bash
# Builds the Windows engine and plugins on Linux, and tests them under wine.
# It needs wine, MinGW-w64's gcc, and `rustup target add x86_64-pc-windows-gnu`.
# Any arguments go to the cross build's cargo.
set -euo pipefail
cd "$(dirname "$0")/.."
checkout=$PWD target=x86_64-pc-windows-gnu
cargo build --release --locked --workspace
cargo build --release --locked --workspace --lib --bins --examples --target $target "$@"
linux=$checkout/target/release windows=$checkout/target/$target/release

scratch=$(mktemp -d)
export WINEPREFIX=$scratch/wine WINEDEBUG=-all
trap 'wineserver --kill || true; rm -rf "$scratch"' EXIT
lab="$scratch/my läb"
mkdir -p "$lab/plugins"
cd "$lab"
cp -R "$checkout/configs" "$windows"/{engine,Blotto}.exe .
cp "$windows"/{red_heap,blue_sorted,green_leftist,european_hash}.dll plugins

# Rust's standard library imports this DLL, which wine has only from version 9.
x86_64-w64-mingw32-gcc -shared -o bcryptprimitives.dll "$checkout/scripts/bcryptprimitives.c" -ladvapi32

engine() { LC_ALL=C.UTF-8 wine engine.exe "$@"; }
passed() { echo "ok: $*"; }

for game in "run configs/match.toml" "run configs/blotto.toml" "run configs/match.toml --games 600"; do
    read -ra words <<<"$game --json"
    diff <(engine "${words[@]}") <("$linux/engine" "${words[@]}" --plugins "$linux")
    passed "$game gives Linux's JSON"
done
mkdir modules
cp "$checkout"/engine/tests/pinned/1.1.0/modules/*.wasm modules
for game in "match.toml" "match.toml --games 400" "blotto.toml --army red-heap --army blue-sorted"; do
    read -ra words <<<"run configs/$game --sealed --plugins modules --json"
    diff <(engine "${words[@]}") <("$linux/engine" "${words[@]}")
    passed "sealed $game gives Linux's JSON"
done
printf 'A,1,0\r\nB,0,1\r\n\r\nA B\r\n' | wine Blotto.exe 1 2 | grep -qx 'B 2.0 - A 1.0'
passed "Blotto.exe scores"
engine check --native red-heap european-hash >/dev/null
passed "the stock plugins pass engine check"

while read -r hazard words; do
    cp "$windows/examples/$hazard.dll" plugins
    status=0
    engine run configs/match.toml --army red-heap --army "$hazard" --timeout 1 >told 2>&1 </dev/null || status=$?
    [ $status = 1 ]
    grep -q "${hazard//_/-} $words" told
    passed "$hazard is survived and blamed"
done <<'END'
panics panicked at
aborts aborted
segfaults crashed with a segmentation fault
overflows_stack overflowed its stack
exits called exit(0)
loops timed out
sleeps timed out
hogs_memory used more than the memory limit
END

cp "$linux/libalpine_tree.so" plugins
engine list | grep 'was built for Linux, and this is Windows' >/dev/null
"$linux/engine" list | grep 'was built for Windows, and this is Linux' >/dev/null
passed "a library for the other system gets one sentence"

engine tournament --seed 1 --games 20 --timeout 1 --json >standings
grep -q '"games": 60' standings
cp results/battle/standings.json standings
"$linux/engine" report results/battle >/dev/null
diff results/battle/standings.json standings
passed "a tournament excludes the hazards, and Linux reads its store"
