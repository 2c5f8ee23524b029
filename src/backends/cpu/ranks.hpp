// How the ranks of an MPI job that run on one machine divide its CPUs.
#pragma once

namespace scythe::backend::cpu {

/// How many ranks of this process's job run here, by the variables of Open MPI, MPICH or Slurm.
/// 1 outside such a job.
unsigned local_rank_count();

/// How many CPUs the launcher had to bind those ranks to.
unsigned launcher_cpu_count();

/// One rank's part of the `own` CPUs in its affinity mask; at least 1. Launchers spread ranks
/// evenly, so the mask's fraction of the launcher's CPUs tells how many ranks have the same mask:
/// all if they are unbound, some if bound to sockets, and only this one if bound to cores.
unsigned share_of_cpus(unsigned own, unsigned launcher, unsigned ranks);

} // namespace scythe::backend::cpu
