# Builds SYCL programs with the scythe++ of this build.
