#include <scythe/compat/images/channel.hpp>

#include "../text.hpp"

#include <algorithm>

namespace scythe::compat {
namespace {

struct Format {
  sycl::image_channel_type type;
  image_channel_data_type kind;
  unsigned bits;
  bool is_normalised = false;
};

using enum sycl::image_channel_type;
using enum image_channel_data_type;

constexpr Format formats[] = {
    {signed_int8, signed_int, 8},
    {signed_int16, signed_int, 16},
    {signed_int32, signed_int, 32},
    {unsigned_int8, unsigned_int, 8},
    {unsigned_int16, unsigned_int, 16},
    {unsigned_int32, unsigned_int, 32},
    {snorm_int8, signed_int, 8, true},
    {snorm_int16, signed_int, 16, true},
    {unorm_int8, unsigned_int, 8, true},
    {unorm_int16, unsigned_int, 16, true},
    {fp16, fp, 16},
    {fp32, fp, 32},
};

} // namespace

image_channel::image_channel(int r, int g, int b, int a, image_channel_data_type kind)
    : kind_(kind) {
  const std::array<int, 4> sizes{r, g, b, a};
  const auto absent = std::ranges::find_if(sizes, [r](int bits) { return bits != r || r == 0; });
  if (r < 0 || std::any_of(absent, sizes.end(), [](int bits) { return bits != 0; }))
    refuse(text("a texel cannot have channels of ", r, ", ", g, ", ", b, " and ", a,
                " bits: those that it has come first, and are of one size"));
  count_ = absent - sizes.begin();
  bits_.fill(r);
}

void image_channel::set_channel_num(unsigned count) {
  if (count > bits_.size())
    refuse(text("a texel has at most 4 channels, not ", count));
  bits_.fill(get_channel_size());
  count_ = count;
}

void image_channel::set_channel_size(unsigned number, unsigned bits) {
  if (number == 0 || number > bits_.size())
    refuse(text("a texel's channels are numbered from 1 to 4, and ", number, " is none of them"));
  if (bits == 0) {
    count_ = std::min(count_, number - 1);
  } else if (number < count_) {
    bits_[number - 1] = bits;
  } else {
    count_ = number;
    bits_.fill(bits);
  }
}

sycl::image_channel_type image_channel::get_channel_type() const {
  // Programs copy the type of a channel that they have yet to describe.
  const unsigned bits = get_channel_size();
  for (const Format &format : formats)
    if (format.kind == kind_ && (format.bits == bits || bits == 0) &&
        format.is_normalised == is_normalised_)
      return format.type;
  refuse(text("there is no ", kind_ == fp ? "floating-point" : "integer", " channel of ", bits,
              " bits; CUDA's are integers of 8, 16 or 32 and floats of 16 or 32"));
}

void image_channel::set_channel_type(sycl::image_channel_type type) {
  const auto format = std::ranges::find(formats, type, &Format::type);
  if (format == std::end(formats))
    refuse(text("a CUDA array cannot have the channel type ", static_cast<unsigned>(type)));
  kind_ = format->kind;
  bits_.fill(format->bits);
  is_normalised_ = format->is_normalised;
}

sycl::image_channel_order image_channel::get_channel_order() const {
  using enum sycl::image_channel_order;
  return std::array{r, r, rg, rgb, rgba}[count_];
}

image_channel make_channel(sycl::image_channel_type type, unsigned count) {
  image_channel channel;
  channel.set_channel_type(type);
  channel.set_channel_num(count);
  return channel;
}

} // namespace scythe::compat
