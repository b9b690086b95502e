#include "frontend/import/body_provider.h"
#include "frontend/import/importer.h"
#include "tests/unit/fixture.h"

using namespace monocc;

namespace {

struct ImportFixture : TypeSystemFixture {
  BodyProvider provider{types, {}};

  std::string irOf(Method *method) { return ir::print(provider.bodyOf(method)); }
};

} // namespace

TEST_CASE_FIXTURE(ImportFixture, "an array read has its checks in order") {
  CHECK(irOf(sample("Folding", "First")) == R"(method Samples.Folding:First (int[]) {
  $0: int[] items
BB0:
  jump BB1
BB1:
  %0: object = loadlocal $0
  %1: i32 = const 0
  checknull %0
  %2: i32 = length %0
  checkbounds %1, %2
  %3: ptr = elementaddress int +16, %0, %1
  %4: i32 = load int %3
  return %4
}
)");
}

TEST_CASE_FIXTURE(ImportFixture, "a branch on a type leaves the other side out") {
  CHECK(contains(irOf(sample("Folding", "BySize", {int32})), "Small"));
  CHECK_FALSE(contains(irOf(sample("Folding", "BySize", {int32})), "Large"));
  CHECK_FALSE(contains(irOf(sample("Folding", "BySize", {string})), "Small"));
}

TEST_CASE_FIXTURE(ImportFixture, "comparing a value type with null allocates nothing") {
  CHECK_FALSE(provider.bodyOf(sample("Folding", "IsNull", {int32})).contains(ir::Op::Box));
}

TEST_CASE_FIXTURE(ImportFixture, "a finally block is a cleanup that resumes unwinding") {
  const ir::Function &body = provider.bodyOf(sample("Folding", "Guarded"));
  REQUIRE(body.clauses.size() == 1);
  CHECK(body.clauses[0].kind == ir::Clause::Cleanup);
  CHECK(body.contains(ir::Op::ResumeUnwind));
}

TEST_CASE_FIXTURE(ImportFixture, "the verifier rejects a block without its terminator") {
  ir::Draft draft = importIl(provider, sample("Folding", "First"));
  draft.blocks[1].instructions.pop_back();
  CHECK_THROWS_AS(ir::verify(ir::Function(std::move(draft))), std::logic_error);
}

TEST_CASE_FIXTURE(ImportFixture, "every patch replaces a method of the class library") {
  std::vector<MethodDefinition *> unused = provider.patches.all();
  for (Assembly *assembly :
       {&types.coreLib(), types.findAssembly("System.Linq.Expressions"), types.findAssembly("System.Net.Sockets")}) {
    for (uint32_t row : assembly->metadata.rows(Table::MethodDef)) {
      MethodDefinition &definition = assembly->methodDefinition(row);
      std::vector<Type *> ownerArguments(definition.owner.genericParameters.size(), int32);
      std::vector<Type *> arguments(definition.formalSignature().genericCount, int32);
      Method *method = types.method(types.instantiate(definition.owner, ownerArguments), definition, arguments);
      if (Method *patch = provider.patches.replacementFor(method))
        std::erase(unused, patch->definition);
    }
  }
  std::string names;
  for (MethodDefinition *patch : unused)
    names += fmt::format("{}.{} ", patch->owner.name.name, patch->name);
  CHECK(names == "");
}
