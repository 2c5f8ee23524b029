#include "compiler/cpu/widen/streaming.hpp"

#include "compiler/cpu/analysis/address.hpp"
#include "compiler/cpu/launch_context.hpp"
#include "compiler/cpu/structured.hpp"

#include <llvm/Analysis/ValueTracking.h>

using namespace llvm;

namespace scythe::cpu {
namespace {

/// After this much, the processor takes an access for a stream and reads on by itself.
constexpr std::uint64_t max_prefetch_bytes = 256;
/// The processor stops reading ahead at the end of each page, so this starts it on the next.
constexpr std::uint64_t input_prefetch_distance = 2048;
/// On Zen 4 this makes a stencil a quarter faster, but would slow a plain walk as much.
constexpr std::uint64_t stencil_prefetch_distance = 8192;
/// Beyond the group's own block. It must last for the time that a group spends at its barriers.
constexpr std::uint64_t block_prefetch_distance = 8192;
constexpr unsigned max_prefetched_inputs = 8;

std::uint64_t record_bytes(const Instruction &access) {
  return access.getDataLayout().getTypeStoreSize(getLoadStoreType(&access));
}

Value *exceeds_cache(Emitter &out, std::uint64_t bytes_per_item) {
  auto &builder = out.builder;
  LaunchContext launch(builder, out.input(Input::context));
  Value *bytes = builder.getInt64(bytes_per_item);
  for (unsigned axis = 0; axis < 3; ++axis)
    bytes = builder.CreateMul(launch.global_size(axis), bytes);
  return builder.CreateICmpUGT(bytes, launch.cache_bytes());
}

/// A guessed stride, as of `i % n`, may well come back to each line many times.
bool walks_array(Emitter &out, Instruction &access) {
  Value *address = getLoadStorePointerOperand(&access);
  return out.shapes.of(address).stride == record_bytes(access) && isa<Constant>(out.holds(address));
}

void prefetch(IRBuilderBase &builder, Value *first, std::uint64_t distance, std::uint64_t bytes) {
  for (std::uint64_t line = 0; line < bytes; line += cache_line_bytes)
    builder.CreateIntrinsic(Intrinsic::prefetch, builder.getPtrTy(),
                            {builder.CreatePtrAdd(first, builder.getInt64(distance + line)),
                             /*write=*/builder.getInt32(0), /*locality=*/builder.getInt32(2),
                             /*data=*/builder.getInt32(1)});
}

void prefetch_ahead(Emitter &out, const Instruction &access, Value *first, std::uint64_t distance) {
  prefetch(out.builder, first, distance,
           std::min(record_bytes(access) * out.width, max_prefetch_bytes));
}

/// What is read on the way to a large output is mostly as large. Of several reads of one array, as
/// in a stencil, the foremost brings the lines for the others.
void prefetch_inputs(Emitter &out, StoreInst &store) {
  auto &builder = out.builder;
  struct Read {
    Instruction *load;
    Value *first;
    std::uint64_t distance = input_prefetch_distance;
  };
  SmallMapVector<const Value *, Read, 4> foremost;
  for (Instruction &load : make_range(store.getParent()->begin(), store.getIterator())) {
    if (!isa<LoadInst>(load) || !walks_array(out, load))
      continue;
    const Value *array = getUnderlyingObject(load.getOperand(0));
    if (is_group_memory(*array, *store.getFunction()))
      continue;
    Value *first = out.first(load.getOperand(0));
    Read &ahead = foremost.try_emplace(array, Read{&load, first}).first->second;
    if (ahead.first == first)
      continue;
    ahead.first =
        builder.CreateSelect(builder.CreateICmpUGT(first, ahead.first), first, ahead.first);
    ahead.distance = stencil_prefetch_distance;
  }
  for (const Read &read :
       make_second_range(foremost.getArrayRef().take_front(max_prefetched_inputs)))
    prefetch_ahead(out, *read.load, read.first, read.distance);
}

} // namespace

void prefetch_for_next_vector(Emitter &out, const Instruction &load, Value *first) {
  prefetch_ahead(out, load, first, alignTo(record_bytes(load) * out.width, 2 * cache_line_bytes));
}

void prefetch_later_block(Emitter &out, const Instruction &load, Value *first) {
  if (out.shapes.variant().layout != Layout::rows)
    return;
  auto &builder = out.builder;
  const auto *stripes =
      mdconst::extract<ConstantInt>(load.getMetadata(stripes_mark)->getOperand(0));
  const std::uint64_t record = record_bytes(load);
  const std::uint64_t share = record * stripes->getZExtValue();
  emit_when(builder, exceeds_cache(out, share), [&] {
    Value *items = LaunchContext(builder, out.input(Input::context)).local_size(0);
    Value *block = builder.CreateMul(items, builder.getInt64(share));
    Value *place = builder.CreateMul(out.input(Input::local_x), builder.getInt64(share - record));
    prefetch(builder, builder.CreatePtrAdd(first, builder.CreateAdd(block, place)),
             block_prefetch_distance, share * out.width);
  });
}

bool is_streamable(Emitter &out, Instruction &access) {
  return access.hasMetadata(output_mark) &&
         record_bytes(access) * out.width % cache_line_bytes == 0 && walks_array(out, access);
}

Value *can_stream(Emitter &out, StoreInst &store) {
  auto &builder = out.builder;
  const std::uint64_t record = record_bytes(store);
  Value *is_large = exceeds_cache(out, record);
  Value *first = builder.CreatePtrToInt(out.first(store.getPointerOperand()), builder.getInt64Ty());
  Value *shortfall = builder.CreateAnd(builder.CreateNeg(first), cache_line_bytes - 1);
  if (out.shapes.variant().starts_anywhere && isPowerOf2_64(record)) {
    Value *items = builder.CreateLShr(shortfall, Log2_64(record));
    builder.CreateStore(builder.CreateSelect(is_large, items, builder.getInt64(0)),
                        out.input(Input::shortfall));
  }
  return builder.CreateAnd({is_large, builder.CreateIsNull(shortfall), out.all(out.mask)});
}

void stream(Emitter &out, StoreInst &store, Value *records) {
  auto &builder = out.builder;
  builder
      .CreateAlignedStore(records, out.first(store.getPointerOperand()), Align(cache_line_bytes))
      ->setMetadata(
          LLVMContext::MD_nontemporal,
          MDNode::get(builder.getContext(), ConstantAsMetadata::get(builder.getInt32(1))));
  prefetch_inputs(out, store);
}

} // namespace scythe::cpu
