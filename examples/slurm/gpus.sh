#!/usr/bin/env bash
#SBATCH --job-name=sprue
#SBATCH --nodes=2
#SBATCH --ntasks-per-node=4
#SBATCH --gpus-per-node=4
#SBATCH --cpus-per-task=2
#SBATCH --time=00:30:00
#SBATCH --signal=USR1@300
#
# A run with one rank for each GPU. Submit it from Sprue's folder:
#
#     sbatch examples/slurm/gpus.sh deck.yaml [--set KEY=VALUE]...
#
# It writes a checkpoint five minutes before its time is up. The same command then goes on from there.
set -euo pipefail

# Each rank sees all the GPUs of its machine and picks its own, which lets MPI copy straight between them.
srun --mpi=pmix --gpu-bind=none build/cuda/bin/sprue run "$@" --restart
