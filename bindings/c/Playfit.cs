using System;
using System.Runtime.InteropServices;
using System.Text;

/// <summary>A playfit service, for Unity, Godot and .NET. Use it from one thread at a
/// time.</summary>
public sealed class Playfit : IDisposable {
  const string Library =
#if UNITY_IOS && !UNITY_EDITOR
      "__Internal";
#else
      "playfit";
#endif
  const CallingConvention C = CallingConvention.Cdecl;
  const int Refused = 1;

  readonly Handle handle = playfit_new();

  /// <summary>Carries out a JSON request, and returns the JSON reply.</summary>
  /// <exception cref="ArgumentException">It was refused, and changed nothing.</exception>
  public string Call(string request) {
    int status = playfit_call(handle, Encode(request));
    if (status == Refused)
      throw new ArgumentException(Text("/error"));
    if (status != 0)
      throw new InvalidOperationException(Text("/error"));
    return Text("");
  }

  /// <summary>A part of the last reply by JSON pointer, such as "/item", or null.</summary>
  public string Text(string pointer) {
    string text = Marshal.PtrToStringUTF8(playfit_text(handle, Encode(pointer)));
    GC.KeepAlive(handle);
    return text;
  }

  /// <summary>A number in the last reply by JSON pointer, such as "/rating".</summary>
  public double Number(string pointer,
                       double otherwise = 0) => playfit_number(handle, Encode(pointer), otherwise);

  public void Dispose() => handle.Dispose();

  // The default marshalling of a string is not UTF-8 on Windows.
  static byte[] Encode(string text) =>
      Encoding.UTF8.GetBytes((text ?? throw new ArgumentNullException(nameof(text))) + "\0");

  sealed class Handle : SafeHandle {
    public Handle() : base(IntPtr.Zero, true) {}

    public override bool IsInvalid => handle == IntPtr.Zero;

    protected override bool ReleaseHandle() {
      playfit_free(handle);
      return true;
    }
  }

  [DllImport(Library, CallingConvention = C)]
  static extern Handle playfit_new();
  [DllImport(Library, CallingConvention = C)]
  static extern void playfit_free(IntPtr playfit);
  [DllImport(Library, CallingConvention = C)]
  static extern int playfit_call(Handle playfit, byte[] request);
  [DllImport(Library, CallingConvention = C)]
  static extern IntPtr playfit_text(Handle playfit, byte[] pointer);
  [DllImport(Library, CallingConvention = C)]
  static extern double playfit_number(Handle playfit, byte[] pointer, double otherwise);
}
