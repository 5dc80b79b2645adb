#!/usr/bin/env bash
# Gradescope runs this once, when it builds the autograder's image.
set -euo pipefail
root=${AUTOGRADER:-/autograder}
export PATH="$HOME/.cargo/bin:$PATH" ENGINE_CACHE="$root/cache"

if ! command -v cargo >/dev/null; then
    apt-get update
    apt-get install -y build-essential curl
    curl --proto '=https' -sSf https://sh.rustup.rs | sh -s -- -y --profile minimal
fi

# Checking one plugin now leaves the dependencies built, so that a submission takes seconds.
chmod +x "$root/source/engine"
cd "$(mktemp -d)"
"$root/source/engine" new army warm-up
"$root/source/engine" check warm-up
