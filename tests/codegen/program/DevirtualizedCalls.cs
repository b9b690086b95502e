// With one implementation a call is direct. With two, a guard chooses between them.
static class DevirtualizedCalls
{
    interface IOnly { int Number(); }
    class Only : IOnly { public int Number() => 1; }

    abstract class Shape { public abstract int Sides(); }
    class Triangle : Shape { public override int Sides() => 3; }
    class Square : Shape { public override int Sides() => 4; }

    public static class Setup
    {
        public static object[] Objects() => [new Only(), new Triangle(), new Square()];
    }

    static int One(IOnly only) => only.Number();
    static int Two(Shape shape) => shape.Sides();
}
