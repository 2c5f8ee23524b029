// A wavefront path tracer. This program is plain C++ for any compiler; its kernels are in
// path_tracer_kernels.so, beside it. ../README.md says where to start reading.
#include "upload.hpp"
#include "wavefront.hpp"

#include <stb/stb_image_write.h>

#include <chrono>
#include <cstdio>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <unistd.h>

namespace {

using namespace tracer;

[[noreturn]] void fail_to_write(const std::string &path) {
  throw std::runtime_error("cannot write '" + path + "': " + std::strerror(errno));
}

/// Finds out before the long wait, and leaves an earlier picture as it is.
void check_writable(const std::string &path) {
  const bool existed = access(path.c_str(), F_OK) == 0;
  if (!std::ofstream(path, std::ios::app))
    fail_to_write(path);
  if (!existed)
    std::remove(path.c_str());
}

void save(const Rendering &rendering, const Options &options) {
  std::ofstream file(options.output, std::ios::binary);
  const auto write = [](void *to, void *bytes, int count) {
    static_cast<std::ofstream *>(to)->write(static_cast<char *>(bytes), count);
  };
  const int width = options.width;
  const int height = options.height;
  const std::string format = extension_of(options.output);
  bool is_encoded = true;
  if (format == ".png") {
    is_encoded =
        stbi_write_png_to_func(write, &file, width, height, 3, rendering.picture.data(), 0);
  } else if (format != ".pfm") {
    is_encoded =
        stbi_write_jpg_to_func(write, &file, width, height, 3, rendering.picture.data(), 92);
  } else {
    file << "PF\n" << width << ' ' << height << "\n-1\n";
    for (int row = height - 1; row >= 0; --row)
      file.write(reinterpret_cast<const char *>(&rendering.light[row * width]),
                 width * sizeof(Vec3));
  }
  if (!is_encoded || !file.flush())
    fail_to_write(options.output);
}

/// A terminal gets a bar that grows, and a log gets a line now and then.
struct ProgressBar {
  void operator()(double done) {
    constexpr int length = 40;
    const int percent = static_cast<int>(100 * done);
    if (percent < next_percent)
      return;
    next_percent = is_terminal ? percent + 1 : percent / 25 * 25 + 25;
    std::fprintf(stderr, "[%-*s] %3d%%%c", length, std::string(length * percent / 100, '#').c_str(),
                 percent, is_terminal && percent < 100 ? '\r' : '\n');
  }

  bool is_terminal = isatty(STDERR_FILENO) != 0;
  int next_percent = 0;
};

void run(const Options &options) {
  check_writable(options.output);
  Device device(
      options.device,
      std::filesystem::read_symlink("/proc/self/exe").replace_filename("path_tracer_kernels.so"));
  Scene scene = options.scene == "showcase"  ? showcase()
                : options.scene == "furnace" ? furnace()
                                             : load_obj(options.scene);
  std::printf("%zu triangles, %dx%d pixels, %d samples, on %s (%s)\n", scene.triangles.size(),
              options.width, options.height, options.samples, device.info().selector,
              device.info().name);
  std::fflush(stdout);
  const View view = scene.view;
  const Lighting lighting = upload(device, std::move(scene));

  const auto start = std::chrono::steady_clock::now();
  const Rendering rendering = render(device, view, lighting, options, ProgressBar());
  const std::chrono::duration<double> time = std::chrono::steady_clock::now() - start;

  save(rendering, options);
  const double millions = rendering.rays / 1e6;
  std::printf("%.1f million rays in %.2f s: %.2f million a second\nWrote %s\n", millions,
              time.count(), millions / time.count(), options.output.c_str());
}

} // namespace

int main(int argc, char **argv) try {
  const Options options = parse_options({argv + 1, argv + argc});
  if (options.wants_help)
    std::fputs(usage, stdout);
  else
    run(options);
  return 0;
} catch (const UsageError &error) {
  std::fprintf(stderr, "path_tracer: %s\n%s", error.what(), usage);
  return 2;
} catch (const std::exception &error) {
  std::fprintf(stderr, "path_tracer: %s\n", error.what());
  return 1;
}
