#include "driver/console.h"

#include "frontend/support/text.h"

#include <llvm/ADT/SmallVector.h>
#include <llvm/Support/Regex.h>

#include <cstdio>
#include <cstring>
#include <unistd.h>

namespace monocc {
namespace {

using namespace std::chrono_literals;

/// Names come from the input, so they may be malformed, and must not be able to command the terminal.
std::string printable(std::string_view text) {
  std::string result;
  for (char c : toUtf8(toUtf16(text))) {
    bool isControl = (static_cast<unsigned char>(c) < ' ' && c != '\n' && c != '\t') || c == '\x7F';
    result += isControl ? fmt::format("\\x{:02x}", c) : std::string(1, c);
  }
  return result;
}

void writeStandardError(std::string_view text) { std::fwrite(text.data(), 1, text.size(), stderr); }

/// One line of the form `file(line): error CODE: text`, which MSBuild counts and an IDE can jump from.
std::string forMsBuild(std::string_view severity, const Error &problem) {
  static const llvm::Regex sourcePosition("^([^\n]+\\.(cs|fs|vb)):([0-9]+): ");
  std::vector<std::string> parts{problem.what()};
  parts.insert(parts.end(), problem.notes.begin(), problem.notes.end());
  std::string origin = "monocc ";
  for (std::string &part : parts) {
    if (llvm::SmallVector<llvm::StringRef> groups; sourcePosition.match(part, &groups)) {
      origin = fmt::format("{}({})", groups[1].str(), groups[3].str());
      part.erase(0, groups[0].size());
      break;
    }
  }
  std::string line = fmt::format("{}: {} {}: {}", origin, severity, severity == "error" ? "MCC0001" : "MCC0002",
                                 fmt::join(parts, "; "));
  std::ranges::replace(line, '\n', ' ');
  return line;
}

bool isUnderMsBuild() {
  const char *format = std::getenv("MONOCC_DIAGNOSTICS");
  return format && std::string_view(format) == "msbuild";
}

} // namespace

Console::Console() : isTerminal(isatty(STDERR_FILENO)), nextUpdate(std::chrono::steady_clock::now() + 1s) {}

void Console::diagnose(std::string_view severity, const Error &problem) {
  clearProgress();
  if (isUnderMsBuild())
    return writeStandardError(printable(forMsBuild(severity, problem)) + '\n');
  writeStandardError(fmt::format("monocc: {}: {}\n", severity, printable(problem.what())));
  for (const std::string &note : problem.notes)
    writeStandardError(fmt::format("  {}\n", printable(note)));
}

void Console::note(std::string_view text) {
  clearProgress();
  writeStandardError(fmt::format("monocc: note: {}\n", printable(text)));
}

void Console::report(std::string_view text, bool outputIsTaken) {
  clearProgress();
  auto *write = outputIsTaken ? writeStandardError : writeStandardOutput;
  write((std::exchange(hasReported, true) ? "\n" : "") + printable(text));
}

void Console::showProgress(std::string_view stage, size_t done, size_t known) {
  auto now = std::chrono::steady_clock::now();
  // A stage with no count is announced only once, so it cannot wait for its turn.
  if (now < nextUpdate && !(isShowing && done == 0))
    return;
  nextUpdate = now + 100ms;
  status(done == 0    ? std::string(stage)
         : known == 0 ? fmt::format("{}: {} methods", stage, done)
                      : fmt::format("{}: {} of {} methods", stage, done, known));
}

void Console::status(std::string_view text) {
  if (!isTerminal)
    return;
  // Wrapping is turned off, or a narrow terminal would keep a line from every update.
  writeStandardError(fmt::format("\r\x1b[?7lmonocc: {}\x1b[K\x1b[?7h", text));
  isShowing = true;
}

void Console::clearProgress() {
  if (std::exchange(isShowing, false))
    writeStandardError("\r\x1b[K");
}

void writeStandardOutput(std::string_view contents) {
  if (std::fwrite(contents.data(), 1, contents.size(), stdout) != contents.size() || std::fflush(stdout) != 0)
    throw Error("standard output: cannot write it: {}", std::strerror(errno));
}

} // namespace monocc
