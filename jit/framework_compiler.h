#pragma once

#include "monocc/units/installation.h"
#include "monocc/units/object_cache.h"
#include "monocc/units/progress_line.h"

namespace monocc {

class Target;
class TypeSystem;

/// What a FrameworkImage must have been made with, to serve the program.
std::string frameworkImageKey(const Installation &installation, const Target &target, TypeSystem &types);

struct CompiledFramework {
  std::string key, image;
};

/// Makes the image for the installed frameworks, from the installation's list of methods. A process can do so once.
CompiledFramework compileFramework(const Installation &installation, const ObjectCache &cache, ProgressLine *progress);

} // namespace monocc
