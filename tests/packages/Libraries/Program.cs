// A small real job for each of the most used libraries. The arguments choose jobs; with none, all run.
using System.Reflection;

int failures = 0;
Type[] groups = [typeof(Emitting), typeof(Formats), typeof(Services), typeof(Texts)];
foreach (MethodInfo job in groups.SelectMany(group => group.GetMethods(BindingFlags.Static | BindingFlags.Public)).OrderBy(job => job.Name))
{
    try
    {
        if (args.Length == 0 || args.Contains(job.Name))
            Console.WriteLine($"{job.Name}: {job.CreateDelegate<Func<object>>()()}");
    }
    catch (Exception failure)
    {
        Console.WriteLine($"{job.Name} failed: {failure}");
        failures++;
    }
}
return failures;

public interface IPrices
{
    decimal Of(string product);
    Task<T> Find<T>(int id, out bool isCached);
    event EventHandler<string> Changed;
}

[ProtoBuf.ProtoContract(ImplicitFields = ProtoBuf.ImplicitFields.AllPublic)]
public class Order
{
    public int Id { get; set; }
    public string Product { get; set; }
    public decimal Price { get; set; }
    public List<string> Tags { get; set; } = [];

    public static Order Sample() => new() { Id = 7, Product = "pen", Price = 1.25m, Tags = ["blue", "fine"] };
    public override string ToString() => $"{Id} {Product} {Price} [{string.Join(',', Tags)}]";
}

public record OrderView(long Id, string Product, int TagsCount);
