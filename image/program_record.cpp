#include "image/program_record.h"

#include "contract/records.h"
#include "frontend/types/layout.h"
#include "frontend/types/type_system.h"

namespace monocc {

using runtime::ManagedHooks, runtime::ProgramRecord;
using Kind = ir::Symbol::Kind;

template <class Result, class... Parameters> static constexpr uint8_t parameterCountOf(Result (*)(Parameters...)) {
  return sizeof...(Parameters);
}

std::vector<Method *> runtimeHooks(TypeSystem &types) {
#define MONOCC_FIND_HOOK(member, type, method, result, parameters)                                                     \
  types.helper({#type, #method, parameterCountOf(ManagedHooks{}.member)}),
  return {MONOCC_MANAGED_HOOKS(MONOCC_FIND_HOOK)};
#undef MONOCC_FIND_HOOK
}

Location addProgramRecord(DataImage &image, TypeSystem &types, Method *main,
                          std::span<const std::string> hostSettings) {
  Location record =
      image.add(Segment::Constant, ProgramRecord{.returnsStatus = main && !main->signature().result->isVoid()});
  auto set = [&](int64_t member, const Referent &target) { image.point(record + member, target); };

  if (main)
    set(offsetof(ProgramRecord, main), ir::Symbol::code(main));
  for (int64_t member = offsetof(ProgramRecord, hooks); Method *hook : runtimeHooks(types))
    set(std::exchange(member, member + pointerSize), ir::Symbol::code(hook));

  Type *module = types.entryAssembly().moduleType();
  set(offsetof(ProgramRecord, entryAssembly), ir::Symbol(Kind::Assembly, module));
  if (module->staticConstructor())
    set(offsetof(ProgramRecord, moduleInitializer), ir::Symbol(Kind::ClassState, module));

  std::vector<Referent> settings;
  for (const std::string &text : hostSettings)
    settings.emplace_back(image.text(text));
  for (const auto &[name, value] : types.application.settings)
    settings.insert(settings.end(), {image.text(name), image.text(value)});
  set(offsetof(ProgramRecord, settings), image.list(settings));
  return record;
}

} // namespace monocc
