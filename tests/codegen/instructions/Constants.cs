// Constants, literals and type objects.
static class Constants
{
    static long Integer() => 1L << 40;
    static double Real() => 0.5;
    static Node? Null() => null;
    static Pair Zero() => default;
    static string Literal() => "text";
    static Type TypeObject() => typeof(Node);
}
