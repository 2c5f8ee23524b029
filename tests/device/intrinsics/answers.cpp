// The migration library gives the answers that CUDA gave. See cuda/README.md.

#include "cuda/inputs.hpp"
#include "cuda/rows.hpp"
#include "support.hpp"

#include <dpct/atomic.hpp>
#include <dpct/math.hpp>
#include <dpct/util.hpp>

#include <map>

using namespace truth;

namespace {

using sycl::detail::from_bits;

float f32(u32 bits) { return from_bits<float>(bits); }
double f64(u64 bits) { return from_bits<double>(bits); }
sycl::half f16(u32 bits) { return from_bits<sycl::half>(bits); }
sycl::half2 f16x2(u32 bits) { return from_bits<sycl::half2>(bits); }
auto bf16(u32 bits) { return from_bits<sycl::ext::oneapi::bfloat16>(bits); }

/// The bits of a value. Every NaN gives all ones, since no device promises its payload.
template <typename T> u64 answer_of(T value) {
  return scythe::compat::numbers::is_nan(value) ? ~u64{0} : sycl::detail::to_bits(value);
}
u64 answer_of(sycl::half2 pair) { return answer_of(pair[0]) << 32 | u32(answer_of(pair[1])); }

const std::map<std::string, u64> recorded = {
#include "cuda/answers.inc"
};

/// `table(sub_group, input, count, cells, answers)` runs the rows that have these `names`.
template <typename Table>
void expect_recorded_answers(scythe::test::DeviceTest &test, const std::vector<const char *> &names,
                             Table table) {
  const std::vector<Input> inputs = make_inputs();
  const u32 count = inputs.size();
  Input *on_device = test.shared<Input>(count);
  u32 *cells = test.shared<u32>(count);
  u64 *answers = test.shared<u64>(count * names.size());
  std::copy(inputs.begin(), inputs.end(), on_device);
  test.queue.parallel_for(sycl::nd_range<1>(count, 64), [=](sycl::nd_item<1> item) {
    table(item.get_sub_group(), on_device[item.get_global_id(0)], count, cells, answers);
  });
  test.queue.wait_and_throw();

  for (const char *name : names) {
    if (digest_of(answers, count) != recorded.at(name)) {
      const std::string path = testing::TempDir() + "scythe-answers-" + name + ".txt";
      ADD_FAILURE() << name << " differs from CUDA's; its answers are in " << path;
      if (std::FILE *file = std::fopen(path.c_str(), "w")) {
        print_all(file, name, inputs, answers);
        std::fclose(file);
      }
    }
    answers += count;
  }
}

#define NAMES_ROW(name, ...) #name,
#define ANSWERS_ROW(name, cuda, ...) put(answer_of(__VA_ARGS__));
#define TABLE                                                                                      \
  [](sycl::sub_group lanes [[maybe_unused]], Input input, u32 count, u32 * cells, u64 * answers)

bool has_warps(const sycl::device &device) {
  return device.get_info<sycl::info::device::sub_group_sizes>().back() == 32;
}

} // namespace

DEVICE_TEST(CudaAnswers, OfOneThread) {
  if (!device.has(sycl::aspect::fp64))
    return;
  const std::vector<const char *> names = {
#define ROW NAMES_ROW
#include "cuda/words.def"
#undef ROW
  };
  expect_recorded_answers(*this, names,
                          TABLE{OPEN_TABLE(input, count)
#define ROW ANSWERS_ROW
#include "cuda/words.def"
#undef ROW
                          });
}

DEVICE_TEST(CudaAnswers, OfAWarp) {
  if (!has_warps(device) || !device.has(sycl::aspect::fp64))
    return;
  const std::vector<const char *> names = {
#define ROW NAMES_ROW
#include "cuda/warps.def"
#undef ROW
  };
  expect_recorded_answers(*this, names,
                          TABLE{OPEN_TABLE(input, count)
#define ROW ANSWERS_ROW
#include "cuda/warps.def"
#undef ROW
                          });
}

DEVICE_TEST(CudaAnswers, OfLanesThatComeByDifferentWays) {
  if (!has_warps(device))
    return;
  const std::vector<const char *> names = {
#define ROW NAMES_ROW
#include "cuda/meetings.def"
#undef ROW
  };
  expect_recorded_answers(*this, names,
                          TABLE{OPEN_TABLE(input, count)
#define ROW ANSWERS_ROW
#include "cuda/meetings.def"
#undef ROW
                          });
}
