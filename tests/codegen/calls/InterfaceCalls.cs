// An interface call goes through a slot before the record, with its key in the `nest` register.
static class InterfaceCalls
{
    interface IShape { int Sides(); }

    struct Square : IShape { public int Sides() => 4; }

    static class Generic { public static int Sides<T>(T shape) where T : IShape => shape.Sides(); }

    static int Call(IShape shape) => shape.Sides();
    static int Constrained() => Generic.Sides(new Square());
}
