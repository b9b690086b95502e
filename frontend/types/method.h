#pragma once

#include "frontend/types/type.h"

namespace monocc {

/// A MethodDef row: what all instantiations of a method share.
struct MethodDefinition {
  MethodDefinition(TypeDefinition &owner, uint32_t row);

  TypeDefinition &owner;
  Token token;
  std::string_view name;
  uint32_t flags, implFlags;
  /// Its place in the vtable, once the owner's has been built.
  std::optional<uint32_t> slot;

  const Metadata &metadata() const;
  bool isStatic() const { return flags & MethodFlags::isStatic; }
  bool isVirtual() const { return flags & MethodFlags::isVirtual; }
  bool isAbstract() const { return flags & MethodFlags::abstract; }
  bool isPublic() const { return (flags & MethodFlags::accessMask) == MethodFlags::publicMethod; }
  bool hasIl() const { return metadata().number(col::methodRva, token.row()) != 0; }
  bool hasAttribute(QualifiedName attribute) const { return metadata().attribute(token, attribute).has_value(); }
  /// The name of a declared parameter, counted from 0; empty if it has none.
  std::string_view parameterName(size_t index) const;

  /// The signature over the given arguments of the owner, with placeholders for the method's own.
  Signature signatureIn(TypeList ownerArguments) const;
  const Signature &formalSignature();
  /// Its own generic parameters, as reflection shows them.
  std::vector<Type *> genericParameters();

private:
  std::unique_ptr<Signature> formal;
};

/// A method with all its generic arguments, or code that the compiler makes for one. Each exists once.
class Method {
public:
  enum class Role : uint16_t {
    Declared,
    UnboxThunk,         ///< Takes a boxed receiver and calls the declared method on its contents.
    NativeEntry,        ///< Takes the C convention and calls the declared method.
    HostEntry,          ///< The same, but an exception becomes an error for the host program.
    DelegateOpen,       ///< Of `Invoke`: drops the receiver and calls a static or open method.
    DelegateMulticast,  ///< Of `Invoke`: calls each delegate of the invocation list.
    DelegatePacking,    ///< Of `Invoke`: passes the arguments as an `object[]` to its receiver, a `Func`.
    DelegateToNative,   ///< Of `Invoke`: marshals the arguments and calls the delegate's C function.
    DelegateFromNative, ///< Of `Invoke`: takes the C convention and calls the delegate that a trampoline chose.
    VirtualThunk,       ///< Calls the receiver's override of the declared method.
    DynamicThunk,       ///< Calls the implementation that an IDynamicInterfaceCastable receiver names.
    ArrayGet,
    ArraySet,
    ArrayAddress,
    ArrayConstructor,
    KernelRegistration, ///< Takes a delegate for a kernel, and tells Monocc.dll of its code for GPUs.
    /// The rest of the declared method, from the head of a loop. The numbers from this one up are for its loops in
    /// turn.
    LoopEntry = 64,
    /// The same from any block. The numbers from this one up are for its blocks.
    SideEntry = 256,
  };
  static constexpr unsigned maxLoopEntries =
      static_cast<unsigned>(Role::SideEntry) - static_cast<unsigned>(Role::LoopEntry);

  Method(Type *owner, MethodDefinition *definition, std::vector<Type *> arguments, Role role)
      : owner(owner), definition(definition), arguments(std::move(arguments)), role(role) {}

  Type *const owner;
  MethodDefinition *const definition; ///< Null for the methods of an array.
  /// Generic arguments; for an array's constructor, its parameters.
  const std::vector<Type *> arguments;
  const Role role;

  std::string_view name() const;
  bool isStatic() const { return definition && definition->isStatic(); }
  bool isVirtual() const { return definition && definition->isVirtual(); }
  bool isGeneric() const { return definition && !arguments.empty(); }
  /// Whether it or its owner has generic arguments.
  bool isInstantiation() const { return isGeneric() || !owner->arguments.empty(); }
  bool isConstructor() const { return name() == ".ctor"; }
  bool hasFlag(uint32_t flag) const { return definition && (definition->flags & flag); }
  bool hasImplFlag(uint32_t flag) const { return definition && (definition->implFlags & flag); }
  /// Whether its IL is the user's or a package's, and not the framework's. That of `List<Shop.Item>.Add` is not.
  bool isUserCode() const;
  /// Whether it is the same in every program, so that the cache may know it by name: its IL and all its generic
  /// arguments are the framework's. `List<Shop.Item>.Add` is not that either.
  bool isProgramIndependent() const;
  /// Whether its owner or a generic argument is.
  bool isTransient() const;
  bool isDynamicMethod() const;
  /// How deeply its generic arguments, and its owner's, are nested.
  uint32_t nesting() const;
  GenericContext context() const { return {owner->arguments, arguments}; }
  /// The same method in another role.
  Method *as(Role other) const;
  Method *loopEntry(unsigned loop) const {
    return as(static_cast<Role>(static_cast<unsigned>(Role::LoopEntry) + loop));
  }
  Method *sideEntry(unsigned block) const {
    return as(static_cast<Role>(static_cast<unsigned>(Role::SideEntry) + block));
  }
  bool isContinuation() const { return role >= Role::LoopEntry; }
  bool isLoopEntry() const { return isContinuation() && role < Role::SideEntry; }
  unsigned sideBlock() const { return static_cast<unsigned>(role) - static_cast<unsigned>(Role::SideEntry); }
  unsigned loopIndex() const { return static_cast<unsigned>(role) - static_cast<unsigned>(Role::LoopEntry); }
  /// Whether its code is what the definition says, and is no thunk.
  bool isProper() const { return role == Role::Declared || isContinuation(); }
  /// For a dynamic method that has gone. The next one in its holder will be this same object.
  void forgetSignature();

  const Signature &signature();
  /// The signature with the receiver, if any, as an ordinary first parameter.
  const Signature &flatSignature();

  /// `Type:Name<arguments> (parameters)`, as Mono writes it. No other method has the same.
  const std::string &symbolName();
  /// Whether a glob fits that name, with or without its parameters.
  bool matches(std::string_view glob);
  /// The name in a stack trace: `Namespace.Type.Name(Int32 count)`.
  std::string traceName() const;
  /// Whether it belongs to the state machine of an `async` method.
  bool isAsync() const;

private:
  Signature arraySignature() const;
  Signature readSignature() const;

  /// Held apart, since most methods are only named, and a signature is larger than all the rest.
  std::unique_ptr<Signature> declaredSignature, flattened;
  std::string uniqueName;
};

/// The signature with a receiver of the given type, if it has one, as an ordinary first parameter.
Signature flatten(Signature signature, Type *receiver);

} // namespace monocc
