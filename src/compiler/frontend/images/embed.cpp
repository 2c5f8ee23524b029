#include "compiler/frontend/images/embed.hpp"

#include "compiler/frontend/diagnostics.hpp"

#include <llvm/ADT/SmallVectorExtras.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/Module.h>
#include <llvm/Transforms/Utils/ModuleUtils.h>
#include <scythe/abi/checksum.hpp>

using namespace llvm;

namespace scythe::frontend {
namespace {

/// Programs may use priorities from 101, so their constructors and destructors can launch kernels.
constexpr int registration_priority = 100;

/// Builds the constants of descriptor.hpp, a method for each type.
class Descriptors {
public:
  Descriptors(Module &host, ArrayRef<TargetImage> images)
      : host_(host), builder_(host.getContext()), images_(images) {}

  GlobalVariable *module(ArrayRef<SourceKernel> kernels, ArrayRef<std::string> device_globals) {
    globals_ = table("globals", device_globals, &Descriptors::device_global);
    const bool needs_aspects = any_of(kernels, [](const SourceKernel &kernel) {
      return any_of(kernel.info.aspects.words, std::identity());
    });
    return variable(
        "module", record<abi::ModuleDescriptor>(
                      {u32(abi::format_magic), u32(abi::format_version), u32(kernels.size()),
                       u32(images_.size()), table("kernels", kernels, &Descriptors::kernel),
                       table("images", images_, &Descriptors::image),
                       needs_aspects ? table("aspects", kernels, &Descriptors::aspects) : null()}));
  }

  /// Adds a part of the descriptor to `sum`, as checksum.hpp says.
  void add_to(abi::Checksum &sum, const Constant &part) const {
    if (const auto *number = dyn_cast<ConstantInt>(&part)) {
      sum.add(number->getZExtValue());
    } else if (!part.getType()->isPointerTy()) {
      for (unsigned index = 0; const Constant *member = part.getAggregateElement(index); ++index)
        add_to(sum, *member);
    } else {
      sum.add(!part.isNullValue());
      if (tables_.contains(&part))
        add_to(sum, *cast<GlobalVariable>(part).getInitializer());
      else if (const auto known = contents_of_texts_.find(&part); known != contents_of_texts_.end())
        sum.add(known->second);
    }
  }

private:
  Constant *aspects(const SourceKernel &kernel) {
    const auto &[low, high] = kernel.info.aspects.words;
    return record<abi::AspectSet>({u64(low), u64(high)});
  }

  Constant *kernel(const SourceKernel &kernel) {
    const KernelInfo &info = kernel.info;
    const auto code = [&](Descriptors *, const TargetImage &image) {
      return kernel_code(kernel, image);
    };
    return record<abi::KernelDescriptor>(
        {kernel.key, text(kernel.symbol), table("code", images_, code),
         info.global_count != 0 ? globals_ : null(), u32(info.global_count), u32(info.flags),
         u32(info.sub_group_size), u32(info.work_group_size[0]), u32(info.work_group_size[1]),
         u32(info.work_group_size[2])});
  }

  Constant *kernel_code(const SourceKernel &kernel, const TargetImage &image) {
    const KernelReport report = outcome(kernel, image);
    return record<abi::KernelCode>(
        {report.unsupported ? text(describe(*report.unsupported, kernel)) : null(),
         u64(report.static_local_bytes)});
  }

  Constant *image(const TargetImage &image) {
    const bool is_assembly = image.report.form == ImageForm::assembly;
    Constant *data = image.contents.empty() ? null()
                     : is_assembly          ? assemble(image)
                                            : variable("image", string(image.contents));
    return record<abi::Image>(
        {text(image.target.name), data, u64(is_assembly ? 0 : image.contents.size())});
  }

  Constant *assemble(const TargetImage &image) {
    host_.appendModuleInlineAsm(image.contents + "\n\t.text");
    auto *symbol = new GlobalVariable(host_, builder_.getInt8Ty(), /*isConstant=*/true,
                                      GlobalValue::ExternalLinkage, nullptr, image.symbol);
    symbol->setVisibility(GlobalValue::HiddenVisibility);
    return symbol;
  }

  Constant *device_global(const std::string &symbol) {
    GlobalVariable *global = host_.getNamedGlobal(symbol);
    // Where another file defines it, the variable itself is the only record of its value.
    Constant *initial = global;
    if (global->hasInitializer())
      initial = global->getInitializer()->isNullValue()
                    ? null()
                    : variable("initial_value", global->getInitializer());
    return record<abi::DeviceGlobal>(
        {global, initial, u64(host_.getDataLayout().getTypeAllocSize(global->getValueType()))});
  }

  template <typename Layout> Constant *record(ArrayRef<Constant *> fields) {
    Constant *value = ConstantStruct::getAnon(fields);
    assert(host_.getDataLayout().getTypeAllocSize(value->getType()) == sizeof(Layout));
    return value;
  }

  template <typename Row, typename Build>
  Constant *table(StringRef name, ArrayRef<Row> rows, Build build) {
    if (rows.empty())
      return null();
    SmallVector<Constant *> records;
    for (const Row &row : rows)
      records.push_back(std::invoke(build, this, row));
    Constant *table = variable(
        name, ConstantArray::get(ArrayType::get(records[0]->getType(), rows.size()), records));
    tables_.insert(table);
    return table;
  }

  GlobalVariable *variable(StringRef name, Constant *value) {
    return new GlobalVariable(host_, value->getType(), /*isConstant=*/true,
                              GlobalValue::PrivateLinkage, value, "scythe." + name);
  }

  Constant *text(StringRef contents) {
    Constant *&known = texts_[contents];
    if (!known) {
      known = variable("text", string(contents));
      contents_of_texts_[known] = contents.substr(0, contents.find('\0'));
    }
    return known;
  }

  Constant *string(StringRef contents) {
    return ConstantDataArray::getString(host_.getContext(), contents);
  }
  Constant *u32(std::uint32_t value) { return builder_.getInt32(value); }
  Constant *u64(std::uint64_t value) { return builder_.getInt64(value); }
  Constant *null() { return ConstantPointerNull::get(builder_.getPtrTy()); }

  Module &host_;
  IRBuilder<> builder_;
  ArrayRef<TargetImage> images_;
  Constant *globals_ = nullptr;
  StringMap<Constant *> texts_;
  DenseMap<const Constant *, std::string> contents_of_texts_;
  DenseSet<const Constant *> tables_;
};

std::uint64_t checksum_of(ArrayRef<TargetImage> images) {
  abi::Checksum sum;
  for (const TargetImage &image : images)
    sum.add(image.report.form == ImageForm::assembly ? std::string_view() : image.contents);
  return sum.value();
}

/// What the C++ library knows the program or the shared library by.
Constant *object_handle(Module &host) {
  GlobalVariable *handle =
      host.getOrInsertGlobal("__dso_handle", Type::getInt8Ty(host.getContext()));
  handle->setVisibility(GlobalValue::HiddenVisibility);
  return handle;
}

/// A function that passes `arguments` to the runtime's `__scythe_<verb>_module`.
Function *announcer(Module &host, StringRef verb, ArrayRef<Value *> arguments) {
  IRBuilder<> builder(host.getContext());
  Function *function =
      Function::createWithDefaultAttr(FunctionType::get(builder.getVoidTy(), /*isVarArg=*/false),
                                      GlobalValue::InternalLinkage, 0, "scythe." + verb, &host);
  function->setDoesNotThrow();
  builder.SetInsertPoint(BasicBlock::Create(host.getContext(), "", function));
  FunctionType *type =
      FunctionType::get(builder.getVoidTy(), map_to_vector(arguments, std::mem_fn(&Value::getType)),
                        /*isVarArg=*/false);
  builder.CreateCall(host.getOrInsertFunction(("__scythe_" + verb + "_module").str(), type),
                     arguments);
  builder.CreateRetVoid();
  return function;
}

} // namespace

std::vector<SourceKernel> in_image_order(ArrayRef<SourceKernel> kernels, Module &lowered) {
  std::vector<SourceKernel> ordered;
  for (const Function *function : kernels_of(lowered)) {
    ordered.push_back(
        *std::ranges::find(kernels, function->getName().str(), &SourceKernel::symbol));
    ordered.back().info = kernel_info(*function);
  }
  copy_if(kernels, std::back_inserter(ordered),
          [](const SourceKernel &kernel) { return kernel.obstacle.has_value(); });
  return ordered;
}

void embed(Module &host, ArrayRef<SourceKernel> kernels, ArrayRef<TargetImage> images,
           ArrayRef<std::string> device_globals) {
  Descriptors descriptors(host, images);
  GlobalVariable *descriptor = descriptors.module(kernels, device_globals);
  abi::Checksum sum;
  descriptors.add_to(sum, *descriptor->getInitializer());

  IRBuilder<> builder(host.getContext());
  Value *const arguments[] = {descriptor, builder.getInt64(sum.value()),
                              builder.getInt64(checksum_of(images)), object_handle(host)};
  appendToGlobalCtors(host, announcer(host, "register_checked", arguments), registration_priority);
  appendToGlobalDtors(host, announcer(host, "unregister", {descriptor}), registration_priority);
}

} // namespace scythe::frontend
