#include "compiler/cpu/widen/pieces.hpp"

#include "compiler/cpu/analysis/address.hpp"
#include "compiler/cpu/structured.hpp"
#include "compiler/cpu/widen/access.hpp"
#include "compiler/cpu/widen/offsets.hpp"

#include <llvm/Analysis/VectorUtils.h>

using namespace llvm;

namespace scythe::cpu {
namespace {

class PiecewiseAccess : Access {
public:
  PiecewiseAccess(Emitter &out, Instruction &access)
      : Access(out, access), stride_(out.shapes.of(address_).stride.value()),
        lanes_(out.isa.lanes_per_register(out.width, sizeof(float))) {}

  Value *emit(function_ref<Value *()> otherwise) {
    const std::optional<Runs> runs =
        is_worth_testing() ? find_runs(out_, access_, stride_, lanes_) : std::nullopt;
    if (!runs)
      return otherwise();
    return emit_if(
        builder_, out_.both(out_.all(out_.mask), runs->are_regular),
        [&] { return store_ ? store(runs->starts) : load(runs->starts); }, otherwise);
  }

private:
  bool is_worth_testing() const {
    const bool is_simple = stride_ == 0 ? !store_ && fields_ == 1 && lanes_ < out_.width
                                        : stride_ == record_bytes() && isPowerOf2_32(fields_);
    return is_simple && comes_from_split_id(out_.shapes, address_);
  }

  Value *load(ArrayRef<Value *> starts) {
    Leaves pieces;
    for (Value *start : starts) {
      Type *type = stride_ == 0 ? type_ : FixedVectorType::get(type_, lanes_ * fields_);
      Value *piece = tagged(builder_.CreateAlignedLoad(type, start, align_));
      pieces.push_back(stride_ == 0 ? builder_.CreateVectorSplat(lanes_, piece) : piece);
    }
    return from_records(pieces.size() == 1 ? pieces.front() : concatenateVectors(builder_, pieces));
  }

  Value *store(ArrayRef<Value *> starts) {
    Value *records = stored_records();
    const unsigned length = lanes_ * fields_;
    for (auto [index, start] : enumerate(starts))
      tagged(
          builder_.CreateAlignedStore(out_.slice(records, index * length, length), start, align_));
    return nullptr;
  }

  std::int64_t stride_;
  /// In each piece.
  unsigned lanes_;
};

} // namespace

Value *access_in_pieces(Emitter &out, Instruction &access, function_ref<Value *()> otherwise) {
  return PiecewiseAccess(out, access).emit(otherwise);
}

} // namespace scythe::cpu
