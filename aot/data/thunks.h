#pragma once

#include "aot/data/program_data.h"
#include "monocc/facts/unit_options.h"

#include <deque>

namespace monocc {

/// An instantiation that has no code of its own.
struct SharingMethod {
  Method *method;
  SharedCode code;
};

/// A method of an open executable that the JIT is to compile, or to optimise.
struct MethodStub {
  Method *method;
  /// If it is set, the executable has code for the method, and the stub leads there for so many calls.
  std::optional<int64_t> callsUntilHot = {};
  bool isOptimized = false; ///< That code.
};

/// What that code is called, since the stub has the method's name.
std::string builtNameOf(Method *method);

/// The few instructions that stand for each of those methods. A service has a hundred thousand, so they are copied from
/// the processor's templates, and not compiled.
class Thunks {
public:
  /// It adds their tables and their cells to the data. The lists must outlive it.
  Thunks(ProgramData &data, const Architecture &architecture, std::span<const SharingMethod> sharers,
         std::span<const MethodStub> stubs);

  /// The symbol at their start.
  static constexpr std::string_view label = "monocc_thunks";

  struct Relocation {
    uint64_t offset;
    uint32_t type;
    int32_t addend;
    Referent target;
  };

  std::string bytes;
  std::vector<Relocation> relocations;
  /// Where each method's address is.
  boost::unordered_flat_map<Method *, uint32_t> offsets;

private:
  uint32_t append(const CodeTemplate &code, const Referent &operand);
  void addSharer(const SharingMethod &sharer);
  void addStub(const MethodStub &stub);

  ProgramData &data;
  const ThunkTemplates &templates;
  std::deque<std::string> builtNames;
};

} // namespace monocc
