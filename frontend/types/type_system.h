#pragma once

#include "contract/helper_table.h"
#include "frontend/metadata/application.h"
#include "frontend/types/assembly.h"

#include <boost/container_hash/hash.hpp>
#include <boost/unordered/unordered_flat_map.hpp>

#include <deque>
#include <functional>

namespace monocc {

/// Owns a program's assemblies and the one copy of each type and method. Not safe for concurrent use.
class TypeSystem {
public:
  /// `runtimeLibrary` is Monocc.Runtime.dll, the managed half of our runtime.
  TypeSystem(Application application, const std::filesystem::path &runtimeLibrary, uint32_t vectorSize = 16);
  /// An assembly that is in memory, and stays there.
  struct Image {
    std::string_view name;
    Bytes bytes;
    bool inFramework;
    Bytes pdb = {};
    bool isUsed = false; ///< By the build.
    /// If it is set, the bytes are compressed, and this gives the assembly.
    std::function<std::string()> expand = {};
  };
  /// Inside an executable, which reads no files. CoreLib, the runtime library and the entry assembly come first.
  TypeSystem(std::vector<Image> images, uint32_t vectorSize);
  TypeSystem(const TypeSystem &) = delete;

  Application application;
  const uint32_t vectorSize; ///< Of `Vector<T>`, in bytes.

  /// Whether a running program can be asked for what cannot be found: see UnboundToken.
  bool canAskProgram = false;
  /// Set by a program that makes dynamic methods.
  std::function<Type *(uintptr_t handle)> typeOfHandle;

  Assembly &coreLib() const { return *coreAssembly; }
  Assembly &runtimeLibrary() const { return *runtimeAssembly; }
  Assembly &entryAssembly() const { return *mainAssembly; }
  /// Loads the assembly if need be; null if there is no such file.
  Assembly *findAssembly(std::string_view name);
  /// Into the default load context, where an assembly of the same name must be that same file; or else into one of the
  /// program's own, which gets a copy apart from any other. In the first, its folder is then searched for references.
  Assembly &loadFromPath(const std::filesystem::path &path, bool isPrivate = false);
  /// The same for the contents of a file, which it copies.
  Assembly &loadFromBytes(Bytes bytes, bool isPrivate);
  /// An empty one for an AssemblyBuilder.
  Assembly &defineAssembly(std::string_view name);
  /// An empty one for a DynamicMethod. It is not among the loaded ones, and is used again once it has been given back.
  Assembly &takeMethodHolder();
  void giveBack(Assembly &holder);
  /// Those of an executable that its build had a use for, as they would be by now under dotnet.
  void loadUsedImages();
  std::deque<Assembly> &loadedAssemblies() { return assemblies; }

  Type *primitive(ElementType code);
  /// A top-level type of CoreLib. Fails if there is none.
  Type *core(std::string_view space, std::string_view name, std::initializer_list<Type *> arguments = {});
  /// By its full name, where `/` separates nested names. Null if CoreLib has no such type.
  TypeDefinition *findCore(std::string_view fullName) const;
  /// A method of a class in the namespace Monocc.Runtime.
  Method *helper(const ManagedHelper &helper, std::initializer_list<Type *> arguments = {});
  /// The `extern` method that stands for the C function, and has its signature.
  Method *helper(const NativeHelper &helper);

  Type *instantiate(TypeDefinition &definition, TypeList arguments);
  Type *vector(Type *element) { return intern(ElementType::Vector, nullptr, element, 1); }
  Type *array(Type *element, uint32_t rank) { return intern(ElementType::Array, nullptr, element, rank); }
  Type *pointer(Type *target) { return intern(ElementType::Pointer, nullptr, target, 0); }
  Type *byRef(Type *target) { return intern(ElementType::ByRef, nullptr, target, 0); }
  Type *functionPointer(const Signature &signature);
  /// A type's own generic parameter; with no owner, a placeholder for a method's.
  Type *parameter(TypeDefinition *owner, uint32_t index);
  Type *methodParameter(MethodDefinition &owner, uint32_t index);
  /// The type with its definition's parameters replaced by the arguments.
  Type *substitute(Type *type, TypeList arguments);

  Method *method(Type *owner, MethodDefinition &definition, TypeList arguments = {}) {
    return method(owner, &definition, arguments, Method::Role::Declared);
  }
  Method *method(Type *owner, MethodDefinition *definition, TypeList arguments, Method::Role role);
  /// `.ctor`, `Get`, `Set` or `Address`; null for any other name.
  Method *arrayMethod(Type *array, std::string_view name, size_t parameterCount);
  Field *newField(Type *owner, uint32_t row) { return &fields.emplace_back(owner, row); }

  /// The definition's full name, after its assembly's where that is needed to tell it from others.
  std::string uniqueName(const TypeDefinition &definition) const;

  /// Marks a computation that recurses over a type's parts, and fails if they go on without end.
  class Recursion {
  public:
    explicit Recursion(Type &type);
    Recursion(const Recursion &) = delete;
    ~Recursion() { --depth; }

  private:
    unsigned &depth;
  };

private:
  /// A view of the parts that identify a type or a method; the arguments belong to the thing itself.
  struct Key {
    const void *first, *second;
    uint32_t tag;
    TypeList arguments;

    bool operator==(const Key &other) const;
    friend size_t hash_value(const Key &key) { // NOLINT(readability-identifier-naming): Boost's name.
      size_t hash = boost::hash_value(std::tuple(key.first, key.second, key.tag));
      boost::hash_range(hash, key.arguments.begin(), key.arguments.end());
      return hash;
    }
  };

  Type *runtimeClass(std::string_view name) const;
  Assembly &load(const std::filesystem::path &path, bool inFramework);
  Assembly &load(const Image &image);
  std::string nextSuffix() const;
  Assembly &remember(Assembly &assembly);
  Assembly *findTwin(const Assembly &candidate);
  ElementType classify(TypeDefinition &definition) const;
  Type *intern(ElementType code, TypeDefinition *definition, Type *element, uint32_t number, TypeList arguments = {});

  std::vector<Image> images;
  std::deque<std::string> copiedImages;
  std::deque<Assembly> assemblies, methodHolders;
  std::vector<Assembly *> idleHolders;
  std::map<std::string, Assembly *, std::less<>> assembliesByName;
  Assembly *coreAssembly, *runtimeAssembly, *mainAssembly;
  std::deque<Type> types;
  std::deque<Method> methods;
  std::deque<Field> fields;
  boost::unordered_flat_map<Key, Type *> typesByKey;
  boost::unordered_flat_map<Key, Method *> methodsByKey;
  boost::unordered_flat_map<std::tuple<std::string_view, std::string_view, uint8_t>, Method *> helpers;
  std::array<Type *, static_cast<size_t>(ElementType::Object) + 1> primitives{};
  unsigned recursionDepth = 0;
};

/// The types' names with commas between them.
std::string joinNames(TypeList types);

} // namespace monocc
