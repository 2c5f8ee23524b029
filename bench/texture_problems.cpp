// The inputs and checks of the benchmarks that sample images.

#include "arrays.hpp"
#include "textures.hpp"

namespace bench {
namespace {

/// Texture units weigh texels in 256ths.
constexpr double tolerance = 0.01;

template <typename Out, typename In, typename Agrees>
Problem warp_problem(const Array<Out> &out, const Array<In> &in, int side,
                     const std::function<void()> &run, Agrees agrees) {
  return {run, [=] {
            out.fetch();
            return all_right(side * side, [&](int i) {
              return agrees(out[i], warped(i % side, i / side, side, [&](float x, float y) {
                              return filter_by_hand(in.host().data(), side, x, y);
                            }));
            });
          }};
}

} // namespace

Problem prepare_image_warp() {
  const int side = sized(1024, 8192);
  const int count = side * side;
  const auto in = random_array<float>(count, 0, 1, 1);
  const auto out = output<float>(count);
  return warp_problem(out, in, side, image_warp(out.device(), in.device(), side),
                      [](float found, float wanted) { return is_close(found, wanted, tolerance); });
}

Problem prepare_colour_warp() {
  const int side = sized(1024, 4096);
  const int count = side * side;
  std::vector<Pixel> pixels(count);
  Random random{1};
  for (Pixel &pixel : pixels)
    for (std::uint8_t &channel : pixel.channels)
      channel = static_cast<std::uint8_t>(255 * random.next());
  const Array<Pixel> in(std::move(pixels));
  const Array<Colour> out(std::vector<Colour>(count, {{-1, -1, -1, -1}}));
  return warp_problem(out, in, side, colour_warp(out.device(), in.device(), side),
                      [](const Colour &found, const Colour &wanted) {
                        return all_right(4, [&](int channel) {
                          return is_close(found.channels[channel], wanted.channels[channel],
                                          tolerance);
                        });
                      });
}

Problem prepare_volume_march() {
  const int side = sized(128, 1024);
  const int volume_side = sized(128, 256);
  const int count = volume_side * volume_side * volume_side;
  const auto in = random_array<float>(count, 0, 1, 1);
  const auto out = output<float>(std::size_t{1} * side * side);
  const auto by_hand = [=](float x, float y, float z) {
    return filter_by_hand(in.host().data(), volume_side, x, y, z);
  };
  return {volume_march(out.device(), side, in.device(), volume_side), [=] {
            out.fetch();
            return all_right(side * side, [&](int i) {
              return is_close(out[i], marched(i % side, i / side, side, volume_side, by_hand),
                              tolerance);
            });
          }};
}

} // namespace bench
