#include "aot/reports/ranking.h"

#include <fmt/format.h>

#include <algorithm>
#include <span>
#include <vector>

namespace monocc {

std::string reportRow(std::string_view amount, double share, std::string_view name) {
  constexpr size_t maxNameLength = 160;
  return fmt::format("{:>12} {:5.1f}%  {:.{}}\n", amount, 100 * share, name, maxNameLength);
}

std::string Ranking::table(std::string_view title, double whole,
                           const std::function<std::string(double)> &spell) const {
  constexpr size_t maxRows = 12;
  if (amounts.empty())
    return "";
  std::vector<std::pair<std::string, double>> rows(amounts.begin(), amounts.end());
  std::ranges::sort(rows, {}, [](const auto &row) { return std::pair(-row.second, std::string_view(row.first)); });
  if (rows.size() > maxRows + 1) {
    double rest = 0;
    for (const auto &[name, amount] : std::span(rows).subspan(maxRows))
      rest += amount;
    rows[maxRows] = {fmt::format("{} others", rows.size() - maxRows), rest};
    rows.resize(maxRows + 1);
  }
  std::string text = fmt::format("\n{}\n", title);
  for (const auto &[name, amount] : rows)
    text += reportRow(spell(amount), amount / whole, name);
  return text;
}

} // namespace monocc
