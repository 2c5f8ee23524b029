#include <cstdio>
#include <exception>

int sub_group_size(int limit);

int main() try {
  std::printf("%d lanes\n", sub_group_size(1));
  sub_group_size(0);
} catch (const std::exception &error) {
  std::puts(error.what());
}
