#pragma once

#include "frontend/metadata/source_map.h"
#include "frontend/types/method.h"

#include <map>
#include <set>
#include <unordered_map>
#include <variant>

namespace monocc {

/// The running program has a say in what the token means, through a load context or an event. It is thrown so that the
/// program can be asked once no lock is held, and the work is then started again.
struct UnboundToken {
  Assembly &assembly;
  Token token; ///< An AssemblyRef, or a TypeDef that has not been created.
};

/// A loaded assembly: turns its tokens and signatures into types, methods and fields.
class Assembly {
  const std::optional<MappedFile> file;

public:
  enum class Origin : uint8_t {
    File,
    Executable, ///< It was built into the running program.
    Bytes,
    Builder,       ///< An AssemblyBuilder.
    DynamicMethod, ///< It holds one DynamicMethod at a time, in its global type.
  };

  /// With a `suffix`, which makes its name unique, it belongs to a load context of the program's own.
  Assembly(TypeSystem &system, const std::filesystem::path &path, bool inFramework, std::string_view suffix = "");
  /// The bytes must outlive it. `path` names it in errors.
  Assembly(TypeSystem &system, Bytes bytes, std::string path, bool inFramework, Origin origin = Origin::Bytes,
           std::string_view suffix = "");
  /// An empty one, for Reflection.Emit.
  Assembly(TypeSystem &system, std::string name, Origin origin);

  TypeSystem &system;
  Metadata metadata;
  /// No other assembly has it. A satellite's is `culture/Name.resources`, as its path is.
  const std::string name;
  const Origin origin;
  /// Whether another run of the program could not find it by its name.
  const bool isTransient;
  /// Whether it belongs to the shared framework or to monocc's runtime, and not to the user.
  const bool inFramework;
  /// The others that its references have been resolved to so far. Code that is compiled from it depends on them.
  std::set<Assembly *> dependencies;

  const std::string &path() const { return metadata.path(); }
  Bytes bytes() const { return metadata.image().bytes(); }
  bool hasFile() const { return file.has_value(); }
  bool isEmitted() const { return origin == Origin::Builder || origin == Origin::DynamicMethod; }
  bool isCoreLib() const { return coreLib; }
  /// `Name, Version=…, Culture=…, PublicKeyToken=…`.
  std::string displayName() const;

  /// Null without a matching portable PDB.
  SourceMap *sourceMap();
  /// For a PDB that the program supplies. It is too late once `sourceMap` has been called.
  void offerPdb(Bytes pdb);

  TypeDefinition &typeDefinition(uint32_t row);
  MethodDefinition &methodDefinition(uint32_t row, TypeDefinition *owner = nullptr);
  /// A top-level type that this assembly itself defines, or null.
  TypeDefinition *definedType(QualifiedName type);
  /// The same, but following type forwarders.
  TypeDefinition *findType(QualifiedName type, unsigned forwards = 0);
  TypeDefinition *findNested(const TypeDefinition &enclosing, QualifiedName type);
  /// The definition that a TypeDef or TypeRef token names.
  TypeDefinition &resolveDefinition(Token token, unsigned depth = 0);

  Type *resolveType(Token token, const GenericContext &context);
  Method *resolveMethod(Token token, const GenericContext &context);
  Field *resolveField(Token token, const GenericContext &context);
  /// Whether a Field, MethodDef, MethodSpec or MemberRef token names a field.
  bool isFieldToken(Token token) const;

  Signature signature(ByteReader blob, const GenericContext &context);
  Type *fieldType(ByteReader blob, const GenericContext &context);
  std::vector<BasicLocal<Type *>> locals(Token token, const GenericContext &context);

  /// The method that the CLI header names, or null.
  Method *entryPoint();
  /// The type whose static constructor is the module initialiser.
  Type *moduleType() { return typeDefinition(1).openType(); }

  /// What a MemberRef or an AssemblyRef stands for, whatever its name says.
  struct ForeignToken {
    Assembly *home;
    Token token;
  };
  /// A dynamic method's tokens are in no table, and stand for types, methods and fields themselves.
  using Binding = std::variant<ForeignToken, Type *, Method *, Field *>;
  void bind(Token token, Binding binding) { bindings[token] = binding; }
  std::vector<Method *> boundMethods() const;
  /// Throws UnboundToken, if there is a program to ask and it has not been asked about the token.
  void askProgramFor(Token token);
  /// The program has given its answer, or has none.
  void noteAsked(Token token) { asked.insert(token); }

  /// Follows each new row of emitted metadata.
  void sizeTables();
  /// For an emitted type, whose rows are now complete.
  TypeDefinition &createType(uint32_t row);
  /// Readies one that holds a dynamic method for the next.
  void clear();

private:
  struct NameHash {
    size_t operator()(QualifiedName type) const { return std::hash<std::string_view>()(type.name) + type.space.size(); }
  };

  template <class T> const T *bindingOf(Token token) const;
  void indexNames();
  Assembly &referenced(uint32_t row);
  Type *parentOf(uint32_t memberRow, const GenericContext &context);
  Method *resolveMemberMethod(uint32_t row, const GenericContext &context, TypeList arguments);
  Method *resolveUninstantiated(Token token, const GenericContext &context, TypeList arguments);
  [[noreturn]] void missingMember(Type *parent, std::string_view kind, std::string_view member) const;

  const bool coreLib = inFramework && name == "System.Private.CoreLib";
  std::optional<std::unique_ptr<SourceMap>> sources;
  std::vector<std::unique_ptr<TypeDefinition>> types;
  std::vector<std::unique_ptr<MethodDefinition>> methods;
  std::vector<TypeDefinition *> typeReferences;
  std::vector<MethodDefinition *> memberReferences;
  /// TypeDef tokens of top-level types, and ExportedType tokens of forwarders.
  std::unordered_map<QualifiedName, Token, NameHash> topLevel;
  std::multimap<uint32_t, uint32_t> nestedRows;
  std::map<Token, Binding> bindings;
  std::set<Token> asked;
};

} // namespace monocc
