// Static and thread-static fields of a class with no constructor.
static class Statics
{
    static int shared;
    static Node? root;
    [ThreadStatic] static int own;

    static int Increment() => ++shared;
    static void Keep(Node node) => root = node;
    static int OfThread() => own;
}
