#pragma once

#include "monocc/intrinsics/intrinsics.h"
#include "monocc/reports/listing.h"
#include "tests/unit/fixture.h"

#include <regex>
#include <sstream>

namespace monocc {

struct CodegenFixture : TypeSystemFixture {
  Target target{"x86-64-v3"};
  BodyProvider provider{types, importOptionsFor(target)};

  std::string list(Method *method, ListingFormat format, bool fastMath = false) {
    MethodCompiler compiler(target, fastMath);
    Unit unit = InlinePlanner(provider).unitFor(method, OptLevel::Full);
    return listUnits({&unit, 1}, format, compiler, provider);
  }

  std::string llvmOf(std::string_view type, std::string_view name) {
    return list(sample(type, name), ListingFormat::Llvm);
  }

  /// The instructions alone, with "; " after each.
  std::string codeOf(std::string_view type, std::string_view name, bool fastMath = false) {
    static const std::regex instruction(R"(\t([a-z]\w*)\s*([^#]*?)\s*(#.*)?)");
    std::istringstream lines(list(sample(type, name), ListingFormat::Assembly, fastMath));
    std::string code;
    std::smatch parts;
    for (std::string line; std::getline(lines, line);)
      if (std::regex_match(line, parts, instruction))
        code += parts.str(1) + (parts.length(2) ? " " : "") + parts.str(2) + "; ";
    return code;
  }
};

} // namespace monocc
