// One method for each promise of .NET's memory model. test_arm64.py reads their instructions.
using System;
using System.Threading;

class Node
{
    public Node Next;
    public int Number;
    public volatile int Flag;
}

struct Wide
{
    public object A, B, C, D, E;
}

static class Late
{
    public static int Number;
    static Late() => Number = Environment.TickCount;
}

static class P
{
    static Node shared;

    static void Plain(Node node, int number) => node.Number = number + node.Next.Number;
    static void Publish(Node node, Node next) => node.Next = next;
    static void PublishStatic(Node node) => shared = node;
    static void PublishStruct(ref Wide place, in Wide value) => place = value;
    static void Allocate() => shared = new Node { Number = 1 };
    static int ReadVolatile(Node node) => node.Flag;
    static void WriteVolatile(Node node) => node.Flag = 1;
    static int Exchange(Node node) => Interlocked.Exchange(ref node.Number, 1);
    static int CompareExchange(Node node) => Interlocked.CompareExchange(ref node.Number, 1, 0);
    static void Barrier() => Interlocked.MemoryBarrier();
    static int ReadStatic() => Late.Number;

    static void Main()
    {
        lock (shared = new Node())
            Late.Number++;
    }
}
