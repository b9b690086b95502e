// FSharp.Core: unions, collections, printf, sequences and async, and tail calls far deeper than any stack.
open System.Runtime.CompilerServices

type Expression =
    | Number of float
    | Name of string
    | Sum of Expression * Expression
    | Product of Expression * Expression

type Reading = { Place: string; Depths: int list; Note: string option }

[<Struct>]
type Wide = { A: int64; B: int64; C: int64; D: int64; E: int64; F: int64 }

let rec derive name =
    function
    | Name other when other = name -> Number 1.0
    | Number _ | Name _ -> Number 0.0
    | Sum(a, b) -> Sum(derive name a, derive name b)
    | Product(a, b) -> Sum(Product(derive name a, b), Product(a, derive name b))

[<MethodImpl(MethodImplOptions.NoInlining)>]
let rec isEven n = if n = 0 then true else isOdd (n - 1)
and [<MethodImpl(MethodImplOptions.NoInlining)>] isOdd n = if n = 0 then false else isEven (n - 1)

let rec sumTo n continuation =
    if n = 0L then continuation 0L else sumTo (n - 1L) (fun total -> continuation (total + n))

// The callee takes more arguments than its caller, and more than there are registers.
[<MethodImpl(MethodImplOptions.NoInlining)>]
let rec narrow n total = if n = 0 then total else wide (n - 1) total 1L 2L 3L 4L 5L 6L 7L
and [<MethodImpl(MethodImplOptions.NoInlining)>] wide n total a b c d e f g = narrow n (total + a + b + c + d + e + f + g)

[<MethodImpl(MethodImplOptions.NoInlining)>]
let rec ping n (value: Wide) = if n = 0 then value else pong (n - 1) { value with A = value.B + 1L } 2L
and [<MethodImpl(MethodImplOptions.NoInlining)>] pong n (value: Wide) step = ping n { value with B = value.A + step }

let rec countdown n = async { if n = 0 then return "landed" else return! countdown (n - 1) }

[<EntryPoint>]
let main _ =
    printfn "%b %d %d" (isEven 10_000_001) (sumTo 2_000_000L id) (narrow 3_000_000 0L)
    printfn "%d" (ping 3_000_000 { A = 0L; B = 0L; C = 0L; D = 0L; E = 0L; F = 0L }).B
    printfn "%A" (derive "x" (Product(Name "x", Sum(Name "x", Number 2.5))))
    let readings = [ for i in 1..5 -> { Place = sprintf "buoy %02d" i; Depths = [ i..3..12 ]; Note = if i % 2 = 0 then Some "calm" else None } ]
    printfn "%A" (readings |> List.maxBy (fun reading -> List.sum reading.Depths))
    printfn "%A" (readings |> List.collect _.Depths |> List.countBy (fun depth -> depth % 4) |> Map.ofList)
    let fibonacci = Seq.unfold (fun (a, b) -> Some(a, (b, a + b))) (0I, 1I)
    printfn "%O %8.3f %A" (Seq.item 200 fibonacci) (Array.averageBy float [| 1; 2; 4 |]) (set "tide" - set "die")
    printfn "%A" ([ countdown 100_000; async { return "second" } ] |> Async.Parallel |> Async.RunSynchronously)
    try failwithf "no %s" "wind" with Failure message -> printfn $"{message} {compare readings[0] readings[1]}"
    0
