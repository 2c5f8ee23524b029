// Reads files of what a GPU's texture units returned. measurements.txt describes their form.
#pragma once

#include "textures.hpp"

#include <cstdlib>
#include <map>
#include <sstream>
#include <string>

namespace scythe::test {

enum class Read { point, layer, level, gradients, cube, gather };

struct Sample {
  sycl::float3 point{0}, dx{0}, dy{0};
  unsigned layer = 0;
  float level = 0;
  sycl::float4 result{0};
};

struct Measurement {
  std::string title;
  syclexp::bindless_image_sampler sampler;
  Read read = Read::point;
  /// Set where the software sampler only comes near.
  float tolerance = 0;
  std::vector<Sample> samples;
};

struct MeasuredTexture {
  syclexp::image_descriptor shape;
  int dimensions = 0;
  bool is_pitched = false;
  bool is_layered = false;
  std::size_t element_bytes = 0;
  std::vector<char> texels;
  std::vector<Measurement> measurements;
};

class MeasurementReader {
public:
  explicit MeasurementReader(std::istream &text) {
    for (std::string line; std::getline(text, line);)
      words_ << line.substr(0, line.find('#')) << '\n';
  }

  std::vector<MeasuredTexture> read() {
    std::vector<MeasuredTexture> textures;
    for (std::string keyword; words_ >> keyword;)
      if (keyword == "texture")
        textures.push_back(texture());
      else if (keyword == "sampler" && !textures.empty())
        textures.back().measurements.push_back(measurement(textures.back()));
      else
        throw std::runtime_error("unexpected '" + keyword + "' among the measurements");
    return textures;
  }

private:
  std::string word() {
    std::string next;
    if (!(words_ >> next))
      throw std::runtime_error("the measurements end too soon");
    return next;
  }

  double number() { return std::strtod(word().c_str(), nullptr); }
  float real() { return static_cast<float>(number()); }
  unsigned count() { return static_cast<unsigned>(static_cast<long long>(number())); }

  template <typename T> static void append(MeasuredTexture &texture, T element) {
    texture.element_bytes = sizeof element;
    const auto *bytes = reinterpret_cast<const char *>(&element);
    texture.texels.insert(texture.texels.end(), bytes, bytes + sizeof element);
  }

  void read_element(MeasuredTexture &texture) {
    using Type = sycl::image_channel_type;
    const Type type = texture.shape.channel_type;
    if (repeats_ == 0) {
      const std::string run = word();
      const std::size_t star = run.find('*');
      repeats_ = star == std::string::npos ? 1 : std::stoul(run);
      repeated_ = std::strtof(run.c_str() + (star + 1), nullptr);
    }
    --repeats_;
    if (type == Type::fp32)
      append(texture, repeated_);
    else if (type == Type::fp16)
      append(texture, sycl::half(repeated_));
    else if (type == Type::unorm_int16 || type == Type::snorm_int16)
      append(texture, static_cast<std::uint16_t>(static_cast<int>(repeated_)));
    else
      append(texture, static_cast<std::uint8_t>(static_cast<int>(repeated_)));
  }

  MeasuredTexture texture() {
    using Type = sycl::image_channel_type;
    static const std::map<std::string, Type> types{
        {"float32", Type::fp32},        {"float16", Type::fp16},
        {"unorm8", Type::unorm_int8},   {"snorm8", Type::snorm_int8},
        {"unorm16", Type::unorm_int16}, {"snorm16", Type::snorm_int16}};
    name_ = word();
    const std::string kind = word();
    MeasuredTexture texture;
    const bool is_cube = kind == "cube";
    texture.dimensions = is_cube ? 2 : kind[0] - '0';
    texture.is_pitched = kind == "2d_pitched";
    texture.is_layered = kind.substr(2) == "_layered";

    syclexp::image_descriptor &shape = texture.shape;
    shape.channel_type = types.at(word());
    shape.num_channels = count();
    shape.width = count();
    const unsigned height = count();
    const unsigned depth = count();
    const unsigned levels = count();
    shape.height = texture.dimensions > 1 ? height : 0;
    shape.depth = texture.dimensions > 2 ? depth : 0;
    shape.array_size = texture.dimensions > 2 ? 1 : depth;
    shape.num_levels = std::max(levels, 1U);
    shape.type = levels != 0          ? syclexp::image_type::mipmap
                 : is_cube            ? syclexp::image_type::cubemap
                 : texture.is_layered ? syclexp::image_type::array
                                      : syclexp::image_type::standard;
    for (unsigned level = 0; level < shape.num_levels; ++level)
      for (auto left = TestImage::texel_count(shape, level) * shape.num_channels; left > 0; --left)
        read_element(texture);
    return texture;
  }

  Measurement measurement(const MeasuredTexture &texture) {
    using sycl::addressing_mode, sycl::filtering_mode;
    static const std::map<std::string, addressing_mode> modes{
        {"clamp", addressing_mode::clamp_to_edge},
        {"border", addressing_mode::clamp},
        {"wrap", addressing_mode::repeat},
        {"mirror", addressing_mode::mirrored_repeat}};
    Measurement result;
    result.title = name_;
    const auto setting = [&] {
      std::string next = word();
      result.title += " " + next;
      return next;
    };
    syclexp::bindless_image_sampler &sampler = result.sampler;
    for (filtering_mode *filter : {&sampler.filtering, &sampler.mipmap_filtering})
      *filter = setting() == "linear" ? filtering_mode::linear : filtering_mode::nearest;
    for (addressing_mode &mode : sampler.addressing)
      mode = modes.at(setting());
    if (setting() == "normalized")
      sampler.coordinate = sycl::coordinate_normalization_mode::normalized;
    sampler.max_mipmap_level_clamp = static_cast<float>(texture.shape.num_levels - 1);
    result.read = texture.shape.type == syclexp::image_type::mipmap    ? Read::level
                  : texture.shape.type == syclexp::image_type::cubemap ? Read::cube
                  : texture.is_layered                                 ? Read::layer
                                                                       : Read::point;
    std::string next;
    while (next = setting(), std::isdigit(next[0]) == 0)
      read_option(next, result);
    result.samples.resize(std::stoul(next));
    for (Sample &sample : result.samples)
      read_sample(texture, result.read, sample);
    return result;
  }

  void read_option(const std::string &option, Measurement &result) {
    if (option == "seamless") {
      result.sampler.cubemap_filtering = syclexp::cubemap_filtering_mode::seamless;
    } else if (option == "levels") {
      result.sampler.min_mipmap_level_clamp = real();
      result.sampler.max_mipmap_level_clamp = real();
    } else if (option == "anisotropy") {
      result.sampler.max_anisotropy = real();
    } else if (option == "within") {
      result.tolerance = real();
    } else if (option == "gradients" || option == "gather") {
      result.read = option == "gather" ? Read::gather : Read::gradients;
    } else {
      throw std::runtime_error("unknown option '" + option + "' among the measurements");
    }
  }

  void read_sample(const MeasuredTexture &texture, Read read, Sample &sample) {
    const auto fill = [&](auto &vector, unsigned size) {
      for (unsigned index = 0; index < size; ++index)
        vector[static_cast<int>(index)] = real();
    };
    fill(sample.point, read == Read::cube ? 3 : texture.dimensions);
    if (texture.is_layered || read == Read::gather)
      sample.layer = count();
    if (read == Read::level)
      sample.level = real();
    if (read == Read::gradients) {
      fill(sample.dx, texture.dimensions);
      fill(sample.dy, texture.dimensions);
    }
    if (word() != ":")
      throw std::runtime_error("a sample of " + name_ + " has too many numbers");
    fill(sample.result, read == Read::gather ? 4 : texture.shape.num_channels);
  }

  std::stringstream words_;
  std::string name_;
  std::size_t repeats_ = 0;
  float repeated_ = 0;
};

} // namespace scythe::test
