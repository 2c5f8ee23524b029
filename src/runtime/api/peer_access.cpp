// Lets one device's kernels use another's memory.
#include "runtime/api/handles.hpp"
#include "runtime/backend_facets.hpp"
#include "runtime/devices/device.hpp"
#include "runtime/errors.hpp"
#include "runtime/immortal.hpp"

#include <sycl/platform.hpp>

#include <mutex>
#include <set>

using namespace scythe::runtime;

SCYTHE_BEGIN_SYCL
namespace {

struct EnabledPeers {
  std::mutex mutex;
  std::set<std::pair<Device *, Device *>> pairs;
};

void set_access(Device &self, Device &peer, bool enables) {
  // Programs loop over all pairs of devices, and DPC++ lets them.
  if (&self == &peer)
    return;
  EnabledPeers &enabled = immortal<EnabledPeers>();
  const std::lock_guard lock(enabled.mutex);
  if (enabled.pairs.contains({&self, &peer}) == enables)
    fail(errc::invalid, "access from ", self.info().name, " to ", peer.info().name,
         enables ? " is enabled already" : " is not enabled");
  if (scythe::backend::Peers *peers = self.driver().peers())
    call_backend([&] { peers->set_access(peer.driver(), enables); });
  if (enables)
    enabled.pairs.emplace(&self, &peer);
  else
    enabled.pairs.erase({&self, &peer});
}

} // namespace

bool device::ext_oneapi_can_access_peer(const device &peer, ext::oneapi::peer_access kind) const {
  if (peer.get_platform() != get_platform())
    return false;
  if (peer == *this || (impl_->info().shares_host_memory && peer.impl_->info().shares_host_memory))
    return true;
  scythe::backend::Peers *peers = impl_->driver().peers();
  return peers != nullptr && call_backend([&] {
           return peers->can_reach(peer.impl_->driver(),
                                   kind == ext::oneapi::peer_access::atomics_supported);
         });
}

void device::ext_oneapi_enable_peer_access(const device &peer) const {
  if (!ext_oneapi_can_access_peer(peer))
    fail(errc::invalid, impl_->info().name, " cannot reach the memory of ", peer.impl_->info().name,
         "; ask ext_oneapi_can_access_peer first");
  set_access(*impl_, *peer.impl_, true);
}

void device::ext_oneapi_disable_peer_access(const device &peer) const {
  set_access(*impl_, *peer.impl_, false);
}

SCYTHE_END_SYCL
