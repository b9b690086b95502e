#include "monocc/target/arch/architecture.h"

#include "frontend/support/error.h"

#include <llvm/BinaryFormat/ELF.h>
#include <llvm/MC/MCSubtargetInfo.h>
#include <llvm/MC/TargetRegistry.h>
#include <llvm/Support/TargetSelect.h>

#include <sys/auxv.h>

namespace monocc {
namespace {

constexpr runtime::CpuFeature feature(const char *name, uint32_t entry, uint16_t bit) {
  return {.name = name, .leaf = entry, .bit = bit};
}

/// The features beyond Armv8.0 that LLVM may choose to use, with their bits in Linux's `elf_hwcaps.rst`.
constexpr runtime::CpuFeature features[] = {
    feature("crc", AT_HWCAP, 7),        feature("lse", AT_HWCAP, 8),        feature("fullfp16", AT_HWCAP, 10),
    feature("rdm", AT_HWCAP, 12),       feature("complxnum", AT_HWCAP, 14), feature("rcpc", AT_HWCAP, 15),
    feature("sha3", AT_HWCAP, 17),      feature("dotprod", AT_HWCAP, 20),   feature("lse2", AT_HWCAP, 25),
    feature("rcpc-immo", AT_HWCAP, 26), feature("fptoint", AT_HWCAP2, 8),   feature("i8mm", AT_HWCAP2, 13),
    feature("cssc", AT_HWCAP2, 34),     feature("mops", AT_HWCAP2, 43),     feature("rcpc3", AT_HWCAP2, 46),
};

/// The passes expect vectors of a fixed length, and the JIT's stubs save no others.
constexpr const char *basicFeatures = "+neon,-sve,-sme";

void registerBackEnd() {
  LLVMInitializeAArch64TargetInfo();
  LLVMInitializeAArch64Target();
  LLVMInitializeAArch64TargetMC();
  LLVMInitializeAArch64AsmPrinter();
  LLVMInitializeAArch64AsmParser();
}

std::vector<std::string> featuresOf(const std::string &cpu) {
  registerBackEnd();
  llvm::Triple triple(arm64.triple);
  std::string problem;
  std::unique_ptr<llvm::MCSubtargetInfo> model(
      llvm::TargetRegistry::lookupTarget(triple, problem)->createMCSubtargetInfo(triple, "", ""));
  if (!model->isCPUStringValid(cpu))
    throw Error("unknown CPU '{}' for aarch64-linux-gnu", cpu)
        .note("try generic, cortex-a72, neoverse-n1, neoverse-v1 or ampere1");

  model->setDefaultFeatures(cpu, cpu, "");
  std::vector<std::string> names;
  for (const runtime::CpuFeature &checked : features)
    if (model->checkFeatures(std::string("+") + checked.name))
      names.emplace_back(checked.name);
  return names;
}

CpuModel modelWith(const std::string &cpu, const std::vector<std::string> &names) {
  CpuModel model{cpu, basicFeatures};
  for (const std::string &name : names)
    model.features += ",+" + name;
  return model;
}

CpuModel findModel(const std::string &cpu) {
  // CRC is optional in Armv8.0, but servers and small boards alike have it.
  if (cpu.empty())
    return modelWith("generic", {"crc"});
  if (cpu != "native" || &hostProcessor != &arm64)
    return modelWith(cpu, featuresOf(cpu));

  std::vector<std::string> names;
  for (const runtime::CpuFeature &checked : features)
    if (getauxval(checked.leaf) >> checked.bit & 1)
      names.emplace_back(checked.name);
  return modelWith("generic", names);
}

using namespace llvm::ELF;
using namespace std::string_view_literals;

constexpr CodeTemplate::Fixup branch[] = {{0, R_AARCH64_JUMP26}};
constexpr CodeTemplate::Fixup pageAndAdd[] = {{0, R_AARCH64_ADR_PREL_PG_HI21}, {4, R_AARCH64_ADD_ABS_LO12_NC}};
constexpr CodeTemplate::Fixup pageAndLoad[] = {{0, R_AARCH64_ADR_PREL_PG_HI21}, {4, R_AARCH64_LDST64_ABS_LO12_NC}};

constexpr ThunkTemplates thunks{
    // b target
    .jump = {"\0\0\0\x14"sv, branch},
    // adrp x15, table; add x15, x15, :lo12:table
    .loadHiddenArgument = {"\x0F\0\0\x90\xEF\x01\0\x91"sv, pageAndAdd},
    // adrp x16, cell; ldr x16, [x16, :lo12:cell]; br x16
    .jumpThroughCell = {"\x10\0\0\x90\x10\x02\x40\xF9\0\x02\x1F\xD6"sv, pageAndLoad},
    // adrp x9, cell; add x9, x9, :lo12:cell
    .loadCell = {"\x09\0\0\x90\x29\x01\0\x91"sv, pageAndAdd},
};

} // namespace

constexpr Architecture arm64Architecture{
    arm64, registerBackEnd, findModel, featuresOf, features, thunks, {EM_AARCH64, R_AARCH64_ABS64, R_AARCH64_PREL32}};

} // namespace monocc
