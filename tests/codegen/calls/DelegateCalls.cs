// A delegate is called through its code pointer.
static class DelegateCalls
{
    delegate int Step(int x);

    static int Call(Step step) => step(1);
}
