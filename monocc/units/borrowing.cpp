// Finds the values and the locals that may point into the argument, without regard to the order of instructions. Any
// use of one that is not known to be harmless lets the object escape.
#include "monocc/units/borrowing.h"

#include "monocc/facts/indirect_calls.h"

namespace monocc {
namespace {

using ir::Op;

constexpr unsigned maxDepth = 3;
/// In instructions of the method IR. So long a method costs more to run than an allocation.
constexpr size_t maxSize = 1500;

} // namespace

class BorrowAnalysis::Flow {
public:
  Flow(BorrowAnalysis &analysis, const ir::Function &body, unsigned depth)
      : analysis(analysis), body(body), depth(depth), values(body.instructions.size()), locals(body.locals.size()),
        servesDelegateCall(body.instructions.size()) {
    // The importer makes these two loads, of one delegate's code and target, for the call alone.
    body.forEachInstruction([&](const ir::Instruction &call) {
      if (call.op == Op::CallIndirect && body.method->role == Method::Role::Declared && delegateCalledBy(body, call) &&
          body[call.operands[1]].op == Op::Load)
        servesDelegateCall[call.operands[0]] = servesDelegateCall[call.operands[1]] = true;
    });
  }

  Fate follow(uint32_t parameter) {
    locals[parameter] = true;
    while (std::exchange(hasGrown, false) && fate != Fate::Escapes)
      for (const ir::Block &block : body.blocks)
        for (ir::ValueId id : block.instructions)
          visit(id);
    return fate;
  }

private:
  void add(std::vector<bool> &set, size_t member) {
    hasGrown |= !set[member];
    set[member] = true;
  }

  void visit(ir::ValueId id) {
    const ir::Instruction &instruction = body[id];
    if (instruction.op == Op::LoadLocal && locals[instruction.local()])
      add(values, id);
    if (instruction.op == Op::LocalAddress && locals[instruction.local()])
      fate = Fate::Escapes;
    for (uint32_t position = 0; position < instruction.operands.size() && fate != Fate::Escapes; ++position) {
      if (!values[instruction.operands[position]])
        continue;
      if (instruction.op == Op::StoreLocal)
        add(locals, instruction.local());
      else if (instruction.op == Op::Return)
        fate = Fate::Returned;
      else if (!servesDelegateCall[id])
        noteUse(id, fateAsOperand(instruction, position));
    }
  }

  void noteUse(ir::ValueId user, Fate use) {
    if (use == Fate::Returned) {
      add(values, user);
      use = body[user].op == Op::Call ? Fate::Borrowed : Fate::Unread;
    }
    fate = std::max(fate, use);
  }

  /// `Returned` if the instruction's result may point into the object.
  Fate fateAsOperand(const ir::Instruction &instruction, uint32_t position) {
    switch (instruction.op) {
    case Op::Load:
    case Op::Length: return Fate::Borrowed;
    case Op::TypeOf:
    case Op::TypeObjectOf:
    case Op::Compare:
    case Op::Branch:
    case Op::CheckNull: return Fate::Unread;
    case Op::Store: return position == 0 ? Fate::Borrowed : Fate::Escapes;
    case Op::FieldAddress:
    case Op::ElementAddress:
    case Op::Offset: return position == 0 ? Fate::Returned : Fate::Escapes;
    case Op::Call: return analysis.fateOf(instruction.symbol.method(), position, depth + 1);
    default: return Fate::Escapes;
    }
  }

  BorrowAnalysis &analysis;
  const ir::Function &body;
  const unsigned depth;
  std::vector<bool> values, locals, servesDelegateCall;
  bool hasGrown = true;
  Fate fate = Fate::Unread;
};

BorrowAnalysis::Fate BorrowAnalysis::fateOf(Method *method, uint32_t parameter, unsigned depth) {
  if (depth > maxDepth || method->isTransient() || provider.isLeftToJit(method))
    return Fate::Escapes;
  if (auto found = known.find({method, parameter, depth}); found != known.end())
    return found->second;

  Fate fate = Fate::Escapes;
  try {
    if (const ir::Function &body = provider.bodyOf(method); body.unsupported.empty() && body.size() <= maxSize)
      fate = Flow(*this, body, depth).follow(parameter);
  } catch (const Error &) {
    return Fate::Escapes; // Whoever comes to compile the method reports that.
  }
  return known[{method, parameter, depth}] = fate;
}

Borrower BorrowAnalysis::analyze(Method *method) {
  Borrower borrower{method};
  const auto &parameters = method->flatSignature().parameters;
  for (uint32_t index = 0; index < std::min<size_t>(parameters.size(), std::numeric_limits<uint32_t>::digits);
       ++index) {
    Fate fate = ir::isAddress(ir::kindOf(parameters[index])) ? fateOf(method, index, 0) : Fate::Escapes;
    borrower.borrowed |= uint32_t{fate <= Fate::Borrowed} << index;
    borrower.invoked |= uint32_t{fate == Fate::Unread && parameters[index]->isDelegate()} << index;
  }
  return borrower;
}

} // namespace monocc
