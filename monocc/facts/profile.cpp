#include "monocc/facts/profile.h"

#include "contract/profile_format.h"
#include "frontend/support/error.h"
#include "frontend/support/text.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/MathExtras.h>

namespace monocc {

CounterLayout::CounterLayout(const ir::Function &body) : firstOfBlock(body.blocks.size()) {
  std::string outline;
  for (size_t id = 0; id < body.blocks.size(); ++id) {
    for (ir::ValueId value : body.blocks[id].instructions)
      outline += body[value].has(ir::Glue) ? "" : ir::infoOf(body[value].op).spelling;
    const ir::IdList &targets = body.terminatorOf(body.blocks[id]).targets;
    outline += fmt::to_string(fmt::join(targets, " "));
    if (targets.size() > 1)
      firstOfBlock[id] = std::exchange(size, size + targets.size());
  }
  shape = stableHash(outline);
}

std::vector<bool> blocksThatRan(const ir::Function &body, std::span<const uint64_t> counts) {
  CounterLayout layout(body);
  std::vector<bool> ran(body.blocks.size());
  for (std::vector<ir::BlockId> pending{0}; !pending.empty();) {
    ir::BlockId id = pending.back();
    pending.pop_back();
    if (ran[id])
      continue;
    ran[id] = true;
    uint32_t first = layout.firstOfBlock[id];
    for (auto [index, target] : llvm::enumerate(body.terminatorOf(body.blocks[id]).targets))
      if (first == 0 || counts[first + index] > 0)
        pending.push_back(target);
  }
  return ran;
}

bool Profile::addLine(std::string_view line) {
  auto [numbers, texts] = llvm::StringRef(line).split('\t');
  auto [name, sample] = texts.split('\t');
  auto [shape, counts] = numbers.split(' ');
  Entry entry{};
  if (name.empty() || shape.getAsInteger(16, entry.shape))
    return false;
  for (llvm::StringRef count : llvm::split(counts, ' '))
    if (count.getAsInteger(10, entry.counts.emplace_back()))
      return false;

  // A method has a line for each place where it was inlined.
  auto [first, last] = entries.equal_range(name.str());
  auto same = std::find_if(first, last, [&](const auto &known) { return known.second.shape == entry.shape; });
  if (!sample.empty()) {
    auto [place, target] = sample.split('\t');
    uint32_t call = 0;
    if (same == last || entry.counts.size() != 1 || place.getAsInteger(10, call) || target.empty())
      return false;
    uint64_t &total = same->second.calls[call][target.str()];
    total = llvm::SaturatingAdd(total, entry.counts.front());
    return true;
  }
  if (same == last) {
    entries.emplace(name, std::move(entry));
    return true;
  }
  if (same->second.counts.size() != entry.counts.size())
    return false;
  for (auto [total, count] : llvm::zip_equal(same->second.counts, entry.counts))
    total = llvm::SaturatingAdd(total, count);
  return true;
}

void Profile::add(std::string_view text, const std::string &path) {
  constexpr const char *remedy = "make it again: build with --profile-generate, and run the program";
  llvm::StringRef rest = text;
  rest.consume_front("\xEF\xBB\xBF");
  auto nextLine = [&] {
    llvm::StringRef line;
    std::tie(line, rest) = rest.split('\n');
    return line.rtrim('\r');
  };

  auto [format, versionText] = nextLine().split(' ');
  unsigned version = 0;
  if (format != runtime::profileFormat || versionText.getAsInteger(10, version))
    throw Error("{}: not a monocc profile", path).note(remedy);
  if (version != runtime::profileVersion)
    throw Error("{}: the profile has format version {}, and this monocc reads version {}", path, version,
                runtime::profileVersion)
        .note(remedy);
  for (size_t number = 2; !rest.empty(); ++number) {
    llvm::StringRef line = nextLine();
    if (line == runtime::profileEnd && rest.trim().empty())
      return;
    if (!addLine(line))
      throw Error("{}:{}: the profile is damaged", path, number).note(remedy);
  }
  throw Error("{}: the profile is damaged: it ends early", path).note(remedy);
}

} // namespace monocc
