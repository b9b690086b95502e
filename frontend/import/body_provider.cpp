#include "frontend/import/body_provider.h"

#include "frontend/import/emitter.h"
#include "frontend/import/generated_bodies.h"
#include "frontend/import/importer.h"
#include "frontend/ir/continuations.h"
#include "frontend/metadata/string_resources.h"
#include "frontend/types/layout.h"

namespace monocc {
namespace {

bool mayBeConstant(Method *method) {
  if (method->role != Method::Role::Declared || !method->isStatic() ||
      !method->definition->owner.assembly.inFramework || method->hasImplFlag(MethodImplFlags::noInlining) ||
      !method->signature().parameters.empty())
    return false;
  std::string_view name = method->name();
  Type *result = method->signature().result;
  if (result->code == ElementType::String)
    return method->owner->definition->name.name == "SR";
  return ir::kindOf(result) == ir::Kind::I32 && (name.find("get_") != std::string_view::npos || name.starts_with("Is"));
}

/// As under CoreCLR, a method that needs an array type which cannot exist throws when it is called.
ir::Draft checkArrayTypes(BodyProvider &provider, ir::Draft body) {
  Type *element = nullptr;
  for (const ir::Instruction &instruction : body.instructions) {
    Type *type = instruction.symbol.kind() == ir::Symbol::Kind::Type ? instruction.symbol.type() : instruction.type;
    if (type && !element)
      element = oversizedElementIn(type);
  }
  if (!element)
    return body;

  Emitter emit(provider, body.method);
  emit.callHelper(managed::Arrays::RefuseElement, {emit.address(ir::Symbol::record(element))});
  emit.emit({ir::Op::Unreachable});
  return std::move(emit.function);
}

ManagedHelper faultFor(const Error &problem) {
  if (dynamic_cast<const MissingAssembly *>(&problem))
    return managed::Faults::MissingAssembly;
  return dynamic_cast<const MissingType *>(&problem) ? managed::Faults::TypeLoad : managed::Faults::InvalidProgram;
}

} // namespace

RuntimeFeatures RuntimeFeatures::withJit(const Application &application, bool hasEvents) {
  return {.hasJit = true,
          .reportsDynamicCode =
              !application.isDisabled("System.Runtime.CompilerServices.RuntimeFeature.IsDynamicCodeSupported"),
          .hasEvents = hasEvents};
}

ir::Draft BodyProvider::build(Method *method) {
  if (method->isContinuation())
    return ir::continuationBody(bodyOf(method->as(Method::Role::Declared)), method);
  try {
    std::optional<ir::Draft> generated = generateBody(*this, method);
    return checkArrayTypes(*this, generated ? std::move(*generated) : importIl(*this, method));
  } catch (const Unsupported &problem) {
    return throwingBody(*this, method, problem.what());
  } catch (const Error &problem) {
    if (!options.defersErrors)
      throw;
    deferredErrors += !method->isTransient();
    return throwingBody(*this, method, problem.what(), faultFor(problem));
  }
}

const ir::Function &BodyProvider::bodyOf(Method *method) {
  if (auto known = bodies.find(method); known != bodies.end() && known->second) {
    featureUses += featureUsers.contains(method); // The caller may be folding it into another body.
    return *known->second;
  }
  bodies[method] = nullptr;
  uint64_t usesBefore = featureUses;
  auto function = std::make_unique<ir::Function>(build(method));
  if (featureUses != usesBefore)
    featureUsers.insert(method);
  ir::verify(*function);
  return *(bodies[method] = std::move(function));
}

void BodyProvider::refuse(Method *method, const std::string &reason) {
  bodies[method] = std::make_unique<ir::Function>(throwingBody(*this, method, reason));
}

void BodyProvider::defer(Method *method, const Error &problem) {
  deferredErrors += !method->isTransient();
  bodies[method] = std::make_unique<ir::Function>(throwingBody(*this, method, problem.what(), faultFor(problem)));
}

void BodyProvider::forget(Method *method) {
  bodies.erase(method);
  featureUsers.erase(method);
}

void BodyProvider::trim() {
  boost::unordered::erase_if(bodies, [](const auto &entry) {
    return entry.second && entry.second->unsupported.empty() && !entry.first->isTransient();
  });
}

const RuntimeFeatures &BodyProvider::features() {
  ++featureUses;
  return options.features;
}

bool BodyProvider::dependsOnFeatures(Method *method) {
  bodyOf(method);
  return featureUsers.contains(method);
}

bool BodyProvider::neverReturns(Method *method) try {
  const ir::Function &body = bodyOf(method);
  return body.unsupported.empty() && !body.contains(ir::Op::Return);
} catch (const Error &) {
  if (!isLeftToJit(method)) // Nothing else has tried to import such a method.
    throw;
  return false;
}

std::vector<bool> BodyProvider::coldBlocks(const ir::Function &body) {
  std::vector<bool> throws(body.blocks.size()), isCold(body.blocks.size(), true);
  auto alwaysThrows = [&](ir::ValueId id) {
    const ir::Instruction &instruction = body[id];
    return instruction.op == ir::Op::Throw || instruction.op == ir::Op::Unreachable ||
           (instruction.op == ir::Op::Jump && throws[instruction.targets[0]]) ||
           (instruction.op == ir::Op::Branch && throws[instruction.targets[0]] && throws[instruction.targets[1]]) ||
           (instruction.op == ir::Op::Call && neverReturns(instruction.symbol.method()) &&
            bodyOf(instruction.symbol.method()).contains(ir::Op::Throw));
  };
  for (size_t id = body.blocks.size(); id-- > 0;)
    throws[id] = std::ranges::any_of(body.blocks[id].instructions, alwaysThrows);

  for (std::vector<ir::BlockId> pending{0}; !pending.empty();) {
    ir::BlockId id = pending.back();
    pending.pop_back();
    if (throws[id] || !isCold[id])
      continue;
    isCold[id] = false;
    const ir::IdList &targets = body.terminatorOf(body.blocks[id]).targets;
    pending.insert(pending.end(), targets.begin(), targets.end());
  }
  return isCold;
}

const ir::Instruction *BodyProvider::constantResult(Method *method) {
  if (!mayBeConstant(method))
    return nullptr;
  if (auto known = bodies.find(method); known != bodies.end() && !known->second)
    return nullptr;
  const ir::Function &body = bodyOf(method);
  const ir::Instruction *result = nullptr;
  bool doesMore = false;
  body.forEachInstruction([&](const ir::Instruction &instruction) {
    using enum ir::Op;
    if (instruction.op == Return)
      result = &body[instruction.operands[0]];
    else
      doesMore |= instruction.op != Constant && instruction.op != Address && instruction.op != StoreLocal &&
                  instruction.op != Jump;
  });
  return doesMore ? nullptr : result;
}

std::optional<std::string_view> BodyProvider::resourceString(const Assembly &assembly, const std::u16string &key) {
  auto [table, isNew] = resources.try_emplace(&assembly);
  if (isNew)
    table->second = readStringResources(assembly.metadata);
  auto found = table->second.find(key);
  return found == table->second.end() ? std::nullopt : std::optional(found->second);
}

} // namespace monocc
