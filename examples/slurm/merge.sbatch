#!/usr/bin/env bash
#SBATCH --job-name=engine-merge
# Started by submit.sh once every shard has ended. It names any shard that is missing or unfinished.
set -euo pipefail
engine=$1 out=$2
exec "$engine" merge "$out"/shards/* --out "$out"
