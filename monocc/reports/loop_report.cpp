#include "monocc/reports/loop_report.h"

#include "monocc/lower/source_positions.h"
#include "monocc/passes/loops/check_versioning.h"
#include "monocc/passes/loops/ordered_sums.h"
#include "monocc/passes/loops/round_skipping.h"

#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/DiagnosticInfo.h>

namespace monocc {
namespace {

constexpr llvm::StringLiteral vectorizerName = "loop-vectorize";

/// LLVM's reasons, in terms of C#.
constexpr std::pair<std::string_view, std::string_view> obstacles[] = {
    {"CantReorderFPOps",
     "vectorising it would regroup floating-point operations; [FastMath] or --fast-math allows that"},
    {"CantVectorizeLibcall", "it calls a function that has no vector form"},
    {"CantVectorizeInstruction", "it has a call or another operation with no vector form"},
    {"NonReductionValueUsedOutsideLoop", "a round depends on a value from the one before"},
    {"UnsafeDep", "a round may read what an earlier one wrote"},
    {"CantIdentifyArrayBounds", "the memory that it touches cannot be worked out beforehand"},
    {"CantComputeNumberOfIterations", "its number of rounds is not known when it starts"},
    {"VectorizationNotBeneficial", "it would be no faster"},
};

class Listener : public llvm::DiagnosticHandler {
public:
  explicit Listener(const llvm::Function *root) : root(root) {}

  std::map<std::tuple<std::string, unsigned, std::string>, LoopReport> loops;

  bool isAnyRemarkEnabled() const override { return true; }
  bool isAnalysisRemarkEnabled(llvm::StringRef pass) const override {
    return pass == vectorizerName || pass == checkVersioningName || pass == orderedSumName || pass == roundSkippingName;
  }
  bool isMissedOptRemarkEnabled(llvm::StringRef pass) const override { return pass == vectorizerName; }
  bool isPassedOptRemarkEnabled(llvm::StringRef pass) const override { return pass == vectorizerName; }

  bool handleDiagnostics(const llvm::DiagnosticInfo &diagnostic) override {
    const auto *remark = llvm::dyn_cast<llvm::DiagnosticInfoIROptimization>(&diagnostic);
    if (remark && &remark->getFunction() == root && isAnalysisRemarkEnabled(remark->getPassName()))
      note(*remark);
    return true;
  }

private:
  void note(const llvm::DiagnosticInfoIROptimization &remark) {
    // The fallback of a versioned loop is marked as not to be vectorised.
    if (remark.getRemarkName() == "AllDisabled" || remark.getRemarkName().starts_with("Interleav"))
      return;
    // A reason is placed at the instruction to blame, and comes before the verdict, which is placed at the loop.
    if (remark.getPassName() == checkVersioningName) {
      loopAt(remark).remainingChecks.insert(remark.getMsg());
    } else if (remark.getPassName() == roundSkippingName) {
      loopAt(remark).testWidth = remark.getMsg();
    } else if (remark.getRemarkName() == "Vectorized") {
      for (const auto &argument : remark.getArgs())
        if (argument.Key == "VectorizationFactor")
          loopAt(remark).vectorWidth = argument.Val;
      reasons.clear();
    } else if (remark.getRemarkName() == "MissedDetails") {
      loopAt(remark).obstacles.merge(std::exchange(reasons, {}));
    } else {
      const auto *known = std::ranges::find_if(
          obstacles, [&](const auto &entry) { return entry.first == std::string_view(remark.getRemarkName()); });
      std::string text = remark.getMsg();
      llvm::StringRef message = text;
      message.consume_front("loop not vectorized: ");
      reasons.emplace(known == std::end(obstacles) ? std::string_view(message.split('\n').first) : known->second);
      if (remark.getRemarkName() == "VectorizationNotBeneficial" || remark.getPassName() == orderedSumName)
        loopAt(remark).obstacles.merge(std::exchange(reasons, {}));
    }
  }

  LoopReport &loopAt(const llvm::DiagnosticInfoIROptimization &remark) {
    const llvm::DILocation *place = remark.getCodeRegion()->getTerminator()->getDebugLoc();
    std::string callee = place && place->getInlinedAt() ? frameOf(*place).name() : "";
    std::string file = remark.isLocationAvailable() ? remark.getLocation().getRelativePath().str() : "";
    unsigned line = remark.getLocation().getLine();
    // A loop may start in a callee that has no source, such as an enumerator's MoveNext.
    for (const llvm::Instruction &instruction : *remark.getCodeRegion())
      for (const llvm::DILocation *at = instruction.getDebugLoc(); at && line == 0; at = at->getInlinedAt())
        if (at->getLine() != 0 && !at->getFilename().empty())
          std::tie(file, line, callee) =
              std::tuple(at->getFilename(), at->getLine(), at->getInlinedAt() ? frameOf(*at).name() : "");
    return loops.try_emplace({file, line, callee}, LoopReport{file, line, callee}).first->second;
  }

  const llvm::Function *root;
  std::set<std::string> reasons;
};

} // namespace

std::string LoopReport::describe() const {
  std::string text = line ? fmt::format("{}:{}: ", file, line) : "a loop: ";
  text += !vectorWidth.empty() ? fmt::format("vectorised, {} at a time", vectorWidth)
          : !testWidth.empty() ? fmt::format("its test is vectorised, {} at a time", testWidth)
          : obstacles.empty()  ? "not vectorised"
                               : fmt::format("not vectorised: {}", fmt::join(obstacles, "; "));
  // Beside a vectorised loop there may be copies that have checks, for the runs that will throw.
  if (vectorWidth.empty() && !remainingChecks.empty())
    text += fmt::format("; checks that remain: {}", fmt::join(remainingChecks, ", "));
  return inlinedMethod.empty() ? text : fmt::format("{} (inlined from {})", text, inlinedMethod);
}

std::vector<LoopReport> reportLoops(const Unit &unit, MethodCompiler &compiler, BodyProvider &provider) {
  llvm::LLVMContext context;
  std::unique_ptr<llvm::Module> module = compiler.lower(unit, provider, context);
  llvm::Function *root = &module->getFunctionList().front();
  auto listener = std::make_unique<Listener>(root);
  auto &heard = listener->loops;
  context.setDiagnosticHandler(std::move(listener));
  compiler.optimize(*module, unit.level);
  std::vector<LoopReport> loops;
  loops.reserve(heard.size());
  for (auto &[place, loop] : heard)
    loops.push_back(std::move(loop));
  return loops;
}

} // namespace monocc
