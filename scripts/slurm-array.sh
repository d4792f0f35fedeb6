#!/usr/bin/env bash
# Submits a night to Slurm: an array with a task for each shard, then a job that merges the report.
#   scripts/slurm-array.sh SHARDS [OPTIONS OF nightly.sh]
# The checkout and the current folder must be on a file system that the nodes share. --jobs is the
# number of cores for each shard (default: 1). sbatch takes the partition, the account and the like
# from SBATCH_* variables.
set -euo pipefail
# shellcheck source=scripts/job.sh
source "$(dirname "$0")/job.sh"

own_option() { [[ $1 == --list || $1 == --skip ]]; }

[[ ${1:-} != -h && ${1:-} != --help ]] || { usage; exit; }
[[ ${1:-} =~ ^[1-9][0-9]{0,3}$ ]] || refuse "the number of shards comes first (see --help)"
shards=$1
shift
read_options --jobs 1 "$@"
[[ $shard == 0/1 ]] || refuse "the array chooses the shards, so leave out --shard"
command -v sbatch >/dev/null || refuse "sbatch is not on the PATH"

# Built once, here, so that the tasks neither race for the build nor need the network.
build_banrye
night=("$root/scripts/nightly.sh" "$@" --jobs "$jobs" --seed "$seed" --out "$out" --banrye "$banrye")
"${night[@]}" --build-only
mkdir -p "$out"

# Half an hour more covers the last shrinks. At the limit Slurm sends SIGTERM, and findings are saved.
array=$(sbatch --parsable --job-name banrye --array "0-$((shards - 1))" --cpus-per-task "$jobs" \
  --time "${SBATCH_TIMELIMIT:-$((${budget:-8 * 3600} / 60 + 30))}" --no-requeue \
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
