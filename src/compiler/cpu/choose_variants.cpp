#include "compiler/cpu/choose_variants.hpp"

#include "compiler/common/limit_growth.hpp"
#include "compiler/common/locks.hpp"
#include "compiler/cpu/analysis/register_pressure.hpp"
#include "compiler/cpu/cost_model.hpp"
#include "compiler/kernel_ir/call_graph.hpp"
#include "compiler/kernel_ir/kernel.hpp"

#include <scythe/abi/builtins.hpp>
#include <scythe/abi/descriptor.hpp>

#include <llvm/IR/InstIterator.h>

using namespace llvm;

namespace scythe::cpu {
namespace {

/// A vector's private memory should stay within the second-level cache.
constexpr std::uint64_t private_budget = 512 * 1024;
/// In instructions. Outside its loops, a larger kernel would spill more than they gain.
constexpr unsigned max_chained_size = 400;
/// Tiles are mostly 16 or 8 items across.
constexpr unsigned widest_tile = 16;
/// The fewest that a first-level cache has.
constexpr unsigned cache_ways = 8;
constexpr unsigned narrowest = abi::min_sub_group_size;
/// Less may be an error of the estimate.
constexpr double clear_gain = 1.5;
/// Less is enough where gathers are all that is at stake, as they cost AMD's processors more.
constexpr double gain_of_whole_rows = 1.25;

/// Of a kernel that cannot see its sub-groups.
bool ignores_groups(Function &kernel) {
  return none_of(instructions(kernel), [](const Instruction &instruction) {
    return is_group_barrier(instruction) ||
           is_contained({Builtin::local_id, Builtin::local_size, Builtin::group_id,
                         Builtin::group_count, Builtin::local_memory},
                        called_builtin(instruction));
  });
}

bool sees_sub_groups(Function &kernel) {
  return any_of(instructions(kernel), [](const Instruction &instruction) {
    const std::optional<Builtin> builtin = called_builtin(instruction);
    return builtin &&
           (is_sub_group_operation(*builtin) ||
            is_contained({Builtin::sub_group_id, Builtin::sub_group_size, Builtin::lane_id},
                         *builtin));
  });
}

std::uint64_t private_bytes(Function &kernel) {
  std::uint64_t total = 0;
  for (const Instruction &instruction : kernel.getEntryBlock())
    if (const auto *variable = dyn_cast<AllocaInst>(&instruction))
      total += variable->getAllocationSize(kernel.getDataLayout()).value();
  return total;
}

std::ptrdiff_t count_values(Function &kernel, Type::TypeID kind) {
  return count_if(instructions(kernel), [&](const Instruction &instruction) {
    return instruction.getType()->getTypeID() == kind;
  });
}

unsigned lanes_of_one_register(Function &kernel, const Isa &isa) {
  const bool works_in_doubles =
      count_values(kernel, Type::DoubleTyID) > count_values(kernel, Type::FloatTyID);
  return std::max(narrowest, isa.vector_bytes / (works_in_doubles ? 8 : 4));
}

/// Two registers for each value hide latency, as long as few values are live.
unsigned fastest_width(Function &kernel, const Isa &isa) {
  const bool takes_two = count_values(kernel, Type::DoubleTyID) == 0 &&
                         leaves_registers_free(kernel, isa.vector_registers);
  return std::max(narrowest, isa.vector_bytes / 4 * (takes_two ? 2 : 1));
}

/// A loop that waits for its own results runs more lanes in the same time, until they spill.
void fill_registers(Choice &choice, unsigned lane_bytes, const Isa &isa, const KernelInfo &info) {
  if (lane_bytes == 0)
    return;
  const bool has_tiles = info.kind == abi::KernelKind::nd_range && info.dimensions > 1;
  const unsigned width = std::min(has_tiles ? widest_tile : abi::max_sub_group_size,
                                  bit_floor(isa.vector_registers * isa.vector_bytes / lane_bytes));
  if (width <= choice.variants.front().width)
    return;
  choice.reason = "more lanes hide the latency of its loops";
  if (has_tiles)
    choice.variants.insert(choice.variants.begin(), {width, Layout::rows});
  else
    choice.variants.front().width = width;
}

Choice refusal(StringRef why, const Instruction &where) {
  return {{}, "", Finding{why.str(), frames_of(where.getDebugLoc())}};
}

Choice one_at_a_time(StringRef reason) { return {{{1, Layout::flat}}, reason}; }

/// A kernel that requires a group size is only ever launched with rows of that length.
void drop_unsuited(Choice &choice, const KernelInfo &info) {
  if (info.kind == abi::KernelKind::nd_range && info.work_group_size[0] != 0)
    erase_if(choice.variants, [&](Variant variant) {
      return variant.layout == Layout::rows &&
             info.work_group_size[variant.lane_axis] % variant.width != 0;
    });
}

Choice choose_along(unsigned axis, Function &kernel, const KernelInfo &info, const Isa &isa,
                    function_ref<Trial(Variant)> try_out) {
  const bool is_nd_range = info.kind == abi::KernelKind::nd_range;
  const bool has_tiles = is_nd_range && info.dimensions > 1;
  const unsigned native = isa.vector_bytes / 4;
  const auto try_width = [&](unsigned width) {
    return try_out({.width = width, .layout = Layout::rows, .lane_axis = axis});
  };
  unsigned best = std::min(fastest_width(kernel, isa), has_tiles ? widest_tile : UINT_MAX);
  Trial trial = try_width(best);
  // One register's lanes may lie in a row, as of `id / 16`, where those of two do not.
  if (const unsigned one = lanes_of_one_register(kernel, isa); best > one && trial.cuts_vectors) {
    // The estimate takes every value for a `float`, and so a register of `double`s for half empty.
    const Trial narrower = try_width(one);
    if (narrower.cost * one / native * gain_of_whole_rows < trial.cost)
      std::tie(best, trial) = std::pair(one, narrower);
  }

  Choice choice{{{best, Layout::rows}}, "that suits the registers"};
  if (trial.leaves_work_to_one) {
    choice = one_at_a_time("one work-item does the work of its group");
  } else if (!widening_pays(trial.cost)) {
    choice = one_at_a_time("gathers and work done lane by lane would cost more than vectors save");
  } else if (trial.walks_own_rows) {
    choice = {{{cache_ways, Layout::rows}, {cache_ways, Layout::flat}},
              "each lane walks a row of its own, and more would evict each other from the cache"};
  } else {
    for (unsigned width = best / 2; has_tiles && width >= narrowest; width /= 2)
      choice.variants.push_back({width, Layout::rows});
    choice.variants.push_back({std::min(best, native), Layout::flat});
    if (kernel.getInstructionCount() <= max_chained_size)
      fill_registers(choice, trial.chained_bytes, isa, info);
    for (Variant &variant : choice.variants)
      variant.starts_anywhere = !is_nd_range && trial.may_start_anywhere;
  }
  for (Variant &variant : choice.variants)
    variant.lane_axis = axis;
  choice.trial = trial;
  return choice;
}

/// Lays the rows along another axis, if that is much cheaper. The flat variant stays as it was,
/// for a launch whose groups are narrow along that axis.
void turn_lanes(Choice &choice, Function &kernel, const KernelInfo &info, const Isa &isa,
                function_ref<Trial(Variant)> try_out) {
  const Trial upright = choice.trial;
  for (unsigned axis = 1; axis < info.dimensions && !upright.leaves_work_to_one; ++axis) {
    if (!upright.walks_columns[axis] || info.work_group_size[axis] % narrowest != 0)
      continue;
    Choice other = choose_along(axis, kernel, info, isa, try_out);
    if (other.variants.size() > 1 &&
        other.trial.cost * clear_gain < std::min(choice.trial.cost, 1.0)) {
      other.variants.back() = choice.variants.back();
      choice = other;
    }
  }
}

Choice choose(Function &kernel, const KernelInfo &info, const Isa &isa,
              function_ref<Trial(Variant)> try_out) {
  if (info.kind == abi::KernelKind::single_task)
    return one_at_a_time("it is a single task");

  const Spin spin = find_spin(kernel);
  const bool is_nd_range = info.kind == abi::KernelKind::nd_range;
  if (const auto barriers = group_barriers_in(kernel); !is_nd_range && !barriers.empty())
    return refusal("waits at a work-group barrier, which needs a launch with an 'nd_range'",
                   *barriers.front());
  const bool sees = sees_sub_groups(kernel);
  const bool in_lockstep =
      is_nd_range && (info.flags & abi::expects_lockstep) && !spin.may_deadlock;
  if (sees || in_lockstep) {
    if (spin.may_deadlock)
      return refusal("uses sub-groups and takes a spin lock, which would deadlock the lanes of a "
                     "vector; let one work-item of each sub-group take it",
                     *spin.access);
    const unsigned width = info.sub_group_size != 0 ? info.sub_group_size : abi::max_sub_group_size;
    return {{{width, Layout::rows}, {width, Layout::flat}},
            sees ? "that is its sub-group size"
                 : "its volatile accesses may expect a warp in lockstep"};
  }
  if (spin.access)
    return one_at_a_time("it spins on memory that other work-items write");
  if (any_of(make_pointee_range(functions_reached(&kernel)), stays_out_of_line))
    return one_at_a_time("it is too large to inline");

  if (private_bytes(kernel) * (isa.vector_bytes / 4) > private_budget)
    return one_at_a_time("its private arrays are large");

  Choice choice = choose_along(0, kernel, info, isa, try_out);
  if (is_nd_range) {
    turn_lanes(choice, kernel, info, isa, try_out);
    Variant &flat = choice.variants.back();
    flat.joins_groups = flat.width > 1 && ignores_groups(kernel);
  }
  return choice;
}

} // namespace

Choice choose_variants(Function &kernel, const Isa &isa, function_ref<Trial(Variant)> try_out) {
  const KernelInfo info = kernel_info(kernel);
  // The runtime refuses to launch such a kernel, so it needs no code.
  if (!is_contained({0U, 8U, 16U, 32U}, info.sub_group_size))
    return {};
  Choice choice = choose(kernel, info, isa, try_out);
  drop_unsuited(choice, info);
  return choice;
}

} // namespace scythe::cpu
