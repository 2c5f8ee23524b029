// This file takes the runtime's place, and prints what is registered.
// DEFINE: %{make} = %{with-stand-in} -w -o %t
// RUN: %{make} && %t | FileCheck %s
// RUN: %{make} -g -fvisibility=hidden -ffunction-sections -Wl,--gc-sections && %t | FileCheck %s
// RUN: %{make} -flto -fuse-ld=lld && %t | FileCheck %s
// RUN: %{make} -flto=thin -fuse-ld=lld && %t | FileCheck %s
// RUN: %{make} -save-temps=obj && %t | FileCheck %s
// RUN: %{make}.s -S && %clang %t.s -L%build/lib -Wl,-rpath,%build/lib -lsycl -o %t && %t | FileCheck %s
// RUN: %{make}.ii -E && not grep __scythe_attribute %t.ii

// Two builds give the same bytes.
// RUN: %{make}.1.o -c && %{make}.2.o -c && cmp %t.1.o %t.2.o

#include "launch.hpp"

#include <scythe/abi/checksum.hpp>

#include <cstdio>
#include <cstdlib>

using namespace scythe::abi;

// CHECK:      SCYT 3
// CHECK-NEXT: image x86-64-v3 holds 1
// CHECK-NEXT: image x86-64-v4 holds 1
// CHECK-NEXT: image sm_75 holds 'main_good_kernel', 16 bytes
// CHECK-NEXT: image spirv holds 'main_good_kernel', 16 bytes
// CHECK-NEXT: main_good_kernel: size 16, 8x4x2, 256 bytes, supported
// CHECK-NEXT: main_bad_kernel: size 0, 0x0x0, 0 bytes, embed.cpp:{{.*}} kernel calls 'rand'
// CHECK-NEXT: constructed
// CHECK-NEXT: destroyed
// CHECK-NEXT: unregistered
void __scythe_register_checked_module(const ModuleDescriptor *module, std::uint64_t, std::uint64_t,
                                      void *) noexcept {
  std::printf("%.4s %u\n", reinterpret_cast<const char *>(&module->magic), module->version);
  for (const Image *image = module->images; image != module->images + module->image_count; ++image)
    if (image->size == 0)
      std::printf("image %s holds %d\n", image->target, *static_cast<const int *>(image->data));
    else
      std::printf("image %s holds '%s', %zu bytes\n", image->target,
                  static_cast<const char *>(image->data), image->size);
  for (unsigned index = 0; index < module->kernel_count; ++index) {
    const KernelDescriptor &kernel = module->kernels[index];
    const KernelCode &code = kernel.code[module->image_count - 1];
    std::printf("%s: size %u, %ux%ux%u, %zu bytes, %s\n", kernel.symbol, kernel.sub_group_size,
                kernel.work_group_size[0], kernel.work_group_size[1], kernel.work_group_size[2],
                code.static_local_bytes, code.unsupported ? code.unsupported : "supported");
  }
}

void __scythe_unregister_module(const ModuleDescriptor *) noexcept { std::puts("unregistered"); }

struct Early {
  Early() { std::puts("constructed"); }
  ~Early() { std::puts("destroyed"); }
};
[[gnu::init_priority(101)]] Early early;

int main() {
  sycl::launch<class bad>([](int) { std::rand(); });
  sycl::launch<class good>(
      [](int) [[sycl::reqd_sub_group_size(16), sycl::reqd_work_group_size(2, 4, 8)]] {});
}
