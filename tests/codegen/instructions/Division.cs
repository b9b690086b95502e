// An integer division tests for zero, and a signed one for overflow too.
static class Division
{
    static int Signed(int a, int b) => a / b;
    static uint Unsigned(uint a, uint b) => a % b;
    static int ByConstant(int a) => a / 10;
    static double Reals(double a, double b) => a / b % b;
}
