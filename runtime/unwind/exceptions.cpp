// A throw takes two passes, as in .NET. The first walks the stack without changing it: it notes each method for the
// stack trace, runs filters, and finds the handler. The second enters the landing pads that have cleanups, each of
// which resumes it, until it reaches the frame that was found. Both use StackWalker as far as it goes, and then libgcc:
// the second as a forced unwind, which calls the personality routine for each frame.
#include "runtime/host/process.h"
#include "runtime/threads/threads.h"
#include "runtime/unwind/stack_walker.h"

#include <algorithm>
#include <cstdlib>
#include <optional>
#include <unwind.h>
#include <utility>

namespace monocc::runtime {
namespace {

constexpr uint64_t exceptionClass = 0x6D6F6E6F63630000; // "monocc"

struct Thrown {
  _Unwind_Exception header;
  Object *object;
  uintptr_t handlerFrame;
  int64_t selector;
};
static_assert(offsetof(Thrown, object) == thrownObjectOffset);

/// It is an object, so a finally block that throws can simply abandon it. Pointers to `thrown` keep it alive.
struct ThrownObject : Object {
  Thrown thrown;
};

constexpr size_t exceptionWord = (alignof(Thrown) + thrownObjectOffset) / pointerSize;
constinit TypeRecord thrownType{.granules = granulesFor(sizeof(ThrownObject)),
                                .references = uintptr_t{2} << exceptionWord | TypeRecord::inlineMapTag};
static_assert(sizeof(ThrownObject) == alignof(Thrown) + sizeof(Thrown) && sizeof(ThrownObject) <= maxBarrierFreeSize);

bool isInstance(const Object *object, const TypeRecord *wanted) {
  const TypeRecord *type = object->type;
  if (type->interfaceCount && std::count(type->interfaces, type->interfaces + type->interfaceCount, wanted))
    return true;
  while (type && type != wanted)
    type = type->parent;
  return type;
}

CallSite siteOf(_Unwind_Context *context) {
  return {_Unwind_GetLanguageSpecificData(context), _Unwind_GetRegionStart(context), _Unwind_GetIP(context)};
}

/// In libgcc's terms, a frame's CFA is its own stack pointer.
Frame frameOf(_Unwind_Context *context, const CallSite &site) {
  return {_Unwind_GetIP(context), _Unwind_GetCFA(context), site};
}

FilterFrame *firstFilterFrameAt(const Frame &frame) {
  FilterFrame *link = currentThread()->filterFrames;
  while (link && reinterpret_cast<uintptr_t>(link) < frame.stackPointer)
    link = link->previous;
  return link;
}

class Search {
public:
  Search(Thrown &thrown, bool keepsTrace) : thrown(thrown), keepsTrace(keepsTrace), skipsFrame(keepsTrace) {}

  bool run(const Registers &start) {
    StackWalker walker(start);
    bool isHandled = false;
    while (!isHandled && walker.next())
      isHandled = handles(walker.frame());
    if (!isHandled)
      searchWithLibgcc(walker.stackPointer());
    flushTrace();
    return thrown.handlerFrame;
  }

private:
  void searchWithLibgcc(uintptr_t firstFrame) {
    auto visit = [&](_Unwind_Context *context) {
      return _Unwind_GetCFA(context) >= firstFrame && host().isManagedCode(_Unwind_GetIP(context) - 1) &&
             handles(frameOf(context, siteOf(context)));
    };
    _Unwind_Backtrace(
        [](_Unwind_Context *context, void *visitor) {
          return (*static_cast<decltype(visit) *>(visitor))(context) ? _URC_NORMAL_STOP : _URC_NO_REASON;
        },
        &visit);
  }

  bool handles(const Frame &frame) {
    // The method that rethrows is in the trace already.
    if (!std::exchange(skipsFrame, false))
      methods[methodCount++] = frame.returnAddress;
    if (methodCount == std::ssize(methods))
      flushTrace();
    if (!frame.site.landingPad())
      return false;
    CallSite site = frame.site;
    for (CallSite::Action action{}; site.nextAction(action);) {
      if (action.clause && accepts(action.clause, frame)) {
        thrown.handlerFrame = frame.stackPointer;
        thrown.selector = action.selector;
        return true;
      }
    }
    return false;
  }

  bool accepts(const void *clause, const Frame &frame) {
    const auto *filter = static_cast<const FilterRecord *>(clause);
    if (filter->marker != FilterRecord::filterMarker)
      return isInstance(thrown.object, static_cast<const TypeRecord *>(clause));
    flushTrace();
    return filter->accepts(firstFilterFrameAt(frame), thrown.object) == 1;
  }

  void flushTrace() {
    managed().recordTrace(thrown.object, methods, std::exchange(methodCount, 0), std::exchange(keepsTrace, true),
                          std::exchange(isFirstPart, false));
  }

  Thrown &thrown;
  bool keepsTrace, skipsFrame, isFirstPart = true;
  uintptr_t methods[256]; // NOLINT(cppcoreguidelines-pro-type-member-init): filled before it is read.
  int32_t methodCount = 0;
};

bool hasCleanup(CallSite site) {
  for (CallSite::Action action{}; site.nextAction(action);)
    if (!action.clause)
      return true;
  return false;
}

/// The selector with which the frame's landing pad is now to be entered, unless it has nothing to do.
std::optional<int64_t> prepareToLand(const Thrown &thrown, const Frame &frame) {
  bool isHandler = frame.stackPointer == thrown.handlerFrame;
  if (!isHandler && !(frame.site.landingPad() && hasCleanup(frame.site)))
    return std::nullopt;
  currentThread()->filterFrames = firstFilterFrameAt(frame);
  return isHandler ? thrown.selector : 0;
}

_Unwind_Reason_Code keepUnwinding(int, _Unwind_Action, uint64_t, _Unwind_Exception *, _Unwind_Context *, void *) {
  return _URC_NO_REASON;
}

[[noreturn]] void unwind(Thrown &thrown, const Registers &start) {
  StackWalker walker(start);
  while (walker.next())
    if (std::optional<int64_t> selector = prepareToLand(thrown, walker.frame()))
      walker.enterLandingPad(&thrown.header, *selector);
  _Unwind_ForcedUnwind(&thrown.header, keepUnwinding, nullptr);
  fatal("the stack could not be unwound");
}

} // namespace

extern "C" {

[[gnu::noreturn]] void monocc_throw(Object *object, int32_t keepsTrace) {
  Thrown *thrown = &static_cast<ThrownObject *>(monocc_new_object(&thrownType))->thrown;
  thrown->object = object;
  thrown->header.exception_class = exceptionClass;
  Registers here{};
  saveRegisters(&here);
  if (!Search(*thrown, keepsTrace).run(here))
    managed().unhandled(object);
  unwind(*thrown, here);
}

[[gnu::noreturn]] void monocc_resume(void *header) {
  Registers here{};
  saveRegisters(&here);
  unwind(*static_cast<Thrown *>(header), here);
}

_Unwind_Reason_Code monocc_personality(int, _Unwind_Action, uint64_t, _Unwind_Exception *, _Unwind_Context *);

_Unwind_Reason_Code monocc_personality(int /*version*/, _Unwind_Action /*phase*/, uint64_t kind,
                                       _Unwind_Exception *header, _Unwind_Context *context) {
  if (kind != exceptionClass)
    fatal("an exception from C++ reached managed code");
  CallSite site = siteOf(context);
  std::optional<int64_t> selector = prepareToLand(*reinterpret_cast<Thrown *>(header), frameOf(context, site));
  if (!selector)
    return _URC_CONTINUE_UNWIND;
  _Unwind_SetGR(context, __builtin_eh_return_data_regno(0), reinterpret_cast<uintptr_t>(header));
  _Unwind_SetGR(context, __builtin_eh_return_data_regno(1), *selector);
  _Unwind_SetIP(context, site.landingPad());
  return _URC_INSTALL_CONTEXT;
}

void monocc_filter_frame_push(FilterFrame *frame) {
  frame->previous = std::exchange(currentThread()->filterFrames, frame);
}
void monocc_filter_frame_pop(FilterFrame *frame) { currentThread()->filterFrames = frame->previous; }

/// Fills the buffer with the return addresses on the calling thread's stack, and gives how many it holds.
int32_t monocc_capture_trace(uintptr_t *methods, int32_t capacity) {
  struct Buffer {
    uintptr_t *next, *end;
  } buffer{methods, methods + capacity};
  _Unwind_Backtrace(
      [](_Unwind_Context *frame, void *state) {
        auto &[next, end] = *static_cast<Buffer *>(state);
        if (next != end && host().isManagedCode(_Unwind_GetIP(frame) - 1))
          *next++ = _Unwind_GetIP(frame);
        return next == end ? _URC_NORMAL_STOP : _URC_NO_REASON;
      },
      &buffer);
  return static_cast<int32_t>(buffer.next - methods);
}
}

} // namespace monocc::runtime
