#!/usr/bin/env bash
# Submits a night to Slurm: an array with a task for each shard, then a job that merges the report.
#   scripts/slurm-array.sh SHARDS [OPTIONS OF nightly.sh]
# The checkout and the current folder must be on a file system that the nodes share. --jobs is the
# number of cores for each shard (default: 1). sbatch takes the partition, the account and the like
# from SBATCH_* variables.
set -euo pipefail
# shellcheck source=scripts/job.sh
source "$(dirname "$0")/job.sh"

# Prints 90, 90s, 5m or 1h30m in minutes.
to_minutes() {
  local part='(0|[1-9][0-9]{0,6})'
  [[ $1 =~ ^(${part}h)?(${part}m)?(${part}s?)?$ && $1 == *[1-9]* ]] ||
    refuse "a time is written as 90s, 5m or 1h30m, not as '$1'"
  echo $((${BASH_REMATCH[2]:-0} * 60 + ${BASH_REMATCH[4]:-0} + ${BASH_REMATCH[6]:-0} / 60))
}

[[ ${1:-} != -h && ${1:-} != --help ]] || { usage; exit; }
[[ ${1:-} =~ ^[1-9][0-9]{0,3}$ ]] || refuse "the number of shards comes first (see --help)"
shards=$1
shift
read_options '--list --skip' "$@"
minutes=$(to_minutes "${given[--time]:-8h}")
jobs=${given[--jobs]:-1} seed=${given[--seed]:-$(date -u +%Y%m%d%H%M%S)}
out=${given[--out]:-nightly/$seed}
[[ $out != -* ]] || out=./$out
[[ ${given[--shard]:-0/1} == 0/1 ]] || refuse "the array chooses the shards, so leave out --shard"
command -v sbatch >/dev/null || refuse "sbatch is not on the PATH"

# Built once, here, so that the tasks neither race for the build nor need the network.
build_banrye
night=("$root/scripts/nightly.sh" "$@" --jobs "$jobs" --seed "$seed" --out "$out" --banrye "$banrye")
"${night[@]}" --build-only >/dev/null
mkdir -p "$out"

# Half an hour more covers the last shrinks. At the limit Slurm sends SIGTERM, and findings are saved.
array=$(sbatch --parsable --job-name banrye --array "0-$((shards - 1))" --cpus-per-task "$jobs" \
  --time "${SBATCH_TIMELIMIT:-$((minutes + 30))}" --no-requeue \
  --output "$out/slurm-%a.log" <<JOB
#!/usr/bin/env bash
exec ${night[*]@Q} --shard "\$SLURM_ARRAY_TASK_ID/$shards"
JOB
)
report=$(sbatch --parsable --job-name banrye-report --dependency "afterany:${array%;*}" --time 10 \
  --output "$out/report.txt" <<JOB
#!/usr/bin/env bash
exec ${banrye@Q} report ${out@Q} --out ${out@Q}
JOB
)
echo "job ${array%;*} runs $shards shards of seed $seed; job ${report%;*} then writes $out/report.html"
