#include "frontend/import/body_provider.h"
#include "tests/unit/fixture.h"

using namespace monocc;

namespace {

bool isPlainIl(const MethodDefinition &definition) {
  return definition.hasIl() && definition.owner.genericParameters.empty() &&
         definition.metadata().rowsOwnedBy(col::genericOwner, definition.token).empty();
}

/// Empty if the importer and the verifier accept it.
std::string refusalOf(MethodDefinition &definition, BodyProvider &provider) try {
  return provider.bodyOf(provider.types.method(definition.owner.openType(), definition)).unsupported;
} catch (const Error &problem) {
  return problem.what();
}

} // namespace

TEST_CASE_FIXTURE(TypeSystemFixture, "every non-generic method of the framework imports") {
  size_t methods = 0;
  for (const auto &file : std::filesystem::directory_iterator(types.application.frameworks.front().folder)) {
    if (file.path().extension() != ".dll")
      continue;
    BodyProvider provider(types, {}); // One for all would keep the IR of all.
    Assembly &assembly = *types.findAssembly(file.path().stem().string());
    for (uint32_t row : assembly.metadata.rows(Table::MethodDef)) {
      MethodDefinition &definition = assembly.methodDefinition(row);
      if (!isPlainIl(definition))
        continue;
      ++methods;
      if (std::string refusal = refusalOf(definition, provider); !refusal.empty())
        FAIL_CHECK(fmt::format("{}:{}: {}", definition.owner.fullName(), definition.name, refusal));
    }
  }
  CHECK(methods > 100'000);
}
