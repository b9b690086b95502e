#pragma once

#include "frontend/metadata/metadata.h"

#include <unordered_map>

namespace monocc {

/// The strings, by key, in a class-library assembly's embedded `*.Strings.resources` or `*.SR.resources`.
std::unordered_map<std::u16string, std::string_view> readStringResources(const Metadata &metadata);

} // namespace monocc
