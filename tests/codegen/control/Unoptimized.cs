// At -O0 nothing is inlined, and the code is only tidied.
// options: -O0
static class Unoptimized
{
    static int Read(Node[] nodes, int index) => nodes[index].Count;
    static Node Allocate() => new();
}
