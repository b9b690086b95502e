using System;
using System.Collections.Concurrent;
using System.Threading;

namespace Monocc;

/// <summary>Marks a static method that a GPU runs once for each work-item. The kernel has the method's name.</summary>
[AttributeUsage(AttributeTargets.Method, Inherited = false)]
public sealed class KernelAttribute : Attribute;

/// <summary>Where the running work-item lies in its grid. A dimension is 0, 1 or 2; any other has one item.</summary>
public static class WorkItem
{
    internal sealed record Position(int[] LocalId, int[] GroupId, int[] GroupSize, int[] GroupCount, Barrier Group);

    [ThreadStatic]
    internal static Position? running;

    static Position Running => running ?? throw new InvalidOperationException("A kernel must be started by Grid.Run.");

    static int Along(int[] values, int dimension, int otherwise) =>
        (uint)dimension < values.Length ? values[dimension] : otherwise;

    /// <summary>Its index in its group.</summary>
    public static int LocalId(int dimension = 0) => Along(Running.LocalId, dimension, 0);

    /// <summary>The index of its group.</summary>
    public static int GroupId(int dimension = 0) => Along(Running.GroupId, dimension, 0);

    /// <summary>The number of work-items in a group.</summary>
    public static int GroupSize(int dimension = 0) => Along(Running.GroupSize, dimension, 1);

    /// <summary>The number of groups.</summary>
    public static int GroupCount(int dimension = 0) => Along(Running.GroupCount, dimension, 1);

    /// <summary>Its index in the grid.</summary>
    public static int GlobalId(int dimension = 0) => GroupId(dimension) * GroupSize(dimension) + LocalId(dimension);

    /// <summary>The number of work-items in the grid.</summary>
    public static int GlobalSize(int dimension = 0) => GroupCount(dimension) * GroupSize(dimension);

    /// <summary>Waits until the whole group is at this call. Each then sees what the others have written.</summary>
    public static void Barrier() => Running.Group.SignalAndWait();
}

/// <summary>Runs a kernel without a GPU, to test it: one group at a time, with a thread for each work-item.</summary>
public static class Grid
{
    /// <summary>Runs a grid of one dimension.</summary>
    public static void Run(int groupCount, int groupSize, Action kernel) => Run([groupCount], [groupSize], kernel);

    /// <summary>Runs a grid of one to three dimensions.</summary>
    /// <exception cref="AggregateException">It holds what the work-items of the first failing group threw.</exception>
    public static void Run(int[] groupCount, int[] groupSize, Action kernel)
    {
        if (groupCount.Length is < 1 or > 3 || groupSize.Length != groupCount.Length)
            throw new ArgumentException("The counts and the sizes need the same one to three dimensions.");
        int groups = Volume(groupCount), items = Volume(groupSize);
        for (int group = 0; group < groups; group++)
        {
            using var barrier = new Barrier(items);
            var failures = new ConcurrentQueue<Exception>();
            var threads = new Thread[items];
            for (int item = 0; item < items; item++)
            {
                WorkItem.Position position = new(Split(item, groupSize), Split(group, groupCount), groupSize, groupCount, barrier);
                threads[item] = new Thread(() => RunItem(position, kernel, failures));
                threads[item].Start();
            }
            Array.ForEach(threads, thread => thread.Join());
            if (!failures.IsEmpty)
                throw new AggregateException(failures);
        }
    }

    static void RunItem(WorkItem.Position position, Action kernel, ConcurrentQueue<Exception> failures)
    {
        WorkItem.running = position;
        try
        {
            kernel();
        }
        catch (Exception failure)
        {
            failures.Enqueue(failure);
        }
        position.Group.RemoveParticipant();
    }

    static int Volume(int[] extent)
    {
        int volume = 1;
        foreach (int length in extent)
        {
            ArgumentOutOfRangeException.ThrowIfNegativeOrZero(length);
            volume = checked(volume * length);
        }
        return volume;
    }

    static int[] Split(int index, int[] extent)
    {
        var coordinates = new int[extent.Length];
        for (int dimension = 0; dimension < extent.Length; dimension++)
            (index, coordinates[dimension]) = Math.DivRem(index, extent[dimension]);
        return coordinates;
    }
}
