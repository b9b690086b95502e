// What services and tools commonly ask of the framework, many times over. The argument is how many.
int rounds = int.Parse(args[0]);
await Basics.Run();
await Tool.Run();
await Service.Run(rounds);
for (int round = 0; round < rounds; round++)
{
    Invoice invoice = Invoice.Sample(round);
    Formats.Run(invoice);
    Data.Run(invoice);
    await Concurrency.Run(invoice);
}
