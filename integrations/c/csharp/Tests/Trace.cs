using System;
using System.IO;
using System.Linq;
using System.Numerics;
using System.Runtime.InteropServices;

namespace Animscript.Tests
{
    /// <summary>Does what tests/scene/trace.rs does, and must print the same.</summary>
    internal sealed class Trace
    {
        private const int Frames = 120, EventLimit = 30;

        private readonly TextWriter output;

        public Trace(TextWriter output) => this.output = output;

        public void Print()
        {
            using var compiler = new Compiler()
                .SetLoader((_, path) => new LoadedFile(path, File.ReadAllBytes(path)))
                .AddFunction("echo", 1, args => args[0]);
            using var script = compiler.Compile("scene.anim", File.ReadAllBytes("scene.anim"));
            using Runtime first = NewRuntime(7), second = NewRuntime(0);

            Runtime runtime = first;
            Actor hero = runtime.AddActor();
            runtime.Watch(runtime.GetProperty<float>(hero, "rotation"), 0);
            runtime.Watch(runtime.GetProperty<Vector2>(hero, "position"), 1);
            runtime.Watch(runtime.GetProperty<Vector3>(hero, "scale"), 2);
            runtime.Watch(runtime.GetProperty<Vector4>(hero, "bounds"), 3);
            runtime.Watch(runtime.GetProperty<Rgba>(hero, "color"), 4);
            runtime.Watch(runtime.GetProperty<Quaternion>(hero, "turn"), 5);
            runtime.Watch(runtime.GetProperty<bool>(hero, "visible"), 6);
            runtime.Watch(runtime.GetTextProperty(hero, "label"), 7);
            Playback show = runtime.Start(script.Anim("show"), hero, new Value[] { 80.7f, "héros" });
            Playback listen = runtime.Start(script.Anim("listen"), hero);
            runtime.Start(script.Anim("fail"), hero);

            for (int frame = 0; frame < Frames; frame++)
            {
                if (frame == 10) runtime.Signal(hero, "poke", 0.7f);
                if (frame == 20) runtime.SetSpeed(show, 1.25);
                if (frame == 30) (runtime = second).Load(first.Save(), compiler);
                if (frame == 40) runtime.Stop(listen);
                runtime.Tick(1f / (30 + (frame % 7 * 11)));
                PrintFrame(runtime, hero);
            }
        }

        private static Runtime NewRuntime(ulong seed)
        {
            var runtime = new Runtime(seed);
            runtime.SetLimit(Limit.Events, EventLimit);
            return runtime;
        }

        private void PrintFrame(Runtime runtime, Actor hero)
        {
            output.WriteLine($"frame {runtime.Now.Count} {runtime.Checksum():x}");
            PrintChanges(runtime.Changed<float>(), Bits);
            PrintChanges(runtime.Changed<Vector2>(), Bits);
            PrintChanges(runtime.Changed<Vector3>(), Bits);
            PrintChanges(runtime.Changed<Vector4>(), Bits);
            PrintChanges(runtime.Changed<Rgba>(), Bits);
            PrintChanges(runtime.Changed<Quaternion>(), Bits);
            PrintChanges(runtime.Changed<bool>(), truth => Bits(truth ? 1f : 0f));
            PrintChanges(runtime.ChangedTexts(), text => text);
            foreach (ShownClip it in runtime.GetClips(hero))
            {
                output.WriteLine(FormattableString.Invariant(
                    $"clip {it.Name} {it.Track} {it.Time.Count} {it.Length.Count} {it.Frame ?? -1} {Bits(it.Weight)}"));
            }
            foreach (AnimEvent it in runtime.DrainEvents())
            {
                string details = it.Kind switch
                {
                    EventKind.Emit or EventKind.Print => $" {it.Text}{Describe(it.Args)}",
                    EventKind.Clip => $" {it.Text} {it.Track}",
                    EventKind.Diagnostic => $" {it.Diagnostic} {it.Diagnostic?.Code} {it.Diagnostic?.Bytes}",
                    EventKind.Dropped => $" {it.Dropped}",
                    _ => "",
                };
                ulong playback = it.Playback?.Bits ?? 0;
                output.WriteLine($"event {it.Time.Count} {it.Actor.Bits:x} {playback:x} {it.Kind}{details}");
            }
        }

        private void PrintChanges<T>(Changes<T> changes, Func<T, string> describe)
        {
            for (int i = 0; i < changes.Count; i++)
            {
                output.WriteLine($"change {changes.Tags[i]} {describe(changes.Values[i])}");
            }
        }

        private static string Bits<T>(T floats) where T : struct =>
            string.Join(" ", MemoryMarshal.Cast<T, uint>(new[] { floats }).ToArray().Select(bits => $"{bits:x}"));

        private static string Describe(ReadOnlySpan<Value> values) =>
            string.Concat(values.ToArray().Select(it => $" {it.Kind}:" + it.Kind switch
            {
                ValueKind.Bool => it.AsBool() ? "1" : "0",
                ValueKind.Text => it.AsText(),
                ValueKind.Actor => $"{it.AsActor().Bits:x}",
                ValueKind.List => $"[{Describe(it.AsList())} ]",
                _ => string.Join(":", new[] { it.X, it.Y, it.Z, it.W }.Select(WideBits)),
            }));

        private static string WideBits(double number) => $"{BitConverter.DoubleToInt64Bits(number):x}";
    }
}
