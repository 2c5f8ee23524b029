// Usage: stress-threads [ROUNDS [SEED]]
//
// Sixteen threads create, submit to and destroy queues, buffers and images, some their own and some
// taken from each other. Every result is checked, and ThreadSanitizer watches the runtime.

#include <sycl/sycl.hpp>

#include <array>
#include <cstdio>
#include <mutex>
#include <numeric>
#include <random>
#include <thread>

namespace {

namespace experimental = sycl::ext::oneapi::experimental;

constexpr unsigned thread_count = 16;
constexpr std::size_t length = 64;

void require(bool holds, const char *what) {
  if (!holds)
    throw std::logic_error(what);
}

/// Where threads leave objects for each other, so that any of them may drop the last reference.
template <typename T> class Shelf {
public:
  void put(std::size_t place, T object) {
    const std::lock_guard lock(mutex_);
    // The former object then dies outside the lock, which would otherwise hide its races.
    std::swap(objects_[place % objects_.size()], object);
  }

  T get(std::size_t place) {
    const std::lock_guard lock(mutex_);
    return objects_[place % objects_.size()];
  }

private:
  std::mutex mutex_;
  std::array<T, 3> objects_;
};

struct Commons {
  Shelf<std::optional<sycl::queue>> queues;
  Shelf<std::optional<sycl::buffer<unsigned>>> buffers;
  Shelf<sycl::event> events;
  /// Each thread adds to this, and counts what it added.
  sycl::buffer<unsigned> total{1};
  std::atomic<unsigned> expected_total = 0;
};

void add(sycl::queue &queue, sycl::buffer<unsigned> &buffer, unsigned amount) {
  queue.submit([&](sycl::handler &handler) {
    const sycl::accessor elements(buffer, handler);
    handler.parallel_for(buffer.get_range(), [=](sycl::id<1> id) { elements[id] += amount; });
  });
}

class Worker {
public:
  Worker(Commons &commons, unsigned seed) : commons_(commons), random_(seed) {}

  void step() {
    constexpr std::array actions = {&Worker::use_own_buffer,    &Worker::use_common_buffer,
                                    &Worker::add_to_total,      &Worker::use_unified_memory,
                                    &Worker::use_work_groups,   &Worker::use_image,
                                    &Worker::use_bindless_image};
    sycl::queue queue = some_queue();
    (this->*actions[random_() % actions.size()])(queue);
    if (chance(4))
      queue.wait_and_throw();
  }

private:
  bool chance(unsigned one_in) { return random_() % one_in == 0; }

  sycl::queue some_queue() {
    if (const std::optional<sycl::queue> queue = commons_.queues.get(random_()); queue && chance(2))
      return *queue;
    const sycl::property_list choices[] = {
        {}, {sycl::property::queue::in_order()}, {sycl::property::queue::enable_profiling()}};
    sycl::queue queue(choices[random_() % std::size(choices)]);
    if (chance(2))
      commons_.queues.put(random_(), queue);
    return queue;
  }

  void use_own_buffer(sycl::queue &queue) {
    std::vector<unsigned> values(length, 1);
    {
      sycl::buffer buffer(values);
      add(queue, buffer, 2);
      sycl::queue other = some_queue();
      other.submit([&](sycl::handler &handler) {
        const sycl::accessor elements(buffer, handler, sycl::read_write_host_task);
        handler.host_task([=] { elements[0] *= 5; });
      });
      add(queue, buffer, 4);
    }
    require(values[0] == 19 && values[length - 1] == 7, "a buffer's commands ran out of order");
  }

  void use_common_buffer(sycl::queue &queue) {
    std::optional<sycl::buffer<unsigned>> buffer = commons_.buffers.get(random_());
    if (!buffer || chance(3)) {
      const std::vector<unsigned> zeros(length);
      buffer.emplace(zeros.begin(), zeros.end());
      commons_.buffers.put(random_(), buffer);
    }
    add(queue, *buffer, 1);
    if (chance(2)) {
      const sycl::host_accessor elements(*buffer, sycl::read_only);
      require(elements[0] != 0 && elements[0] == elements[length - 1],
              "the host saw a buffer while a kernel was changing it");
    }
  }

  void add_to_total(sycl::queue &queue) {
    const unsigned amount = random_() % 100;
    add(queue, commons_.total, amount);
    commons_.expected_total.fetch_add(amount, std::memory_order_relaxed);
  }

  void use_unified_memory(sycl::queue &queue) {
    unsigned *values = sycl::malloc_device<unsigned>(length, queue);
    const sycl::event filled = queue.fill(values, 3U, length, commons_.events.get(random_()));
    const sycl::event scaled =
        some_queue().parallel_for(length, filled, [=](std::size_t id) { values[id] *= id; });
    commons_.events.put(random_(), scaled);
    std::array<unsigned, length> result{};
    queue.copy(values, result.data(), length, scaled).wait();
    sycl::free(values, queue);
    require(result[length - 1] == 3 * (length - 1), "a command did not wait for its event");
  }

  void use_work_groups(sycl::queue &queue) {
    unsigned sum = 0;
    {
      sycl::buffer result(&sum, sycl::range(1));
      queue.submit([&](sycl::handler &handler) {
        handler.parallel_for(sycl::nd_range<1>(16, 4),
                             sycl::reduction(result, handler, sycl::plus<>()),
                             [](sycl::nd_item<1>, auto &partial) { partial += 2; });
      });
    }
    require(sum == 32, "a reduction is wrong");
  }

  void use_image(sycl::queue &queue) {
    std::array<sycl::int4, 16> texels{};
    {
      sycl::unsampled_image<1> image(texels.data(), sycl::image_format::r32b32g32a32_sint,
                                     sycl::range(texels.size()));
      queue.submit([&](sycl::handler &handler) {
        const auto out = image.get_access<sycl::int4, sycl::access_mode::write>(handler);
        handler.parallel_for(texels.size(), [=](sycl::id<1> id) {
          out.write(static_cast<int>(id), sycl::int4(static_cast<int>(id)));
        });
      });
    }
    require(texels[9].w() == 9, "an image was not written back");
  }

  void use_bindless_image(sycl::queue &queue) {
    std::array<float, length> texels{};
    std::iota(texels.begin(), texels.end(), static_cast<float>(random_() % 100));
    const experimental::image_descriptor format({8, 8}, 1, sycl::image_channel_type::fp32);
    const experimental::image_mem memory(format, queue);
    experimental::unsampled_image_handle image = experimental::create_image(memory, format, queue);
    float *found = sycl::malloc_shared<float>(1, queue);
    const sycl::event copied = queue.ext_oneapi_copy(texels.data(), memory.get_handle(), format);
    const auto fetch = [=] { *found = experimental::fetch_image<float>(image, sycl::int2(3, 2)); };
    some_queue().single_task(copied, fetch).wait();
    require(*found == texels[2 * 8 + 3], "a kernel read the wrong texel");
    sycl::free(found, queue);
    experimental::destroy_image_handle(image, queue);
  }

  Commons &commons_;
  std::mt19937 random_;
};

} // namespace

int main(int argc, char **argv) {
  const unsigned rounds = argc > 1 ? std::stoul(argv[1]) : 60;
  const unsigned seed = argc > 2 ? std::stoul(argv[2]) : 1;
  Commons commons;
  commons.total.get_host_access()[0] = 0;

  // No device has been asked for yet, so the threads also race to find it.
  std::array<std::thread, thread_count> threads;
  for (unsigned index = 0; index < thread_count; ++index)
    threads[index] = std::thread([&, index] {
      Worker worker(commons, seed * thread_count + index);
      for (unsigned round = 0; round < rounds; ++round)
        worker.step();
    });
  for (std::thread &thread : threads)
    thread.join();

  require(commons.total.get_host_access()[0] == commons.expected_total, "an addition was lost");
  std::printf("%u threads ran %u rounds each\n", thread_count, rounds);
}
