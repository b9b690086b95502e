#pragma once

#include "frontend/ir/symbol.h"

#include <boost/unordered/unordered_flat_map.hpp>

#include <variant>

namespace monocc {

enum class Segment : uint8_t {
  Constant,
  Mutable,
  Zero,  ///< Mutable, and starts as zeros.
  Roots, ///< The same, and the collector scans it.
};
constexpr size_t segmentCount = 4;

struct Location {
  Segment segment;
  uint64_t offset;

  Location operator+(int64_t distance) const { return {segment, offset + distance}; }
};

/// An address in this process. Only an image that is written to memory can point to one.
struct LiveAddress {
  const void *value;
};

/// What a pointer in the data points to: other data, a symbol, a function of the C++ runtime, or an address.
using Referent = std::variant<Location, ir::Symbol, std::string_view, LiveAddress>;

/// A program's data as bytes and pointers, before it has addresses.
class DataImage {
public:
  struct Contents {
    uint64_t size = 0;
    std::string bytes; ///< Empty in the segments that start as zeros.
  };
  struct Pointer {
    Location place;
    Referent target;
    int32_t addend;
    bool isRelative = false;
  };
  static constexpr uint32_t segmentAlignment = 64;

  std::array<Contents, segmentCount> segments;
  std::vector<Pointer> pointers;
  /// The records that the runtime finds by name.
  std::vector<std::pair<std::string_view, Location>> labels;

  /// Zeroed space.
  Location allocate(Segment segment, uint64_t size, uint32_t alignment = 8);
  Location copy(Segment segment, Bytes bytes, uint32_t alignment);
  template <class Record> Location add(Segment segment, const Record &record) {
    return copy(segment, {reinterpret_cast<const uint8_t *>(&record), sizeof record}, alignof(Record));
  }
  /// Zero-terminated, and stored once.
  Location text(std::string_view text);
  /// Pointers followed by a null.
  Location list(std::span<const Referent> targets);

  void write(Location place, Bytes bytes);
  template <class Value> void set(Location place, const Value &value) {
    write(place, {reinterpret_cast<const uint8_t *>(&value), sizeof value});
  }
  /// The writer stores the target's address at the place.
  void point(Location place, Referent target, int32_t addend = 0) { pointers.push_back({place, target, addend}); }
  /// It stores the distance from the place to there instead, in 32 bits.
  void pointRelatively(Location place, Referent target, int32_t addend = 0) {
    pointers.push_back({place, target, addend, true});
  }

private:
  boost::unordered_flat_map<std::string, Location> texts;
};

} // namespace monocc
