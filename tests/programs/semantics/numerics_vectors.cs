// Vector2 to Vector4 and Vector512, which are held as whole vectors, and the division of integer vectors.
using System;
using System.Numerics;
using System.Runtime.CompilerServices;
using System.Runtime.Intrinsics;

struct Ray
{
    public Vector3 Origin, Direction;
    public float Length;
}

sealed class Body
{
    public Vector3 Position;
    public float After = 7;
    public Vector2 Size;
}

static class Program
{
    [MethodImpl(MethodImplOptions.NoInlining)]
    static T Opaque<T>(T value) => value;

    static void Print(params object[] values) => Console.WriteLine(string.Join(" ", values));

    static void Divide<T>(Vector128<T> left, Vector128<T> right)
    {
        try
        {
            Print(Opaque(left) / Opaque(right));
        }
        catch (ArithmeticException failure)
        {
            Print(failure.GetType().Name);
        }
    }

    static void Main()
    {
        Vector3 a = Opaque(new Vector3(1, -2, 3)), b = Opaque(new Vector3(0.5f, 4, -8));
        Print(a + b, a / b, Vector3.Dot(a, b), Vector3.Cross(a, b), Vector3.Min(a, b), a == b, a / a == Vector3.One, a.Length());
        Print(new Vector4(a, 9).AsVector128(), a.AsVector128(), new Vector4(a, 9).AsVector2(), new Vector2(1, 2).AsVector128());
        Ray ray = Opaque(new Ray { Origin = a, Direction = b, Length = 2 });
        Print(ray.Origin + ray.Direction * ray.Length, ray.Direction.Y);

        // A store of three lanes must leave what follows alone, and be seen by a load of one.
        Body body = Opaque(new Body());
        body.Position.Z = 1;
        body.Position += a;
        body.Size = new Vector2(body.Position.Z, body.After);
        Vector3[] points = Opaque(new Vector3[3]);
        points[1] = b;
        Print(body.Position, body.After, body.Size, points[0], points[1], points[2]);
        Print(Opaque(new Quaternion(a, 1)) * new Quaternion(b, 2), Opaque(new Plane(a, 4)).Normal);
        Print(Vector3.Transform(a, Opaque(Matrix4x4.Transpose(Matrix4x4.CreateScale(b)))));

        Vector512<int> wide = Opaque(Vector512.CreateSequence(-20, 3));
        Print(wide * wide >> 1, Vector512.Sum(wide), Vector512.LessThan(wide, Vector512<int>.Zero).ExtractMostSignificantBits());
        Print(Vector512.Narrow(wide, -wide), Vector512.ConvertToSingle(wide).GetUpper(), wide / Vector512.Create(-7));
        Print(Vector512.Shuffle(wide, wide), wide.WithElement(15, 0)[15], wide == -wide);

        Divide(Vector128.Create(7, -7, int.MinValue, 0), Vector128.Create(-2, 2, 1, 5));
        Divide(Vector128.Create(7), Vector128.Create(1, 1, 0, 1));
        Divide(Vector128.Create(1, long.MinValue), Vector128.Create(-1L));
        Divide(Vector128.Create(long.MinValue), Vector128.Create(0, -1L));
        Divide(Vector128.Create(long.MinValue), Vector128.Create(-1L, 0));
        Divide(Vector128.Create(sbyte.MinValue), Vector128.Create((sbyte)-1));
        Divide(Vector128.Create(uint.MaxValue), Vector128.Create(uint.MaxValue, 2, 3, 1));
    }
}
