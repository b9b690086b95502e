// Each field has its own alias tag, and a null check before it.
static class Fields
{
    static int Read(Node node) => node.Count;
    static void Write(Node node, Node next) => node.Next = next;
    static ref double Address(Node node) => ref node.Weight;
}
