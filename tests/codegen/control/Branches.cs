// A two-way branch and a switch.
static class Branches
{
    static void If(int x)
    {
        if (x > 0)
            Opaque.Use(1);
        else
            Opaque.Use(2.0);
    }

    static void Switch(int x)
    {
        switch (x)
        {
            case 0: Opaque.Use(1); break;
            case 1: Opaque.Use(2L); break;
            case 2: Opaque.Use(3.0); break;
        }
    }
}
