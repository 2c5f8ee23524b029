int run_kernel();

int main() { return run_kernel() == 64 * 65 / 2 ? 0 : 1; }
