#!/usr/bin/env bash
# Makes the zip to upload to Gradescope, with the engine that is on the PATH. Run it on Linux.
set -euo pipefail
here=$(dirname "$0")
zip --quiet --junk-paths "${1:-autograder.zip}" "$here/setup.sh" "$here/run_autograder" "$(command -v engine)"
