#pragma once

#include "aot/analysis/reachability.h"

#include <queue>

namespace monocc {

/// What a method names outside its cold blocks, and a guess at how often it comes there each time that it runs.
struct Call {
  Method *callee;
  bool isVirtual;
  float frequency;
};

class CallGraph {
public:
  CallGraph(const Reachability &reachable, BodyProvider &provider) : reachable(reachable), provider(provider) {}

  std::vector<Call> callsOf(Method *caller);
  std::span<Method *const> targetsOf(Method *declared) const { return reachable.targetsOf(declared); }

private:
  const std::vector<Method *> &delegateTargetsOf(Type *initialized);

  const Reachability &reachable;
  BodyProvider &provider;
  std::unordered_map<Type *, std::vector<Method *>> delegateTargets;
};

/// Goes through a program's methods from the likeliest to run to the least likely. A method's weight is the most
/// that any one caller passes on to it.
class LikeliestFirst {
public:
  explicit LikeliestFirst(CallGraph &graph) : graph(graph) {}

  void offer(Method *method, float weight) { offer({method, false}, weight); }
  /// Gives each method once, and null when none with a weight is left.
  Method *next();
  /// Passes the weight of a method that `next` gave on to its callees.
  void follow(Method *method);

private:
  /// A method, or if the flag is set, the virtual calls of one.
  using Node = std::pair<Method *, bool>;
  struct State {
    float weight = -1;
    bool isDone = false;
  };
  struct Entry {
    float weight;
    size_t age; ///< Of equal ones the first goes first, whatever their addresses.
    Node node;

    bool operator<(const Entry &other) const { return std::tie(weight, other.age) < std::tie(other.weight, age); }
  };

  void offer(Node node, float weight);

  CallGraph &graph;
  boost::unordered_flat_map<Node, State> states;
  std::priority_queue<Entry> queue;
  size_t entryCount = 0;
};

} // namespace monocc
