// At -O1 a loop keeps its checks.
static class Loops
{
    static int Sum(int[] items, int count)
    {
        int sum = 0;
        for (int i = 0; i < count; i++)
            sum += items[i];
        return sum;
    }
}
