#!/usr/bin/env bash
#SBATCH --job-name=sprue
#SBATCH --nodes=2
#SBATCH --ntasks-per-node=8
#SBATCH --cpus-per-task=8
#SBATCH --hint=nomultithread
#SBATCH --time=01:00:00
#SBATCH --signal=USR1@300
#
# A run on the cores of several machines. Submit it from Sprue's folder:
#
#     sbatch examples/slurm/cores.sh deck.yaml [--set KEY=VALUE]...
#
# It writes a checkpoint five minutes before its time is up. The same command then goes on from there.
#
# The numbers above suit machines of 64 cores. Keep a rank's threads within one memory domain.
set -euo pipefail

export OMP_NUM_THREADS=$SLURM_CPUS_PER_TASK
# The mesh is made on one rank. Do that before the job, with sprue check, so that the others need not wait for it.
srun --mpi=pmix --cpus-per-task="$SLURM_CPUS_PER_TASK" --cpu-bind=cores \
  build/openmp/bin/sprue run "$@" --restart
