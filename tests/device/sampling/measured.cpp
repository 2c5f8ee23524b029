// Every device returns what NVIDIA's texture units were measured to.

#include "measurements.hpp"

#include <cmath>
#include <fstream>

namespace scythe::test {
namespace {

#pragma clang diagnostic ignored "-Wc23-extensions"
constexpr char kept_measurements[] = {
#embed "measurements.txt"
    , 0};

/// Those kept here, and those of the files that SCYTHE_TEXTURE_FILES lists, with spaces between.
std::vector<MeasuredTexture> load_textures() {
  std::stringstream text;
  text << kept_measurements;
  const char *listed = std::getenv("SCYTHE_TEXTURE_FILES");
  std::istringstream paths(listed != nullptr ? listed : "");
  for (std::string path; paths >> path;)
    if (!(text << '\n' << std::ifstream(path).rdbuf()))
      throw std::runtime_error("cannot read '" + path + "'");
  return MeasurementReader(text).read();
}

template <int Dimensions> auto leading(const sycl::float3 &point) {
  if constexpr (Dimensions == 1)
    return point[0];
  else if constexpr (Dimensions == 2)
    return sycl::float2(point[0], point[1]);
  else
    return point;
}

template <Read How, int Dimensions, typename T>
T take(syclexp::sampled_image_handle image, const Sample &sample) {
  const auto point = leading<Dimensions>(sample.point);
  if constexpr (How == Read::point)
    return syclexp::sample_image<T>(image, point);
  else if constexpr (How == Read::layer)
    return syclexp::sample_image_array<T>(image, point, sample.layer);
  else if constexpr (How == Read::level)
    return syclexp::sample_mipmap<T>(image, point, sample.level);
  else if constexpr (How == Read::gradients)
    return syclexp::sample_mipmap<T>(image, point, leading<Dimensions>(sample.dx),
                                     leading<Dimensions>(sample.dy));
  else if constexpr (How == Read::cube)
    return syclexp::sample_cubemap<T>(image, point);
  else
    return syclexp::gather_image<T>(image, point, sample.layer);
}

template <Read How, int Dimensions, int Channels>
void launch(sycl::queue &queue, syclexp::sampled_image_handle image, Sample *samples,
            std::size_t count) {
  queue.parallel_for(count, [=](std::size_t index) {
    const auto value = take<How, Dimensions, sycl::vec<float, Channels>>(image, samples[index]);
    for (int channel = 0; channel < Channels; ++channel)
      samples[index].result[channel] = value[channel];
  });
}

/// A kernel for every number of channels would take long to compile. A read of four serves any
/// image, though only on its rare path.
auto *launcher(Read how, int dimensions, unsigned channels) {
  if (how == Read::gather)
    return launch<Read::gather, 2, 4>;
  if (how == Read::cube)
    return launch<Read::cube, 3, 4>;
  if (how == Read::layer)
    return dimensions == 1 ? launch<Read::layer, 1, 4> : launch<Read::layer, 2, 4>;
  if (how == Read::gradients)
    return dimensions == 1   ? launch<Read::gradients, 1, 1>
           : dimensions == 2 ? launch<Read::gradients, 2, 1>
                             : launch<Read::gradients, 3, 1>;
  if (how == Read::level)
    return dimensions == 1   ? launch<Read::level, 1, 4>
           : dimensions == 2 ? launch<Read::level, 2, 4>
           : channels == 1   ? launch<Read::level, 3, 1>
                             : launch<Read::level, 3, 4>;
  if (dimensions == 2)
    return channels == 1   ? launch<Read::point, 2, 1>
           : channels == 2 ? launch<Read::point, 2, 2>
                           : launch<Read::point, 2, 4>;
  if (dimensions == 1)
    return channels == 1 ? launch<Read::point, 1, 1> : launch<Read::point, 1, 4>;
  return channels == 1 ? launch<Read::point, 3, 1> : launch<Read::point, 3, 4>;
}

/// The runtime's own copy of the sampler has a usual path for every number of channels, and takes
/// both a layer and a level, which no function of the extension does.
template <int Dimensions, int Channels>
void take_on_host(sycl::queue &, syclexp::sampled_image_handle image, Sample *samples,
                  std::size_t count) {
  for (Sample *sample = samples; sample != samples + count; ++sample) {
    abi::Texel texel{};
    abi::sample_level<Dimensions, Channels>(
        abi::description_of(image.raw_handle),
        {{sample->point[0], sample->point[1], sample->point[2]}}, sample->layer, sample->level,
        texel);
    sample->result = sycl::bit_cast<sycl::float4>(texel);
  }
}

using Taker = void (*)(sycl::queue &, syclexp::sampled_image_handle, Sample *, std::size_t);

template <int Dimensions>
constexpr Taker host_takers[] = {take_on_host<Dimensions, 1>, take_on_host<Dimensions, 2>,
                                 take_on_host<Dimensions, 4>};

Taker host_taker(int dimensions, unsigned channels) {
  const Taker *const rows[] = {host_takers<1>, host_takers<2>, host_takers<3>};
  return rows[dimensions - 1][channels / 2];
}

/// Four units in the last place of the texture's largest finite texel, where floats are filtered.
float rounding_allowance(const MeasuredTexture &texture, const Measurement &measurement) {
  const bool is_half = texture.shape.channel_type == sycl::image_channel_type::fp16;
  if ((!is_half && texture.shape.channel_type != sycl::image_channel_type::fp32) ||
      (measurement.sampler.filtering != sycl::filtering_mode::linear &&
       measurement.sampler.mipmap_filtering != sycl::filtering_mode::linear))
    return 0;
  float largest = is_half ? 0x1p-14F : 0;
  for (std::size_t at = 0; at < texture.texels.size(); at += texture.element_bytes) {
    sycl::half narrow;
    float value;
    std::memcpy(is_half ? static_cast<void *>(&narrow) : &value, &texture.texels[at],
                texture.element_bytes);
    value = std::abs(is_half ? float{narrow} : value);
    largest = std::isfinite(value) ? std::max(largest, value) : largest;
  }
  return std::ldexp(4.0F, std::ilogb(largest) - (is_half ? 10 : 23));
}

bool agrees(float found, float measured, float allowance) {
  return sycl::bit_cast<std::uint32_t>(found) == sycl::bit_cast<std::uint32_t>(measured) ||
         (std::isnan(found) && std::isnan(measured)) ||
         (allowance > 0 && std::abs(found - measured) <= allowance);
}

class Comparison {
public:
  Comparison(DeviceTest &test, bool is_exact)
      : test_(test), is_exact_(is_exact),
        has_units_(test.device.get_backend() == sycl::backend::ext_oneapi_cuda) {
    setenv("SCYTHE_EXACT_TEXTURES", is_exact ? "1" : "0", 1);
  }

  void run() {
    static const std::vector<MeasuredTexture> textures = load_textures();
    for (const MeasuredTexture &texture : textures) {
      TestImage image(test_.queue, texture.shape, texture.texels.data(),
                      texture.element_bytes * texture.shape.num_channels, texture.is_pitched);
      for (const Measurement &measurement : texture.measurements)
        for (const Taker taker : takers(texture, measurement.read))
          compare(texture, measurement, image.sampled(measurement.sampler), taker);
    }
    unsetenv("SCYTHE_EXACT_TEXTURES");
    EXPECT_GT(compared_, 0U);
    testing::Test::RecordProperty("samples", static_cast<int>(compared_));
  }

private:
  std::vector<Taker> takers(const MeasuredTexture &texture, Read how) const {
    std::vector<Taker> list;
    if (!texture.is_layered || how != Read::level)
      list.push_back(launcher(how, texture.dimensions, texture.shape.num_channels));
    if (test_.device.get_backend() == sycl::backend::ext_oneapi_native_cpu && how <= Read::level)
      list.push_back(host_taker(texture.dimensions, texture.shape.num_channels));
    return list;
  }

  void compare(const MeasuredTexture &texture, const Measurement &measurement,
               syclexp::sampled_image_handle image, Taker taker) {
    const std::size_t count = measurement.samples.size();
    Sample *samples = test_.shared<Sample>(count);
    std::transform(measurement.samples.begin(), measurement.samples.end(), samples,
                   [](Sample sample) { return sample.result = 0, sample; });
    taker(test_.queue, image, samples, count);
    test_.queue.wait_and_throw();

    const float rounding = is_exact_ ? 0 : rounding_allowance(texture, measurement);
    const float allowance = has_units_ ? 0 : measurement.tolerance + rounding;
    std::size_t wrong = 0;
    std::ostringstream first;
    for (std::size_t index = 0; index < count; ++index)
      for (int channel = 0; channel < 4; ++channel) {
        const float found = samples[index].result[channel];
        const float measured = measurement.samples[index].result[channel];
        if (!agrees(found, measured, allowance) && wrong++ == 0)
          first << "sample " << index << ", channel " << channel << ": " << std::hexfloat << found
                << " for " << measured;
      }
    EXPECT_EQ(wrong, 0U) << measurement.title << "; " << first.str();
    compared_ += count;
  }

  DeviceTest &test_;
  bool is_exact_;
  bool has_units_;
  std::size_t compared_ = 0;
};

IMAGE_TEST(Measured, FilteredFloatsAreNearAndAllElseIsExact) { Comparison(*this, false).run(); }

IMAGE_TEST(Measured, AllIsExactOnRequest) { Comparison(*this, true).run(); }

} // namespace
} // namespace scythe::test
