// Lesson 9: many devices and many machines, with one MPI rank for each device.
//
//   OMPI_CXX=scythe++ mpicxx 09_halo_exchange.cpp -o halo
//   mpirun -n 4 ./halo             With --stage, rows go through the host even if they need not.
//
// Heat spreads over a plate. Each rank has a band of its rows, and before each step gets a copy of
// the row above and the row below, the halo, from its neighbours.

#include <sycl/sycl.hpp>

#include <mpi.h>
#if defined(OPEN_MPI)
#include <mpi-ext.h>
#endif

#include <cstdio>
#include <numeric>
#include <string_view>
#include <vector>

constexpr int width = 256;
constexpr int height = 240;
constexpr int steps = 100;

float first_heat(int row, int column) { return (row / 9 + column / 7) % 5 * 25.0F; }

/// The plate's left and right edges keep their heat, and beyond its top and bottom there is none.
float next_heat(const float *cell, int column) {
  if (column == 0 || column == width - 1)
    return *cell;
  return (cell[-1] + cell[1] + cell[-width] + cell[width]) / 4;
}

/// The ranks of one machine take its best devices in turn.
sycl::device choose_device() {
  MPI_Comm machine = MPI_COMM_NULL;
  int local_rank = 0;
  MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &machine);
  MPI_Comm_rank(machine, &local_rank);
  MPI_Comm_free(&machine);
  const std::vector<sycl::device> devices = sycl::device().get_platform().get_devices();
  return devices[local_rank % devices.size()];
}

/// The CPU device's memory is the host's. A GPU's needs an MPI that was built for it.
bool mpi_takes_memory_of(const sycl::device &device) {
#if defined(MPIX_CUDA_AWARE_SUPPORT)
  if (device.get_backend() == sycl::backend::ext_oneapi_cuda)
    return MPIX_Query_cuda_support() != 0;
#endif
  return device.get_backend() == sycl::backend::ext_oneapi_native_cpu;
}

/// Sends a row to one rank, and receives one from another. `stage` is null, or room for two rows.
void shift_row(sycl::queue &queue, const float *own, int to, float *halo, int from, float *stage) {
  if (stage != nullptr)
    queue.copy(own, stage, width);
  // MPI knows nothing of queues, so what it will read must be finished first.
  queue.wait_and_throw();
  MPI_Sendrecv(stage ? stage : own, width, MPI_FLOAT, to, 0, stage ? stage + width : halo, width,
               MPI_FLOAT, from, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  if (stage != nullptr && from != MPI_PROC_NULL)
    queue.copy(stage + width, halo, width);
}

/// Rows `top` to `top + rows`, between two rows of zeros.
std::vector<float> first_band(int top, int rows) {
  std::vector<float> band((rows + 2) * width);
  for (int index = 0; index < rows * width; ++index)
    band[width + index] = first_heat(top + index / width, index % width);
  return band;
}

/// Returns the band's last state, without its halo.
std::vector<float> simulate(sycl::queue &queue, int top, int rows, int above, int below,
                            bool stages) {
  std::vector<float> band = first_band(top, rows);
  float *now = sycl::malloc_device<float>(band.size(), queue);
  float *next = sycl::malloc_device<float>(band.size(), queue);
  float *stage = stages ? sycl::malloc_host<float>(2 * width, queue) : nullptr;
  queue.copy(band.data(), now, band.size());
  queue.copy(band.data(), next, band.size());

  for (int step = 0; step < steps; ++step) {
    shift_row(queue, now + width, above, now + (rows + 1) * width, below, stage);
    shift_row(queue, now + rows * width, below, now, above, stage);
    queue.parallel_for(sycl::range<2>(rows, width), [=](sycl::item<2> item) {
      const std::size_t cell = width + item.get_linear_id();
      next[cell] = next_heat(now + cell, item[1]);
    });
    std::swap(now, next);
  }

  band.resize(rows * width);
  queue.copy(now + width, band.data(), band.size()).wait_and_throw();
  for (float *memory : {now, next, stage})
    sycl::free(memory, queue);
  return band;
}

std::vector<float> simulate_on_host() {
  std::vector<float> now = first_band(0, height);
  std::vector<float> next = now;
  for (int step = 0; step < steps; ++step, now.swap(next))
    for (int cell = width; cell < (height + 1) * width; ++cell)
      next[cell] = next_heat(&now[cell], cell % width);
  return {now.begin() + width, now.end() - width};
}

int main(int argc, char **argv) {
  MPI_Init(&argc, &argv);
  int rank = 0;
  int ranks = 0;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &ranks);
  if (height % ranks != 0) {
    std::fprintf(stderr, "the number of ranks must divide %d\n", height);
    MPI_Abort(MPI_COMM_WORLD, 2);
  }

  const sycl::device device = choose_device();
  const bool stages =
      !mpi_takes_memory_of(device) || (argc > 1 && argv[1] == std::string_view("--stage"));
  std::printf("rank %d: %s, %u compute units, %s\n", rank,
              device.get_info<sycl::info::device::name>().c_str(),
              device.get_info<sycl::info::device::max_compute_units>(),
              stages ? "staging through the host" : "giving MPI device memory");

  sycl::queue queue(device, sycl::property::queue::in_order{});
  const int rows = height / ranks;
  const int above = rank > 0 ? rank - 1 : MPI_PROC_NULL;
  const int below = rank + 1 < ranks ? rank + 1 : MPI_PROC_NULL;
  const std::vector<float> band = simulate(queue, rank * rows, rows, above, below, stages);

  std::vector<float> plate(rank == 0 ? height * width : 0);
  MPI_Gather(band.data(), rows * width, MPI_FLOAT, plate.data(), rows * width, MPI_FLOAT, 0,
             MPI_COMM_WORLD);
  MPI_Finalize();
  if (rank != 0)
    return 0;
  const bool is_right = plate == simulate_on_host();
  std::printf("the total heat is %.6f, and the plate %s the host's\n",
              std::accumulate(plate.begin(), plate.end(), 0.0),
              is_right ? "equals" : "differs from");
  return is_right ? 0 : 1;
}
