# Settings for clangd, which knows neither scythe++'s own flags nor SYCL's attributes.
# Copy this file to the top of a project, as .clangd.
CompileFlags:
  Remove:
    [-fsycl*, -fno-sycl*, -Xsycl*, -sycl-std=*, -fscythe*, -fp-model=*, -fiopenmp, -qopenmp, -xHost,
     --cuda-gpu-arch=*, --offload-arch=*]
  Add: [-Wno-unknown-attributes, -Wno-unknown-warning-option, -DSYCL_LANGUAGE_VERSION=202012L]
