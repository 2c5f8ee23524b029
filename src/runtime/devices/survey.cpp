#include "runtime/devices/survey.hpp"

#include "runtime/api/handles.hpp"
#include "runtime/devices/platform.hpp"

namespace scythe::runtime {

std::vector<BackendSurvey> survey_backends() {
  std::vector<BackendSurvey> surveys;
  for (Family &family : all_families()) {
    BackendSurvey &survey = surveys.emplace_back();
    survey.name = family.selector_name();
    survey.diagnosis = family.diagnosis();
    for (Device *device : family.devices())
      survey.devices.push_back({device->index(), Handles::wrap<sycl::device>(device)});
  }
  return surveys;
}

} // namespace scythe::runtime
