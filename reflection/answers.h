// Programs ask reflection the same things for each request, so answers are remembered where no lock is needed to read
// them.
#pragma once

#include "reflection/failure.h"

#include <bit>

namespace monocc::reflection {

class Question {
public:
  /// The subjects are pointers, numbers and RecordLists.
  template <class Asker, class... Subjects> explicit Question(Asker *asker, Subjects... subjects) {
    add(asker);
    (add(subjects), ...);
  }

  /// Null if it is not remembered.
  const void *recall() const;
  void remember(const void *answer) const;

  /// For a change that may outdate answers. The caller has the program to itself.
  static void forgetAll();

private:
  static constexpr size_t capacity = 13;
  struct Slot;
  static uint64_t currentEpoch();
  Slot &slot() const;

  template <class Subject> void add(Subject subject) {
    if constexpr (std::is_same_v<Subject, RecordList>) {
      add(subject.count);
      for (TypeRecord *record : std::span(subject.items, subject.count))
        add(record);
    } else if (size++ < capacity) {
      if constexpr (std::is_pointer_v<Subject>)
        words[size - 1] = std::bit_cast<uint64_t>(subject);
      else
        words[size - 1] = static_cast<uint64_t>(subject);
    }
  }

  const uint64_t epoch = currentEpoch();
  size_t size = 0; ///< A question that is larger than the capacity is never remembered.
  std::array<uint64_t, capacity> words;
};

/// Like `ask`, for work that gives a pointer, and the same one each time unless that is null.
template <class Work> auto askOnce(const Question &question, Work work) {
  using Answer = std::invoke_result_t<Work, RunningProgram &>;
  if (const void *known = question.recall())
    return static_cast<Answer>(const_cast<void *>(known));
  Answer answer = ask(work);
  question.remember(answer);
  return answer;
}

} // namespace monocc::reflection
