// Each instantiation of a generic virtual method has a key, and all share one slot.
static class GenericVirtualCalls
{
    abstract class Visitor { public abstract T Visit<T>(T value); }

    static int Call(Visitor visitor) => visitor.Visit(1);
}
