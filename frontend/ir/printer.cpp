#include "frontend/ir/function.h"

namespace monocc::ir {
namespace {

constexpr std::string_view kindNames[] = {"void", "i32", "i64", "f32", "f64", "ptr", "object", "struct"};
constexpr std::string_view comparisonNames[] = {"eq", "ne", "lt", "le", "gt", "ge"};
constexpr std::string_view flagNames[] = {"checked", "unsigned",  "volatile",   "unaligned", "immutable", "inbounds",
                                          "tail",    "removable", "constructs", "readonly",  "glue",      "native"};

std::string immediateOf(const Instruction &instruction) {
  switch (instruction.op) {
  case Op::Constant:
    return isReal(instruction.kind) ? fmt::to_string(instruction.real()) : fmt::to_string(instruction.integer());
  case Op::LocalAddress:
  case Op::LoadLocal:
  case Op::StoreLocal: return fmt::format("${}", instruction.local());
  case Op::Compare: return std::string(comparisonNames[static_cast<size_t>(instruction.comparison())]);
  case Op::FieldAddress:
  case Op::ElementAddress:
  case Op::Extract: return fmt::format("+{}", instruction.offset());
  case Op::Address:
    return fmt::format("[{}]{}", instruction.symbol.name(),
                       instruction.offset() ? fmt::format("+{}", instruction.offset()) : "");
  case Op::Offset: return fmt::format("*{}", instruction.stride());
  case Op::ResumeUnwind: return fmt::format("C{}", instruction.resumedClause());
  case Op::Throw: return instruction.keepsTrace() ? "again" : "";
  default: return instruction.symbol ? fmt::format("[{}]", instruction.symbol.name()) : "";
  }
}

std::string describe(const Instruction &instruction, const std::vector<uint32_t> &numbers) {
  std::string text(infoOf(instruction.op).spelling);
  for (size_t bit = 0; bit < std::size(flagNames); ++bit)
    if (instruction.flags >> bit & 1)
      text += fmt::format(".{}", flagNames[bit]);
  if (instruction.type)
    text += ' ' + instruction.type->name();
  std::vector<std::string> parts;
  if (std::string immediate = immediateOf(instruction); !immediate.empty())
    parts.push_back(std::move(immediate));
  for (ValueId operand : instruction.operands)
    parts.push_back(fmt::format("%{}", numbers.at(operand)));
  for (BlockId target : instruction.targets)
    parts.push_back(fmt::format("BB{}", target));
  return parts.empty() ? text : fmt::format("{} {}", text, fmt::join(parts, ", "));
}

std::string describe(const Clause &clause) {
  std::string condition = clause.kind == Clause::Catch    ? "catch " + clause.catchType->name()
                          : clause.kind == Clause::Filter ? fmt::format("filter BB{}", clause.filter)
                                                          : "cleanup";
  return fmt::format("{} -> BB{}{}", condition, clause.handler,
                     clause.next == noClause ? "" : fmt::format(", then C{}", clause.next));
}

} // namespace

std::string print(const Function &function) {
  std::string text = fmt::format("method {} {{\n", function.method->symbolName());
  for (size_t i = 0; const Local &local : function.locals)
    text += fmt::format("  ${}: {}{}{}{}{}\n", i++, local.type->name(), local.isPinned ? " pinned" : "",
                        local.name.empty() ? "" : " ", local.name, local.zeroed ? " = 0" : "");
  for (size_t i = 0; const Clause &clause : function.clauses)
    text += fmt::format("  C{}: {}\n", i++, describe(clause));

  std::vector<uint32_t> numbers(function.instructions.size());
  uint32_t nextNumber = 0;
  for (size_t i = 0; const Block &block : function.blocks) {
    text += fmt::format("BB{}:{}{}\n", i++, block.guard == noClause ? "" : fmt::format(" in C{}", block.guard),
                        block.filter == noClause ? "" : fmt::format(" filter of C{}", block.filter));
    for (ValueId id : block.instructions) {
      text += "  ";
      if (Kind kind = function[id].kind; kind != Kind::Void)
        text += fmt::format("%{}: {} = ", numbers[id] = nextNumber++, kindNames[static_cast<size_t>(kind)]);
      text += describe(function[id], numbers) + '\n';
    }
  }
  return text + "}\n";
}

} // namespace monocc::ir
