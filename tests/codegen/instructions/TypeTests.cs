// An object's record and its Type are loads that never change.
static class TypeTests
{
    sealed class Leaf { }

    static Type TypeOf(object value) => value.GetType();
    static bool IsSealed(object value) => value is Leaf;
}
