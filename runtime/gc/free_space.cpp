// Narrow holes are used first, so that survivors fill the gaps between older ones. Wide extents are used from the
// lowest address up, so that the same memory serves each cycle and stays in the cache, and the rest can be given back.
#include "runtime/gc/free_space.h"

#include "runtime/gc/space.h"

#include <new>

namespace monocc::runtime {
namespace {

/// A hole of this size is a group by itself.
constexpr size_t loneHoleSize = 4096;
/// Moving from hole to hole costs more than allocating in one that is smaller than this.
constexpr size_t crumbSize = 1024;

constexpr size_t binOf(size_t size) {
  size_t shift = std::bit_width(size) - 3;
  return 4 * shift + (size >> shift & 3);
}

/// The first bin in which every group has a hole of the size.
constexpr size_t binThatFits(size_t size) { return binOf(size - 1) + 1; }

} // namespace

/// Takes holes in the order of their addresses, joins those that touch, and groups the small ones.
class FreeSpace::Sweeper {
public:
  explicit Sweeper(FreeSpace &free) : free(free) {}

  /// Says that what lies between the last hole and the next may not be all marked objects.
  void skipToAddress(const char *address) {
    if (address != position)
      flush();
  }

  void addHole(Extent next) {
    if (next.begin != hole.end) {
      flushHole();
      hole.begin = next.begin;
    }
    position = hole.end = next.end;
  }

  void addArea(Extent area, bool poisons) {
    skipToAddress(area.begin);
    char *top = std::clamp(space.used().end, area.begin, area.end);
    for (char *next = area.begin; (next = space.marks.firstFree({next, top})) != top;) {
      Extent found{next, space.marks.firstUsed({next, top})};
      if (poisons)
        space.poison(found);
      addHole(found);
      next = found.end;
    }
    if (top != area.end)
      addHole({top, area.end});
    position = area.end;
  }

  void flush() {
    flushHole();
    flushGroup();
  }

private:
  void flushHole() {
    Extent done = std::exchange(hole, {});
    if (done.size() == 0)
      return;
    if (done.size() >= loneHoleSize || (holes && static_cast<size_t>(done.end - group.begin) > chunkSize))
      flushGroup();

    if (done.size() >= chunkSize) {
      free.sweptWide.push(done);
    } else if (done.size() >= loneHoleSize) {
      free.addGroup(done, done.size(), 1);
    } else {
      group = {holes++ ? group.begin : done.begin, done.end};
      freeBytes += done.size();
    }
  }

  void flushGroup() {
    if (holes)
      free.addGroup(group, freeBytes, holes);
    holes = freeBytes = 0;
  }

  FreeSpace &free;
  const char *position = nullptr;
  Extent hole{}, group{};
  size_t holes = 0, freeBytes = 0;
};

void FreeSpace::addGroup(Extent range, size_t freeBytes, size_t holes) {
  static_assert(sizeof(Group) <= granuleSize && binOf(chunkSize) < binCount);
  size_t bin = binOf(freeBytes / holes);
  bins[bin] = new (range.begin) Group{bins[bin], static_cast<uint32_t>(range.size()), static_cast<uint32_t>(freeBytes)};
  filledBins |= uint64_t{1} << bin;
  bytesInBins += freeBytes;
  bytesInCrumbs += bin < binOf(crumbSize) ? freeBytes : 0;
}

std::optional<Grant> FreeSpace::takeGroup(size_t meanHole) {
  uint64_t fitting = meanHole < chunkSize ? filledBins & UINT64_MAX << binThatFits(meanHole) : 0;
  if (!fitting)
    return std::nullopt;
  size_t bin = std::countr_zero(fitting);
  Group *group = bins[bin];
  bins[bin] = group->next;
  if (!bins[bin])
    filledBins &= ~(uint64_t{1} << bin);
  bytesInBins -= group->freeBytes;
  bytesInCrumbs -= bin < binOf(crumbSize) ? group->freeBytes : 0;
  char *begin = reinterpret_cast<char *>(group), *end = begin + group->size;
  return Grant{{begin, end}, group->freeBytes, end};
}

std::optional<Grant> FreeSpace::takeWide(const Request &request) {
  size_t power = std::bit_width(request.size) - 1, &rover = rovers[power];
  while (rover < wide.size() && wide[rover].size() >> power == 0)
    ++rover;
  Extent *extent =
      std::find_if(wide.begin() + rover, wide.end(), [&](const Extent &one) { return one.size() >= request.size; });
  if (extent == wide.end())
    return std::nullopt;

  size_t size = request.isExact ? request.size : std::min(request.wanted, extent->size());
  Extent range{extent->begin, extent->begin + size};
  std::optional<char *> zeroFrom = space.populate(range, request.spare);
  // Free pages elsewhere may be what fills the capacity.
  if (!zeroFrom && request.isThrifty) {
    release(0);
    zeroFrom = space.populate(range, request.spare);
  }
  if (!zeroFrom)
    return std::nullopt;
  extent->begin = range.end;
  return Grant{range, range.size(), *zeroFrom};
}

std::optional<Grant> FreeSpace::take(const Request &request) {
  size_t meanHole = request.isExact || request.isThrifty ? request.size : std::max(2 * request.size, crumbSize);
  std::optional<Grant> grant = takeGroup(meanHole);
  if (!grant)
    return takeWide(request);
  if (Extent rest{grant->range.begin + request.size, grant->range.end}; request.isExact && rest.size() != 0) {
    addGroup(rest, rest.size(), 1);
    return Grant{{grant->range.begin, rest.begin}, request.size, rest.begin};
  }
  return grant;
}

void FreeSpace::sweep(std::span<const Extent> areas, bool poisons) {
  Sweeper sweeper(*this);
  const Extent *known = wide.begin();
  auto keepWideBefore = [&](const char *address) {
    for (; known != wide.end() && known->begin < address; ++known) {
      if (known->size() == 0)
        continue;
      sweeper.skipToAddress(known->begin);
      sweeper.addHole(*known);
    }
  };
  for (Extent area : areas) {
    keepWideBefore(area.begin);
    sweeper.addArea(area, poisons);
  }
  keepWideBefore(space.all().end);
  sweeper.flush();

  std::swap(wide, sweptWide);
  sweptWide.clear();
  rovers = {};
}

void FreeSpace::forget() {
  wide.clear();
  bins = {};
  filledBins = bytesInBins = bytesInCrumbs = 0;
}

void FreeSpace::release(uint64_t goal) {
  for (size_t index = wide.size(); index > 0 && space.residentBytes() > goal; --index)
    space.release(wide[index - 1], goal);
}

} // namespace monocc::runtime
