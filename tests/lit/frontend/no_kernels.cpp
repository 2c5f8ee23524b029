// A file without kernels compiles to just what it would without the plugin.
// RUN: %{compile} -S -o %t.with
// RUN: %{compile} -S -o %t.without -fno-scythe-plugin
// RUN: diff %t.with %t.without

int twice(int x) { return 2 * x; }
