#include "aot/reports/size_report.h"

#include "aot/reports/ranking.h"
#include "contract/records.h"
#include "frontend/support/text.h"
#include "frontend/types/assembly.h"

namespace monocc {
namespace {

constexpr const char *managedCode = "managed code", *otherCode = "the runtime's native code, and padding in code",
                     *unwinding = "tables for exceptions", *traces = "tables for stack traces",
                     *symbols = "symbol names, which `strip` removes", *rest = "headers and dynamic linking";

/// The first pattern that fits a section's name says what it is for.
constexpr std::pair<std::string_view, const char *> purposes[] = {
    {".data.rel.ro*", "constant data: metadata, dispatch tables and embedded native libraries"},
    {".data*", "type records, string literals and initialised statics"},
    {".rodata*", "constants of the code and of the runtime"},
    {".eh_frame*", unwinding},
    {".gcc_except_table*", unwinding},
    {runtime::methodSection, traces},
    {runtime::callSection, traces},
    {".debug_*", "debug information"},
    {".symtab", symbols},
    {".strtab", symbols},
};

const char *purposeOf(const ProductLayout::Section &section) {
  if (section.isCode)
    return otherCode;
  for (auto [pattern, purpose] : purposes)
    if (matchesGlob(pattern, section.name))
      return purpose;
  return rest;
}

std::string spellBytes(double bytes) { return fmt::format("{:.0f}", bytes); }

} // namespace

std::string sizeReport(const ProductLayout &layout) {
  Ranking parts, assemblies, types, methods;
  parts.add(rest, layout.fileSize);
  auto reassign = [&](uint64_t size, const char *from, const char *to) {
    parts.add(from, -static_cast<double>(size));
    parts.add(to, size);
  };
  for (const ProductLayout::Section &section : layout.sections)
    reassign(section.size, rest, purposeOf(section));
  for (auto [method, size] : layout.codeSizes) {
    reassign(size, otherCode, managedCode);
    const TypeDefinition *type = method->definition ? &method->definition->owner : nullptr;
    assemblies.add(type ? std::string(type->assembly.name) : "(arrays)", size);
    types.add(type ? type->fullName() : "(arrays)", size);
    methods.add(method->symbolName(), size);
  }
  return fmt::format("Size: {} bytes, with code for {} methods\n", layout.fileSize, layout.codeSizes.size()) +
         parts.table("By purpose", layout.fileSize, spellBytes) +
         assemblies.table("Managed code by assembly", layout.fileSize, spellBytes) +
         types.table("Managed code by type, over all its instantiations", layout.fileSize, spellBytes) +
         methods.table("The largest methods", layout.fileSize, spellBytes);
}

} // namespace monocc
