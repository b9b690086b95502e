// Markdig: a document with most extensions, rendered as HTML and as text, walked, and normalised.
using Markdig;
using Markdig.Syntax;
using Markdig.Syntax.Inlines;

const string Chapter = """
    # Tides & *currents* {#tides}

    The **moon** pulls ~~east~~ on the sea[^pull] :smile: -- see <https://example.org/a?b=1> or [the table](#heights "Heights").

    | Port | High | Low |
    |:-----|-----:|:---:|
    | Brest | 7.2 | `1.1` |
    | Cádiz | 3.6 | 0.4 |

    1. Read the chart
       - [x] soundings
       - [ ] "buoys"
    2. H~2~O is $x^2 + y$

    > Quoted, with a break\
    > and &copy; an entity.

    ```csharp
    var depth = 3 < 4;
    ```

    Ebb
    :   The falling tide.

    [^pull]: And the sun, *less*.

    """;

MarkdownPipeline pipeline = new MarkdownPipelineBuilder().UseAdvancedExtensions().UseEmojiAndSmiley().UseSmartyPants().Build();
Console.WriteLine(Markdown.ToHtml(Chapter, pipeline));
Console.WriteLine(Markdown.ToPlainText(Chapter, pipeline));
Console.WriteLine(Markdown.Normalize("Title\n===\n* a\n* b\n\n3) x\n4) __y__"));

string book = string.Concat(Enumerable.Range(0, 300).Select(i => Chapter.Replace("Tides", $"Tides {i}").Replace("pull]", $"pull{i}]")));
MarkdownDocument document = Markdown.Parse(book, pipeline);
foreach (var kind in document.Descendants().CountBy(node => node.GetType().Name).OrderBy(kind => kind.Key, StringComparer.Ordinal))
    Console.WriteLine($"{kind.Key} {kind.Value}");
Console.WriteLine(document.Descendants<LinkInline>().Last().Url);
Console.WriteLine(document.ToHtml(pipeline).Aggregate(17u, (hash, c) => hash * 31 + c));
