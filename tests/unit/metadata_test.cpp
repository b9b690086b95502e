#include "frontend/metadata/disassembler.h"
#include "frontend/metadata/method_body.h"
#include "frontend/metadata/string_resources.h"
#include "frontend/support/text.h"
#include "tests/unit/fixture.h"

using namespace monocc;

TEST_CASE("compressed integers take one, two or four bytes") {
  // The examples of ECMA-335 II.23.2.
  const uint8_t bytes[] = {0x7F, 0xAE, 0x57, 0xDF, 0xFF, 0xFF, 0xFF};
  ByteReader reader(bytes, "a.dll", "a test");
  CHECK(reader.compressed() == 0x7F);
  CHECK(reader.compressed() == 0x2E57);
  CHECK(reader.compressed() == 0x1FFFFFFF);
  CHECK_THROWS_WITH(reader.compressed(), "a.dll: truncated or corrupt: a test ends early");
}

TEST_CASE("a glob has only stars and question marks") {
  CHECK(matchesGlob("Program:My*", "Program:MyAbs (double)"));
  CHECK(matchesGlob("*:?um (int[])", "A:Sum (int[])"));
  CHECK_FALSE(matchesGlob("*Sum", "Sums"));
}

TEST_CASE("text survives UTF-16, and what is malformed is replaced") {
  CHECK(toUtf8(toUtf16("aé€😀")) == "aé€😀");
  CHECK(toUtf16("\xFF") == u"\uFFFD");
  CHECK(inQuotes(u"a\"\né") == R"("a\"\n\u00e9")");
}

TEST_CASE_FIXTURE(TypeSystemFixture, "a method body has its instructions and clauses") {
  MethodBody body =
      readMethodBody(types.entryAssembly().metadata, sample("Folding", "Guarded")->definition->token.row());
  CHECK(body.instructions.front().opcode == Opcode::Ldarg0);
  REQUIRE(body.clauses.size() == 1);
  CHECK(body.clauses[0].kind == CilClause::Finally);
  CHECK(body.clauses[0].tryEnd == body.clauses[0].handlerStart);
}

TEST_CASE_FIXTURE(TypeSystemFixture, "a signature that nests without end is refused") {
  std::vector<uint8_t> blob(100'000, static_cast<uint8_t>(ElementType::Vector));
  blob[0] = 6; // A field.
  CHECK_THROWS_AS(types.entryAssembly().fieldType({blob, "a.dll", "signature"}, {}), Error);
}

TEST_CASE_FIXTURE(TypeSystemFixture, "a signature cannot include another") {
  const uint8_t blob[] = {6, static_cast<uint8_t>(ElementType::Class), 1 << 2 | 2}; // A field of the first TypeSpec.
  CHECK_THROWS_WITH(types.coreLib().fieldType({blob, "a.dll", "signature"}, {}),
                    "a.dll: corrupt signature: a class is named by another signature");
}

TEST_CASE_FIXTURE(TypeSystemFixture, "a type that doubles at each level is refused before it is deep") {
  Type *type = int32;
  auto deepen = [&] { type = types.core("System", "Tuple`2", {type, type}); };
  for (int level = 0; level < 15; ++level) // 65,535 parts.
    deepen();
  CHECK_THROWS_AS(deepen(), Unsupported);
}

TEST_CASE_FIXTURE(TypeSystemFixture, "CoreLib's messages are read from its resources") {
  CHECK(readStringResources(types.coreLib().metadata).at(u"Arg_DivideByZero") == "Attempted to divide by zero.");
}

TEST_CASE_FIXTURE(TypeSystemFixture, "the disassembler spells generic calls") {
  CHECK(
      contains(disassemble(types.entryAssembly().metadata),
               "call int32 Samples.Program::Grow<[System.Collections]System.Collections.Generic.List`1<!!0>>(int32)"));
}
