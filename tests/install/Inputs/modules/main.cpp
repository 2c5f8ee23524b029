#include <cstdio>

// Only a scanner that has scythe++'s macros sees this.
#ifdef SYCL_LANGUAGE_VERSION
import squares;
#endif

int main() {
  std::printf("%d %d\n", square(7), on_device([] { return 5; }));
}
