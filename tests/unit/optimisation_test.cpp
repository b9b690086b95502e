#include "tests/unit/codegen_fixture.h"

using namespace monocc;

TEST_CASE_FIXTURE(CodegenFixture, "checked loops are vectorised") {
  CHECK(contains(codeOf("Loops", "Scale"), "vmulps"));
  CHECK(contains(codeOf("Loops", "Smooth"), "vaddps"));
  CHECK(contains(codeOf("Loops", "ScaleField"), "vmulps"));
}

TEST_CASE_FIXTURE(CodegenFixture, "a chain of callees is offered for inlining only while it is small as a whole") {
  auto onlyInlineeOf = [&](std::string_view name) {
    Unit unit = InlinePlanner(provider).unitFor(sample("Chain", name), OptLevel::Full);
    REQUIRE(unit.inlinees.size() == 1);
    return unit.inlinees[0].method->name();
  };
  CHECK(onlyInlineeOf("Root") == "Near");
  CHECK(onlyInlineeOf("Near") == "Far");
}

TEST_CASE_FIXTURE(CodegenFixture, "only fast-math regroups a sum") {
  CHECK_FALSE(contains(codeOf("Loops", "Sum"), "vaddps"));
  CHECK(contains(codeOf("Loops", "Sum", /*fastMath=*/true), "vaddps"));
}

TEST_CASE_FIXTURE(CodegenFixture, "a multiplication and an addition are not fused") {
  CHECK(codeOf("Builtins", "MultiplyThenAdd") == "vmulsd %xmm1, %xmm0, %xmm0; vaddsd %xmm2, %xmm0, %xmm0; retq; ");
}

TEST_CASE_FIXTURE(CodegenFixture, "builtins become LLVM intrinsics") {
  CHECK(contains(llvmOf("Builtins", "Bits"), "@llvm.ctpop.i64"));
  CHECK(contains(llvmOf("Builtins", "Swap"), "@llvm.bswap.i32"));
  CHECK(contains(llvmOf("Builtins", "Increment"), "atomicrmw add"));
  CHECK(contains(llvmOf("Builtins", "Checked"), "@llvm.sadd.with.overflow.i32"));
  CHECK(contains(llvmOf("Builtins", "OnSingle"), "@llvm.sqrt.f32"));
}
