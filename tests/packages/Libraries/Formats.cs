using System.Globalization;
using System.IdentityModel.Tokens.Jwt;
using System.Text;
using DocumentFormat.OpenXml;
using DocumentFormat.OpenXml.Packaging;
using Google.Protobuf;
using Google.Protobuf.WellKnownTypes;
using ICSharpCode.SharpZipLib.BZip2;
using Microsoft.IdentityModel.Tokens;
using MimeKit;
using Newtonsoft.Json;
using Newtonsoft.Json.Linq;
using Org.BouncyCastle.Crypto.Parameters;
using Org.BouncyCastle.Crypto.Signers;
using YamlDotNet.Serialization;
using Word = DocumentFormat.OpenXml.Wordprocessing;

/// <summary>Libraries that write data and read it back.</summary>
public static class Formats
{
    public static object NewtonsoftJson()
    {
        string text = JsonConvert.SerializeObject(Order.Sample());
        dynamic parsed = JObject.Parse(text);
        return $"{JsonConvert.DeserializeObject<Order>(text)} {parsed.Tags[1]}";
    }

    public static object YamlDotNet() => new Deserializer().Deserialize<Order>(new Serializer().Serialize(Order.Sample()));

    public static object CsvHelper() =>
        new CsvHelper.CsvReader(new StringReader("Id,Product,Price\n3,\"ink, red\",2.5\n"), CultureInfo.InvariantCulture).GetRecords<Order>().Single();

    public static object GoogleProtobuf() =>
        JsonFormatter.Default.Format(Struct.Parser.ParseFrom(Struct.Parser.ParseJson("""{"sizes": [1, 2.5], "isNew": true}""").ToByteArray()));

    public static object SharpZipLib()
    {
        MemoryStream packed = new(), unpacked = new();
        BZip2.Compress(new MemoryStream(Encoding.UTF8.GetBytes(string.Join(' ', Enumerable.Range(0, 50_000)))), packed, false, 9);
        BZip2.Decompress(new MemoryStream(packed.ToArray()), unpacked, false);
        return $"{packed.Length} {unpacked.Length}";
    }

    public static object OpenXml()
    {
        var file = new MemoryStream();
        using (var written = WordprocessingDocument.Create(file, WordprocessingDocumentType.Document))
            written.AddMainDocumentPart().Document = new(new Word.Body(new Word.Paragraph(new Word.Run(new Word.Text("Dear reader")))));
        return WordprocessingDocument.Open(file, false).MainDocumentPart.Document.InnerText;
    }

    public static object MimeKit()
    {
        var file = new MemoryStream();
        new MimeMessage { Subject = "Grüße", Body = new TextPart("plain") { Text = "Hello" } }.WriteTo(file);
        file.Position = 0;
        return MimeMessage.Load(file).Subject;
    }

    public static object BouncyCastle()
    {
        var signer = new Ed25519Signer();
        signer.Init(true, new Ed25519PrivateKeyParameters(new byte[32]));
        signer.BlockUpdate("order"u8);
        return Convert.ToBase64String(signer.GenerateSignature());
    }

    public static object BCrypt() => global::BCrypt.Net.BCrypt.HashPassword("secret", "$2a$06$DCq7YPn5Rq63x1Lad4cll.");

    public static object Jwt()
    {
        var key = new SymmetricSecurityKey(new byte[32]);
        var handler = new JwtSecurityTokenHandler();
        string token = handler.WriteToken(new JwtSecurityToken("shop", "all", [new("name", "kim")], null, DateTime.UtcNow.AddHours(1), new(key, "HS256")));
        return handler.ValidateToken(token, new() { IssuerSigningKey = key, ValidIssuer = "shop", ValidAudience = "all" }, out _).FindFirst("name");
    }
}
