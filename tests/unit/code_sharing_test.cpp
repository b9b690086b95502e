#include "monocc/units/code_sharing.h"
#include "monocc/units/method_compiler.h"
#include "tests/unit/codegen_fixture.h"

using namespace monocc;

namespace {

struct SharingFixture : CodegenFixture {
  Type *instantiate(const char *space, const char *name, std::vector<Type *> arguments) {
    return types.instantiate(*types.core(space, name)->definition, arguments);
  }

  Type *listOf(Type *element) { return instantiate("System.Collections.Generic", "List`1", {element}); }

  Unit unitOf(Method *method) {
    Unit unit = planner.unitFor(method, OptLevel::None, {.leavesLongLoops = true});
    unit.options.shared = sharing.sharedCodeFor(unit);
    return unit;
  }

  std::string codeNameOf(Method *method) { return unitOf(method).options.shared.value_or(SharedCode{}).name; }

  std::string lowered(const Unit &unit) {
    llvm::LLVMContext context;
    std::string text;
    llvm::raw_string_ostream(text) << *compiler.lower(unit, provider, context);
    return text;
  }

  InlinePlanner planner{provider};
  CodeSharing sharing{provider};
  MethodCompiler compiler{target, false};
};

} // namespace

TEST_CASE_FIXTURE(SharingFixture, "instantiations share code if their values are handled alike") {
  auto getterOver = [&](Type *element) { return codeNameOf(listOf(element)->method("get_Item")); };
  auto getterOverPrimitive = [&](ElementType code) { return getterOver(types.primitive(code)); };
  CHECK_FALSE(getterOver(sample("Derived")).empty());
  CHECK(getterOver(sample("Derived")) == getterOverPrimitive(ElementType::String));
  CHECK(getterOverPrimitive(ElementType::I4) == getterOverPrimitive(ElementType::U4));
  CHECK(getterOverPrimitive(ElementType::I4) != getterOverPrimitive(ElementType::R4));
  CHECK(getterOverPrimitive(ElementType::I1) != getterOverPrimitive(ElementType::U1));
  CHECK(getterOverPrimitive(ElementType::I8) != getterOverPrimitive(ElementType::String));
}

TEST_CASE_FIXTURE(SharingFixture, "an instantiation's table has the symbols that mention its arguments") {
  Type *element = sample("Derived");
  std::vector<ir::Symbol> table =
      unitOf(listOf(element)->method("set_Capacity")).options.shared.value_or(SharedCode{}).table;
  CHECK(std::ranges::count(table, ir::Symbol::record(types.vector(element))) == 1);
  CHECK(std::ranges::none_of(table, [](const ir::Symbol &symbol) { return contains(symbol.name(), "ThrowHelper"); }));
}

TEST_CASE_FIXTURE(SharingFixture, "whichever of the methods that share code is lowered, the module is the same") {
  using enum ElementType;
  std::vector<Type *> arguments{sample("Derived"),
                                sample("IShape"),
                                types.vector(sample("Derived")),
                                types.core("System", "Guid"),
                                types.core("System", "DayOfWeek"),
                                types.core("System", "DateTime"),
                                types.core("System", "TimeSpan"),
                                types.core("System", "Decimal")};
  for (ElementType code : {Object, String, Boolean, Char, I1, U1, I2, U2, I4, U4, I8, U8, R4, R8})
    arguments.push_back(types.primitive(code));
  for (Type *part : {sample("Derived"), types.primitive(String), types.primitive(I4), types.primitive(U4)})
    arguments.push_back(instantiate("System.Collections.Generic", "KeyValuePair`2", {part, types.primitive(Object)}));

  std::map<std::string, std::string> modules;
  size_t compared = 0;
  for (Type *argument : arguments) {
    for (Type *type :
         {listOf(argument), instantiate("System.Collections.Generic", "Dictionary`2", {argument, argument}),
          instantiate("System.Threading.Tasks", "Task`1", {argument})}) {
      for (MethodDefinition *definition : type->definition->methods()) {
        if (!definition->hasIl() || !definition->genericParameters().empty())
          continue;
        Unit unit = unitOf(types.method(type, *definition));
        if (!unit.options.shared)
          continue;
        std::string module = lowered(unit);
        auto [first, isNew] = modules.try_emplace(unit.options.shared->name, module);
        compared += !isNew;
        CHECK_MESSAGE(first->second == module, unit.method->symbolName());
      }
    }
  }
  CHECK(compared > 2000);
}
