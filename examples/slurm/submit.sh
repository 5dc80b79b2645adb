#!/usr/bin/env bash
# Plays a tournament as a Slurm job array, and merges the shards when all have finished.
#
#   submit.sh SHARDS OUT TOURNAMENT_OPTION...
#   submit.sh 16 grades configs/tournament.toml --entrants submissions --seed 2026
#
# Run it in a folder that every node can see. Run it again to finish any shards that were killed.
# Slurm's own variables, such as SBATCH_PARTITION and SBATCH_TIMELIMIT, apply to both jobs.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
export SHARDS=${1:?give the number of shards} OUT=${2:?give the output folder}
shift 2
ENGINE=$(command -v engine)
export ENGINE ENGINE_CACHE=${ENGINE_CACHE:-$PWD/.engine-cache}
mkdir -p "$OUT/logs"

# Built here, once, into a cache that the nodes share. They then need no Rust and no network.
"$ENGINE" tournament "$@" --build-only

array=$(sbatch --parsable --array="0-$((SHARDS - 1))" --output="$OUT/logs/shard-%a.log" "$here/shard.sbatch" "$@")
merge=$(sbatch --parsable --dependency="afterany:${array%%;*}" --output="$OUT/logs/merge.log" "$here/merge.sbatch")
echo "The shards are job ${array%%;*}, and the merge is job ${merge%%;*}. See $OUT/logs/merge.log."
