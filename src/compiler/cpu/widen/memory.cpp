#include "compiler/cpu/widen/memory.hpp"

#include "compiler/cpu/analysis/address.hpp"
#include "compiler/cpu/structured.hpp"
#include "compiler/cpu/widen/access.hpp"
#include "compiler/cpu/widen/gathers.hpp"
#include "compiler/cpu/widen/lane_by_lane.hpp"
#include "compiler/cpu/widen/offsets.hpp"
#include "compiler/cpu/widen/pieces.hpp"
#include "compiler/cpu/widen/regular.hpp"

using namespace llvm;

namespace scythe::cpu {
namespace {

/// With more elements than this from one lane to the next, for each that is used, whole vectors
/// and shuffles lose to a gather.
constexpr std::int64_t max_spacing = 4;

/// Picks the form of an access by the shape of its address, with tests where that is a guess.
class ShapedAccess : Access {
public:
  ShapedAccess(Emitter &out, Instruction &access) : Access(out, access) {}

  Value *emit() {
    const std::optional<std::int64_t> stride = out_.shapes.of(address_).stride;
    if (!stride && may_be_adjacent(out_.shapes, access_))
      return adjacent_if_it_proves_so(/*is_rare=*/false);
    if (!stride || !is_regular(*stride))
      return irregular(/*is_rare=*/false);
    Value *first = out_.first(address_);
    return emit_if(
        builder_, out_.holds(address_),
        [&] { return regular_access(out_, access_, first, *stride / size_); },
        [&] {
          return access_in_pieces(out_, access_, [&] {
            return may_run_down_a_column(*stride) ? adjacent_if_it_proves_so(/*is_rare=*/true)
                                                  : irregular(/*is_rare=*/true);
          });
        });
  }

private:
  bool is_regular(std::int64_t stride) const {
    const std::int64_t spacing = stride / size_;
    if (stride % size_ != 0 || spacing < (fields_ == 1 ? -1 : std::int64_t{fields_}) ||
        spacing > std::min<std::int64_t>(max_spacing * fields_, 16))
      return false;
    return spacing <= fields_ || out_.isa.has_mask_registers || !store_;
  }

  Value *irregular(bool is_rare) {
    if (!is_rare)
      builder_.GetInsertBlock()->getParent()->addFnAttr(gathers_attribute);
    return gather_or_scatter(out_, access_, is_rare);
  }

  /// The lanes were guessed to share a row, but in a group one item wide each has the next.
  bool may_run_down_a_column(std::int64_t guess) const {
    return guess == 0 && out_.shapes.variant().layout == Layout::flat &&
           comes_from_split_id(out_.shapes, address_) && may_be_adjacent(out_.shapes, access_);
  }

  Value *adjacent_if_it_proves_so(bool is_rare) {
    const std::optional<Runs> run = find_runs(out_, access_, record_bytes(), out_.width);
    if (!run)
      return irregular(is_rare);
    return emit_if(
        builder_, run->are_regular,
        [&] { return regular_access(out_, access_, run->starts.front(), fields_); },
        [&] { return gather_or_scatter(out_, access_, is_rare); });
  }
};

bool fits_vectors(const Instruction &access) {
  Type *element = getLoadStoreType(&access)->getScalarType();
  const std::uint64_t bits = access.getDataLayout().getTypeSizeInBits(element);
  return !element->isAggregateType() && isPowerOf2_64(bits) && bits >= 8 && bits <= 64;
}

} // namespace

Leaves widen_access(Emitter &out, Instruction &access) {
  if (access.isAtomic() || !fits_vectors(access))
    return serialise(out, access,
                     access.isAtomic() ? "an atomic operation" : "an access of an odd size");

  // Masked accesses cannot be volatile, but a fence keeps the optimiser's hands off as well.
  const auto pin = [&] {
    if (access.isVolatile())
      out.builder.CreateFence(AtomicOrdering::SequentiallyConsistent, SyncScope::SingleThread);
  };
  pin();
  Value *loaded = ShapedAccess(out, access).emit();
  pin();
  Leaves fields(leaves_of(access.getType(), access.getDataLayout()).size());
  for (auto [index, field] : enumerate(fields))
    field = fields.size() == 1 ? loaded : out.builder.CreateExtractValue(loaded, index);
  return fields;
}

} // namespace scythe::cpu
