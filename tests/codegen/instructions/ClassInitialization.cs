// A static constructor runs before the first use of its class.
static class ClassInitialization
{
    static class Settings
    {
        public static readonly int Limit;
        static Settings() => Limit = Opaque.Number();
    }

    static int Read() => Settings.Limit;
}
