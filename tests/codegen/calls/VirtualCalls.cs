// A virtual call goes through the vtable, which follows the type record.
static class VirtualCalls
{
    abstract class Shape { public abstract int Sides(); }

    static int Call(Shape shape) => shape.Sides();
    static Func<int> Bind(Shape shape) => shape.Sides;
}
