using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.Runtime.CompilerServices;

namespace Monocc.Runtime;

/// <summary>What the StackTrace class shows. A program has its frames as text, so their methods are found by name.</summary>
[Patches("System.Diagnostics.StackFrameHelper")]
static unsafe class StackFramePatches
{
    const string FileMark = ") in ", LineMark = ":line ";

    public static void InitializeSourceInfo(StackFrameHelper self, bool wantsFiles, Exception? exception)
    {
        var frames = new List<string>();
        var earlierThrowEnds = new List<int>();
        foreach (nuint address in exception == null ? StackTraces.Capture() : Unsafe.As<nuint[]?>(exception._stackTrace) ?? [])
        {
            if (address == 0)
                earlierThrowEnds.Add(frames.Count - 1);
            else
                foreach (ref TraceEntry entry in TraceEntry.At(address))
                    frames.Add(entry.Read().Text);
        }

        int count = self.iFrameCount = frames.Count;
        (self.rgMethodHandle, self.rgFilename, self.rgiLineNumber) = (new nint[count], new string[count], new int[count]);
        self.rgiLastFrameFromForeignExceptionStackTrace = new bool[count];
        Array.Fill(self.rgiOffset = self.rgiILOffset = new int[count], StackFrame.OFFSET_UNKNOWN);
        for (int i = 0; i < count; i++)
        {
            string frame = frames[i];
            int file = frame.IndexOf(FileMark, StringComparison.Ordinal), line = frame.LastIndexOf(LineMark, StringComparison.Ordinal);
            self.rgMethodHandle[i] =
                (nint)Native.monocc_reflect_method_of_frame(ref Utf8.Encode(file < 0 ? frame : frame[..(file + 1)])[0]);
            self.rgiLastFrameFromForeignExceptionStackTrace[i] = earlierThrowEnds.Contains(i);
            if (file < 0 || !wantsFiles)
                continue;
            self.rgFilename[i] = frame[(file + FileMark.Length)..line];
            self.rgiLineNumber[i] = int.Parse(frame.AsSpan(line + LineMark.Length));
            self.rgiILOffset[i] = 0; // CoreLib prints the file only for a frame that has an offset.
        }
    }
}
