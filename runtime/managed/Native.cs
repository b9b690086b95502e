using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using static System.Runtime.CompilerServices.MethodImplOptions;

namespace Monocc.Runtime;

/// <summary>
/// C functions, which the compiler calls directly by name. References pass as they are, and the callee may throw.
/// </summary>
static unsafe partial class Native
{
    // runtime/*.cpp
    [MethodImpl(InternalCall)] internal static extern ProgramRecord* monocc_current_program();
    [MethodImpl(InternalCall)] internal static extern void monocc_report(byte* text, int length);
    [MethodImpl(InternalCall)] internal static extern int monocc_processor_count();
    [MethodImpl(InternalCall)] internal static extern byte** monocc_environment();
    [MethodImpl(InternalCall)] internal static extern byte* monocc_frames_at(nuint returnAddress);
    [MethodImpl(InternalCall)] internal static extern int monocc_capture_trace(nuint* methods, int capacity);
    [MethodImpl(InternalCall)] internal static extern void* monocc_open_framework_library(byte* name);
    [MethodImpl(InternalCall)] internal static extern TypeRecord* monocc_array_type(TypeRecord* element, int rank);
    [MethodImpl(InternalCall)] internal static extern byte* monocc_assembly_path(AssemblyRecord* assembly);
    [MethodImpl(InternalCall)] internal static extern void* monocc_dispatch_find(TypeRecord* type, void* key);
    [MethodImpl(InternalCall)] internal static extern void monocc_note_use(TypeRecord* type);
    [MethodImpl(InternalCall)] internal static extern byte* monocc_thread_static(void* field);
    [MethodImpl(InternalCall)] internal static extern nint monocc_callback_new(nint handle, nint entry);
    [MethodImpl(InternalCall)] internal static extern void monocc_callback_free(nint code);
    [MethodImpl(InternalCall)] internal static extern nint monocc_callback_handle(nint code);
    [MethodImpl(InternalCall)] internal static extern nint monocc_callback_current();
    [MethodImpl(InternalCall)] internal static extern void monocc_tail_jump();
    [MethodImpl(InternalCall)] internal static extern void* monocc_tail_probe();
    [MethodImpl(InternalCall)] internal static extern nint monocc_tail_site();
    [MethodImpl(InternalCall)] internal static extern void monocc_set_host_error(ref byte text);
    [MethodImpl(InternalCall)] internal static extern void monocc_exit(int status);
    [MethodImpl(InternalCall)] internal static extern object monocc_new_object(TypeRecord* type);
    [MethodImpl(InternalCall)] internal static extern object monocc_new_array(TypeRecord* type, long length);
    [MethodImpl(InternalCall)] internal static extern void monocc_heap_allow_foreign_threads();
    [MethodImpl(InternalCall)] internal static extern void monocc_heap_collect();
    [MethodImpl(InternalCall)] internal static extern bool monocc_heap_start_region(long size);
    [MethodImpl(InternalCall)] internal static extern bool monocc_heap_end_region();
    [MethodImpl(InternalCall)] internal static extern bool monocc_heap_is_in_region();
    [MethodImpl(InternalCall)] internal static extern bool monocc_heap_is_young(object value);
    [MethodImpl(InternalCall)] internal static extern long monocc_heap_paused_nanoseconds();
    [MethodImpl(InternalCall)] internal static extern long monocc_heap_allocated_by_thread();
    [MethodImpl(InternalCall)] internal static extern long monocc_heap_collections();
    [MethodImpl(InternalCall)] internal static extern long monocc_heap_limit();
    [MethodImpl(InternalCall)] internal static extern long monocc_heap_size();
    [MethodImpl(InternalCall)] internal static extern long monocc_heap_in_use();
    [MethodImpl(InternalCall)] internal static extern long monocc_heap_allocated();
    [MethodImpl(InternalCall)] internal static extern nint monocc_handle_new(object? target, GCHandleType kind);
    [MethodImpl(InternalCall)] internal static extern void monocc_handle_free(nint handle);
    [MethodImpl(InternalCall)] internal static extern object? monocc_handle_get(nint handle);
    [MethodImpl(InternalCall)] internal static extern void monocc_handle_set(nint handle, object? target);
    [MethodImpl(InternalCall)] internal static extern object? monocc_handle_compare_exchange(nint handle, object? target, object? expected);
    [MethodImpl(InternalCall)] internal static extern nint monocc_dependent_new(object? target, object? dependent);
    [MethodImpl(InternalCall)] internal static extern void monocc_dependent_free(nint handle);
    [MethodImpl(InternalCall)] internal static extern nint monocc_dependent_handle(nint handle);
    [MethodImpl(InternalCall)] internal static extern void monocc_finalizer_register(object target);
    [MethodImpl(InternalCall)] internal static extern void monocc_finalizer_suppress(object target);
    [MethodImpl(InternalCall)] internal static extern void monocc_finalizer_drain();
    [MethodImpl(InternalCall)] internal static extern int monocc_class_begin(ClassState* state);
    [MethodImpl(InternalCall)] internal static extern void monocc_class_end(ClassState* state, nint failure);
    [MethodImpl(InternalCall)] internal static extern void monocc_thread_attach();
    [MethodImpl(InternalCall)] internal static extern void monocc_thread_will_end();
    [MethodImpl(InternalCall)] internal static extern int monocc_thread_start(object thread, int stackSize);
    [MethodImpl(InternalCall)] internal static extern long monocc_thread_stack_left();
    [MethodImpl(InternalCall)] internal static extern void monocc_thread_spin(int iterations);
    [MethodImpl(InternalCall)] internal static extern void monocc_thread_fence_all();
    [MethodImpl(InternalCall)] internal static extern void monocc_futex_wait(ref int word, int value, long nanoseconds);
    [MethodImpl(InternalCall)] internal static extern void monocc_futex_wake(ref int word, int count);
    [MethodImpl(InternalCall)] internal static extern long monocc_monotonic_nanoseconds();

    // The C library
    [MethodImpl(InternalCall)] internal static extern int* __errno_location();
    [MethodImpl(InternalCall)] internal static extern void abort();
    [MethodImpl(InternalCall)] internal static extern int sched_yield();
    [MethodImpl(InternalCall)] internal static extern int gettid();
    [MethodImpl(InternalCall)] internal static extern long sysconf(int name);
    [MethodImpl(InternalCall)] internal static extern long readlink(byte* path, byte* buffer, long size);
    [MethodImpl(InternalCall)] internal static extern byte* getenv(ref byte name);
    [MethodImpl(InternalCall)] internal static extern int setenv(ref byte name, ref byte value, int overwrite);
    [MethodImpl(InternalCall)] internal static extern int unsetenv(ref byte name);
    [MethodImpl(InternalCall)] internal static extern void* dlopen(ref byte path, int flags);
    [MethodImpl(InternalCall)] internal static extern void* dlsym(void* library, ref byte name);
    [MethodImpl(InternalCall)] internal static extern int dlclose(void* library);
    [MethodImpl(InternalCall)] internal static extern byte* dlerror();
    [MethodImpl(InternalCall)] internal static extern double acosh(double x);
    [MethodImpl(InternalCall)] internal static extern float acoshf(float x);
    [MethodImpl(InternalCall)] internal static extern double asinh(double x);
    [MethodImpl(InternalCall)] internal static extern float asinhf(float x);
    [MethodImpl(InternalCall)] internal static extern double atanh(double x);
    [MethodImpl(InternalCall)] internal static extern float atanhf(float x);
    [MethodImpl(InternalCall)] internal static extern double cbrt(double x);
    [MethodImpl(InternalCall)] internal static extern float cbrtf(float x);
    [MethodImpl(InternalCall)] internal static extern double modf(double x, double* whole);
    [MethodImpl(InternalCall)] internal static extern float modff(float x, float* whole);
}
