// Newtonsoft.Json: contracts found by reflection, converters, type names, references, LINQ to JSON and errors.
using System.Runtime.Serialization;
using Newtonsoft.Json;
using Newtonsoft.Json.Converters;
using Newtonsoft.Json.Linq;
using Newtonsoft.Json.Serialization;

var settings = new JsonSerializerSettings
{
    ContractResolver = new CamelCasePropertyNamesContractResolver(),
    TypeNameHandling = TypeNameHandling.Auto,
    PreserveReferencesHandling = PreserveReferencesHandling.Objects,
    NullValueHandling = NullValueHandling.Ignore,
};
var library = new Library { Name = "Harbour \"Reading\" Room", Opened = new DateTime(1999, 12, 31, 23, 59, 0, DateTimeKind.Utc) };
for (int i = 0; i < 200; i++)
    library.Items.Add(i % 3 == 0 ? new Film($"Film {i}", TimeSpan.FromMinutes(80 + i)) : new Book { Title = $"Book {i}", Pages = 100 + i, Price = 4.25m * i, State = (State)(i % 3) });
library.Favourite = library.Items[1];
library.Shelves["north"] = [new Place(1, 2), new Place(3, 4)];
string json = JsonConvert.SerializeObject(library, settings);
Console.WriteLine($"{json.Length} {json[..400]}");

Library copy = JsonConvert.DeserializeObject<Library>(json, settings);
Console.WriteLine($"{copy.Items.Count} {copy.Items[3]} {ReferenceEquals(copy.Favourite, copy.Items[1])} {copy.Shelves["north"][1]} {copy.WasRead}");
Console.WriteLine(JsonConvert.SerializeObject(copy, settings) == json);

JObject tree = JObject.Parse(json);
Console.WriteLine(string.Join(",", tree.SelectTokens("$.items[?(@.pages > 295)].title")));
Console.WriteLine(tree["items"].Sum(item => (decimal?)item["price"] ?? 0));
tree.Remove("items");
tree.Merge(JObject.FromObject(new { extra = new[] { 1.5, double.MaxValue }, id = Guid.Empty }));
Console.WriteLine(tree.ToString(Formatting.Indented));
foreach (string bad in new[] { """{"pages":"many"}""", """{"title":""", "{}" })
{
    try { JsonConvert.DeserializeObject<Book>(bad); }
    catch (JsonException e) { Console.WriteLine($"{e.GetType().Name}: {e.Message}"); }
}

enum State { OnShelf, Lent, [EnumMember(Value = "being-mended")] Mending }
record struct Place(int Row, int Column);
interface IItem;
record Film(string Title, TimeSpan Length) : IItem;

class Book : IItem
{
    [JsonProperty(Required = Required.Always)] public string Title { get; set; }
    public int Pages;
    public decimal? Price { get; set; }
    [JsonConverter(typeof(StringEnumConverter))] public State State { get; set; }
}

class Library
{
    public string Name { get; init; }
    public DateTime Opened { get; set; }
    public Dictionary<string, List<Place>> Shelves { get; } = [];
    public List<IItem> Items { get; } = [];
    public IItem Favourite { get; set; }
    [JsonIgnore] public bool WasRead { get; private set; }
    [OnDeserialized] void Finish(StreamingContext context) => WasRead = true;
}
