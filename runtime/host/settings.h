#pragma once

#include <cstdint>

namespace monocc::runtime {

/// A number that CoreCLR itself would read, or 0 if it is not set. `settings` are runtimeconfig.json's names and values
/// in turn. The environment comes first: there the name is `variable` after DOTNET_ or COMPlus_, and the value is
/// hexadecimal.
uint64_t numericSetting(const char *const *settings, const char *variable, const char *name);

} // namespace monocc::runtime
