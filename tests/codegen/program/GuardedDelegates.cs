// A guard tests for the delegate's one known target, and any other gets the indirect call.
static class GuardedDelegates
{
    public delegate int Step(int x);

    public class Setup
    {
        public Step Make() => Next;
        int Next(int x) => x + 1;
    }

    static int Call(Step step) => step(1);
}
