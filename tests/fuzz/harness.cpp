#include "tests/fuzz/harness.h"

extern "C" size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t maxSize);

namespace monocc::fuzz {

std::filesystem::path companion(std::string_view name) {
  return std::filesystem::canonical("/proc/self/exe").replace_filename(name);
}

World &World::current() {
  constexpr unsigned lifetime = 2000;
  static std::optional<World> world;
  static unsigned uses = 0;
  if (uses++ % lifetime == 0)
    world.emplace();
  return *world;
}

void mutateInPlace(std::span<uint8_t> bytes, std::minstd_rand &random) {
  constexpr size_t maxWindow = 64;
  if (bytes.empty())
    return;
  bytes = bytes.subspan(random() % bytes.size());
  size_t window = std::min<size_t>(bytes.size(), 1 + random() % maxWindow);
  LLVMFuzzerMutate(bytes.data(), window, window);
}

size_t mutateFile(uint8_t *data, size_t size, size_t maxSize, std::minstd_rand &random) {
  if (size == 0 || random() % 16 == 0)
    return LLVMFuzzerMutate(data, size, maxSize);
  mutateInPlace({data, size}, random);
  return size;
}

} // namespace monocc::fuzz
