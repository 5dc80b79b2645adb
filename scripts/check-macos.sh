#!/usr/bin/env bash
# Type-checks everything for macOS. It needs `rustup target add aarch64-apple-darwin`.
set -euo pipefail
cd "$(dirname "$0")/.."
# This keeps SQLite's C from being compiled, which would need Apple's SDK.
LIBSQLITE3_SYS_USE_PKG_CONFIG=1 cargo clippy --workspace --all-targets --locked --target aarch64-apple-darwin -- -D warnings
