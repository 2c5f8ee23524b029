// Loading kernel libraries, binding their arrays, and launching.
#include "support.hpp"

#include <dlfcn.h>
#include <fstream>
#include <thread>
#include <unistd.h>

namespace {

using namespace scythe::test;
using namespace std::string_literals;
using testing::ElementsAre;

LAYER_TEST(Libraries, ListTheirKernelsAndArrays) {
  auto listed = sized<scythe_library_info>();
  EXPECT_OK(scythe_library_get_info(library, &listed));
  ASSERT_EQ(listed.kernel_count, 6U);
  ASSERT_EQ(listed.array_count, 2U);
  EXPECT_STREQ(listed.kernel_names[2], "measure_fixed");
  EXPECT_STREQ(listed.array_names[0], "weights");

  std::uint32_t kernel = 0;
  EXPECT_OK(scythe_kernel_find(library, "measure_fixed", &kernel));
  EXPECT_EQ(kernel, 2U);
  EXPECT_FAILS(launch("sacle", 1), NOT_FOUND, "no kernel 'sacle'; it has scale, measure");
  EXPECT_FAILS(scythe_launch(queue, library, 6, 1, nullptr, 0), NOT_FOUND, "no kernel 6");
  EXPECT_FAILS(scythe_bind_array(library, "heights", nullptr), NOT_FOUND, "no array 'heights'");
}

TEST(Libraries, ThatAreMissingForeignDamagedOrNewerAreRefused) {
  scythe_library library = nullptr;
  EXPECT_FAILS(scythe_library_load(0, "no such.so", &library), NOT_FOUND, "'no such.so'");
  EXPECT_FAILS(scythe_library_load(0, "/", &library), NOT_FOUND, "directory");
  Dl_info runtime;
  dladdr(dlsym(RTLD_DEFAULT, "scythe_launch"), &runtime);
  EXPECT_FAILS(scythe_library_load(0, runtime.dli_fname, &library), LIBRARY,
               "not a kernel library");

  std::ostringstream contents;
  contents << std::ifstream(kernels_path(), std::ios::binary).rdbuf();
  const std::string sound = contents.str();
  int copies = 0;
  const auto load = [&](const std::string &bytes) {
    const std::string path =
        testing::TempDir() + "café " + std::to_string(getpid()) + '.' + std::to_string(++copies);
    std::ofstream(path, std::ios::binary) << bytes;
    const scythe_status status = scythe_library_load(0, path.c_str(), &library);
    std::filesystem::remove(path);
    return status;
  };
  const auto changed = [&](const std::string &from, const std::string &to) {
    return std::string(sound).replace(sound.find(from), to.size(), to);
  };
  EXPECT_FAILS(load(""), LIBRARY, "not a shared library");
  EXPECT_FAILS(load(std::string(100, 'x')), LIBRARY, "café");
  EXPECT_FAILS(load(sound.substr(0, 8192)), LIBRARY, "cut short");
  EXPECT_FAILS(load(changed("Scythe\0\0\1"s, "Scythe\0\0\7"s)), LIBRARY, "in format 7");
  EXPECT_FAILS(load(changed("SLibrary", "?")), LIBRARY, "damaged");
  EXPECT_FAILS(load(changed("SLibrary", "SLibrary\1\0\0\0\0\0\0\x7f"s)), LIBRARY, "damaged");
  EXPECT_EQ(library, nullptr);
  EXPECT_OK(load(sound));
  EXPECT_OK(scythe_library_unload(library));
}

LAYER_TEST(Launches, AreRoundedUpToASizeThatTheDeviceAllows) {
  std::uint32_t *sizes = upload(std::vector(2, 0U));
  EXPECT_OK(launch("measure_fixed", 0, sizes));
  EXPECT_THAT(download(sizes, 2), ElementsAre(0, 0));
  EXPECT_OK(launch("measure_fixed", 97, sizes));
  EXPECT_THAT(download(sizes, 2), ElementsAre(144, 48));

  std::uint32_t size = 0;
  EXPECT_OK(scythe_kernel_work_group_size(library, 1, &size));
  EXPECT_LE(size, info.max_work_group_size);
  EXPECT_OK(launch("measure", size + 1, sizes));
  EXPECT_THAT(download(sizes, 2), ElementsAre(2 * size, size));

  EXPECT_FAILS(launch("too_wide", 1), UNSUPPORTED,
               "'too_wide' has the fixed work-group size 1048576");
  EXPECT_FAILS(launch("measure", SIZE_MAX, sizes), ARGUMENT, "too many");
}

LAYER_TEST(Launches, CheckTheirArguments) {
  std::uint32_t host[2];
  EXPECT_FAILS(launch("measure", 1), ARGUMENT, "takes 1 arguments, and 0 were given");
  EXPECT_FAILS(launch("measure", 1, host), POINTER, "argument 0 of kernel 'measure'");
  void *const nothing = nullptr;
  EXPECT_FAILS(scythe_launch(queue, library, 1, 1, &nothing, 1), ARGUMENT, "arguments[0]");
  EXPECT_FAILS(scythe_launch(queue, library, 1, 1, nullptr, 1), ARGUMENT, "'arguments' is null");

  void *memory = nullptr;
  EXPECT_OK(scythe_alloc_host(queue, sizeof host, 0, &memory));
  EXPECT_OK(launch("measure_fixed", 1, memory));
  EXPECT_OK(scythe_queue_wait(queue));
  EXPECT_EQ(*static_cast<std::uint32_t *>(memory), 48U);
  EXPECT_FAILS(scythe_bind_array(library, "weights", memory), POINTER, "array 'weights'");
  EXPECT_OK(scythe_free(queue, memory));
  EXPECT_FAILS(launch("measure_fixed", 1, memory), POINTER, "was freed");
}

LAYER_TEST(Arrays, AreThoseThatWereBoundAtTheLaunch) {
  float *values = upload(std::vector{1.0F, 1.0F, 1.0F});
  const float *table = upload(std::vector{2.0F, 3.0F, 5.0F});
  EXPECT_OK(scythe_bind_array(library, "weights", table));
  EXPECT_FAILS(launch("scale", 2, values, 1.0F, 2), POINTER, "'offsets', which is not bound");
  EXPECT_OK(scythe_bind_array(library, "offsets", nullptr));
  EXPECT_OK(launch("scale", 2, values, 10.0F, 2));
  EXPECT_OK(scythe_bind_array(library, "offsets", table + 1));
  EXPECT_OK(launch("scale", 2, values, 1.0F, 2));
  EXPECT_THAT(download(values, 3), ElementsAre(43, 95, 1));

  void *brief = nullptr;
  EXPECT_OK(scythe_alloc_device(queue, 8, &brief));
  EXPECT_OK(scythe_bind_array(library, "offsets", brief));
  EXPECT_OK(scythe_free(queue, brief));
  EXPECT_FAILS(launch("scale", 2, values, 1.0F, 2), POINTER, "'offsets', whose memory was freed");
}

LAYER_TEST(Launches, MayComeFromManyThreads) {
  float *total = upload(std::vector{0.0F});
  const float *one = upload(std::vector{1.0F});
  std::vector<std::jthread> threads(4);
  for (std::jthread &thread : threads) {
    thread = std::jthread([&] {
      for (int turn = 0; turn < 50; ++turn) {
        EXPECT_OK(scythe_bind_array(library, "weights", one));
        EXPECT_OK(scythe_bind_array(library, "offsets", one));
        EXPECT_OK(launch("scale", 1, total, 1.0F, 1));
      }
    });
  }
  threads.clear();
  EXPECT_THAT(download(total, 1), ElementsAre(200));
}

} // namespace
