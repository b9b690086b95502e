#include "runtime/host/settings.h"

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <initializer_list>

namespace monocc::runtime {

uint64_t numericSetting(const char *const *settings, const char *variable, const char *name) {
  for (const char *prefix : {"DOTNET_", "COMPlus_"}) {
    char fullName[64];
    std::snprintf(fullName, sizeof fullName, "%s%s", prefix, variable);
    if (const char *value = std::getenv(fullName); value && *value)
      return std::strtoull(value, nullptr, 16);
  }

  for (; settings && *settings; settings += 2)
    if (std::strcmp(settings[0], name) == 0)
      return std::strtoull(settings[1], nullptr, 0);
  return 0;
}

} // namespace monocc::runtime
