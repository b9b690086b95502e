#pragma once

#include "frontend/import/body_provider.h"
#include "image/compiled_symbols.h"
#include "jit/memory/image_assemblies.h"
#include "runtime/host/process.h"

namespace monocc {

class LiveImage;

/// What programs commonly run of the frameworks, as quick code with its data, linked for fixed addresses. A process
/// maps it, and so pays only for the pages that it touches.
class FrameworkImage {
public:
  /// `key` is everything that decides the code, but for the assemblies and the features. Null if the file is missing,
  /// has another key, or cannot be mapped.
  static std::unique_ptr<FrameworkImage> map(const std::filesystem::path &file, const std::string &key,
                                             BodyProvider &provider);
  /// For an image whose arena has the Framework placement, and in which nothing has run.
  static std::string save(LiveImage &image, const std::string &key);

  ImageAssemblies assemblies;

  /// Differs for any two files.
  std::string_view id() const;
  /// For what `encodeSymbol` gives. Null if the image lacks the symbol, or this program means another by that name.
  void *find(std::string_view code);
  ir::Symbol symbolAt(const void *address) { return symbols.symbolAt(address); }

  bool holdsCode(uintptr_t address) const;
  runtime::Frames framesAt(const char *returnAddress) const;
  /// A null ends them.
  runtime::Object **literals() const;
  /// Room for a copy of the runtime's.
  CardTable &cardTable() const;

private:
  struct Header;
  FrameworkImage(std::unique_ptr<Header> header, TypeSystem &types);

  std::shared_ptr<const Header> header;
  TypeSystem &types;
  CompiledSymbols symbols;
};

} // namespace monocc
