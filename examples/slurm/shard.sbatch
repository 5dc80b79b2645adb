#!/usr/bin/env bash
#SBATCH --job-name=engine-shard
#SBATCH --cpus-per-task=1
#SBATCH --requeue
# One shard, started by submit.sh. A task that is run again resumes from its store.
set -euo pipefail
exec "$ENGINE" tournament "$@" --shard "$SLURM_ARRAY_TASK_ID/$SHARDS" \
    --jobs "${SLURM_CPUS_PER_TASK:-1}" --out "$OUT/shards/$SLURM_ARRAY_TASK_ID"
