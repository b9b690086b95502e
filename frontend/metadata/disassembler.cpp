#include "frontend/metadata/disassembler.h"

#include "frontend/metadata/method_body.h"
#include "frontend/metadata/signature.h"
#include "frontend/support/text.h"

#include <bit>

namespace monocc {
namespace {

/// Names, signatures and bodies can be shared, so a small file can describe an enormous listing.
class TextBudget {
public:
  explicit TextBudget(const Metadata &metadata) : metadata(metadata) {}

  void spend(size_t size) {
    constexpr size_t perByteOfFile = 1000;
    spent += size;
    if (spent > perByteOfFile * metadata.image().bytes().size())
      metadata.fail(fmt::format("its listing is over {} times its size", perByteOfFile));
  }

private:
  const Metadata &metadata;
  size_t spent = 0;
};

/// Spells what tokens and signatures name.
class Speller {
public:
  using Result = std::string;
  using Decoder = SignatureDecoder<Speller>;

  Speller(const Metadata &metadata, TextBudget &budget) : metadata(metadata), budget(budget) {}

  static Result primitive(ElementType code) { return std::string(primitiveName(code)->cil); }
  static Result pointer(const Result &type) { return type + '*'; }
  static Result byRef(const Result &type) { return type + '&'; }
  static Result vector(const Result &type) { return type + "[]"; }
  static Result array(const Result &type, unsigned rank) {
    return fmt::format("{}[{}]", type, rank == 1 ? "..." : std::string(rank - 1, ','));
  }
  static Result parameter(bool ofMethod, uint32_t index) { return fmt::format("{}{}", ofMethod ? "!!" : "!", index); }
  static Result functionPointer(const BasicSignature<Result> &signature) { return "method " + method(signature, "*"); }
  static Result instance(const Result &generic, const std::vector<Result> &arguments) {
    return fmt::format("{}<{}>", generic, fmt::join(arguments, ", "));
  }

  static Result method(const BasicSignature<Result> &signature, std::string_view name) {
    constexpr std::string_view kinds[] = {"", "unmanaged ", "vararg "};
    return fmt::format("{}{}{} {}({})", signature.hasThis ? "instance " : "", kinds[static_cast<int>(signature.kind)],
                       signature.result, name, fmt::join(signature.parameters, ", "));
  }

  Result named(Token token, unsigned depth = 0) {
    if (depth > maxSignatureDepth)
      metadata.fail("a type is nested in itself");
    if (token.table() == Table::TypeSpec)
      return Decoder(metadata.blob(col::typeSpecSignature, token.row()), *this).type();
    auto [space, name] = metadata.typeName(token);
    Result text = fmt::format("{}{}{}{}", scopeOf(token, depth), space, space.empty() ? "" : ".", name);
    budget.spend(text.size());
    return text;
  }

  Result member(Token token, std::string_view arguments = "") {
    uint32_t row = token.row();
    auto spell = [&](Token owner, Column name, Column signature) {
      std::string full = fmt::format("{}::{}{}", named(owner), metadata.string(name, row), arguments);
      ByteReader blob = metadata.blob(signature, row);
      Decoder decoder(blob, *this);
      return Decoder::isField(blob) ? decoder.field() + ' ' + full : method(decoder.method(), full);
    };
    auto ownerIn = [&](Column list) { return Token(Table::TypeDef, metadata.listOwner(list, row)); };
    switch (token.table()) {
    case Table::TypeDef:
    case Table::TypeRef:
    case Table::TypeSpec: return named(token);
    case Table::Field: return spell(ownerIn(col::typeFields), col::fieldName, col::fieldSignature);
    case Table::MethodDef: return spell(ownerIn(col::typeMethods), col::methodName, col::methodSignature);
    case Table::MemberRef: return spell(metadata.token(col::memberParent, row), col::memberName, col::memberSignature);
    case Table::StandAloneSig: return method(Decoder(metadata.blob(col::standAloneSignature, row), *this).method(), "");
    case Table::UserString: return inQuotes(metadata.userString(token));
    case Table::MethodSpec:
      return member(metadata.token(col::methodSpecMethod, row),
                    instance("", Decoder(metadata.blob(col::methodSpecArguments, row), *this).methodArguments()));
    default: metadata.fail(fmt::format("an instruction has the bad token {:#010x}", token.value));
    }
  }

private:
  Result scopeOf(Token type, unsigned depth) {
    if (type.table() == Table::TypeDef) {
      uint32_t nesting = metadata.rowOwnedBy(col::nestedType, type);
      return nesting ? named(metadata.token(col::nestedEnclosing, nesting), depth + 1) + '/' : "";
    }
    Token scope = type.table() == Table::TypeRef ? metadata.token(col::typeRefScope, type.row()) : Token();
    if (scope.table() == Table::AssemblyRef)
      return fmt::format("[{}]", metadata.string(col::referenceName, scope.row()));
    return scope.table() == Table::TypeRef ? named(scope, depth + 1) + '/' : "";
  }

  const Metadata &metadata;
  TextBudget &budget;
};

class Disassembler {
public:
  explicit Disassembler(const Metadata &metadata) : metadata(metadata), budget(metadata), speller(metadata, budget) {}

  std::string run() {
    for (uint32_t row : metadata.rows(Table::AssemblyRef))
      line(".assembly extern {} {{ .ver {} }}", metadata.string(col::referenceName, row),
           fmt::join(metadata.version(col::referenceMajor, row), ":"));
    for (uint32_t row : metadata.rows(Table::Assembly))
      line(".assembly {} {{ .ver {} }}", metadata.string(col::assemblyName, row),
           fmt::join(metadata.version(col::assemblyMajor, row), ":"));
    for (uint32_t row : metadata.rows(Table::TypeDef))
      printType(Token(Table::TypeDef, row));
    return std::move(text);
  }

private:
  struct Keyword {
    uint32_t flag;
    std::string_view word;
  };

  template <class... Args> void line(fmt::format_string<Args...> format, Args &&...args) {
    size_t before = text.size();
    fmt::format_to(std::back_inserter(text), format, std::forward<Args>(args)...);
    text += '\n';
    budget.spend(text.size() - before);
  }

  static std::string keywords(uint32_t flags, std::initializer_list<Keyword> known) {
    std::string words;
    for (auto [flag, word] : known)
      if (flags & flag)
        words += fmt::format("{} ", word);
    return words;
  }

  static std::string_view access(uint32_t flags) {
    constexpr std::string_view names[] = {"privatescope", "private",    "famandassem", "assembly",
                                          "family",       "famorassem", "public",      "public"};
    return names[flags & MethodFlags::accessMask];
  }

  std::string genericParameters(Token owner) const {
    std::vector<std::string_view> names;
    for (uint32_t row : metadata.rowsOwnedBy(col::genericOwner, owner))
      names.push_back(metadata.string(col::genericName, row));
    return names.empty() ? "" : fmt::format("<{}>", fmt::join(names, ", "));
  }

  void printType(Token type) {
    line("\n.class {}{}{}",
         keywords(metadata.number(col::typeFlags, type.row()), {{TypeFlags::interface, "interface"},
                                                                {TypeFlags::abstract, "abstract"},
                                                                {TypeFlags::sealed, "sealed"},
                                                                {TypeFlags::sequentialLayout, "sequential"},
                                                                {TypeFlags::explicitLayout, "explicit"},
                                                                {TypeFlags::beforeFieldInit, "beforefieldinit"}}),
         speller.named(type), genericParameters(type));
    if (Token base = metadata.token(col::typeExtends, type.row()))
      line("  extends {}", speller.named(base));
    for (uint32_t row : metadata.rowsOwnedBy(col::interfaceOwner, type))
      line("  implements {}", speller.named(metadata.token(col::interfaceType, row)));
    line("{{");
    for (uint32_t row : metadata.list(col::typeFields, type.row())) {
      uint32_t flags = metadata.number(col::fieldFlags, row);
      line("  .field {} {}{} {}", access(flags),
           keywords(flags, {{FieldFlags::isStatic, "static"},
                            {FieldFlags::initOnly, "initonly"},
                            {FieldFlags::literal, "literal"}}),
           Speller::Decoder(metadata.blob(col::fieldSignature, row), speller).field(),
           metadata.string(col::fieldName, row));
    }
    for (uint32_t row : metadata.list(col::typeMethods, type.row()))
      printMethod(Token(Table::MethodDef, row));
    line("}}");
  }

  void printMethod(Token method) {
    uint32_t flags = metadata.number(col::methodFlags, method.row());
    std::string name = std::string(metadata.string(col::methodName, method.row())) + genericParameters(method);
    line("  .method {} {}{}", access(flags),
         keywords(flags, {{MethodFlags::isStatic, "static"},
                          {MethodFlags::final, "final"},
                          {MethodFlags::newSlot, "newslot"},
                          {MethodFlags::abstract, "abstract"},
                          {MethodFlags::isVirtual, "virtual"},
                          {MethodFlags::pinvoke, "pinvokeimpl"}}),
         Speller::method(Speller::Decoder(metadata.blob(col::methodSignature, method.row()), speller).method(), name));
    line("  {{");
    if (metadata.image().entryPointToken() == method.value)
      line("    .entrypoint");
    if (metadata.number(col::methodRva, method.row()) != 0)
      printBody(readMethodBody(metadata, method.row()));
    line("  }}");
  }

  void printBody(const MethodBody &body) {
    line("    .maxstack {}", body.maxStack);
    if (body.locals) {
      std::vector<std::string> locals;
      ByteReader signature = metadata.blob(col::standAloneSignature, body.locals.row());
      for (const auto &[type, isPinned] : Speller::Decoder(signature, speller).locals())
        locals.push_back(isPinned ? type + " pinned" : type);
      line("    .locals {}({})", body.zeroesLocals ? "init " : "", fmt::join(locals, ", "));
    }
    for (const CilInstruction &instruction : body.instructions)
      line("    IL_{:04x}: {}{}", instruction.offset, infoOf(instruction.opcode).spelling, operandOf(instruction));
    for (const CilClause &clause : body.clauses)
      line("    .try IL_{:04x} to IL_{:04x} {} handler IL_{:04x} to IL_{:04x}", clause.tryStart, clause.tryEnd,
           conditionOf(clause), clause.handlerStart, clause.handlerEnd);
  }

  std::string conditionOf(const CilClause &clause) {
    switch (clause.kind) {
    case CilClause::Catch: return "catch " + speller.named(clause.catchType);
    case CilClause::Filter: return fmt::format("filter IL_{:04x}", clause.filterStart);
    case CilClause::Finally: return "finally";
    case CilClause::Fault: break;
    }
    return "fault";
  }

  std::string operandOf(const CilInstruction &instruction) {
    switch (infoOf(instruction.opcode).operand) {
    case OperandKind::None: return "";
    case OperandKind::Token: return ' ' + speller.member(instruction.token());
    case OperandKind::F32: return fmt::format(" {}", static_cast<float>(std::bit_cast<double>(instruction.operand)));
    case OperandKind::F64: return fmt::format(" {}", std::bit_cast<double>(instruction.operand));
    case OperandKind::Target8:
    case OperandKind::Target32: return fmt::format(" IL_{:04x}", instruction.targets[0]);
    case OperandKind::Targets:
      return instruction.targets.empty() ? " ()" : fmt::format(" (IL_{:04x})", fmt::join(instruction.targets, ", IL_"));
    default: return fmt::format(" {}", instruction.operand);
    }
  }

  const Metadata &metadata;
  TextBudget budget;
  Speller speller;
  std::string text;
};

} // namespace

std::string disassemble(const Metadata &metadata) { return Disassembler(metadata).run(); }

} // namespace monocc
