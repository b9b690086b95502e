#include "aot/reports/time_report.h"

#include "frontend/types/assembly.h"

namespace monocc {
namespace {

std::string spellSeconds(double seconds) { return fmt::format("{:.3f} s", seconds); }

} // namespace

void TimeReport::startPhase(std::string_view name) { phases.push_back({std::string(name), Clock::now()}); }

void TimeReport::addUnit(Method *method, double seconds, bool wasCached) {
  ++(wasCached ? cachedCount : compiledCount);
  unitSeconds += seconds;
  assemblies.add(method->definition ? std::string(method->definition->owner.assembly.name) : "(arrays)", seconds);
  if (!wasCached)
    methods.add(method->symbolName(), seconds);
}

std::string TimeReport::text() const {
  Clock::time_point now = Clock::now();
  auto between = [](Clock::time_point start, Clock::time_point end) {
    return std::chrono::duration<double>(end - start).count();
  };
  double whole = between(phases.front().start, now);
  std::string text = fmt::format("Time: {}; {} methods were compiled, and {} came from the cache\n\nBy phase\n",
                                 spellSeconds(whole), compiledCount, cachedCount);
  for (size_t i = 0; i < phases.size(); ++i) {
    double seconds = between(phases[i].start, i + 1 < phases.size() ? phases[i + 1].start : now);
    text += reportRow(spellSeconds(seconds), seconds / whole, phases[i].name);
  }
  return text + assemblies.table("Code generation by assembly, summed over the threads", unitSeconds, spellSeconds) +
         methods.table("The slowest methods to compile", unitSeconds, spellSeconds);
}

} // namespace monocc
