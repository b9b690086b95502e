#include "frontend/metadata/event_listeners.h"

#include "frontend/metadata/metadata.h"

namespace monocc {
namespace fs = std::filesystem;
namespace {

bool namesTracingType(const fs::path &path, std::string_view name) try {
  MappedFile file(path);
  Metadata metadata(file.bytes(), path);
  for (uint32_t row : metadata.rows(Table::TypeRef))
    if (metadata.typeName(Token(Table::TypeRef, row)) == QualifiedName{"System.Diagnostics.Tracing", name})
      return true;
  return false;
} catch (const Error &) {
  return false; // It is reported if the program comes to need it.
}

} // namespace

bool listensToEvents(const Application &application) {
  if (application.isDisabled("System.Diagnostics.Tracing.EventSource.IsSupported"))
    return false;
  std::error_code ignored;
  for (const fs::directory_entry &entry : fs::directory_iterator(application.folders.front(), ignored))
    if (entry.path().extension() == ".dll" && namesTracingType(entry, "EventListener") &&
        !application.findAssembly(entry.path().stem().native()).value_or(Application::Location()).inFramework)
      return true;
  return namesTracingType(application.entryAssembly, "EventSource");
}

} // namespace monocc
