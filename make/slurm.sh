#!/bin/sh
# Usage: slurm.sh 'MAP_STAGE...' 'OUTPUT_STAGE...'   Runs the stages on Slurm as five steps, and waits for the last.
# sbatch takes the partition, account and limits from its own SBATCH_* variables.
set -eu
maps=$1 outputs=$2 logs=build/slurm

# Prints the setting $1, which is $2, or else $3. make keeps the spaces before a comment.
count() {
  value=$(printf %s "$2" | tr -d '[:space:]')
  case ${value:=$3} in 0* | *[!0-9]*) echo "$1 is \"$2\". Give a whole number from 1." >&2; exit 2 ;; esac
  echo "$value"
}
shards=$(count SHARDS "${SHARDS-}" 16)
# Slurm need not bind a job to the cores that it asks for, so each job is told how many they are.
JOBS=$(count JOBS "${JOBS-}" 1)
export JOBS

command -v sbatch > /dev/null || { echo "sbatch was not found. Run this on a Slurm cluster's login node." >&2; exit 1; }
most=$(scontrol show config 2> /dev/null | sed -n 's/^MaxArraySize *= *//p')
[ "$shards" -le "${most:-$shards}" ] || { echo "SHARDS is $shards, past this cluster's MaxArraySize. Give $most or fewer." >&2; exit 2; }
mkdir -p $logs

# A step starts however the one before it ended, because it redoes whatever that one left undone.
submit() {
  step=$1 after=$2 option=$3
  shift 3
  sbatch --parsable --requeue --export=ALL --job-name="glyphmend-$step" --cpus-per-task="$JOBS" "$option" \
    --output="$logs/$step-%A-%a.log" ${after:+--dependency="afterany:${after%%;*}"} "$GLYPHMEND/make/slurm-step.sh" "$step" "$shards" "$@"
}

array=--array=0-$((shards - 1))
gather=$(submit gather '' "$array" $maps)
follow=$(submit follow "$gather" "$array" $maps)
pool=$(submit pool "$follow" --ntasks=1 $maps)
write=$(submit write "$pool" "$array" $outputs)
echo "Sent to Slurm as jobs $gather, $follow, $pool and $write, with logs in $logs/. Ctrl-C stops the waiting, not the jobs."
status=0
finish=$(submit finish "$write" --wait $maps $outputs) || status=$?
cat "$logs/finish-${finish%%;*}"-*.log
exit $status
