// A C99 program that runs a kernel on the default device. Its argument is the kernel library.
#include <scythe/device.h>

#include <stdio.h>
#include <stdlib.h>

static void give_up(scythe_status status, const char *message, void *user) {
  (void)user;
  fprintf(stderr, "%s\n", message);
  exit(status);
}

int main(int argc, char **argv) {
  uint32_t device;
  scythe_queue queue;
  scythe_library library;
  float values[3] = {1, 2, 3};
  void *memory;
  float factor = 10;
  int count = 3;
  void *arguments[] = {&memory, &factor, &count};

  scythe_set_error_callback(give_up, NULL);
  scythe_device_find(NULL, &device);
  scythe_queue_create(device, &queue);
  scythe_library_load(device, argc > 1 ? argv[1] : NULL, &library);

  scythe_alloc_device(queue, sizeof values, &memory);
  scythe_copy_to_device(queue, memory, values, sizeof values);
  scythe_bind_array(library, "weights", memory);
  scythe_bind_array(library, "offsets", NULL);
  scythe_launch_by_name(queue, library, "scale", count, arguments, 3);
  scythe_copy_to_host(queue, values, memory, sizeof values);

  scythe_free(queue, memory);
  scythe_library_unload(library);
  scythe_queue_destroy(queue);
  printf("%g %g %g\n", values[0], values[1], values[2]);
  return values[0] == 10 && values[1] == 40 && values[2] == 90 ? EXIT_SUCCESS : EXIT_FAILURE;
}
