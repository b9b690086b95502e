#include "aot/reports/why_report.h"

#include "aot/analysis/source_position.h"
#include "frontend/support/text.h"

namespace monocc {
namespace {

/// Takes `Namespace.Type.Method` too, which is how stack traces and C# spell it, and it covers every instantiation.
bool isNamedBy(Method *method, const std::string &pattern) {
  if (method->role != Method::Role::Declared)
    return false;
  std::string dotted = fmt::format("{}.{}", method->definition->owner.fullName(), method->name());
  std::ranges::replace(dotted, '/', '.');
  return method->matches(pattern) || matchesGlob(pattern, dotted);
}

/// Where the requester's source names the method, if it does so directly.
std::optional<std::string> positionOfUse(Method *requester, Method *method, BodyProvider &provider) {
  std::optional<uint32_t> offset;
  provider.bodyOf(requester).forEachInstruction([&](const ir::Instruction &instruction) {
    if (instruction.symbol == ir::Symbol::code(method))
      offset = std::min(offset.value_or(UINT32_MAX), instruction.ilOffset);
  });
  return offset ? sourcePositionOf(requester, *offset) : std::nullopt;
}

std::string chainTo(Method *method, const Reachability &reachable, BodyProvider &provider) {
  std::deque<std::string> steps;
  while (method) {
    const auto &[requester, reason] = reachable.causeOf(method);
    std::optional<std::string> position = requester ? positionOfUse(requester, method, provider) : std::nullopt;
    steps.push_front(fmt::format("  {}{} {}{}\n", requester ? "which " : "", reason, method->symbolName(),
                                 position ? ", at " + *position : ""));
    method = requester;
  }
  return fmt::to_string(fmt::join(steps, ""));
}

std::string presenceOf(Method *method, const std::optional<ProductLayout> &layout) {
  if (!layout)
    return "";
  auto found = layout->codeSizes.find(method);
  if (found == layout->codeSizes.end())
    return " (no code of its own: inlined, or optimised away)";
  return found->second == 0 ? " (shares the code of another instantiation)" : fmt::format(" ({} bytes)", found->second);
}

} // namespace

std::string whyReport(const std::string &pattern, const Reachability &reachable, BodyProvider &provider,
                      const std::optional<ProductLayout> &layout) {
  std::vector<std::string> answers;
  for (Method *method : reachable.methods())
    if (isNamedBy(method, pattern))
      answers.push_back(fmt::format("{}{} is reached from\n{}", method->symbolName(), presenceOf(method, layout),
                                    chainTo(method, reachable, provider)));
  if (answers.empty())
    return fmt::format("No method that matches '{}' is reached, so none is in the program.\n"
                       "  A method is named like 'Namespace.Type:Method (int,string)'; * stands for any text.\n",
                       pattern);
  return fmt::to_string(fmt::join(answers, "\n"));
}

} // namespace monocc
