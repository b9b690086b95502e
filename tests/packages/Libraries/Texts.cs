using AngleSharp.Html.Parser;
using Bogus;
using CommandLine;
using Humanizer;
using NodaTime;
using Spectre.Console;

/// <summary>Libraries that make or parse text for people.</summary>
public static class Texts
{
    const string Page = "<ul><li class=new>pen<li>ink &amp; paper</ul>";

    public sealed class Options
    {
        [Option('n', "count")]
        public int Count { get; set; }

        [Value(0)]
        public IEnumerable<string> Files { get; set; }
    }

    public static object AngleSharp() => new HtmlParser().ParseDocument(Page).QuerySelector("li.new + li").TextContent;

    public static object HtmlAgilityPack()
    {
        var document = new HtmlAgilityPack.HtmlDocument();
        document.LoadHtml(Page);
        return document.DocumentNode.SelectSingleNode("//li[@class='new']").InnerText;
    }

    public static object Scriban() => global::Scriban.Template.Parse("{{ product | string.upcase }}{{ for tag in tags }} {{ tag }}{{ end }}").Render(Order.Sample());
    public static object Handlebars() => HandlebarsDotNet.Handlebars.Compile("{{Product}}{{#each Tags}} {{this}}{{/each}}")(Order.Sample());
    public static object Humanizer() => $"{"person".Pluralize()} {1234.ToWords()} {TimeSpan.FromHours(50).Humanize(2)} {"OrderView".Humanize()}";

    public static object Bogus() => new Faker<Order>().UseSeed(1).RuleFor(order => order.Product, fake => fake.Commerce.ProductName()).Generate();

    public static object NodaTime() => Instant.FromUtc(2024, 3, 31, 1, 30).InZone(DateTimeZoneProviders.Tzdb["Europe/Oslo"]);

    public static object CommandLineParser() => Parser.Default.ParseArguments<Options>(["-n", "3", "a", "b"])
        .MapResult(options => $"{options.Count} {string.Join(',', options.Files)}", _ => "wrong");

    public static object SpectreConsole()
    {
        var text = new StringWriter();
        AnsiConsole.Create(new() { Out = new AnsiConsoleOutput(text), Ansi = AnsiSupport.No })
            .Write(new Table().AsciiBorder().AddColumns("Product", "Price").AddRow("[bold]pen[/]", "1.25"));
        return text.ToString().ReplaceLineEndings(" ");
    }
}
