// Submits random commands on buffers, and compares the result with running them one by one.
#pragma once

#include <sycl/sycl.hpp>

#include <gtest/gtest.h>

#include <optional>
#include <random>

namespace scythe::test {

class RandomGraph {
public:
  RandomGraph(const std::vector<sycl::device> &devices, unsigned seed) : random_(seed) {
    for (const sycl::device &device : devices) {
      queues_.emplace_back(device);
      queues_.emplace_back(device, sycl::property::queue::in_order());
    }
    for (Array &initial : model_)
      std::generate(initial.begin(), initial.end(), std::ref(random_));
    actual_ = model_;
    for (Array &memory : actual_)
      buffers_.emplace_back(memory);
  }

  void run(int command_count) {
    for (int i = 0; i < command_count; ++i)
      step();
    held_.reset();
    buffers_.clear();
    EXPECT_EQ(actual_, model_);
  }

private:
  static constexpr std::size_t block = 8;
  static constexpr std::size_t block_count = 6;
  using Array = std::array<unsigned, block * block_count>;
  using Buffer = sycl::buffer<unsigned>;

  /// A buffer or a sub-buffer, and the same elements of the model.
  struct Part {
    Buffer buffer;
    unsigned *model;
  };

  /// Its result depends on the order of any two commands that touch the same element.
  template <typename Out, typename In>
  static void mix(const Out &out, const In &in, std::size_t count, unsigned salt, bool keeps) {
    for (std::size_t i = 0; i < count; ++i)
      out[i] = (keeps ? out[i] * 31 : 0) + in[i] * 7 + salt;
  }

  std::size_t below(std::size_t limit) { return random_() % limit; }

  Part part_of(std::size_t which, std::size_t count) {
    if (count == model_[which].size())
      return {buffers_[which], model_[which].data()};
    const std::size_t offset = block * below(block_count - count / block + 1);
    return {Buffer(buffers_[which], offset, count), model_[which].data() + offset};
  }

  void step() {
    const std::size_t count = block * (1 + below(block_count));
    const std::size_t target = below(model_.size());
    Part out = part_of(target, count);
    Part in = part_of((target + 1 + below(model_.size() - 1)) % model_.size(), count);
    sycl::queue &queue = queues_[below(queues_.size())];
    const auto salt = static_cast<unsigned>(random_());

    switch (below(10)) {
    case 0:
      held_.reset();
      held_.emplace(out.buffer);
      EXPECT_TRUE(std::equal(held_->begin(), held_->end(), out.model));
      (*held_)[0] = out.model[0] = salt;
      break;
    case 1:
      queue.copy(sycl::accessor(in.buffer, sycl::read_only),
                 sycl::accessor(out.buffer, sycl::write_only, sycl::no_init));
      std::copy_n(in.model, count, out.model);
      break;
    case 2:
      queue.fill(sycl::accessor(out.buffer, sycl::range(3), sycl::id(2), sycl::no_init), salt);
      std::fill_n(out.model + 2, 3, salt);
      break;
    case 3:
      if (below(2) == 0)
        queue.ext_oneapi_submit_barrier();
      else
        queue.update_host(sycl::accessor(in.buffer, sycl::read_only));
      break;
    default:
      submit_mix(queue, out, in, salt);
    }
  }

  void submit_mix(sycl::queue &queue, Part &out, Part &in, unsigned salt) {
    const std::size_t count = out.buffer.size();
    const bool keeps = below(4) != 0;
    const bool on_host = below(3) == 0;
    last_ = queue.submit([&](sycl::handler &commands) {
      if (below(4) == 0)
        commands.depends_on(last_);
      const sycl::accessor from(in.buffer, commands, sycl::read_only);
      const sycl::accessor to(out.buffer, commands,
                              keeps ? sycl::property_list() : sycl::property_list(sycl::no_init));
      const auto work = [=] { mix(to, from, count, salt, keeps); };
      if (on_host)
        commands.host_task(work);
      else
        commands.single_task(work);
    });
    mix(out.model, in.model, count, salt, keeps);
  }

  std::mt19937 random_;
  std::array<Array, 4> model_;
  std::array<Array, 4> actual_;
  std::vector<sycl::queue> queues_;
  std::vector<Buffer> buffers_;
  sycl::event last_;
  /// Open across later submissions, so that they pile up in the graph.
  std::optional<sycl::host_accessor<unsigned>> held_;
};

inline void check_random_graphs(const std::vector<sycl::device> &devices, unsigned seeds) {
  for (unsigned seed = 0; seed < seeds && !testing::Test::HasFailure(); ++seed) {
    SCOPED_TRACE("seed " + std::to_string(seed));
    RandomGraph(devices, seed).run(150);
  }
}

} // namespace scythe::test
