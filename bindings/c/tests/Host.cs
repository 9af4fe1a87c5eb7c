using System.IO;
using System.Reflection;
using System.Runtime.Loader;

/// <summary>Runs the named program on .NET. As Godot does, it loads the code from memory, so only
/// the resolver can find the native library.</summary>
static class Host {
  static void Main(string[] arguments) {
    var code = new MemoryStream(File.ReadAllBytes(typeof(Host).Assembly.Location));
    Assembly game = new AssemblyLoadContext("game").LoadFromStream(code);
    game.GetType(arguments[0])
        .GetMethod("Main", BindingFlags.Static | BindingFlags.NonPublic)
        .Invoke(null, null);
  }
}
