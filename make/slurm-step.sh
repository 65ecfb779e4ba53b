#!/bin/sh
# Usage: slurm-step.sh STEP SHARDS STAGE...   One Slurm job of slurm.sh.
step=$1 shards=$2
shift 2
case $step in pool | finish) exec sh "$GLYPHMEND/make/run.sh" "$@" ;; esac

# Slurm requeues a shard that is pre-empted; one whose process dies is tried again here. Finished documents are kept.
for try in 1 2 3; do
  node "$GLYPHMEND/dist/js/run-stages.js" --shard "$step:$SLURM_ARRAY_TASK_ID/$shards" "$@" && exit 0
  echo "Try $try of shard $SLURM_ARRAY_TASK_ID failed." >&2
done
exit 1
