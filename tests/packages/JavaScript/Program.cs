// Jint: modern JavaScript, its built-in objects, and calls between it and C#.
using Jint;
using Jint.Runtime;

var ledger = new Ledger();
var engine = new Engine(options => options.LimitRecursion(200))
    .SetValue("print", new Action<string>(Console.WriteLine))
    .SetValue("ledger", ledger);
engine.Execute("""
    class Shape { #sides; constructor(sides) { this.#sides = sides; } get sides() { return this.#sides; } }
    class Square extends Shape { constructor() { super(4); } toString() { return `square of ${this.sides}`; } }
    function* primes() { const found = []; for (let n = 2; ; n++) if (found.every(p => n % p)) { found.push(n); yield n; } }
    let count = 0, last;
    for (last of primes()) if (++count == 150) break;
    print(`${new Square()}, prime ${last}, ${2n ** 100n}, ${(1234.5678).toFixed(2)}`);

    const words = "the tide turns and the boats turn with the tide".match(/\w+/g);
    const counts = words.reduce((map, word) => map.set(word, (map.get(word) ?? 0) + 1), new Map());
    print(JSON.stringify({ top: [...counts].sort((a, b) => b[1] - a[1] || (a[0] < b[0] ? -1 : 1)).slice(0, 3), at: new Date(86400000 * 365) }));
    print(new Proxy({}, { get: (_, name) => name.toUpperCase() }).shout + new Uint8Array([250, 10]).map(x => x + 10));
    (async () => { print("awaited " + await Promise.all([1, Promise.resolve(2)])); })();

    ledger.Owner = "Harbour";
    for (const amount of [12.5, 30, -4]) ledger.Add(amount, "entry " + amount);
    print(`${ledger.Owner} ${ledger.Total} ${ledger.Notes.length} ${ledger.Notes[1]}`);
    function fibonacci(n) { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); }
    """);
Console.WriteLine($"{engine.Invoke("fibonacci", 20)} {ledger.Total}");
foreach (string bad in new[] { "null.x", "throw new RangeError('too far')", "let = = 1" })
{
    try { engine.Evaluate(bad); }
    catch (JavaScriptException e) { Console.WriteLine($"{e.Message} at {e.Location.Start}"); }
}

public class Ledger
{
    public string Owner { get; set; }
    public double Total { get; private set; }
    public List<string> Notes { get; } = [];

    public void Add(double amount, string note)
    {
        Total += amount;
        Notes.Add(note);
    }
}
