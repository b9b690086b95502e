#pragma once

#include "contract/reflection_records.h"
#include "frontend/types/type_system.h"

namespace monocc {

/// The assemblies that an executable's record lists, for a TypeSystem. One that is compressed is expanded when it is
/// loaded.
std::vector<TypeSystem::Image> embeddedImages(const reflection::ReflectionRecord &record);

} // namespace monocc
