// This program's table of back ends: the real CPU, and fakes that describe themselves awkwardly.
// A fake copies memory, but only pretends to fill it and to run kernels. A fill of one
// element fails asynchronously.
#include "backends/cpu/discover.hpp"

#include <cstdlib>
#include <cstring>
#include <utility>

namespace scythe::backend {
namespace {

class IdleStream final : public Stream {
public:
  Ticket launch(const Launch &) override { return ++last_; }
  Ticket copy_rows(const RowCopy &copy) override {
    std::memcpy(copy.destination, copy.source, copy.bytes);
    return ++last_;
  }
  Ticket fill_rows(const RowFill &fill) override {
    if (fill.count == 1)
      errors_.emplace_back(Error::Kind::runtime, "the card has fallen off the bus");
    return ++last_;
  }
  Ticket prefetch(const void *, std::size_t) override { return ++last_; }
  std::unique_ptr<Timestamp> timestamp() override { return nullptr; }
  bool order_after(Stream &, Ticket) override { return false; }
  bool is_complete(Ticket) override { return true; }
  void wait(Ticket) override {}
  std::vector<Error> take_errors() override { return std::exchange(errors_, {}); }

private:
  Ticket last_ = 0;
  std::vector<Error> errors_;
};

struct Card {
  const char *name;
  std::uint32_t vendor_id;
  const char *driver_version;
  const char *pci_address = "";
  DeviceType type = DeviceType::gpu;
};

class Fake final : public Device {
public:
  explicit Fake(const Card &card) {
    info_.type = card.type;
    info_.name = card.name;
    info_.vendor_id = card.vendor_id;
    info_.driver_version = card.driver_version;
    info_.pci_address = card.pci_address;
    info_.max_closure_bytes = info_.local_memory_bytes = 4096;
    info_.max_work_group_size = 256;
    info_.max_local_size = info_.max_group_count = {256, 256, 256};
    info_.sub_group_sizes = {32};
  }

  const DeviceInfo &info() const override { return info_; }
  std::unique_ptr<Stream> create_stream(Priority) override {
    return std::make_unique<IdleStream>();
  }
  std::uint64_t free_memory_bytes() override { return 0; }
  void *allocate(MemoryKind, std::size_t bytes, std::size_t) override {
    return std::calloc(bytes, 1);
  }
  void deallocate(MemoryKind, void *address, std::size_t) override { std::free(address); }
  void *address_of(const abi::DeviceGlobal &) override { return nullptr; }
  void forget(const abi::ModuleDescriptor &) override {}

  std::unique_ptr<Kernel> prepare(const abi::Kernel &, std::string_view,
                                  std::span<const KernelRegistration>) override {
    if (info_.vendor_id == 0x1002)
      throw Error(Error::Kind::kernel_not_supported, "it was not compiled for this card");
    auto kernel = std::make_unique<Kernel>();
    kernel->max_work_group_size = info_.name == "Twin" ? 16 : 256;
    return kernel;
  }

private:
  DeviceInfo info_;
};

Platform platform_of(const char *vendor, std::initializer_list<Card> cards) {
  Platform platform;
  // The name says nothing of the back end.
  platform.name = "Acme";
  platform.vendor = vendor;
  for (const Card &card : cards)
    platform.devices.push_back(std::make_unique<Fake>(card));
  return platform;
}

Platform cuda() { return platform_of("NVIDIA", {{"Green", 0x10de, "12.10", "0000:0A:00.0"}}); }

Platform level_zero() {
  return platform_of("Intel(R) Corporation", {{"Twin", 0x8086, "1.3.23903"},
                                              {"Twin", 0x8086, "1.3.99999999999999999999999"}});
}

Platform opencl() {
  return platform_of("Acme", {{"Green", 0x10de, "v12.9-beta", "0000:0a:00.0"},
                              {"Red \"XL\"\t", 0x1002, "nightly"},
                              {"Processor", 0x1022, "", "", DeviceType::cpu}});
}

} // namespace

std::span<const Backend> all_backends() {
  static constexpr Backend table[] = {
      {"cuda", only<cuda>, false, true},
      {"level_zero", only<level_zero>, false, true},
      {"opencl", only<opencl>, true, true},
      {"native_cpu", only<discover_cpu>, true, false},
  };
  return table;
}

} // namespace scythe::backend
