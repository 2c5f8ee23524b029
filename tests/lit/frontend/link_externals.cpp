// RUN: rm -rf %t && split-file %s %t && cd %t
// DEFINE: %{cc} = %scythe -fscythe-verify -I%S/Inputs -include launch.hpp -include sycl/external.hpp \
// DEFINE:   -fsycl-targets=x86-64-v3
// RUN: %{cc} -c main.cpp outer.cpp inner.cpp unused.cpp plain.cpp 2>&1 | count 0
// RUN: llvm-ar rc libparts.a outer.o inner.o unused.o

// The object registers its kernel as unsupported, and the link registers it again with an image.
// RUN: %scythe main.o outer.o inner.o -o objects && ./objects | FileCheck %s
// RUN: %scythe main.o -L. -lparts -Wl,--gc-sections -s -o archive && ./archive | FileCheck %s
// RUN: %{cc} main.cpp outer.cpp inner.cpp -g -O0 -o sources && ./sources | FileCheck %s
// RUN: %{cc} main.cpp outer.cpp inner.cpp -flto -fuse-ld=lld -o lto && ./lto | FileCheck %s
// RUN: %{cc} main.cpp outer.cpp inner.cpp -flto=thin -fuse-ld=lld -o thin && ./thin | FileCheck %s
// RUN: %{cc} main.cpp outer.cpp inner.cpp -shared -fPIC -Wl,-Bsymbolic -o libwhole.so
// RUN: %clang libwhole.so -Wl,-rpath,%t -o shared && ./shared | FileCheck %s
// CHECK-DAG: main_line16_kernel, 0 globals: {{.*}}calls 'outer', which is in another file; link the program with scythe++
// CHECK-DAG: main_line16_kernel, 2 globals: supported

// RUN: %clang main.o outer.o inner.o -L%build/lib -Wl,-rpath,%build/lib -lsycl -o other
// RUN: ./other | FileCheck %s --check-prefix=OTHER --implicit-check-not=supported
// OTHER: link the program with scythe++

// RUN: not %scythe main.o outer.o plain.o -o missing 2>&1 | FileCheck %s --check-prefix=MISSING
// RUN: not test -e missing
// MISSING: outer.cpp:4:{{[0-9]+}}: error: kernel calls 'inner', which no linked file defines as SYCL_EXTERNAL
// MISSING: main.cpp:{{.*}} note: called from 'outer', in the kernel launched here

// RUN: not %scythe main.o -fuse-ld=absent -o nothing 2>&1 | FileCheck %s --check-prefix=LINKER
// LINKER: error: cannot find the linker 'ld.absent'

//--- main.cpp
#include <scythe/abi/checksum.hpp>

#include <cstdio>

SYCL_EXTERNAL int outer(int x);

void __scythe_register_checked_module(const scythe::abi::ModuleDescriptor *module, uint64_t, uint64_t, void *) noexcept {
  const scythe::abi::KernelDescriptor &kernel = module->kernels[0];
  std::printf("%s, %u globals: %s\n", kernel.symbol, kernel.global_count,
              kernel.code->unsupported ? kernel.code->unsupported : "supported");
}
void __scythe_unregister_module(const scythe::abi::ModuleDescriptor *) noexcept {}

int main() {
  int *out = nullptr;
  sycl::launch([=](int i) { out[i] = outer(i); });
}

//--- outer.cpp
static sycl::device_global<int> offset;

SYCL_EXTERNAL int inner(int x);
SYCL_EXTERNAL int outer(int x) { return inner(x) + offset.value; }

//--- inner.cpp
static sycl::device_global<int> offset;

SYCL_EXTERNAL int inner(int x) { return x * offset.value; }

//--- unused.cpp
SYCL_EXTERNAL int nowhere(int x);

void never_linked() {
  sycl::launch([](int i) { nowhere(i); });
}

//--- plain.cpp
int inner(int x) { return x; }
