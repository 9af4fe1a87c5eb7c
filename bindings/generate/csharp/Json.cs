using System;
using System.Collections;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Text.RegularExpressions;

// Requests are written here, and replies are read by the native library. Unity has no
// System.Text.Json, and its ahead-of-time builds strip what a serialiser would find by reflection.
partial class Playfit {
  Part Send(string op, Fields fields) {
    Call(Json(fields.With("op", op)));
    return new Part(this, "");
  }

  static string Json(object value) {
    if (value == null)
      return "null";
    if (value is bool)
      return (bool)value ? "true" : "false";
    if (value is string)
      return Quoted((string)value);
    if (value is Enum)
      return Quoted(Regex.Replace(value.ToString(), "(?<=.)[A-Z]", "_$0").ToLowerInvariant());
    if (value is DateTimeOffset)
      return Digits(((DateTimeOffset)value).ToUnixTimeMilliseconds() / 1000.0);
    if (value is double)
      return Digits((double)value);
    if (value is IHasFields)
      return "{" + string.Join(",", ((IHasFields)value).Fields.Entries) + "}";
    if (value is IReadOnlyDictionary<string, double>)
      return Json(
          ((IReadOnlyDictionary<string, double>)value)
              .Aggregate(new Fields(), (fields, entry) => fields.With(entry.Key, entry.Value)));
    if (value is IEnumerable)
      return "[" + string.Join(",", ((IEnumerable)value).Cast<object>().Select(Json)) + "]";
    return Convert.ToString(value, CultureInfo.InvariantCulture);
  }

  static string Quoted(string text) {
    if (text.IndexOf('\0') >= 0)
      throw new ArgumentException("text may not hold a zero character");
    return "\"" +
           Regex.Replace(text, @"[""\\\x01-\x1f]",
                         it => "\\u" + ((int)it.Value[0]).ToString("x4")) +
           "\"";
  }

  static string Digits(double number) {
    if (double.IsNaN(number) || double.IsInfinity(number))
      throw new ArgumentException("a number is NaN or infinite");
    // As a double, 0.99f is 0.99000001, which is past a limit of 0.99. So a short float is sent as
    // it was typed.
    CultureInfo culture = CultureInfo.InvariantCulture;
    string typed = number.ToString("G4", culture);
    float single;
    bool isTyped =
        float.TryParse(typed, NumberStyles.Float, culture, out single) && single == number;
    return isTyped ? typed : number.ToString("G17", culture);
  }

  internal interface IHasFields {
    Fields Fields { get; }
  }

  /// <summary>The fields of a request, or of an object inside one. Null ones are left
  /// out.</summary>
  internal sealed class Fields : IHasFields {
    public readonly List<string> Entries = new List<string>();

    Fields IHasFields.Fields => this;

    public Fields With(string key, object value) {
      if (value != null)
        Entries.Add(Json(key) + ":" + Json(value));
      return this;
    }
  }

  /// <summary>A part of a service's last reply.</summary>
  internal sealed class Part {
    readonly Playfit service;
    readonly string pointer;

    public Part(Playfit service, string pointer) {
      this.service = service;
      this.pointer = pointer;
    }

    public Part this[string key] =>
        new Part(service, pointer + "/" + key.Replace("~", "~0").Replace("/", "~1"));

    public bool IsNull => Text == null;
    public string Text => service.Text(pointer);
    public double Number => service.Number(pointer);
    public int Whole => (int)Math.Min(Number, int.MaxValue);
    public long Long => (long)Number;
    public bool Flag => Number != 0;
    public DateTimeOffset Time =>
        DateTimeOffset.FromUnixTimeMilliseconds((long)Math.Round(1000 * Number));

    IEnumerable<int> Places =>
        Enumerable.Range(0, (int)playfit_length(service.handle, Encode(pointer)));

    public T Word<T>() => (T)Enum.Parse(typeof(T), Text.Replace("_", ""), true);

    public IReadOnlyList<T> List<T>(Func<Part, T> read) =>
        Places.Select(at => read(this[at.ToString(CultureInfo.InvariantCulture)])).ToList();

    public IReadOnlyDictionary<string, T> Map<T>(Func<Part, T> read) =>
        Places.Select(at => service.Decode(playfit_key(service.handle, Encode(pointer), (uint)at)))
            .ToDictionary(key => key, key => read(this[key]));
  }
}
