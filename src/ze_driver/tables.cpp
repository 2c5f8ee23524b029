// All that the driver exports: for each of the loader's tables, a function that fills it.
#include "ze_driver/api.hpp"

#include <level_zero/zes_ddi.h>
#include <level_zero/zet_ddi.h>

namespace scythe::ze {
namespace {

/// On x86-64 a function may ignore its arguments, so this serves for every entry.
ze_result_t unsupported() { return ZE_RESULT_ERROR_UNSUPPORTED_FEATURE; }

template <typename Table> ze_result_t provide(ze_api_version_t version, Table *table) {
  if (table == nullptr)
    return ZE_RESULT_ERROR_INVALID_NULL_POINTER;
  // An older loader's tables may be shorter.
  if (ZE_MAJOR_VERSION(version) != 1 || version < ZE_API_VERSION_CURRENT)
    return ZE_RESULT_ERROR_UNSUPPORTED_VERSION;
  for (std::size_t place = 0; place < sizeof(Table) / sizeof &unsupported; ++place)
    fill_after(*table, place, &unsupported);

  if constexpr (requires { fill(*table, version); })
    fill(*table, version);
  else if constexpr (requires { fill(*table); })
    fill(*table);
  return ZE_RESULT_SUCCESS;
}

template <typename Table> Table table_of(ze_result_t (*)(ze_api_version_t, Table *));

} // namespace
} // namespace scythe::ze

#define SCYTHE_TABLE(name)                                                                         \
  ze_result_t name##ProcAddrTable(ze_api_version_t version,                                        \
                                  decltype(scythe::ze::table_of(name##ProcAddrTable)) *table) {    \
    return scythe::ze::provide(version, table);                                                    \
  }

// Loaders refuse a driver that lacks the tables for management and tools, however empty.
SCYTHE_TABLE(zeGetGlobal)
SCYTHE_TABLE(zeGetDriver)
SCYTHE_TABLE(zeGetDevice)
SCYTHE_TABLE(zeGetDeviceExp)
SCYTHE_TABLE(zeGetContext)
SCYTHE_TABLE(zeGetCommandQueue)
SCYTHE_TABLE(zeGetCommandList)
SCYTHE_TABLE(zeGetImage)
SCYTHE_TABLE(zeGetImageExp)
SCYTHE_TABLE(zeGetFence)
SCYTHE_TABLE(zeGetEventPool)
SCYTHE_TABLE(zeGetEvent)
SCYTHE_TABLE(zeGetEventExp)
SCYTHE_TABLE(zeGetModule)
SCYTHE_TABLE(zeGetModuleBuildLog)
SCYTHE_TABLE(zeGetKernel)
SCYTHE_TABLE(zeGetKernelExp)
SCYTHE_TABLE(zeGetSampler)
SCYTHE_TABLE(zeGetPhysicalMem)
SCYTHE_TABLE(zeGetMem)
SCYTHE_TABLE(zeGetVirtualMem)
SCYTHE_TABLE(zeGetFabricVertexExp)
SCYTHE_TABLE(zeGetFabricEdgeExp)
SCYTHE_TABLE(zesGetDriver)
SCYTHE_TABLE(zesGetDevice)
SCYTHE_TABLE(zesGetScheduler)
SCYTHE_TABLE(zesGetPerformanceFactor)
SCYTHE_TABLE(zesGetPower)
SCYTHE_TABLE(zesGetFrequency)
SCYTHE_TABLE(zesGetEngine)
SCYTHE_TABLE(zesGetStandby)
SCYTHE_TABLE(zesGetFirmware)
SCYTHE_TABLE(zesGetMemory)
SCYTHE_TABLE(zesGetFabricPort)
SCYTHE_TABLE(zesGetTemperature)
SCYTHE_TABLE(zesGetPsu)
SCYTHE_TABLE(zesGetFan)
SCYTHE_TABLE(zesGetLed)
SCYTHE_TABLE(zesGetRas)
SCYTHE_TABLE(zesGetDiagnostics)
SCYTHE_TABLE(zetGetDevice)
SCYTHE_TABLE(zetGetContext)
SCYTHE_TABLE(zetGetCommandList)
SCYTHE_TABLE(zetGetModule)
SCYTHE_TABLE(zetGetKernel)
SCYTHE_TABLE(zetGetMetricGroup)
SCYTHE_TABLE(zetGetMetricGroupExp)
SCYTHE_TABLE(zetGetMetric)
SCYTHE_TABLE(zetGetMetricStreamer)
SCYTHE_TABLE(zetGetMetricQueryPool)
SCYTHE_TABLE(zetGetMetricQuery)
SCYTHE_TABLE(zetGetTracerExp)
SCYTHE_TABLE(zetGetDebug)
