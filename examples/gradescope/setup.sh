#!/usr/bin/env bash
# Gradescope runs this once, when it builds the autograder's image.
set -euo pipefail
root=${AUTOGRADER:-/autograder}
export PATH="$HOME/.cargo/bin:$PATH" ENGINE_CACHE="$root/cache"
engine=$root/source/engine

if ! command -v cargo >/dev/null; then
    version=$(cat "$root/source/rust-version")
    apt-get update
    apt-get install -y build-essential curl
    curl --proto '=https' -sSf https://sh.rustup.rs |
        sh -s -- -y --profile minimal --default-toolchain "${version:-stable}"
fi

chmod +x "$engine"
[ -d "$root/source/lab" ] || "$engine" init "$root/source/lab"

# Marking one plugin now tries the config, and leaves the references built, so that a submission takes seconds.
cd "$(mktemp -d)"
"$engine" new army warm-up
"$engine" grade "$root/source/lab/configs/graded.toml" --entrants armies/warm-up --out marks
