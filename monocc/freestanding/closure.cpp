// A block is doomed if every path from it throws. Nothing can catch the exception, so such a block runs only up to the
// first thing that needs the runtime, which is usually making the exception or its message, and traps there. In any
// other block that thing is an error. All this is decided on the method IR, so it does not depend on optimisation.
#include "monocc/freestanding/closure.h"

#include "monocc/abi/link_names.h"
#include "monocc/freestanding/traps.h"

namespace monocc {
namespace {

using ir::Op;
using Kind = ir::Symbol::Kind;

/// The runtime's bodies for Math and MathF call nothing but the C library's functions of the same names.
bool isMathPatch(Method *method) {
  return method->definition && &method->definition->owner.assembly == &method->owner->system.runtimeLibrary() &&
         method->definition->owner.name.name.starts_with("Math");
}

Method *calleeOf(const ir::Instruction &instruction) {
  return instruction.op != Op::Intrinsic && instruction.symbol.kind() == Kind::Code ? instruction.symbol.method()
                                                                                    : nullptr;
}

bool isVariable(Field *field) { return !(field->flags & FieldFlags::initOnly) && !field->hasInitialData(); }

bool isException(Type *type) { return type && (type->is("System", "Exception") || isException(type->base())); }

bool endsInFailure(Op op) { return op == Op::Throw || op == Op::ResumeUnwind || op == Op::Unreachable; }

/// Visits the blocks that can run without an exception. The visitor says whether to go on to a block's successors.
template <class Visit> void walkBlocks(const ir::Function &body, Visit visit) {
  std::vector<bool> isSeen(body.blocks.size());
  for (std::deque<ir::BlockId> pending{0}; !pending.empty(); pending.pop_front()) {
    ir::BlockId id = pending.front();
    if (isSeen[id])
      continue;
    isSeen[id] = true;
    if (visit(id))
      std::ranges::copy(body.terminatorOf(body.blocks[id]).targets, std::back_inserter(pending));
  }
}

std::string sourceLineOf(Method *method, uint32_t ilOffset) {
  SourceMap *map = method->role == Method::Role::Declared ? method->definition->owner.assembly.sourceMap() : nullptr;
  std::string place;
  for (const SequencePoint &point : map ? map->pointsOf(method->definition->token.row()) : std::vector<SequencePoint>())
    if (point.ilOffset <= ilOffset)
      place = fmt::format(" ({}:{})", point.file, point.line);
  return place;
}

} // namespace

bool Closure::alwaysThrows(Method *method) { return provider.neverReturns(method) && doomedBlocks(method)[0]; }

const std::vector<bool> &Closure::doomedBlocks(Method *method) {
  const ir::Function &body = provider.bodyOf(method);
  auto [entry, isNew] = doomed.try_emplace(method, body.blocks.size());
  std::vector<bool> &isDoomed = entry->second;
  auto throws = [&](ir::ValueId id) {
    const ir::Instruction &instruction = body[id];
    if (!instruction.targets.empty())
      return std::ranges::all_of(instruction.targets, [&](ir::BlockId target) -> bool { return isDoomed[target]; });
    return endsInFailure(instruction.op) || (instruction.op == Op::Call && alwaysThrows(instruction.symbol.method()));
  };
  for (bool isGrowing = isNew; std::exchange(isGrowing, false);)
    for (size_t id = body.blocks.size(); id-- > 0;)
      if (!isDoomed[id] && std::ranges::any_of(body.blocks[id].instructions, throws))
        isDoomed[id] = isGrowing = true;
  return isDoomed;
}

std::string Closure::obstacleOf(Method *method) {
  constexpr uint32_t maxNesting = 32;
  if (method->nesting() > maxNesting)
    return "has generic arguments that grow without end";
  const ir::Function &body = provider.bodyOf(method);
  if (!body.unsupported.empty())
    return "cannot be compiled: " + body.unsupported;
  if (method->hasFlag(MethodFlags::pinvoke))
    return "is a P/Invoke, which needs the runtime";
  bool catches =
      std::ranges::any_of(body.clauses, [](const ir::Clause &clause) { return clause.kind != ir::Clause::Cleanup; });
  return catches && method->role == Method::Role::Declared ? "catches exceptions, which needs the runtime" : "";
}

/// What naming the symbol asks of the runtime.
std::string Closure::obstacleIn(const ir::Symbol &symbol) const {
  switch (symbol.kind()) {
  case Kind::None:
  case Kind::Code:
  case Kind::Singleton:
  case Kind::String: return "";
  case Kind::Static: {
    Assembly &assembly = symbol.field()->owner->definition->assembly;
    bool mayBeSet =
        !symbol.field()->hasInitialData() && !assembly.inFramework && assembly.moduleType()->staticConstructor();
    return mayBeSet ? "uses a static field of an assembly with a module initialiser" : "";
  }
  case Kind::ClassState: return fmt::format("runs the static constructor of '{}'", symbol.type()->name());
  case Kind::ThreadStatic: return fmt::format("uses the thread-static field '{}'", symbol.field()->name);
  case Kind::Key: return fmt::format("calls the virtual method '{}'", symbol.method()->symbolName());
  case Kind::Type: return fmt::format("uses the type '{}' at run time", symbol.type()->name());
  default: return fmt::format("uses '{}'", symbol.name());
  }
}

std::string Closure::obstacleAt(const ir::Function &body, const ir::Instruction &instruction) {
  // Lowering puts the field's value in place of such a check and its load.
  if (instruction.op == Op::InitializeClass && staticValues.isNeedless(body, instruction))
    return "";
  if (Method *callee = calleeOf(instruction);
      triple.isGPU() && callee && isMathPatch(callee) && callee->name() == "ModF")
    return fmt::format("uses {}.ModF, which {} cannot supply", instruction.kind == ir::Kind::F32 ? "MathF" : "Math",
                       triple.getArchName().str());
  if (const ir::Symbol &used = instruction.symbol; hasHost && used.kind() == Kind::Static && isVariable(used.field()))
    return fmt::format("uses the static field '{}', which a device cannot share with its host", used.field()->name);
  const ir::Symbol &symbol =
      instruction.op == Op::CallIndirect ? body[instruction.operands[0]].symbol : instruction.symbol;
  if (symbol.kind() == Kind::Runtime && isMathPatch(body.method))
    return "";
  if (triple.isGPU() && symbol.kind() != Kind::Runtime &&
      (instruction.op == Op::CallIndirect || (instruction.op == Op::Address && symbol.kind() == Kind::Code)))
    return "uses a function pointer, which GPU code cannot";
  std::string use = obstacleIn(symbol);
  if (instruction.op == Op::NewObject || instruction.op == Op::NewArray || instruction.op == Op::Box)
    use = fmt::format("allocates a '{}'", symbol.type()->name());
  else if (instruction.op == Op::TypeOf || instruction.op == Op::TypeObjectOf)
    use = "reads an object's type";
  return use.empty() ? use : use + ", which needs the runtime";
}

bool Closure::isOutOfReach(const ir::Function &body, const ir::Instruction &instruction) {
  Method *callee = calleeOf(instruction);
  return !obstacleAt(body, instruction).empty() || (callee && isOutOfReach(callee));
}

bool Closure::isOutOfReach(Method *method) {
  auto [entry, isNew] = outOfReach.try_emplace(method, false);
  bool &verdict = entry->second;
  if (!isNew)
    return verdict;
  // The class library's throw helpers do nothing that is worth compiling.
  if (!obstacleOf(method).empty() || (!method->isUserCode() && alwaysThrows(method)))
    return verdict = true;
  const ir::Function &body = provider.bodyOf(method);
  walkBlocks(body, [&](ir::BlockId block) {
    if (verdict || doomedBlocks(method)[block])
      return false;
    verdict = std::ranges::any_of(body.blocks[block].instructions,
                                  [&](ir::ValueId id) { return isOutOfReach(body, body[id]); });
    return true;
  });
  return verdict;
}

/// The class library leaves making and throwing an exception to helpers, which may call another.
void Closure::findExceptions(const ir::Instruction &instruction, unsigned depth, std::set<Type *> &found) {
  constexpr unsigned maxDepth = 3;
  if (instruction.op == Op::NewObject && isException(instruction.symbol.type()))
    found.insert(instruction.symbol.type());
  Method *callee = calleeOf(instruction);
  if (callee && depth < maxDepth && (alwaysThrows(callee) || isException(callee->signature().result)))
    provider.bodyOf(callee).forEachInstruction(
        [&](const ir::Instruction &inner) { findExceptions(inner, depth + 1, found); });
}

/// The trap for the exception that a doomed block throws, if that is plain to see.
Method *Closure::trapFor(const ir::Function &body, ir::BlockId block) {
  std::set<Type *> thrown;
  for (ir::ValueId id : body.blocks[block].instructions)
    findExceptions(body[id], 0, thrown);
  const auto *trap = std::ranges::find_if(
      traps, [&](const Trap &known) { return thrown.size() == 1 && (*thrown.begin())->is("System", known.exception); });
  return provider.types.helper(trap == std::end(traps) ? managed::Faults::AnyOther : trap->helper);
}

ir::Function Closure::withTraps(Method *method) {
  const ir::Function &body = provider.bodyOf(method);
  ir::Draft copy{{.method = method, .locals = body.locals}, {body.instructions.begin(), body.instructions.end()}};
  auto append = [&](ir::Instruction instruction) {
    copy.instructions.push_back(std::move(instruction));
    return static_cast<ir::ValueId>(copy.instructions.size() - 1);
  };
  for (size_t block = 0; block < body.blocks.size(); ++block)
    copy.blocks.push_back({{append({Op::Unreachable})}});
  walkBlocks(body, [&](ir::BlockId block) {
    std::vector<ir::ValueId> &kept = copy.blocks[block].instructions = {};
    for (ir::ValueId id : body.blocks[block].instructions) {
      if (endsInFailure(body[id].op) || (doomedBlocks(method)[block] && isOutOfReach(body, body[id]))) {
        Method *trap = trapFor(body, block);
        kept.push_back(append({.op = Op::Call, .symbol = ir::Symbol::code(trap), .signature = &trap->flatSignature()}));
        kept.push_back(append({Op::Unreachable}));
        return false;
      }
      kept.push_back(id);
    }
    return true;
  });
  return ir::Function(std::move(copy));
}

void Closure::add(Method *root) {
  path.clear();
  visit(root);
}

void Closure::visit(Method *method) {
  if (triple.isGPU() && std::ranges::find(path, method, &Step::method) != path.end())
    fail(fmt::format("calls '{}' recursively, which GPU code cannot", method->symbolName()));
  auto isCalledBy = [&](const Trap &trap) { return method == provider.types.helper(trap.helper); };
  if (std::ranges::any_of(traps, isCalledBy) || !visited.insert(method).second)
    return;
  path.push_back({method});
  if (std::string obstacle = obstacleOf(method); !obstacle.empty())
    fail(obstacle);
  const ir::Function &body = trapping.emplace_back(withTraps(method));
  // A method's own obstacles come first, as they are nearer to what the user wrote.
  body.forEachInstruction([&](const ir::Instruction &instruction) {
    path.back().ilOffset = instruction.ilOffset;
    if (std::string obstacle = obstacleAt(body, instruction); !obstacle.empty())
      fail(obstacle);
  });
  body.forEachInstruction([&](const ir::Instruction &instruction) {
    path.back().ilOffset = instruction.ilOffset;
    if (Method *callee = calleeOf(instruction))
      visit(callee);
  });
  path.pop_back();
}

void Closure::fail(const std::string &obstacle) const {
  constexpr size_t maxNameLength = 160;
  std::vector<std::string> steps;
  for (const Step &step : path)
    if (step.method->role != Method::Role::NativeEntry || path.size() == 1)
      steps.push_back(fmt::format("'{:.{}}'{}", step.method->symbolName(), maxNameLength,
                                  sourceLineOf(step.method, step.ilOffset)));
  throw Error("{}: '{:.{}}' {}", provider.types.entryAssembly().path(), path.back().method->symbolName(), maxNameLength,
              obstacle)
      .note(fmt::format("reached from {}", fmt::join(steps, ", which calls ")));
}

} // namespace monocc
