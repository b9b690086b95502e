#pragma once

#include <string>

namespace monocc {

/// monocc's version, then what it has found of the things that it needs, and the remedy for each that is missing.
std::string versionText();

/// Prints the same in more detail. Gives 1 if something is missing without which no .dll can be built.
int runDoctorCommand();

} // namespace monocc
