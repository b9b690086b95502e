#include "frontend/import/opcode_families.h"

namespace monocc {
namespace {

using enum Opcode;
using enum ElementType;
using ir::Checked;
using ir::Comparison;
using ir::Op;
using ir::Unsigned;

constexpr auto rules = [] {
  std::array<OpcodeRule, 0x200> table{};
  auto at = [&](Opcode opcode) -> OpcodeRule & { return table[static_cast<size_t>(opcode)]; };

  struct Arithmetic {
    Opcode opcode;
    Op op;
    uint16_t flags = 0;
  };
  // clang-format off
  for (auto [opcode, op, flags] : std::initializer_list<Arithmetic>{
           {Add, Op::Add},      {AddOvf, Op::Add, Checked},      {AddOvfUn, Op::Add, Checked | Unsigned},
           {Sub, Op::Subtract}, {SubOvf, Op::Subtract, Checked}, {SubOvfUn, Op::Subtract, Checked | Unsigned},
           {Mul, Op::Multiply}, {MulOvf, Op::Multiply, Checked}, {MulOvfUn, Op::Multiply, Checked | Unsigned},
           {Div, Op::Divide},    {DivUn, Op::Divide, Unsigned},
           {Rem, Op::Remainder}, {RemUn, Op::Remainder, Unsigned},
           {And, Op::And},       {Or, Op::Or},          {Xor, Op::Xor},
           {Shl, Op::ShiftLeft}, {Shr, Op::ShiftRight}, {ShrUn, Op::ShiftRight, Unsigned}})
    at(opcode) = {.family = OpcodeRule::Binary, .op = op, .flags = flags};

  struct Test {
    Opcode opcode;
    Comparison comparison;
    uint16_t flags = 0;
  };
  for (auto [opcode, comparison, flags] : std::initializer_list<Test>{
           {Beq, Comparison::Equal},          {BneUn, Comparison::NotEqual, Unsigned},
           {Blt, Comparison::Less},           {BltUn, Comparison::Less, Unsigned},
           {Ble, Comparison::LessOrEqual},    {BleUn, Comparison::LessOrEqual, Unsigned},
           {Bgt, Comparison::Greater},        {BgtUn, Comparison::Greater, Unsigned},
           {Bge, Comparison::GreaterOrEqual}, {BgeUn, Comparison::GreaterOrEqual, Unsigned},
           {Ceq, Comparison::Equal},
           {Clt, Comparison::Less},           {CltUn, Comparison::Less, Unsigned},
           {Cgt, Comparison::Greater},        {CgtUn, Comparison::Greater, Unsigned}})
    at(opcode) = {.family = opcode >= Ceq ? OpcodeRule::Compare : OpcodeRule::CompareAndBranch,
                  .comparison = comparison, .flags = flags};

  // `nop` marks a form that the type lacks.
  struct Typed {
    ElementType type;
    Opcode convert, checked, checkedUnsigned, load, store, loadElement, storeElement;
  };
  for (const Typed &row : std::initializer_list<Typed>{
           {I1,     ConvI1, ConvOvfI1, ConvOvfI1Un, LdindI1,  StindI1,  LdelemI1,  StelemI1},
           {U1,     ConvU1, ConvOvfU1, ConvOvfU1Un, LdindU1,  Nop,      LdelemU1,  Nop},
           {I2,     ConvI2, ConvOvfI2, ConvOvfI2Un, LdindI2,  StindI2,  LdelemI2,  StelemI2},
           {U2,     ConvU2, ConvOvfU2, ConvOvfU2Un, LdindU2,  Nop,      LdelemU2,  Nop},
           {I4,     ConvI4, ConvOvfI4, ConvOvfI4Un, LdindI4,  StindI4,  LdelemI4,  StelemI4},
           {U4,     ConvU4, ConvOvfU4, ConvOvfU4Un, LdindU4,  Nop,      LdelemU4,  Nop},
           {I8,     ConvI8, ConvOvfI8, ConvOvfI8Un, LdindI8,  StindI8,  LdelemI8,  StelemI8},
           {U8,     ConvU8, ConvOvfU8, ConvOvfU8Un, Nop,      Nop,      Nop,       Nop},
           {I,      ConvI,  ConvOvfI,  ConvOvfIUn,  LdindI,   StindI,   LdelemI,   StelemI},
           {U,      ConvU,  ConvOvfU,  ConvOvfUUn,  Nop,      Nop,      Nop,       Nop},
           {R4,     ConvR4, Nop,       Nop,         LdindR4,  StindR4,  LdelemR4,  StelemR4},
           {R8,     ConvR8, Nop,       Nop,         LdindR8,  StindR8,  LdelemR8,  StelemR8},
           {Object, Nop,    Nop,       Nop,         LdindRef, StindRef, LdelemRef, StelemRef}}) {
    // clang-format on
    at(row.convert) = {.family = OpcodeRule::Convert, .type = row.type};
    at(row.checked) = {.family = OpcodeRule::Convert, .type = row.type, .flags = Checked};
    at(row.checkedUnsigned) = {.family = OpcodeRule::Convert, .type = row.type, .flags = Checked | Unsigned};
    at(row.load) = {.family = OpcodeRule::LoadIndirect, .type = row.type};
    at(row.store) = {.family = OpcodeRule::StoreIndirect, .type = row.type};
    at(row.loadElement) = {.family = OpcodeRule::LoadElement, .type = row.type};
    at(row.storeElement) = {.family = OpcodeRule::StoreElement, .type = row.type};
  }
  at(Nop) = {};
  // These take their type from a token.
  at(Ldobj).family = OpcodeRule::LoadIndirect;
  at(Stobj).family = OpcodeRule::StoreIndirect;
  at(Ldelem).family = OpcodeRule::LoadElement;
  at(Stelem).family = OpcodeRule::StoreElement;
  return table;
}();

} // namespace

const OpcodeRule &ruleFor(Opcode opcode) { return rules[static_cast<size_t>(opcode)]; }

void widenShortForm(CilInstruction &instruction) {
  // Each run of short forms is in the same order as its operands, or as its general forms.
  int code = static_cast<int>(instruction.opcode);
  auto indexIn = [&](Opcode first, Opcode last) {
    return instruction.opcode >= first && instruction.opcode <= last ? code - static_cast<int>(first) : -1;
  };
  struct Run {
    Opcode first, last, general;
    std::optional<int> firstOperand;
  };
  constexpr Run runs[] = {
      {Ldarg0, Ldarg3, Ldarg, 0},   {Ldloc0, Ldloc3, Ldloc, 0},  {Stloc0, Stloc3, Stloc, 0},
      {LdcI4M1, LdcI48, LdcI4, -1}, {LdargS, StlocS, Ldarg, {}}, {LdcI4S, LdcI4S, LdcI4, {}},
      {BrS, BltUnS, Br, {}},        {LeaveS, LeaveS, Leave, {}},
  };
  for (const Run &run : runs) {
    int index = indexIn(run.first, run.last);
    if (index < 0)
      continue;
    instruction.opcode = static_cast<Opcode>(static_cast<int>(run.general) + (run.firstOperand ? 0 : index));
    if (run.firstOperand)
      instruction.operand = *run.firstOperand + index;
    return;
  }
}

} // namespace monocc
