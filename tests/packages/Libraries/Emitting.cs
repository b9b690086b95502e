using System.Linq.Dynamic.Core;
using Autofac;
using AutoFixture;
using Castle.DynamicProxy;
using Dapper;
using FakeItEasy;
using FluentAssertions;
using Mapster;
using MessagePack;
using Microsoft.Data.Sqlite;
using Moq;
using NSubstitute;
using Shouldly;

/// <summary>Libraries that generate code, and those of tests.</summary>
public static class Emitting
{
    sealed class Doubler : IInterceptor
    {
        public void Intercept(Castle.DynamicProxy.IInvocation call) => call.ReturnValue = 2m * ((string)call.Arguments[0]).Length;
    }

    public record Till(Lazy<Order> Order, IEnumerable<Uri> Mirrors);

    static string FailureOf(Action check)
    {
        try
        {
            check();
            return "passed";
        }
        catch (Exception failure) when (failure is not PlatformNotSupportedException)
        {
            return $"{failure.GetType().Name} {failure.Message.Contains("pen")}";
        }
    }

    public static object CastleCore() => new ProxyGenerator().CreateInterfaceProxyWithoutTarget<IPrices>(new Doubler()).Of("ink");

    public static object Moq()
    {
        var prices = new Mock<IPrices>();
        bool isCached = true;
        prices.Setup(mock => mock.Of(It.IsRegex("^p"))).Returns(3m);
        prices.Setup(mock => mock.Find<Order>(7, out isCached)).ReturnsAsync(Order.Sample());
        string heard = null;
        prices.Object.Changed += (_, product) => heard = product;
        prices.Raise(mock => mock.Changed += null, null, "ink");
        return $"{prices.Object.Of("pen")} {prices.Object.Find<Order>(7, out bool wasCached).Result} {wasCached} {heard} " +
            FailureOf(() => prices.Verify(mock => mock.Of("pen"), global::Moq.Times.Never()));
    }

    public static object NSubstitute()
    {
        IPrices prices = Substitute.For<IPrices>();
        prices.Of(Arg.Is<string>(name => name.Length == 3)).Returns(4m);
        return $"{prices.Of("pen")} {prices.Of("paper")} {FailureOf(() => prices.DidNotReceive().Of("pen"))}";
    }

    public static object FakeItEasy()
    {
        IPrices prices = A.Fake<IPrices>();
        A.CallTo(() => prices.Of("pen")).ReturnsNextFromSequence(1m, 2m);
        return $"{prices.Of("pen")} {prices.Of("pen")} {FailureOf(() => A.CallTo(() => prices.Of("pen")).MustHaveHappenedOnceExactly())}";
    }

    public static object AutoMapper() =>
        new global::AutoMapper.MapperConfiguration(maps => maps.CreateMap<Order, OrderView>()).CreateMapper().Map<OrderView[]>(new[] { Order.Sample() })[0];

    public static object Mapster() => Order.Sample().Adapt<OrderView>();

    public static object Dapper()
    {
        using var database = new SqliteConnection("Data Source=:memory:");
        database.Open();
        database.Execute("create table Orders (Id integer, Product text, Price real)");
        database.Execute("insert into Orders values (@Id, @Product, @Price)", new[] { Order.Sample(), Order.Sample() });
        return $"{database.Query<Order>("select * from Orders where Id in @ids", new { ids = new[] { 7, 8 } }).Last()} " +
            database.QuerySingle("select count(*) as Total from Orders").Total;
    }

    public static object MessagePack()
    {
        MessagePackSerializerOptions options = global::MessagePack.Resolvers.ContractlessStandardResolver.Options;
        return MessagePackSerializer.Deserialize<Order>(MessagePackSerializer.Serialize(Order.Sample(), options), options);
    }

    public static object ProtobufNet() => ProtoBuf.Serializer.DeepClone(Order.Sample());

    public static object DynamicLinq() =>
        new[] { Order.Sample(), new() }.AsQueryable().Where("Price > @0", 1).Select("new (Product, Tags.Count as Count)").Single();

    public static object Autofac()
    {
        var builder = new ContainerBuilder();
        builder.Register(_ => Order.Sample());
        builder.RegisterType<Till>().SingleInstance();
        return builder.Build().Resolve<Func<Till>>()().Order.Value;
    }

    public static object AutoFixture() => new Fixture().Build<Order>().With(order => order.Id, 5).Create() is var made ? $"{made.Id} {made.Tags.Count}" : "";
    public static object FluentAssertions() => FailureOf(() => new Order().Should().BeEquivalentTo(Order.Sample()));
    public static object Shouldly() => FailureOf(() => Order.Sample().Product.ShouldBe("ink"));
}
