// Each rule of docs/calling-convention.md, in the machine code.
#include "tests/unit/codegen_fixture.h"

using namespace monocc;

TEST_CASE_FIXTURE(CodegenFixture, "six integers go in registers and the seventh on the stack") {
  CHECK(codeOf("Calls", "Sixth") == "movq %r9, %rax; retq; ");
  CHECK(codeOf("Calls", "Seventh") == "movq 8(%rsp), %rax; retq; ");
}

TEST_CASE_FIXTURE(CodegenFixture, "reals and vectors count their own registers") {
  CHECK(codeOf("Calls", "SecondReal") == "vmovaps %xmm1, %xmm0; retq; ");
  CHECK(codeOf("Calls", "SecondVector") == "vmovaps %xmm1, %xmm0; retq; ");
}

TEST_CASE_FIXTURE(CodegenFixture, "a small struct is passed field by field") {
  CHECK(codeOf("Calls", "SpanLength") == "movl %edx, %eax; retq; "); // After rdi, the reference is in rsi.
  CHECK(codeOf("Calls", "FloatField") == "retq; ");                  // Already in xmm0.
}

TEST_CASE_FIXTURE(CodegenFixture, "four integers or four reals return in registers") {
  CHECK(codeOf("Calls", "MakeLongs") == "movl $1, %eax; movl $2, %edx; movl $3, %ecx; movl $4, %r8d; retq; ");
  CHECK(contains(codeOf("Calls", "LastReal"), "vmovaps %xmm0, %xmm3"));
}

TEST_CASE_FIXTURE(CodegenFixture, "a large struct goes by address, and its result's address comes last") {
  CHECK(codeOf("Calls", "ReadLarge") == "movq 32(%rdi), %rax; retq; ");
  CHECK(contains(codeOf("Calls", "MakeLarge"), "movq %rdi, 32(%rsi)"));
}

TEST_CASE_FIXTURE(CodegenFixture, "the caller widens small integers, both arguments and results") {
  CHECK(codeOf("Calls", "WidenArgument") == "movl %edi, %eax; retq; ");
  CHECK(contains(codeOf("Calls", "WidenResult"), "movsbl %al, %eax"));
}

TEST_CASE_FIXTURE(CodegenFixture, "only a keyed call has the hidden argument, in r10") {
  CHECK(contains(codeOf("Calls", "CallInterface"), R"x(leaq "key Samples.IShape:Area ()"(%rip), %r10; callq *-)x"));
  CHECK_FALSE(contains(codeOf("Calls", "CallVirtual"), "%r10"));
}

TEST_CASE_FIXTURE(CodegenFixture, "C gets an int and a float together in one integer register") {
  CHECK(contains(codeOf("Calls", "CallC"), "movabsq $4611686018427387905, %rdi")); // 2.0f << 32 | 1
}
