#pragma once

#include "contract/helper_table.h"
#include "frontend/types/type.h"

namespace monocc {

/// Whether an object whose exact type is `source` (boxed, if a value type) is a `target`. See ECMA-335 I.8.7.
bool isAssignable(Type *source, Type *target);

/// Whether two instantiations of one interface or delegate are the same, or convert by variance.
bool isVariantOf(Type *source, Type *target);

/// Whether only objects of exactly this type can be cast to it.
bool hasNoSubtypes(Type *type);

/// Whether it is a class that implements IDynamicInterfaceCastable, so that its objects may claim any interface.
bool castsDynamically(Type *type);

/// Whether it is an interface that such an object may name, to have its default methods called.
bool isDynamicImplementation(Type *type);

/// The helper that checks a store in an array whose element type is declared so, if known.
ManagedHelper storeCheckFor(Type *element);

} // namespace monocc
