// The Sun and the four giant planets, stepped forward in time. Run it with:
//     scripts/monocc build --run examples/nbody.cs -- [steps]
using System;
using System.Diagnostics;

const double SolarMass = 4 * Math.PI * Math.PI, TimeStep = 0.01;
int steps = args.Length > 0 ? int.Parse(args[0]) : 5_000_000;

// Circular orbits in astronomical units and years, each a little tilted.
Body[] bodies =
[
    new() { Mass = SolarMass },
    Planet(radius: 5.20, mass: 9.55e-4, angle: 0.3, tilt: 0.023),
    Planet(radius: 9.58, mass: 2.86e-4, angle: 2.1, tilt: 0.043),
    Planet(radius: 19.2, mass: 4.37e-5, angle: 3.9, tilt: 0.013),
    Planet(radius: 30.1, mass: 5.15e-5, angle: 5.2, tilt: 0.031),
];

Console.WriteLine($"energy before: {Energy(bodies):F9}");
var clock = Stopwatch.StartNew();
for (int step = 0; step < steps; step++)
    Advance(bodies);
Console.WriteLine($"energy after:  {Energy(bodies):F9}");
Console.Error.WriteLine($"{steps} steps in {clock.ElapsedMilliseconds} ms");

static Body Planet(double radius, double mass, double angle, double tilt)
{
    (double sin, double cos) = Math.SinCos(angle);
    return new()
    {
        Position = new Vector(cos, sin, tilt) * radius,
        Velocity = new Vector(-sin, cos, 0) * Math.Sqrt(SolarMass / radius),
        Mass = mass * SolarMass,
    };
}

static void Advance(Body[] bodies)
{
    for (int i = 0; i < bodies.Length; i++)
    {
        for (int j = i + 1; j < bodies.Length; j++)
        {
            Vector apart = bodies[i].Position - bodies[j].Position;
            Vector pull = apart * (TimeStep / (apart.Square * Math.Sqrt(apart.Square)));
            bodies[i].Velocity -= pull * bodies[j].Mass;
            bodies[j].Velocity += pull * bodies[i].Mass;
        }
    }
    foreach (ref Body body in bodies.AsSpan())
        body.Position += body.Velocity * TimeStep;
}

static double Energy(Body[] bodies)
{
    double energy = 0;
    for (int i = 0; i < bodies.Length; i++)
    {
        energy += bodies[i].Mass * bodies[i].Velocity.Square / 2;
        for (int j = i + 1; j < bodies.Length; j++)
            energy -= bodies[i].Mass * bodies[j].Mass / Math.Sqrt((bodies[i].Position - bodies[j].Position).Square);
    }
    return energy;
}

struct Body
{
    public Vector Position, Velocity;
    public double Mass;
}

readonly record struct Vector(double X, double Y, double Z)
{
    public double Square => X * X + Y * Y + Z * Z;

    public static Vector operator +(Vector a, Vector b) => new(a.X + b.X, a.Y + b.Y, a.Z + b.Z);
    public static Vector operator -(Vector a, Vector b) => new(a.X - b.X, a.Y - b.Y, a.Z - b.Z);
    public static Vector operator *(Vector a, double k) => new(a.X * k, a.Y * k, a.Z * k);
}
