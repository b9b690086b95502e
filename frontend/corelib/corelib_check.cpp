#include "frontend/corelib/corelib_check.h"

#include "contract/records.h"
#include "frontend/types/type_system.h"

namespace monocc {
namespace {

using runtime::TypeRecord;

struct Assumption {
  enum Kind : uint8_t { HasType, HasMethod, HasField, HasFieldAt, Fits } kind;
  std::string_view type, member = {};
  size_t number = 0;
};

constexpr Assumption assumptions[] = {
#define FIELD_AT(type, field, offset) {Assumption::HasFieldAt, type, #field, offset},
#define FITS(type, size) {Assumption::Fits, type, "", size},
#define FIELD(type, field) {Assumption::HasField, type, #field},
#define METHOD(type, method) {Assumption::HasMethod, type, #method},
#define TYPE(type) {Assumption::HasType, type},
#include "contract/corelib.def"
};

/// Empty if the assumption holds.
std::string breachOf(const Assumption &assumed, TypeSystem &types) {
  TypeDefinition *definition = types.findCore(assumed.type);
  if (!definition)
    return fmt::format("it lacks '{}'", assumed.type);

  Type *type = definition->openType();
  std::string lacking = fmt::format("it lacks '{}.{}'", assumed.type, assumed.member);
  switch (assumed.kind) {
  case Assumption::HasType: return "";
  case Assumption::HasMethod:
    return std::ranges::count(definition->methods(), assumed.member, &MethodDefinition::name) ? "" : lacking;
  case Assumption::Fits:
    return type->layout().size <= assumed.number ? ""
                                                 : fmt::format("'{}' is over {} bytes", assumed.type, assumed.number);
  case Assumption::HasField:
  case Assumption::HasFieldAt: break;
  }

  if (!std::ranges::count(type->fields(), assumed.member, &Field::name))
    return lacking;
  if (assumed.kind == Assumption::HasFieldAt && type->field(assumed.member)->offset() != assumed.number)
    return fmt::format("'{}.{}' is not at offset {}", assumed.type, assumed.member, assumed.number);
  return "";
}

} // namespace

void checkCoreLib(TypeSystem &types, const Patches &patches) {
  std::vector<std::string> faults;
  for (const Assumption &assumed : assumptions)
    if (std::string breach = breachOf(assumed, types); !breach.empty() && !std::ranges::count(faults, breach))
      faults.push_back(std::move(breach));
  for (const std::string &name : patches.missingFromCoreLib())
    faults.push_back(fmt::format("it has no '{}' like the one that monocc replaces", name));

  if (!faults.empty())
    throw Error("{}: this build of .NET is not supported: {}", types.coreLib().path(), fmt::join(faults, "; "));
}

} // namespace monocc
