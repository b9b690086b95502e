// What instrumented code records of a method: its counters, and then the samples of each indirect call.
#pragma once

#include "contract/profile_format.h"
#include "monocc/facts/unit_options.h"

namespace monocc {

using runtime::CallSamples;

/// The JIT gives each instrumented method memory of its own under this name.
constexpr const char *recordingSymbol = "monocc_recording";
/// Takes a call's CallSamples and a value.
constexpr const char *sampleCallSymbol = "monocc_sample_call";

/// The virtual, interface and delegate calls and the casts, in the order of their samples.
std::vector<const ir::Instruction *> sampledCallsOf(const ir::Function &body);
/// Whether a profile would tell the optimiser enough.
bool isWorthInstrumenting(const ir::Function &body);

/// A guard for a call of the method on that type. Its target is null if the type has no implementation, or one that
/// needs something which is missing.
CallTargets::Candidate candidateOf(Type *receiver, Method *declared);
/// The same, for a type's record or a method's code that the call has sampled.
CallTargets::Candidate candidateFor(const ir::Instruction &call, const ir::Symbol &sample);
/// Whether the guard's direct call does what the indirect one would. A stored profile may be of another version of a
/// callee.
bool isSound(const ir::Function &body, const ir::Instruction &call, const CallTargets::Candidate &candidate);
/// Leaves the sampled candidates that are worth a guard, with the likeliest first.
void keepLikeliest(CallTargets &targets);

} // namespace monocc
