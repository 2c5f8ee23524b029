#include "runtime/devices/survey.hpp"

#include "runtime/api/handles.hpp"
#include "runtime/devices/platform.hpp"

namespace scythe::runtime {

std::vector<BackendSurvey> survey_backends() {
  std::vector<BackendSurvey> surveys;
  for (Platform &platform : all_platforms()) {
    BackendSurvey &survey = surveys.emplace_back();
    survey.name = platform.selector_name();
    survey.diagnosis = platform.diagnosis();
    for (Device *device : platform.devices())
      survey.devices.push_back({device->index(), Handles::wrap<sycl::device>(device)});
  }
  return surveys;
}

} // namespace scythe::runtime
