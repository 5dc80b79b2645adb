#!/usr/bin/env bash
# Type-checks everything for macOS. It needs `rustup target add aarch64-apple-darwin`.
set -euo pipefail
cd "$(dirname "$0")/.."
# These keep SQLite's and wasmtime's C from being compiled, which would need Apple's SDK.
export LIBSQLITE3_SYS_USE_PKG_CONFIG=1 CC_aarch64_apple_darwin=true AR_aarch64_apple_darwin=true
cargo clippy --workspace --all-targets --locked --target aarch64-apple-darwin -- -D warnings
