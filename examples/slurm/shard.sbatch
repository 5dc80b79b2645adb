#!/usr/bin/env bash
#SBATCH --job-name=engine-shard
#SBATCH --cpus-per-task=1
#SBATCH --requeue
# One shard, started by submit.sh. A task that is run again resumes from its store.
set -euo pipefail
engine=$1 out=$2 shards=$3
export ENGINE_CACHE=$4 ENGINE_PLUGINS=$5
shift 5
exec "$engine" tournament "$@" --shard "$SLURM_ARRAY_TASK_ID/$shards" \
    --jobs "${SLURM_CPUS_PER_TASK:-1}" --out "$out/shards/$SLURM_ARRAY_TASK_ID"
