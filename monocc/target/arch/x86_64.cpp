#include "monocc/target/arch/architecture.h"

#include "frontend/support/error.h"

#include <llvm/BinaryFormat/ELF.h>
#include <llvm/Support/TargetSelect.h>
#include <llvm/TargetParser/Host.h>
#include <llvm/TargetParser/X86TargetParser.h>

namespace monocc {
namespace {

constexpr uint16_t eax = 0, ebx = 1, ecx = 2, edx = 3;
constexpr uint32_t extended = 0x80000001, avxState = 0x6, avx512State = 0xE6;

/// The features beyond x86-64 that code may use, ordered by leaf.
constexpr runtime::CpuFeature features[] = {
    {"sse3", 1, 0, ecx, 0},
    {"pclmul", 1, 0, ecx, 1},
    {"ssse3", 1, 0, ecx, 9},
    {"fma", 1, 0, ecx, 12, avxState},
    {"cx16", 1, 0, ecx, 13},
    {"sse4.1", 1, 0, ecx, 19},
    {"sse4.2", 1, 0, ecx, 20},
    {"movbe", 1, 0, ecx, 22},
    {"popcnt", 1, 0, ecx, 23},
    {"aes", 1, 0, ecx, 25},
    {"avx", 1, 0, ecx, 28, avxState},
    {"f16c", 1, 0, ecx, 29, avxState},
    {"bmi", 7, 0, ebx, 3},
    {"avx2", 7, 0, ebx, 5, avxState},
    {"bmi2", 7, 0, ebx, 8},
    {"avx512f", 7, 0, ebx, 16, avx512State},
    {"avx512dq", 7, 0, ebx, 17, avx512State},
    {"adx", 7, 0, ebx, 19},
    {"avx512ifma", 7, 0, ebx, 21, avx512State},
    {"avx512cd", 7, 0, ebx, 28, avx512State},
    {"avx512bw", 7, 0, ebx, 30, avx512State},
    {"avx512vl", 7, 0, ebx, 31, avx512State},
    {"avx512vbmi", 7, 0, ecx, 1, avx512State},
    {"avx512vbmi2", 7, 0, ecx, 6, avx512State},
    {"gfni", 7, 0, ecx, 8},
    {"vpclmulqdq", 7, 0, ecx, 10, avxState},
    {"avx512vnni", 7, 0, ecx, 11, avx512State},
    {"avx512bitalg", 7, 0, ecx, 12, avx512State},
    {"avx512vpopcntdq", 7, 0, ecx, 14, avx512State},
    {"serialize", 7, 0, edx, 14},
    {"avx512fp16", 7, 0, edx, 23, avx512State},
    {"avxvnni", 7, 1, eax, 4, avxState},
    {"avxifma", 7, 1, eax, 23, avxState},
    {"avxvnniint8", 7, 1, edx, 4, avxState},
    {"avx10.1", 7, 1, edx, 19, avx512State},
    {"egpr", 7, 1, edx, 21},
    {"sahf", extended, 0, ecx, 0},
    {"lzcnt", extended, 0, ecx, 5},
    {"sse4a", extended, 0, ecx, 6},
    {"xop", extended, 0, ecx, 11, avxState},
    {"fma4", extended, 0, ecx, 16, avxState},
    {"tbm", extended, 0, ecx, 21},
};

void registerBackEnd() {
  LLVMInitializeX86TargetInfo();
  LLVMInitializeX86Target();
  LLVMInitializeX86TargetMC();
  LLVMInitializeX86AsmPrinter();
  LLVMInitializeX86AsmParser();
}

std::vector<std::string> featuresOf(const std::string &cpu) {
  if (llvm::X86::parseArchX86(cpu, /*Only64Bit=*/true) == llvm::X86::CK_None)
    throw Error("unknown CPU '{}'", cpu)
        .note("try native, x86-64, x86-64-v2, x86-64-v3, x86-64-v4, or a name such as znver4");

  llvm::SmallVector<llvm::StringRef> names;
  llvm::X86::getFeaturesForCPU(cpu, names);
  // The list leaves out what every 64-bit processor has, and what its other entries imply.
  names.push_back("sse2");
  llvm::StringMap<bool> implied;
  for (llvm::StringRef name : names) {
    implied[name] = true;
    llvm::X86::updateImpliedFeatures(name, true, implied);
  }
  return {implied.keys().begin(), implied.keys().end()};
}

/// The best of the common levels that this machine has.
std::string defaultCpu() {
  llvm::StringMap<bool> host = llvm::sys::getHostCPUFeatures();
  for (const char *level : {"x86-64-v3", "x86-64-v2"})
    if (std::ranges::all_of(featuresOf(level),
                            [&](const std::string &name) { return !host.contains(name) || host[name]; }))
      return level;
  return "x86-64";
}

CpuModel findModel(const std::string &cpu) {
  if (cpu != "native")
    return {cpu.empty() ? defaultCpu() : cpu};

  // A virtual machine can hide features that its processor's name implies, so each is listed.
  std::vector<std::string> settings;
  for (const auto &feature : llvm::sys::getHostCPUFeatures())
    settings.push_back((feature.getValue() ? "+" : "-") + feature.getKey().str());
  std::ranges::sort(settings);
  return {llvm::sys::getHostCPUName().str(), fmt::to_string(fmt::join(settings, ","))};
}

using namespace llvm::ELF;
using namespace std::string_view_literals;

/// A distance is the last four bytes of its instruction, and counts from their end.
template <uint32_t Offset, uint32_t Type = R_X86_64_PC32>
constexpr CodeTemplate::Fixup distanceAt[] = {{Offset, Type, -4}};

constexpr ThunkTemplates thunks{
    .jump = {"\xE9\0\0\0\0"sv, distanceAt<1, R_X86_64_PLT32>},       // jmp target
    .loadHiddenArgument = {"\x4C\x8D\x15\0\0\0\0"sv, distanceAt<3>}, // lea table(%rip), %r10
    .jumpThroughCell = {"\xFF\x25\0\0\0\0"sv, distanceAt<2>},        // jmp *cell(%rip)
    .loadCell = {"\x4C\x8D\x1D\0\0\0\0"sv, distanceAt<3>},           // lea cell(%rip), %r11
};

} // namespace

constexpr Architecture amd64Architecture{
    amd64, registerBackEnd, findModel, featuresOf, features, thunks, {EM_X86_64, R_X86_64_64, R_X86_64_PC32}};

} // namespace monocc
