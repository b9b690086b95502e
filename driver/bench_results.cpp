#include "driver/bench_results.h"

#include "frontend/support/text.h"

#include <boost/json.hpp>
#include <fmt/format.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/raw_ostream.h>

#include <cmath>
#include <map>
#include <span>

namespace monocc {
namespace {

constexpr int jsonVersion = 1;
constexpr double megabyte = 1 << 20;

/// How many times as fast the first is.
std::optional<double> speedRatio(const Measurement &first, const Measurement &second) {
  return first.seconds.empty() || second.seconds.empty() ? std::nullopt
                                                         : std::optional(second.median() / first.median());
}

/// By group and then by peer: how many times as fast monocc's executables are, as a geometric mean.
std::map<std::string, std::map<std::string, double>> meanRatios(const std::vector<ProgramResults> &programs) {
  std::map<std::string, std::map<std::string, double>> means, counts;
  for (const ProgramResults &program : programs)
    for (const Measurement &other : std::span(program.measurements).subspan(1))
      if (std::optional<double> ratio = speedRatio(program.measurements[0], other)) {
        double count = ++counts[program.group][other.peer], &mean = means[program.group][other.peer];
        mean = std::pow(std::pow(mean, count - 1) * *ratio, 1 / count);
      }
  return means;
}

std::string escaped(std::string_view text) {
  std::string result;
  llvm::raw_string_ostream stream(result);
  llvm::printHTMLEscaped(toUtf8(toUtf16(text)), stream);
  return result;
}

double medianOf(std::vector<double> values) {
  std::ranges::sort(values);
  return (values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2;
}

/// The columns that differ between programs and services.
std::string speedOf(const Measurement &row, bool isService) {
  if (!isService)
    return fmt::format("{:>8.4f} s", row.median());
  return fmt::format("{:>10.0f}{:>11}", 1 / row.median(),
                     row.p99Seconds.empty() ? "" : fmt::format("{:.2f} ms", 1000 * medianOf(row.p99Seconds)));
}

} // namespace

double Measurement::median() const { return medianOf(seconds); }

double Measurement::spread() const { return (std::ranges::max(seconds) - std::ranges::min(seconds)) / median(); }

std::string formatTable(const std::vector<ProgramResults> &programs) {
  auto optional = [](std::optional<double> value, std::string_view unit) {
    return value ? fmt::format("{:.2f}{}", *value, unit) : "";
  };
  std::string text = fmt::format("{:<24}{:>10}{:>8}{:>10}{:>10}{:>9}{:>9}\n", "",
                                 programs.front().isService ? "requests/s        99%" : "time", "spread", "memory",
                                 "size", "build", "ratio");
  for (const ProgramResults &program : programs) {
    text += fmt::format("{}/{}\n", program.group, program.name);
    for (const Measurement &row : program.measurements) {
      text += fmt::format("  {:<22}", row.peer);
      if (row.seconds.empty())
        text += fmt::format("not available: {}\n", row.unavailable);
      else
        text += fmt::format("{}{:>7.0f}%{:>7.1f} MB{:>10}{:>9}{:>9}{}\n", speedOf(row, program.isService),
                            100 * row.spread(), row.peakBytes / megabyte,
                            optional(row.fileBytes ? std::optional(*row.fileBytes / megabyte) : std::nullopt, " MB"),
                            optional(row.buildSeconds, " s"), optional(speedRatio(program.measurements[0], row), "x"),
                            row.outputDiffers ? "  OUTPUT DIFFERS" : "");
    }
  }
  text += "\nA ratio is how many times as fast monocc's executable is. Geometric means:\n";
  for (const auto &[group, ratios] : meanRatios(programs)) {
    text += fmt::format("  {:<12}", group);
    for (const auto &[peer, ratio] : ratios)
      text += fmt::format("  {} {:.2f}x", peer, ratio);
    text += '\n';
  }
  return text;
}

std::string formatJson(const std::vector<ProgramResults> &programs) {
  namespace json = boost::json;
  json::array list;
  for (const ProgramResults &program : programs) {
    json::object peers;
    for (const Measurement &row : program.measurements) {
      json::object &entry = peers[row.peer].emplace_object();
      if (row.seconds.empty()) {
        entry["unavailable"] = toUtf8(toUtf16(row.unavailable));
        continue;
      }
      entry = {{"seconds", json::value_from(row.seconds)},
               {"peakBytes", row.peakBytes},
               {"outputAgrees", !row.outputDiffers}};
      if (program.isService) {
        entry.erase("outputAgrees");
        entry["requestsPerSecond"] = 1 / row.median();
        entry["p99Seconds"] = json::value_from(row.p99Seconds);
      }
      if (row.fileBytes)
        entry["fileBytes"] = *row.fileBytes;
      if (row.buildSeconds)
        entry["buildSeconds"] = *row.buildSeconds;
    }
    list.push_back({{"group", toUtf8(toUtf16(program.group))},
                    {"name", toUtf8(toUtf16(program.name))},
                    {"peers", std::move(peers)}});
  }
  return json::serialize(
             json::object{{"format", "monocc-bench"}, {"version", jsonVersion}, {"programs", std::move(list)}}) +
         '\n';
}

std::string formatChart(const std::vector<ProgramResults> &programs) {
  // Each program has a bar for each peer, from the line where dotnet stands. The scale is logarithmic.
  constexpr int width = 720, origin = 300, perDoubling = 85, barHeight = 7, top = 56;
  constexpr std::string_view colours[] = {"#1f6feb", "#8ab8ff", "", "#d2691e", "#888888", "#2da44e"};
  constexpr size_t baseline = 2;
  auto positionOf = [](double ratio) { return origin + perDoubling * std::clamp(std::log2(ratio), -1.5, 4.5); };
  std::string bars;
  int y = top;
  for (const ProgramResults &program : programs) {
    bars += fmt::format("<text x='8' y='{}'>{}/{}</text>\n", y + 2 * barHeight, escaped(program.group),
                        escaped(program.name));
    for (size_t peer = 0; peer < program.measurements.size(); ++peer) {
      std::optional<double> ratio = speedRatio(program.measurements[peer], program.measurements[baseline]);
      if (peer == baseline || !ratio)
        continue;
      double end = positionOf(*ratio);
      bars +=
          fmt::format("<rect x='{:.1f}' y='{}' width='{:.1f}' height='{}' fill='{}'/>\n", std::min<double>(origin, end),
                      y, std::max(std::abs(end - origin), 1.0), barHeight - 1, colours[peer]);
      if (peer == 0)
        bars +=
            fmt::format("<text x='{}' y='{}' text-anchor='end'>{:.2f}×</text>\n", width - 6, y + 2 * barHeight, *ratio);
      y += barHeight;
    }
    y += barHeight;
  }
  std::string text = fmt::format(
      "<svg xmlns='http://www.w3.org/2000/svg' width='{0}' height='{1}' font-family='sans-serif' font-size='12'>\n"
      "<rect width='{0}' height='{1}' fill='white'/>\n<text x='8' y='20'>Speed relative to dotnet</text>\n",
      width, y + 2 * barHeight);
  for (int x = 170; const Measurement &row : programs.front().measurements)
    if (std::string_view colour = colours[&row - programs.front().measurements.data()]; !colour.empty())
      text += fmt::format("<text x='{}' y='20' fill='{}'>■ {}</text>\n", std::exchange(x, x + 105), colour, row.peer);
  for (double ratio : {0.5, 1.0, 2.0, 4.0, 8.0, 16.0})
    text += fmt::format("<path d='M{0} {1}V{2}' stroke='{3}'/><text x='{0}' y='{4}' text-anchor='middle'>{5}×</text>\n",
                        positionOf(ratio), top - 6, y, ratio == 1 ? "black" : "#dddddd", top - 10, ratio);
  return text + bars + "</svg>\n";
}

} // namespace monocc
