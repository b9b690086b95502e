using System.Diagnostics;
using System.Diagnostics.Metrics;
using System.Reactive.Linq;
using FluentValidation;
using MediatR;
using Microsoft.AspNetCore.Builder;
using Microsoft.Data.Sqlite;
using Microsoft.Extensions.DependencyInjection;
using Microsoft.Extensions.Logging;
using OpenTelemetry;
using OpenTelemetry.Metrics;
using OpenTelemetry.Trace;
using Polly;
using RestSharp;
using Serilog;

/// <summary>What services are made of.</summary>
public static class Services
{
    public record Quote(int Count) : IRequest<decimal>;

    public sealed class QuoteHandler : IRequestHandler<Quote, decimal>
    {
        public Task<decimal> Handle(Quote request, CancellationToken cancellation) => Task.FromResult(request.Count * 1.5m);
    }

    sealed class Collector<T>(Action<T> take) : BaseExporter<T> where T : class
    {
        public override ExportResult Export(in Batch<T> batch)
        {
            foreach (T item in batch)
                take(item);
            return ExportResult.Success;
        }
    }

    public static object MediatR() => new ServiceCollection().AddMediatR(options => options.RegisterServicesFromAssemblyContaining<Quote>())
        .BuildServiceProvider().GetRequiredService<IMediator>().Send(new Quote(3)).Result;

    public static object FluentValidation()
    {
        var rules = new InlineValidator<Order>();
        rules.RuleFor(order => order.Price).GreaterThan(2);
        rules.RuleForEach(order => order.Tags).NotEqual("fine");
        return rules.Validate(Order.Sample()).ToString(" ");
    }

    public static object Polly()
    {
        int attempts = 0;
        return new ResiliencePipelineBuilder().AddRetry(new() { Delay = TimeSpan.Zero }).AddTimeout(TimeSpan.FromMinutes(1)).Build()
            .Execute(() => ++attempts < 3 ? throw new IOException() : attempts);
    }

    public static object Reactive() => string.Join(' ', Observable.Range(1, 9).Buffer(4).Select(part => part.Sum()).ToList().Wait());

    public static object Sqlite()
    {
        using var database = new SqliteConnection("Data Source=:memory:");
        database.Open();
        database.CreateFunction("twice", (long value) => 2 * value);
        return new SqliteCommand("select twice(21)", database).ExecuteScalar();
    }

    public static object RestSharp()
    {
        WebApplicationBuilder builder = WebApplication.CreateSlimBuilder();
        builder.Logging.ClearProviders();
        using WebApplication server = builder.Build();
        server.Urls.Add("http://127.0.0.1:0");
        server.MapPost("/orders/{id}", (int id, Order order) => new OrderView(id, order.Product, order.Tags.Count));
        server.StartAsync().Wait();
        return new RestClient(server.Urls.Single()).Post<OrderView>(new RestRequest("orders/{id}").AddUrlSegment("id", 3).AddJsonBody(Order.Sample()));
    }

    public static object OpenTelemetry()
    {
        var seen = new SortedSet<string>(StringComparer.Ordinal);
        using (Sdk.CreateTracerProviderBuilder().AddSource("Shop")
            .AddProcessor(new SimpleActivityExportProcessor(new Collector<Activity>(span => seen.Add(span.DisplayName)))).Build())
        using (Sdk.CreateMeterProviderBuilder().AddMeter("Shop").AddRuntimeInstrumentation()
            .AddReader(new BaseExportingMetricReader(new Collector<Metric>(metric => seen.Add(metric.Name)))).Build())
        using (new ActivitySource("Shop").StartActivity("checkout"))
        {
            new Meter("Shop").CreateHistogram<double>("price").Record(1.5);
            GC.Collect();
        }
        seen.Remove("dotnet.exceptions"); // Only if one was thrown meanwhile.
        return string.Join(' ', seen);
    }

    public static object Serilog()
    {
        using var log = new LoggerConfiguration().WriteTo.Console(outputTemplate: "{Level:u3} {Message}\n").CreateLogger();
        log.Information("Sold {@Order}", Order.Sample());
        return "logged";
    }

    public static object NLog()
    {
        var memory = new NLog.Targets.MemoryTarget { Layout = "${level} ${callsite} ${message}" };
        var configuration = new NLog.Config.LoggingConfiguration();
        configuration.AddRuleForAllLevels(memory);
        global::NLog.LogManager.Configuration = configuration;
        global::NLog.LogManager.GetCurrentClassLogger().Warn("Sold {@Order}", Order.Sample());
        return memory.Logs.Single();
    }

    public static object Log4net()
    {
        var text = new StringWriter();
        log4net.Config.BasicConfigurator.Configure(new log4net.Appender.TextWriterAppender
        {
            Writer = text,
            Layout = new log4net.Layout.PatternLayout("%level %logger %method %message"),
        });
        log4net.LogManager.GetLogger(typeof(Order)).InfoFormat("Sold {0}", Order.Sample());
        return text;
    }
}
