// A delegate that is made from an interface's method is guarded for that method's implementation.
static class GuardedVirtualDelegates
{
    public delegate int Step(int x);

    public interface IStepper
    {
        int Next(int x);
    }

    class Doubler : IStepper
    {
        public int Next(int x) => 2 * x;
    }

    public class Setup
    {
        public IStepper Stepper() => new Doubler();
        public Step Make(IStepper stepper) => stepper.Next;
    }

    static int Call(Step step) => step(1);
}
