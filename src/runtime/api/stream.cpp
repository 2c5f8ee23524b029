// Prints what a kernel has logged to a `sycl::stream`.
#include "runtime/api/handles.hpp"
#include "runtime/errors.hpp"
#include "runtime/graph/command_group.hpp"

#include <sycl/stream.hpp>

#include <bit>
#include <cstdio>

using namespace scythe::runtime;
using scythe::backend::MemoryKind;

SCYTHE_BEGIN_SYCL
namespace {

using detail::LogEntry;
using detail::Printed;
using detail::StreamLog;

void manipulate(std::ostream &out, stream_manipulator manipulator) {
  switch (manipulator) {
#define SCYTHE_AS_IN_STD(name)                                                                     \
  case stream_manipulator::name:                                                                   \
    out << std::name;                                                                              \
    break;
    SCYTHE_AS_IN_STD(flush)
    SCYTHE_AS_IN_STD(dec)
    SCYTHE_AS_IN_STD(hex)
    SCYTHE_AS_IN_STD(oct)
    SCYTHE_AS_IN_STD(noshowbase)
    SCYTHE_AS_IN_STD(showbase)
    SCYTHE_AS_IN_STD(noshowpos)
    SCYTHE_AS_IN_STD(showpos)
    SCYTHE_AS_IN_STD(endl) // NOLINT(performance-avoid-endl)
    SCYTHE_AS_IN_STD(fixed)
    SCYTHE_AS_IN_STD(scientific)
    SCYTHE_AS_IN_STD(hexfloat)
    SCYTHE_AS_IN_STD(defaultfloat)
#undef SCYTHE_AS_IN_STD
  }
}

void format(std::ostream &out, Printed kind, std::uint64_t value) {
  // Padding is made before the output is cut to size, so it needs a bound of its own.
  const int setting = std::clamp(static_cast<int>(value), 0, 4096);
  switch (kind) {
  case Printed::text:
    for (; value != 0; value >>= 8)
      out.put(static_cast<char>(value));
    break;
  case Printed::boolean:
    out << (value != 0 ? "true" : "false");
    break;
  case Printed::int32:
    out << static_cast<std::int32_t>(value);
    break;
  case Printed::int64:
    out << static_cast<std::int64_t>(value);
    break;
  case Printed::uint64:
    out << value;
    break;
  case Printed::float32:
    out << std::bit_cast<float>(static_cast<std::uint32_t>(value));
    break;
  case Printed::float64:
    out << std::bit_cast<double>(value);
    break;
  case Printed::address:
    out << reinterpret_cast<const void *>(value);
    break;
  case Printed::manipulator:
    manipulate(out, static_cast<stream_manipulator>(value));
    break;
  case Printed::precision:
    out.precision(setting);
    break;
  case Printed::width:
    out.width(setting);
    break;
  }
}

void print(StreamLog &log, std::size_t limit) {
  std::map<std::uint64_t, std::vector<LogEntry>> by_work_item;
  for (const LogEntry &entry : std::span(log.entries(), std::min(log.count, log.capacity)))
    by_work_item[entry.tag >> 8].push_back(entry);

  std::string text;
  for (const auto &[work_item, entries] : by_work_item) {
    if (text.size() >= limit)
      break;
    // Each work-item starts from the default format.
    std::ostringstream out;
    out.imbue(std::locale::classic());
    for (const LogEntry &entry : entries)
      format(out, static_cast<Printed>(entry.tag), entry.value);
    text += out.view();
  }
  std::fwrite(text.data(), 1, std::min(text.size(), limit), stdout);
  std::fflush(stdout);
}

std::shared_ptr<StreamLog> allocate_log(Device &target, std::size_t characters) {
  // An entry for each character and a manipulator beside it, up to 256 MiB.
  const std::size_t capacity = 2 * std::min<std::size_t>(characters, 1 << 23) + 64;
  const std::size_t bytes = sizeof(StreamLog) + capacity * sizeof(LogEntry);
  void *memory = call_backend(
      [&] { return target.driver().allocate(MemoryKind::shared, bytes, alignof(StreamLog)); });
  if (memory == nullptr)
    fail(errc::memory_allocation, target.info().name, " has no room for a stream of ", characters,
         " characters");
  return {new (memory) StreamLog{0, capacity}, [&target, bytes](StreamLog *log) {
            print_errors_of("while destroying a stream",
                            [&] { target.driver().deallocate(MemoryKind::shared, log, bytes); });
          }};
}

} // namespace

stream::stream(std::size_t total_size, std::size_t work_item_size, handler &commands,
               const property_list &)
    : total_size_(total_size), work_item_size_(work_item_size) {
  CommandGroup &group = *Handles::impl(commands);
  const std::shared_ptr<StreamLog> log = allocate_log(group.queue().device(), total_size);
  log_ = log.get();
  group.add_epilogue([log, total_size] { print(*log, total_size); });
}

SCYTHE_END_SYCL
