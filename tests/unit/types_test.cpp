#include "frontend/types/casting.h"
#include "frontend/types/dispatch.h"
#include "tests/unit/fixture.h"

using namespace monocc;

TEST_CASE_FIXTURE(TypeSystemFixture, "a sequential struct is padded to its widest field") {
  CHECK(sample("LongThenByte")->field("Flag")->offset() == 8);
  CHECK(sample("LongThenByte")->layout().size == 16); // 8 + 1, rounded up to the long's alignment.
  CHECK(sample("Packed")->layout().size == 9);
  CHECK(sample("Five")->layout().size == 10);
}

TEST_CASE_FIXTURE(TypeSystemFixture, "automatic layout reorders fields") {
  CHECK(sample("WithReference")->field("Name")->offset() == 0);
  Type *byte = types.primitive(ElementType::U1);
  CHECK(types.core("System", "ValueTuple`3", {byte, types.primitive(ElementType::I8), byte})->layout().size == 16);
  CHECK(sample("Derived")->field("Small")->offset() == 12); // In the gap after the type pointer and Base's int.
  CHECK(sample("Derived")->field("Wide")->offset() == 16);
}

TEST_CASE_FIXTURE(TypeSystemFixture, "the facades of earlier frameworks forward to CoreLib") {
  for (const char *facade : {"netstandard", "mscorlib", "System.Runtime"})
    CHECK(types.findAssembly(facade)->findType({"System", "String"}) == string->definition);
}

TEST_CASE_FIXTURE(TypeSystemFixture, "variance converts references and never values") {
  auto sequence = [&](Type *item) { return types.core("System.Collections.Generic", "IEnumerable`1", {item}); };
  CHECK(isAssignable(types.vector(string), sequence(object)));
  CHECK_FALSE(isAssignable(types.vector(int32), sequence(object)));
  CHECK(isAssignable(types.vector(int32), types.vector(types.primitive(ElementType::U4))));
  CHECK(isAssignable(types.core("System", "Action`1", {object}), types.core("System", "Action`1", {string})));
  CHECK_FALSE(isAssignable(types.core("System", "Action`1", {string}), types.core("System", "Action`1", {object})));
}

TEST_CASE_FIXTURE(TypeSystemFixture, "a new slot hides, and a covariant return overrides") {
  CHECK(resolveVirtual(sample("Hiding"), sample("Base", "Get")) == sample("Derived", "Get"));
  CHECK(resolveVirtual(sample("Hiding"), sample("Base", "Self")) == sample("Hiding", "Self"));
}

TEST_CASE_FIXTURE(TypeSystemFixture, "the most specific default body wins") {
  CHECK(resolveVirtual(sample("Square"), sample("IShape", "Sides"))->owner == sample("ISquare"));
  CHECK(resolveVirtual(sample("Square"), sample("IShape", "Area")) == sample("Square", "Area"));
}

TEST_CASE_FIXTURE(TypeSystemFixture, "overloads that become alike keep different names") {
  Type *type = types.instantiate(*sample("Overloads`1")->definition, std::array{int32});
  const auto &methods = type->definition->methods();
  CHECK(types.method(type, *methods[0])->symbolName() != types.method(type, *methods[1])->symbolName());
  CHECK(sample("Folding", "First")->symbolName() == "Samples.Folding:First (int[])");
  CHECK(sample("Folding", "First")->traceName() == "Samples.Folding.First(Int32[] items)");
}
