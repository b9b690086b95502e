// A GPU's work-item numbers, barrier and address spaces.
// options: --freestanding --target nvptx64-nvidia-cuda --cpu sm_70
static class Kernels
{
    [Kernel]
    static void Copy(Global<int> to, Local<int> from)
    {
        WorkItem.Barrier();
        to[WorkItem.GroupId()] = from[WorkItem.LocalId()];
    }
}
