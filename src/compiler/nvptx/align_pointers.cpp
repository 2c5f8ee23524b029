#include "compiler/nvptx/align_pointers.hpp"

#include "compiler/common/loop_analyses.hpp"
#include "compiler/nvptx/variant.hpp"

#include <llvm/ADT/SetVector.h>
#include <llvm/Analysis/ScalarEvolutionExpressions.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>

using namespace llvm;

namespace scythe::nvptx {
namespace {

/// A load or a store, or one side of a copy or a fill, through a captured pointer.
struct Access {
  Use *address;
  std::uint64_t bytes;
  Align known;
  /// Where in the closure the pointer is.
  std::uint32_t base;
  const SCEV *distance;
  /// What it has if the pointer is aligned.
  Align assumed;

  Instruction &instruction() const { return *cast<Instruction>(address->getUser()); }

  void take_assumed_alignment() const {
    if (auto *load = dyn_cast<LoadInst>(&instruction()))
      load->setAlignment(assumed);
    else if (auto *store = dyn_cast<StoreInst>(&instruction()))
      store->setAlignment(assumed);
    else if (address == &cast<MemIntrinsic>(instruction()).getRawDestUse())
      cast<MemIntrinsic>(instruction()).setDestAlignment(assumed);
    else
      cast<MemTransferInst>(instruction()).setSourceAlignment(assumed);
  }
};

class Aligner {
public:
  explicit Aligner(Function &kernel) : kernel_(kernel), analyses_(kernel) {
    for (Instruction &instruction : instructions(kernel))
      if (!instruction.isVolatile() && !instruction.isAtomic())
        add_accesses_of(instruction);
  }

  /// Each is one more condition that a launch may fail, so only those that pay.
  std::vector<std::uint32_t> bases_that_gain() {
    SetVector<std::uint32_t, std::vector<std::uint32_t>> bases;
    for (const Access &access : accesses_)
      if (access.assumed > access.known && !isa<SCEVConstant>(access.distance) &&
          (access.bytes > access.known.value() || starts_a_vector(access)))
        bases.insert(access.base);
    return bases.takeVector();
  }

  void assume_aligned(ArrayRef<std::uint32_t> bases) const {
    for (const Access &access : accesses_)
      if (access.assumed > access.known && is_contained(bases, access.base))
        access.take_assumed_alignment();
  }

private:
  using Place = std::tuple<const BasicBlock *, unsigned, std::uint32_t, const SCEV *>;

  static Place place_of(const Access &access, const SCEV *distance) {
    return {access.instruction().getParent(), access.instruction().getOpcode(), access.base,
            distance};
  }

  void add_accesses_of(Instruction &instruction) {
    if (isa<LoadInst, StoreInst>(instruction)) {
      add(instruction.getOperandUse(instruction.getNumOperands() - 1),
          kernel_.getDataLayout().getTypeStoreSize(getLoadStoreType(&instruction)),
          getLoadStoreAlignment(&instruction));
    } else if (auto *operation = dyn_cast<MemIntrinsic>(&instruction);
               operation && isa<ConstantInt>(operation->getLength())) {
      const std::uint64_t bytes = cast<ConstantInt>(operation->getLength())->getZExtValue();
      add(operation->getRawDestUse(), bytes, operation->getDestAlign().valueOrOne());
      if (auto *copy = dyn_cast<MemTransferInst>(operation))
        add(copy->getRawSourceUse(), bytes, copy->getSourceAlign().valueOrOne());
    }
  }

  void add(Use &address, std::uint64_t bytes, Align known) {
    ScalarEvolution &evolution = analyses_.evolution;
    const SCEV *whole = evolution.getSCEV(address);
    const auto *pointer = dyn_cast<SCEVUnknown>(evolution.getPointerBase(whole));
    const std::optional<std::uint32_t> base =
        pointer ? closure_offset_of(*pointer->getValue(), kernel_) : std::nullopt;
    if (!base)
      return;
    const SCEV *distance = evolution.removePointerBase(whole);
    const unsigned zeros =
        std::min(evolution.getMinTrailingZeros(distance), Log2_32(abi::ptx_vector_alignment));
    accesses_.push_back({&address, bytes, known, *base, distance, Align(1U << zeros)});
    places_.insert(place_of(accesses_.back(), distance));
  }

  bool starts_a_vector(const Access &access) {
    ScalarEvolution &evolution = analyses_.evolution;
    const SCEV *end = evolution.getAddExpr(
        access.distance, evolution.getConstant(access.distance->getType(), access.bytes));
    return access.assumed.value() > access.bytes && places_.contains(place_of(access, end));
  }

  Function &kernel_;
  LoopAnalyses analyses_;
  SmallVector<Access> accesses_;
  DenseSet<Place> places_;
};

} // namespace

void align_pointers(std::vector<Entry> &entries) {
  const StringSet<> have_variants = symbols_with_variants(entries);
  for (const std::size_t index : seq(entries.size()))
    if (const Entry &entry = entries[index];
        !have_variants.contains(entry.symbol) && may_have_variant(entry))
      if (std::vector bases = Aligner(*entry.function).bases_that_gain(); !bases.empty()) {
        entries.push_back(copy_entry(entry, "_aligned"));
        entries.back().aligned_pointers = std::move(bases);
      }
  for (Entry &entry : entries)
    if (entry.is_variant()) {
      Aligner aligner(*entry.function);
      entry.aligned_pointers = aligner.bases_that_gain();
      aligner.assume_aligned(entry.aligned_pointers);
    }
}

} // namespace scythe::nvptx
