// libgcc's unwinder finds and interprets a function's call frame instructions anew for each frame of each pass, which
// is nearly all of a throw's time. Here that is done once for each call site. The format is that of `.eh_frame` in the
// Linux Standard Base, and the instructions are those of DWARF 5, section 6.4.2.
#include "runtime/unwind/frame_rules.h"

#include "runtime/unwind/dwarf.h"

#include <algorithm>
#include <atomic>
#include <optional>
#include <utility>

namespace monocc::runtime {

struct TableBases {
  void *text, *data, *function;
};
// NOLINTNEXTLINE(readability-identifier-naming, bugprone-reserved-identifier): libgcc's, though in no public header.
extern "C" const uint8_t *_Unwind_Find_FDE(uintptr_t address, TableBases *bases);

namespace {

using namespace dwarf;

/// The first three have an operand in their low six bits.
enum Instruction : uint8_t {
  Advance = 0x40,
  Offset = 0x80,
  Restore = 0xC0,
  Nop = 0x00,
  Advance1 = 0x02,
  Advance2 = 0x03,
  Advance4 = 0x04,
  OffsetExtended = 0x05,
  RestoreExtended = 0x06,
  RememberState = 0x0A,
  RestoreState = 0x0B,
  DefineCfa = 0x0C,
  DefineCfaRegister = 0x0D,
  DefineCfaOffset = 0x0E,
  ArgumentsSize = 0x2E,
};

class RuleReader {
public:
  explicit RuleReader(uintptr_t returnAddress) : returnAddress(returnAddress) {}

  std::optional<FrameRule> read() {
    TableBases bases{};
    const uint8_t *at = _Unwind_Find_FDE(returnAddress - 1, &bases);
    if (!at)
      return std::nullopt;
    position = reinterpret_cast<uintptr_t>(bases.function);
    const uint8_t *end = endOfEntry(at), *link = at;
    if (!readCommonEntry(link - dwarf::read<uint32_t>(at)))
      return std::nullopt;

    at += 2 * sizeof(int32_t); // The function's start and size.
    uint64_t extraSize = readLeb(at);
    const uint8_t *table = tableEncoding == relative32   ? follow<int32_t>(at)
                           : tableEncoding == relative64 ? follow<int64_t>(at)
                                                         : nullptr;
    CallSite site(table, position, returnAddress);
    if (!run(at + extraSize, end) || rule.savedAt[returnAddressIndex] == 0)
      return std::nullopt;
    rule.site = site;
    rule.argumentBytes = argumentBytes;
    return rule;
  }

private:
  static const uint8_t *endOfEntry(const uint8_t *&at) {
    auto length = dwarf::read<uint32_t>(at);
    return at + length;
  }

  bool readCommonEntry(const uint8_t *at) {
    const uint8_t *end = endOfEntry(at);
    at += sizeof(uint32_t) + 1; // Its mark and its version.
    std::string_view augmentation = reinterpret_cast<const char *>(at);
    bool hasTable = augmentation == "zPLR";
    if (!hasTable && augmentation != "zR")
      return false;
    at += augmentation.size() + 1;
    codeScale = readLeb(at);
    dataScale = static_cast<int32_t>(readLeb(at, /*isSigned=*/true));
    ++at; // The return address's register.
    uint64_t extraSize = readLeb(at);
    at += extraSize;

    tableEncoding = hasTable ? at[-2] : omitted;
    if (at[-1] != relative32 || (hasTable && tableEncoding != relative32 && tableEncoding != relative64))
      return false;
    bool isUnderstood = run(at, end);
    initial = rule;
    return isUnderstood;
  }

  bool run(const uint8_t *at, const uint8_t *end) {
    while (at < end && position < returnAddress)
      if (!step(at))
        return false;
    return true;
  }

  bool step(const uint8_t *&at) {
    uint8_t opcode = *at++, operand = opcode & 0x3F;
    switch (opcode >= Advance ? opcode - operand : opcode) {
    case Nop: return true;
    case Advance: return advance(operand);
    case Advance1: return advance(*at++);
    case Advance2: return advance(dwarf::read<uint16_t>(at));
    case Advance4: return advance(dwarf::read<uint32_t>(at));
    case Offset: return save(operand, at);
    case OffsetExtended: return save(readLeb(at), at);
    case Restore: return restore(operand);
    case RestoreExtended: return restore(readLeb(at));
    case RememberState: return !std::exchange(remembered, rule);
    case RestoreState: return restoreState();
    case DefineCfa: return setCfaRegister(at) && setCfaOffset(at);
    case DefineCfaRegister: return setCfaRegister(at);
    case DefineCfaOffset: return setCfaOffset(at);
    case ArgumentsSize: argumentBytes = readLeb(at); return true;
    default: return false;
    }
  }

  static std::optional<uint32_t> indexOf(uint64_t number) {
    auto found = std::ranges::find(registerNumbers, number);
    return found == registerNumbers.end() ? std::nullopt : std::optional<uint32_t>(found - registerNumbers.begin());
  }

  bool advance(uint64_t units) {
    position += units * codeScale;
    return true;
  }

  bool save(uint64_t number, const uint8_t *&at) {
    std::optional<uint32_t> index = indexOf(number);
    return index && (rule.savedAt[*index] = static_cast<int32_t>(readLeb(at)) * dataScale) != 0;
  }

  bool restore(uint64_t number) {
    std::optional<uint32_t> index = indexOf(number);
    if (index)
      rule.savedAt[*index] = initial.savedAt[*index];
    return index.has_value();
  }

  bool restoreState() {
    if (remembered)
      rule = *remembered;
    return std::exchange(remembered, std::nullopt).has_value();
  }

  bool setCfaRegister(const uint8_t *&at) {
    std::optional<uint32_t> index = indexOf(readLeb(at));
    rule.cfaRegister = index.value_or(0);
    return index.has_value();
  }

  bool setCfaOffset(const uint8_t *&at) {
    uint64_t offset = readLeb(at);
    rule.cfaOffset = static_cast<int32_t>(offset);
    return offset <= INT32_MAX;
  }

  const uintptr_t returnAddress;
  uintptr_t position = 0;
  uint64_t codeScale = 0;
  int32_t dataScale = 0;
  uint8_t tableEncoding = omitted;
  uint32_t argumentBytes = 0;
  FrameRule rule, initial;
  std::optional<FrameRule> remembered;
};

// The cache. A slot is claimed, filled, and then given its address. It is emptied only when no thread can be looking
// for that address, so readers need no lock. A rule that finds no free slot is read again each time.
constexpr size_t slotCount = 4096, slotsInSet = 8;
constexpr uintptr_t freeSlot = 0, claimedSlot = 1;
constinit std::array<std::atomic<uintptr_t>, slotCount> cachedAddresses{};
constinit std::array<FrameRule, slotCount> cachedRules{};

} // namespace

const FrameRule *frameRuleAt(uintptr_t returnAddress, FrameRule &spare) {
  constexpr uint64_t goldenRatio = 0x9E3779B97F4A7C15;
  size_t first = (returnAddress * goldenRatio >> 32) % (slotCount / slotsInSet) * slotsInSet;
  for (size_t slot = first; slot < first + slotsInSet; ++slot)
    if (cachedAddresses[slot].load(std::memory_order_acquire) == returnAddress)
      return &cachedRules[slot];

  std::optional<FrameRule> rule = RuleReader(returnAddress).read();
  if (!rule)
    return nullptr;
  for (size_t slot = first; slot < first + slotsInSet; ++slot) {
    if (uintptr_t expected = freeSlot; cachedAddresses[slot].compare_exchange_strong(expected, claimedSlot)) {
      cachedRules[slot] = *rule;
      cachedAddresses[slot].store(returnAddress, std::memory_order_release);
      break;
    }
  }
  return &(spare = *rule);
}

void forgetFrameRules(std::string_view code) {
  for (std::atomic<uintptr_t> &address : cachedAddresses)
    if (address.load(std::memory_order_relaxed) - reinterpret_cast<uintptr_t>(code.data()) <= code.size())
      address.store(freeSlot, std::memory_order_release);
}

} // namespace monocc::runtime
