// ImageSharp: draws a picture, filters and resizes it, and takes it through three codecs.
using SixLabors.ImageSharp;
using SixLabors.ImageSharp.Formats;
using SixLabors.ImageSharp.Formats.Gif;
using SixLabors.ImageSharp.Formats.Jpeg;
using SixLabors.ImageSharp.Formats.Png;
using SixLabors.ImageSharp.PixelFormats;
using SixLabors.ImageSharp.Processing;

using var picture = new Image<Rgba32>(320, 200);
for (int y = 0; y < picture.Height; y++)
    for (int x = 0; x < picture.Width; x++)
        picture[x, y] = new Rgba32((byte)(x * 255 / 319), (byte)(x * y >> 7), (byte)((x / 16 + y / 16) % 2 * 200), 255);
Describe("drawn", picture);

picture.Mutate(steps => steps.Resize(200, 150, KnownResamplers.Lanczos3).GaussianBlur(1.5f).Rotate(RotateMode.Rotate90).Contrast(1.2f));
Describe("filtered", picture);
using (Image<Rgba32> edges = picture.Clone(steps => steps.Crop(new Rectangle(10, 10, 100, 100)).Grayscale().DetectEdges()))
    Describe("edges", edges);

foreach (IImageEncoder encoder in new IImageEncoder[] { new PngEncoder(), new JpegEncoder { Quality = 85 }, new GifEncoder() })
{
    using var file = new MemoryStream();
    picture.Save(file, encoder);
    using Image<Rgba32> loaded = Image.Load<Rgba32>(file.ToArray(), out IImageFormat format);
    Describe($"{format.Name} of {file.Length} bytes", loaded);
}
try { Image.Load<Rgba32>("not a picture at all, but long enough to be looked at"u8); }
catch (UnknownImageFormatException e) { Console.WriteLine(e.GetType().Name); }

static void Describe(string what, Image<Rgba32> image)
{
    var bytes = new byte[image.Width * image.Height * 4];
    image.CopyPixelDataTo(bytes);
    Console.WriteLine($"{what}: {image.Width}x{image.Height} {image[40, 40]} {bytes.Aggregate(17u, (hash, part) => hash * 31 + part)}");
}
