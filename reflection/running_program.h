#pragma once

#include "contract/helpers.h"
#include "frontend/ir/symbol.h"
#include "frontend/types/layout.h"
#include "frontend/types/type_system.h"

#include <functional>

namespace monocc::reflection {

/// What only a program with a compiler can do.
class Jit {
public:
  /// Why the method's IL cannot run; empty if it can.
  virtual std::string_view faultOf(Method *method) = 0;
  /// Nothing refers to the dynamic method any more, though a thread may still be running it.
  virtual void discard(Method *method) = 0;

protected:
  ~Jit() = default;
};

/// The program that reflects on itself. The JIT has every symbol; a closed executable has those that it was built with,
/// and can add only the records of types.
class RunningProgram {
public:
  /// Nothing else here may be used outside the work.
  virtual void exclusively(const std::function<void()> &work) = 0;

  virtual TypeSystem &typeSystem() = 0;
  /// Null if the program lacks the symbol. The program is about to use it, and is not just describing it.
  virtual void *use(const ir::Symbol &symbol) = 0;
  /// For the record of a type or an assembly.
  virtual void *describe(const ir::Symbol &symbol) = 0;
  /// For the address of code, or of the record of a type or an assembly. Empty for any other.
  virtual ir::Symbol symbolAt(const void *address) = 0;
  /// Null in a closed executable.
  virtual Jit *jit() = 0;

  TypeRecord *recordOf(Type *type) {
    if (Type *element = oversizedElementIn(type))
      throw Error("'{}' is too large to be an array's element", element->name());
    return static_cast<TypeRecord *>(describe(ir::Symbol::record(type)));
  }
  AssemblyRecord *recordOf(Assembly &assembly) {
    return static_cast<AssemblyRecord *>(describe({ir::Symbol::Kind::Assembly, assembly.moduleType()}));
  }
  Type *typeOf(const TypeRecord *record) { return symbolAt(record).type(); }
  Assembly &assemblyOf(const AssemblyRecord *record) { return symbolAt(record).type()->definition->assembly; }

protected:
  ~RunningProgram() = default;
};

/// The JIT defines this, and compiled_program.cpp does for a closed executable.
RunningProgram &runningProgram();

} // namespace monocc::reflection
