#pragma once

#include <filesystem>

namespace monocc {

/// The files that come with this build of monocc.
struct Installation {
  /// For the command in `bin`, or the library in `lib`.
  static Installation around(const std::filesystem::path &binary);

  std::filesystem::path supportFolder;
  /// Changes whenever monocc does, and with it the code that it would generate.
  std::string id;

  std::filesystem::path runtimeLibrary() const { return supportFolder / "Monocc.Runtime.dll"; }
  std::filesystem::path busyMethodList() const { return supportFolder / "busy-methods.txt"; }
  std::filesystem::path commonMethodList() const { return supportFolder / "common-methods.txt"; }
  std::filesystem::path startUpMethodList() const { return supportFolder / "start-up-methods.txt"; }
  std::filesystem::path frameworkImage() const { return supportFolder / "framework.image"; }
  std::filesystem::path frameworkObjects() const { return supportFolder / "framework.objects"; }
  std::filesystem::path gpuMathLibrary() const { return supportFolder / "gpu-math.bc"; }
};

} // namespace monocc
