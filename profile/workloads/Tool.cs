using System.Diagnostics;
using System.Linq.Expressions;
using System.Reflection;
using System.Text.Json;
using System.Text.RegularExpressions;
using System.Xml.Serialization;

/// <summary>What a program does once: it starts a host, logs, reads files, fails, and has libraries generate code.</summary>
public static class Tool
{
    public sealed class Settings
    {
        public string Folder { get; set; } = "";
        public int Retries { get; set; }
        public List<string> Tags { get; set; } = [];
    }

    public record Reading(string Sensor, double Value, bool IsValid, DateTime Time, long? Sequence);

    sealed class Janitor(ILogger<Janitor> log, IHostApplicationLifetime lifetime) : BackgroundService
    {
        protected override async Task ExecuteAsync(CancellationToken stopping)
        {
            using var timer = new PeriodicTimer(TimeSpan.FromMilliseconds(1));
            await timer.WaitForNextTickAsync(stopping);
            log.LogInformation("Swept at {Time}", DateTimeOffset.Now);
            log.LogError(new IOException("The disk is full."), "Could not sweep");
            lifetime.StopApplication();
        }
    }

    public static async Task Run()
    {
        string folder = Directory.CreateTempSubdirectory().FullName;
        await File.WriteAllTextAsync(Path.Combine(folder, "appsettings.json"), """{"Janitor": {"Retries": 3, "Tags": ["a"]}}""");
        HostApplicationBuilder builder = Host.CreateApplicationBuilder(["--contentRoot", folder]);
        builder.Services.Configure<Settings>(builder.Configuration.GetSection("Janitor")).AddHostedService<Janitor>().AddHttpClient();
        Settings settings = builder.Configuration.GetSection("Janitor").Get<Settings>()!;
        await builder.Build().RunAsync();
        Directory.Delete(folder, recursive: true);

        await ServeBriefly(WebApplication.CreateBuilder());
        await ServeBriefly(WebApplication.CreateSlimBuilder());
        Generate(settings);
    }

    static async Task ServeBriefly(WebApplicationBuilder builder)
    {
        builder.Services.AddProblemDetails().AddHealthChecks();
        await using WebApplication app = builder.Build();
        app.Urls.Add("http://127.0.0.1:0");
        app.UseExceptionHandler().UseStatusCodePages().UseHttpsRedirection();
        app.MapHealthChecks("/health");
        RouteGroupBuilder readings = app.MapGroup("/readings").WithTags("readings");
        readings.MapPost("/", (Reading reading) => Results.Created($"/readings/{reading.Sequence}", reading));
        readings.MapGet("/", (ILogger<Reading> log) => log.IsEnabled(LogLevel.Debug));
        readings.MapGet("/{id}", (int id) => id == 0 ? Results.NotFound() : throw new InvalidOperationException());
        await app.StartAsync();

        using var client = new HttpClient { BaseAddress = new(app.Urls.First()) };
        await client.PostAsJsonAsync("/readings", new Reading("attic", 1.5, true, DateTime.UtcNow, 7));
        await client.PostAsync("/readings", new StringContent("{", null, "application/json"));
        foreach (string path in (string[])["/health", "/readings", "/readings/0", "/readings/1", "/readings/x", "/none"])
            Console.WriteLine($"{(int)(await client.GetAsync(path)).StatusCode} {path}");
        await app.StopAsync();
    }

    static void Generate(Settings settings)
    {
        new XmlSerializer(typeof(Settings)).Serialize(Console.Out, settings);
        Console.WriteLine(new Regex(@"(\w+)@\w+\.(com|org)", RegexOptions.Compiled).Replace("kim@example.org", "$1"));
        Expression<Func<Settings, bool>> isPatient = given => given.Retries > 1 && given.Tags.Contains("a");
        Console.WriteLine(isPatient.Compile()(settings));
        var report = new { Assembly.GetEntryAssembly()!.FullName, Trace = new StackTrace().ToString() };
        Console.Error.WriteLine(JsonSerializer.Serialize(report));
    }
}
