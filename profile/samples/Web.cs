// A web service, whose executable is open.
using System.Net.Http;
using System.Net.Http.Json;
using Microsoft.AspNetCore.Builder;
using Microsoft.AspNetCore.Http;
using Microsoft.Extensions.DependencyInjection;

WebApplicationBuilder builder = WebApplication.CreateBuilder(args);
builder.Services.AddHttpClient().AddAuthorization();
WebApplication app = builder.Build();
app.UseHttpsRedirection();
app.MapGet("/{name}", async (string name, HttpClient client) => Results.Ok(await client.GetFromJsonAsync<string[]>(name)));
app.Run();
