#include "frontend/metadata/method_body.h"

#include <bit>

namespace monocc {
namespace {

constexpr uint32_t maxCodeSize = 8 << 20, maxClauses = 20'000;

constexpr unsigned twoByteBase = 0x100;
constexpr auto opcodeTable = [] {
  std::array<OpcodeInfo, 2 * size_t{twoByteBase}> table{};
#define OPCODE(name, encoding, spelling, operand) table[encoding] = {spelling, OperandKind::operand};
#include "frontend/metadata/opcodes.def"
  return table;
}();

void readOperand(ByteReader &code, CilInstruction &instruction) {
  auto addTarget = [&](int32_t distance, size_t from) { instruction.targets.push_back(from + distance); };
  switch (infoOf(instruction.opcode).operand) {
  case OperandKind::None: break;
  case OperandKind::U8: instruction.operand = code.read<uint8_t>(); break;
  case OperandKind::U16: instruction.operand = code.read<uint16_t>(); break;
  case OperandKind::I8: instruction.operand = int{code.read<int8_t>()}; break;
  case OperandKind::I32: instruction.operand = code.read<int32_t>(); break;
  case OperandKind::Token: instruction.operand = code.read<uint32_t>(); break;
  case OperandKind::I64:
  case OperandKind::F64: instruction.operand = code.read<int64_t>(); break;
  case OperandKind::F32: instruction.operand = std::bit_cast<int64_t>(double{code.read<float>()}); break;
  case OperandKind::Target8: {
    size_t next = code.position() + 1;
    addTarget(code.read<int8_t>(), next);
    break;
  }
  case OperandKind::Target32:
  case OperandKind::Targets: {
    size_t count = instruction.opcode == Opcode::Switch ? code.read<uint32_t>() : 1;
    size_t next = code.position() + count * 4;
    while (count-- > 0)
      addTarget(code.read<int32_t>(), next);
    break;
  }
  }
}

template <class Offset, class Length> CilClause readClause(ByteReader &reader) {
  CilClause clause{};
  auto kind = reader.read<Offset>();
  if (kind > CilClause::Finally && kind != CilClause::Fault)
    reader.fail("unknown kind of exception clause");
  clause.kind = static_cast<CilClause::Kind>(kind);
  clause.tryStart = reader.read<Offset>();
  clause.tryEnd = clause.tryStart + reader.read<Length>();
  clause.handlerStart = reader.read<Offset>();
  clause.handlerEnd = clause.handlerStart + reader.read<Length>();
  clause.filterStart = reader.read<uint32_t>();
  clause.catchType = Token(clause.filterStart);
  return clause;
}

void readClauses(ByteReader &reader, size_t headerOffset, std::vector<CilClause> &clauses) {
  constexpr uint32_t isClauses = 1, isFat = 0x40, hasMore = 0x80;
  for (uint32_t header = hasMore; header & hasMore;) {
    reader.take(-(headerOffset + reader.position()) & 3);
    header = reader.read<uint32_t>();
    uint32_t size = header & isFat ? header >> 8 : header >> 8 & 0xFF;
    if (!(header & isClauses))
      reader.fail("unknown data section");
    // Some compilers leave the header out of the size, so count whole clauses.
    for (uint32_t count = size / (header & isFat ? 24 : 12); count > 0; --count)
      clauses.push_back(header & isFat ? readClause<uint32_t, uint32_t>(reader)
                                       : readClause<uint16_t, uint8_t>(reader));
  }
}

} // namespace

const OpcodeInfo &infoOf(Opcode opcode) { return opcodeTable[static_cast<size_t>(opcode)]; }

MethodBody readMethodBody(const Metadata &metadata, uint32_t methodRow) {
  constexpr unsigned tinyFormat = 2, fatFormat = 3, hasSections = 8, initLocals = 0x10;
  uint32_t rva = metadata.number(col::methodRva, methodRow);
  ByteReader reader = metadata.dataAt(rva, "a method body");
  MethodBody body;
  unsigned flags = 0;
  if ((reader.peek() & 3) == tinyFormat) {
    body.codeSize = reader.read<uint8_t>() >> 2;
  } else if ((reader.peek() & 3) == fatFormat) {
    flags = reader.read<uint16_t>();
    body.maxStack = reader.read<uint16_t>();
    body.codeSize = reader.read<uint32_t>();
    body.locals = Token(reader.read<uint32_t>());
    body.zeroesLocals = flags & initLocals;
  } else {
    reader.fail("unknown header format");
  }

  ByteReader code(reader.take(body.codeSize), metadata.path(), "a method's IL");
  auto requireAtMost = [&](size_t count, size_t limit, std::string_view things) {
    if (count > limit)
      throw Error("{}: the method {} is too large: it has {} {}, and the limit is {}", metadata.path(),
                  metadata.string(col::methodName, methodRow), count, things, limit);
  };
  requireAtMost(body.codeSize, maxCodeSize, "bytes of IL");
  body.instructions.reserve(body.codeSize / 2);
  while (!code.atEnd()) {
    auto offset = static_cast<uint32_t>(code.position());
    unsigned encoding = code.read<uint8_t>();
    if (encoding == 0xFE)
      encoding = twoByteBase + code.read<uint8_t>();
    if (opcodeTable[encoding].spelling.empty())
      throw Error("{}: invalid IL in {} at IL_{:04x}: unknown opcode", metadata.path(),
                  metadata.string(col::methodName, methodRow), offset);
    readOperand(code, body.instructions.emplace_back(CilInstruction{offset, static_cast<Opcode>(encoding), 0, {}}));
  }
  if (flags & hasSections)
    readClauses(reader, rva, body.clauses);
  requireAtMost(body.clauses.size(), maxClauses, "exception clauses");
  body.size = reader.position();
  return body;
}

} // namespace monocc
