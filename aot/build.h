#pragma once

#include "aot/compile/code_options.h"
#include "aot/reports/time_report.h"
#include "frontend/support/error.h"
#include "monocc/reports/listing.h"
#include "monocc/units/installation.h"
#include "monocc/units/progress_line.h"

#include <functional>

namespace monocc {

struct BuildOptions {
  enum class Product : uint8_t { Executable, SharedLibrary, StaticLibrary, Object, Listing, Explanation };

  std::filesystem::path assembly;
  Product product = Product::Executable;
  ListingFormat listing = ListingFormat::Llvm;
  /// For the user's code. The class library gets at most -O2, and less where it is cold.
  OptLevel level = OptLevel::Full;
  std::string cpu;
  bool isFreestanding = false; ///< With no runtime.
  std::string triple;          ///< If it is empty, this machine's.
  bool fastMath = false;
  CodeOptions code;
  std::vector<std::string> methodGlobs;
  /// Files that `monocc run --record` wrote.
  std::vector<std::filesystem::path> usesFiles;
  /// Whether an executable is open: it carries the JIT and the IL. If this is not set, the build decides.
  std::optional<bool> hasJit;
  unsigned jobs = 1;
  std::vector<std::string> whyGlobs;
  bool reportsSize = false;

  Installation installation;
  std::optional<std::filesystem::path> cacheFolder;
};

struct BuildObserver {
  std::function<void(const Error &)> warn;
  ProgressLine &progress;
  /// Takes the answers to `whyGlobs` and `reportsSize`.
  std::function<void(const std::string &)> report = {};
  TimeReport *times = nullptr;
  /// Takes a decision that the build has made by itself.
  std::function<void(const std::string &)> note = {};
};

/// All the faults that were found in the input.
struct BuildFailure : std::exception {
  explicit BuildFailure(std::vector<Error> errors) : errors(std::move(errors)) {}
  const char *what() const noexcept override { return errors.front().what(); }

  std::vector<Error> errors;
};

/// Gives the bytes of the product, and writes no file but those of the cache.
std::string build(const BuildOptions &options, const BuildObserver &observer);

/// The header, for C and C++, of the library that the options build. Empty for any other product.
std::string cHeaderFor(const BuildOptions &options);

} // namespace monocc
