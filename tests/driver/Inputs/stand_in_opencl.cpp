// An OpenCL driver whose two devices each lack something that Scythe needs.
#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl_icd.h>

#include <cstring>

struct _cl_platform_id {
  const cl_icd_dispatch *calls;
};
struct _cl_device_id {
  const cl_icd_dispatch *calls;
  const char *name, *languages;
};

namespace {

cl_icd_dispatch calls;
_cl_platform_id platform{&calls};
_cl_device_id devices[] = {{&calls, "Old", ""}, {&calls, "Plain", "SPIR-V_1.2"}};

cl_int answer(const void *value, std::size_t bytes, void *place, std::size_t *size) {
  if (place)
    std::memcpy(place, value, bytes);
  if (size)
    *size = bytes;
  return CL_SUCCESS;
}

cl_int platform_info(cl_platform_id, cl_platform_info fact, std::size_t, void *place, std::size_t *size) {
  const char *text = fact == CL_PLATFORM_EXTENSIONS ? "cl_khr_icd" : "Stand-in";
  return answer(text, std::strlen(text) + 1, place, size);
}

cl_int device_info(cl_device_id device, cl_device_info fact, std::size_t, void *place, std::size_t *size) {
  if (const cl_device_type type = CL_DEVICE_TYPE_GPU; fact == CL_DEVICE_TYPE)
    return answer(&type, sizeof type, place, size);
  if (fact != CL_DEVICE_NAME && fact != CL_DEVICE_IL_VERSION)
    return CL_INVALID_VALUE;
  const char *text = fact == CL_DEVICE_NAME ? device->name : device->languages;
  return answer(text, std::strlen(text) + 1, place, size);
}

cl_int device_ids(cl_platform_id, cl_device_type, cl_uint room, cl_device_id *ids, cl_uint *count) {
  for (cl_uint index = 0; index < room && index < 2; ++index)
    ids[index] = &devices[index];
  if (count)
    *count = 2;
  return CL_SUCCESS;
}

cl_int platform_ids(cl_uint room, cl_platform_id *ids, cl_uint *count) {
  calls.clGetPlatformInfo = platform_info;
  calls.clGetDeviceIDs = device_ids;
  calls.clGetDeviceInfo = device_info;
  if (room != 0)
    ids[0] = &platform;
  if (count)
    *count = 1;
  return CL_SUCCESS;
}

} // namespace

void *clGetExtensionFunctionAddress(const char *name) {
  if (std::strcmp(name, "clGetPlatformInfo") == 0)
    return reinterpret_cast<void *>(platform_info);
  return std::strcmp(name, "clIcdGetPlatformIDsKHR") == 0 ? reinterpret_cast<void *>(platform_ids) : nullptr;
}
