// Records, money and dates. It is small, so its build also optimises the far reaches of the framework, such as time zones, for
// which a larger program's has no room.
using System;
using System.Collections.Generic;
using System.Linq;

List<Payment> payments =
    [.. args.Select(text => new Payment(text, decimal.Parse(text), DateTime.Now.AddDays(text.Length), long.Parse(text)))];
decimal total = payments.Sum(payment => payment.Amount * 1.2m) / payments.Count;
Console.WriteLine($"{total} {Math.Round(total, 2):N2} {payments.Select(payment => payment.Account).Sum()} {total > 0}");
Console.WriteLine($"{payments.MaxBy(payment => payment.Amount)} {DateOnly.FromDateTime(payments[0].Due)} {payments[0].Due.DayOfWeek}");

record Payment(string Payee, decimal Amount, DateTime Due, long Account);
