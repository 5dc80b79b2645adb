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
shards=${1:?give the number of shards} out=${2:?give the output folder}
shift 2
engine=$(command -v engine)
export ENGINE_CACHE=${ENGINE_CACHE:-$PWD/.engine-cache}
mkdir -p "$out/logs"

# Built here, once, into a cache that the nodes share. They then need no Rust and no network.
"$engine" tournament "$@" --build-only

# The jobs get everything as arguments, since a site may pass them no environment.
array=$(sbatch --parsable --array="0-$((shards - 1))" --output="$out/logs/shard-%a.log" "$here/shard.sbatch" \
    "$engine" "$out" "$shards" "$ENGINE_CACHE" "${ENGINE_PLUGINS:-}" "$@")
merge=$(sbatch --parsable --dependency="afterany:${array%%;*}" --output="$out/logs/merge.log" "$here/merge.sbatch" \
    "$engine" "$out")
echo "The shards are job ${array%%;*}, and the merge is job ${merge%%;*}. See $out/logs/merge.log."
