// The two things that runtime/managed/TailCalls.cs cannot say in C#.

namespace {

thread_local void *probedSite;

/// Stands in for a method of any signature, to learn where that would return to.
[[gnu::noinline]] void probe() { probedSite = __builtin_return_address(0); }

} // namespace

extern "C" {

/// Jumps to its first argument, with its own return address in place of the second.
[[gnu::naked]] void monocc_tail_jump() {
  asm(R"(
    mov (%rsp), %rsi
    jmp *%rdi
  )");
}

void *monocc_tail_probe() { return reinterpret_cast<void *>(probe); }
void *monocc_tail_site() { return probedSite; }
}
