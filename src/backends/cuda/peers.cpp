#include "backends/cuda/facets.hpp"

namespace scythe::backend::cuda {
namespace {

class CudaPeers final : public Peers {
public:
  explicit CudaPeers(Context &context) : context_(context) {}

  bool can_reach(Device &peer, bool with_atomics) override {
    const DeviceHandle other = context_of(peer).device();
    int answer = 0;
    check(driver().peer_possible(&answer, context_.device(), other), "ask about a peer");
    if (answer != 0 && with_atomics)
      check(
          driver().peer_attribute(&answer, PeerAttribute::native_atomics, context_.device(), other),
          "ask about a peer");
    return answer != 0;
  }

  void set_access(Device &peer, bool is_enabled) override {
    ContextHandle other = context_of(peer).enter();
    context_.enter();
    const Result result =
        is_enabled ? driver().peer_enable(other, 0) : driver().peer_disable(other);
    // A CUDA library that shares the context may have been first.
    if (result != Result::peer_already_enabled)
      check(result, "change access to a peer");
  }

private:
  static Context &context_of(Device &peer) {
    return static_cast<CudaPeers *>(peer.peers())->context_;
  }

  Context &context_;
};

} // namespace

std::unique_ptr<Peers> make_peers(Context &context) { return std::make_unique<CudaPeers>(context); }

} // namespace scythe::backend::cuda
