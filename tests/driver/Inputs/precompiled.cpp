int main() {
  sycl::queue queue;
  queue.single_task([] {
    syclexp::if_architecture_is<syclexp::architecture::nvidia_gpu_sm_90>([] {
      total = 1;
    }).otherwise([] { total = 2; });
  });
  int found = 0;
  queue.wait();
  queue.copy(total, &found).wait();
  return found == 2 ? 0 : 1;
}
