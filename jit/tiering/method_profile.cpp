#include "jit/tiering/method_profile.h"

#include "frontend/ir/symbol_codec.h"
#include "frontend/support/text.h"
#include "frontend/types/type_system.h"
#include "jit/memory/archive.h"

#include <llvm/ADT/STLExtras.h>

namespace monocc {

double MethodProfile::countsPerCall() const {
  return static_cast<double>(llvm::sum_of(counts)) / static_cast<double>(std::max<uint64_t>(counts.front(), 1));
}

std::string ProfileStore::modulesOf(std::string_view code) const {
  std::string identities;
  mentionsAssembly(code, [&](std::string_view name) {
    Assembly *assembly = types.findAssembly(name);
    identities += assembly ? asText(assembly->metadata.guid(col::moduleId, 1)) : "none";
    return false;
  });
  return identities;
}

std::string ProfileStore::keyOf(Method *method) const {
  std::string code = encodeSymbol(ir::Symbol::code(method));
  return ObjectCache::digest(
      fmt::format("profile {} {} {} {}", context, types.entryAssembly().name, code, modulesOf(code)));
}

void ProfileStore::save(Method *method, const MethodProfile &profile) const {
  Archive out;
  auto putSymbol = [&](const ir::Symbol &symbol) {
    std::string code = encodeSymbol(symbol);
    out.putText(code);
    out.putText(modulesOf(code));
  };

  out.put(profile.shape);
  out.put<uint64_t>(profile.counts.size());
  for (uint64_t count : profile.counts)
    out.put(count);
  out.put<uint64_t>(profile.calls.size());
  for (const CallTargets &call : profile.calls) {
    out.put(call.timesCalled);
    out.put<uint64_t>(call.candidates.size());
    for (const CallTargets::Candidate &candidate : call.candidates) {
      out.put(candidate.timesReached);
      putSymbol(ir::Symbol::code(candidate.target));
      out.put(candidate.receiver != nullptr);
      if (candidate.receiver)
        putSymbol(ir::Symbol::record(candidate.receiver));
    }
  }
  cache.storeSoon(keyOf(method), std::move(out.bytes));
}

std::optional<MethodProfile> ProfileStore::find(Method *method) const try {
  std::optional<std::string> saved = cache.find(keyOf(method));
  if (!saved)
    return std::nullopt;

  ByteReader in(asBytes(*saved), "the JIT's cache", "a profile");
  auto takeSymbol = [&] {
    std::string_view code = Archive::takeText(in);
    if (Archive::takeText(in) != modulesOf(code))
      throw Error("the profile is stale");
    return decodeSymbol(code, types);
  };

  MethodProfile profile{in.read<uint64_t>()};
  profile.counts.resize(in.read<uint64_t>());
  for (uint64_t &count : profile.counts)
    count = in.read<uint64_t>();
  profile.calls.resize(in.read<uint64_t>());
  for (CallTargets &call : profile.calls) {
    call.timesCalled = in.read<uint64_t>();
    call.candidates.resize(in.read<uint64_t>());
    for (CallTargets::Candidate &candidate : call.candidates) {
      candidate.timesReached = in.read<uint64_t>();
      candidate.target = takeSymbol().method();
      candidate.receiver = in.read<bool>() ? takeSymbol().type() : nullptr;
    }
  }
  return profile;
} catch (const Error &) {
  return std::nullopt;
} catch (const UnboundToken &) {
  return std::nullopt;
}

} // namespace monocc
