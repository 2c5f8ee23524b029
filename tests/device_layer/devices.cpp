// Devices, handles and errors. Filters and odd drivers are in tests/unit/device_layer.
#include "support.hpp"

#include <thread>

namespace {

using namespace scythe::test;
using testing::HasSubstr;

LAYER_TEST(Devices, AreFoundByIdSelectorAndNumber) {
  for (const std::string &name :
       {std::string(info.id), std::string(" ") + info.selector + "\r\n", std::to_string(device)}) {
    std::uint32_t found = ~0U;
    EXPECT_OK(scythe_device_find(name.c_str(), &found));
    EXPECT_EQ(found, device) << name;
  }
  EXPECT_FAILS(scythe_device_find("abacus", &device), NOT_FOUND, "no device 'abacus'");
  EXPECT_THAT(scythe_last_error(), HasSubstr(info.selector));
  EXPECT_FAILS(scythe_queue_create(999, &queue), NOT_FOUND, "no device 999");
}

LAYER_TEST(Devices, ReportWhatTheyHave) {
  EXPECT_GT(info.memory_bytes, 1U << 20);
  EXPECT_GT(info.multiprocessors, 0U);
  EXPECT_GT(info.threads_per_multiprocessor, 1U);
  const char *report = "";
  EXPECT_OK(scythe_device_report(device, SCYTHE_REPORT_TEXT, &report));
  for (const char *words : {"max_work_item_sizes ", "native_vector_width_half ", "image_support ",
                            "profiling_timer_resolution ", " ext_oneapi_bindless_images "})
    EXPECT_THAT(report, HasSubstr(words));
}

LAYER_TEST(Structs, CanGrow) {
  struct {
    scythe_device_info known;
    std::uint64_t later;
  } larger{{}, 7};
  larger.known.struct_size = sizeof larger;
  EXPECT_OK(scythe_device_get_info(device, &larger.known));
  EXPECT_STREQ(larger.known.id, info.id);
  EXPECT_EQ(larger.later, 0U);

  struct {
    scythe_device_filter known;
    std::uint64_t later;
  } filter{};
  const char *reason = "";
  EXPECT_FAILS(scythe_device_why_hidden(device, &filter.known, &reason), ARGUMENT, "struct_size");
  filter.known.struct_size = sizeof filter;
  EXPECT_OK(scythe_device_why_hidden(device, &filter.known, &reason));
  EXPECT_EQ(reason, nullptr);
  filter.later = 1;
  EXPECT_FAILS(scythe_device_why_hidden(device, &filter.known, &reason), ARGUMENT, "does not know");
}

LAYER_TEST(Handles, AreChecked) {
  EXPECT_FAILS(scythe_queue_wait(nullptr), HANDLE, "scythe_queue_wait: the queue handle is null");
  EXPECT_FAILS(scythe_bind_array(nullptr, "weights", nullptr), HANDLE, "library handle is null");
  EXPECT_FAILS(scythe_queue_wait(reinterpret_cast<scythe_queue>(library)), HANDLE, "never was");
  EXPECT_FAILS(scythe_queue_create(device, nullptr), ARGUMENT, "'queue' is null");

  scythe_queue first = nullptr;
  scythe_queue second = nullptr;
  EXPECT_OK(scythe_queue_create(device, &first));
  EXPECT_OK(scythe_queue_destroy(first));
  EXPECT_OK(scythe_queue_create(device, &second));
  EXPECT_FAILS(scythe_queue_destroy(first), HANDLE, "no longer valid");
  EXPECT_OK(scythe_queue_destroy(second));
}

LAYER_TEST(Errors, OfAKernelComeFromTheNextWait) {
  EXPECT_OK(launch("insist", 1, 41));
  EXPECT_FAILS(scythe_queue_wait(queue), DEVICE, "answer == 42");
  EXPECT_OK(launch("insist", 1, 42));
  EXPECT_OK(scythe_queue_wait(queue));
}

TEST(Errors, ReachTheCallbackOneAtATimeAndAreStillReturned) {
  int calls = 0;
  const scythe_error_callback count = [](scythe_status status, const char *message, void *user) {
    EXPECT_EQ(status, SCYTHE_ERROR_HANDLE);
    EXPECT_STREQ(message, scythe_last_error());
    EXPECT_EQ(scythe_device_count(nullptr), SCYTHE_ERROR_ARGUMENT);
    const int before = *static_cast<int *>(user);
    std::this_thread::yield();
    *static_cast<int *>(user) = before + 1;
  };
  scythe_set_error_callback(count, &calls);
  std::vector<std::jthread> threads(4);
  for (std::jthread &thread : threads) {
    thread = std::jthread([&] {
      for (int turn = 0; turn < 25; ++turn) {
        scythe_set_error_callback(count, &calls);
        EXPECT_FAILS(scythe_queue_wait(nullptr), HANDLE, "is null");
      }
    });
  }
  threads.clear();
  scythe_set_error_callback(nullptr, nullptr);
  EXPECT_EQ(calls, 100);
}

TEST(Errors, ThatACallbackThrowsDoNotComeOut) {
  scythe_set_error_callback(
      [](scythe_status, const char *, void *) { throw std::logic_error("as this test intends"); },
      nullptr);
  EXPECT_FAILS(scythe_queue_wait(nullptr), HANDLE, "is null");
  scythe_set_error_callback(nullptr, nullptr);
}

} // namespace
