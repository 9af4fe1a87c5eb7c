using System;
using System.Runtime.InteropServices;
using System.Text;

/// <summary>playfit for Unity, Godot and .NET. With `using static Playfit;` its classes, such as
/// Coach and Knob, need no prefix. A Playfit itself takes the protocol's JSON, which those never
/// need. Use each object from one thread at a time.</summary>
public sealed partial class Playfit : IDisposable {
  const string Library =
#if UNITY_IOS && !UNITY_EDITOR
      "__Internal";
#else
      "playfit";
#endif
  const CallingConvention C = CallingConvention.Cdecl;
  const int Refused = 1;

  // The default marshalling of a string is not UTF-8 on Windows. This one refuses broken text.
  static readonly Encoding Utf8 = new UTF8Encoding(false, true);

  readonly Handle handle = playfit_new();

  /// <summary>Raised with each request that was carried out, and its reply, as for a log.</summary>
  public static event Action<string, string> Replied;

#if NETCOREAPP3_0_OR_GREATER
  // Godot loads a game's code from memory, and .NET then does not look beside it for the library.
  static Playfit() {
    try {
      NativeLibrary.SetDllImportResolver(typeof(Playfit).Assembly,
                                         (name, _, __) => name == Library ? Find() : IntPtr.Zero);
    } catch (InvalidOperationException) {
      // The game has a resolver of its own, and only one is allowed.
    }
  }

  static IntPtr Find() {
    string file = RuntimeInformation.IsOSPlatform(OSPlatform.Windows) ? "playfit.dll"
                  : RuntimeInformation.IsOSPlatform(OSPlatform.OSX)   ? "libplayfit.dylib"
                                                                      : "libplayfit.so";
    NativeLibrary.TryLoad(System.IO.Path.Combine(AppContext.BaseDirectory, file),
                          out IntPtr library);
    return library;
  }
#endif

  /// <summary>Carries out a JSON request, and returns the JSON reply.</summary>
  /// <exception cref="ArgumentException">It was refused, and changed nothing.</exception>
  public string Call(string request) {
    int status = playfit_call(handle, Encode(request));
    if (status == Refused)
      throw new ArgumentException(Text("/error"));
    if (status != 0)
      throw new InvalidOperationException(Text("/error"));
    string reply = Text("");
    Replied?.Invoke(request, reply);
    return reply;
  }

  /// <summary>A part of the last reply by JSON pointer, such as "/item", or null.</summary>
  public string Text(string pointer) => Decode(playfit_text(handle, Encode(pointer)));

  /// <summary>A number in the last reply by JSON pointer, such as "/rating".</summary>
  public double Number(string pointer,
                       double otherwise = 0) => playfit_number(handle, Encode(pointer), otherwise);

  public void Dispose() => handle.Dispose();

  string Decode(IntPtr text) {
    string decoded = Marshal.PtrToStringUTF8(text);
    GC.KeepAlive(handle);
    return decoded;
  }

  static byte[] Encode(string text) =>
      Utf8.GetBytes((text ?? throw new ArgumentNullException(nameof(text))) + "\0");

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
  [DllImport(Library, CallingConvention = C)]
  static extern uint playfit_length(Handle playfit, byte[] pointer);
  [DllImport(Library, CallingConvention = C)]
  static extern IntPtr playfit_key(Handle playfit, byte[] pointer, uint index);
}
