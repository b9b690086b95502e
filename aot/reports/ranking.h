#pragma once

#include <functional>
#include <map>
#include <string>

namespace monocc {

/// Amounts by name, for a report.
class Ranking {
public:
  void add(const std::string &name, double amount) { amounts[name] += amount; }

  /// A table of the largest, with their shares of the whole and one row for all the others. Empty if there are none.
  std::string table(std::string_view title, double whole, const std::function<std::string(double)> &spell) const;

private:
  std::map<std::string, double> amounts;
};

/// One line of such a table.
std::string reportRow(std::string_view amount, double share, std::string_view name);

} // namespace monocc
