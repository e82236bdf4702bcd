using System;
using System.IO;
using System.Numerics;
using System.Threading;
using static Animscript.Tests.Expect;

namespace Animscript.Tests
{
    /// <summary>Misuse gives an exception, and never a crash or a leak.</summary>
    internal static class Faults
    {
        public static void Run()
        {
            ErrorsHaveTheirPlace();
            BadArgumentsAreRefused();
            WhatIsDisposedSaysSo();
            ExceptionsStayOnThisSide();
            ForgottenObjectsAreFreed();
        }

        private static void ErrorsHaveTheirPlace()
        {
            const string Source = "\ntween x to 1 ease BounceOt";
            var failure = Refuses(Status.Script, () => CompiledScript.Compile("é.anim", Source));
            Diagnostic slip = failure.Diagnostics[0];
            Equal(("é.anim", 2, 19, 19..27), (slip.File, slip.Line, slip.Column, slip.Bytes));
            Equal((true, "unknown-ease", "BounceOut"), (slip.IsError, slip.Code, slip.Replacement));
            Mentions("BounceOut", slip.Help ?? "");
            Mentions($"é.anim:2:19: {slip.Message}", failure.Message);

            using var strict = new Compiler().SetLimit(Limit.GroupSize, 3);
            Mentions("a.anim:1:9", Refuses(Status.Script, () => strict.Compile("a.anim", "actor g[4]")).Message);
        }

        private static void BadArgumentsAreRefused()
        {
            using var script = CompiledScript.Compile("hop.anim", "anim hop { wait 1 }");
            using var runtime = new Runtime();
            Actor actor = runtime.AddActor();
            runtime.GetProperty<float>(actor, "x");
            Mentions("`hop`", Refuses(Status.NotFound, () => script.Anim("hopp")).Message);
            Refuses(Status.StaleHandle, () => runtime.Start(script.Main(), default));
            Refuses(Status.StaleHandle, () => runtime.Stop(new Playback(12345)));
            Refuses(Status.StaleHandle, () => runtime.Get(default(Property<float>)));
            Refuses(Status.WrongType, () => runtime.GetProperty<Vector2>(actor, "x"));
            Refuses(Status.Invalid, () => runtime.Tick(float.NaN));
            Refuses(Status.Invalid, () => runtime.SetLimit((Limit)99, 1));
            Refuses(Status.BadSave, () => runtime.Load(new byte[100]));
            Throws<ArgumentException>(() => runtime.GetProperty<int>(actor, "n", PropertyType.Number));
            Throws<ArgumentException>(() => runtime.GetProperty<Vector3>(actor, "n", PropertyType.Vec2));
            Throws<ArgumentException>(() => runtime.Changed<Guid>());
            Throws<ArgumentException>(() => runtime.Signal(actor, "cut\0short"));
            Throws<ArgumentException>(() => runtime.Signal(actor, "half \uD800"));
            Throws<ArgumentException>(() => CompiledScript.Compile("half.anim", "set label = \"\uD800\""));
            Throws<ArgumentException>(() => _ = new LoadedFile("half.anim", "\uD800"));
            Throws<ArgumentNullException>(() => runtime.Signal(actor, null!));
            Throws<InvalidOperationException>(() => runtime.Start(default, actor));
            Throws<InvalidOperationException>(() => default(Timeline).Forward());
            Throws<InvalidCastException>(() => runtime.GetValue(actor, "x").AsText());
        }

        private static void WhatIsDisposedSaysSo()
        {
            var compiler = new Compiler();
            var script = compiler.Compile("fade.anim", "tween alpha to 0");
            var runtime = new Runtime();
            (Anim fade, Actor actor, Snapshot snapshot) = (script.Main(), runtime.AddActor(), runtime.TakeSnapshot());
            runtime.Start(fade, actor);
            foreach (var it in new IDisposable[] { compiler, script, snapshot, script }) it.Dispose();
            Throws<ObjectDisposedException>(() => compiler.Compile("next.anim", ""));
            Throws<ObjectDisposedException>(() => runtime.Start(fade, actor));
            Throws<ObjectDisposedException>(() => runtime.Restore(snapshot));
            Throws<ObjectDisposedException>(() => runtime.Reload(script));
            Throws<ObjectDisposedException>(() => runtime.Load(runtime.Save(), compiler));
            runtime.Tick(0.25);
            Equal(0.75, runtime.GetValue(actor, "alpha"));
            runtime.Dispose();
            Throws<ObjectDisposedException>(() => runtime.Tick(1));
        }

        private static void ExceptionsStayOnThisSide()
        {
            var runtime = new Runtime();
            using var compiler = new Compiler()
                .SetLoader((_, path) => path == "locked.anim" ? throw new IOException("the disc is out") : null)
                .AddFunction("explode", 0, _ => throw new InvalidOperationException("no\0fuse"))
                .AddAction("meddle", 0, _ => runtime.Tick(1))
                .AddAction("quit", 0, _ => runtime.Dispose());
            string ErrorOf(string source) => Refuses(Status.Script, () => compiler.Compile("a.anim", source)).Message;
            Mentions("the disc is out", ErrorOf("import \"locked.anim\""));
            Mentions("absent.anim", ErrorOf("import \"absent.anim\""));

            using var script = compiler.Compile(
                "a.anim", "rhai { explode() }; rhai { meddle() }; wait 1; rhai { quit() }; emit over");
            runtime.Start(script.Main(), runtime.AddActor());
            runtime.Tick(0);
            string log = "";
            foreach (AnimEvent it in runtime.DrainEvents()) log += it.Diagnostic;
            Mentions("InvalidOperationException: no fuse", log);
            Mentions("in another call", log);
            // The runtime is freed only once its tick is over.
            runtime.Tick(1);
            Throws<ObjectDisposedException>(() => runtime.Tick(1));
        }

        private static void ForgottenObjectsAreFreed()
        {
            var function = new WeakReference(null);
            // On a thread of its own, because Mono takes anything on a stack for a reference.
            var forgetful = new Thread(() =>
            {
                var runtime = new Runtime();
                int calls = 0;
                GameFunction count = _ => ++calls;
                function.Target = count;
                Anim anim = new Compiler().AddFunction("count", 0, count).Compile("a.anim", "set x = count()").Main();
                runtime.Start(anim, runtime.AddActor());
            });
            forgetful.Start();
            forgetful.Join();
            for (int round = 0; round < 100 && function.IsAlive; round++)
            {
                GC.Collect();
                GC.WaitForPendingFinalizers();
                Thread.Sleep(10);
            }
            Equal(false, function.IsAlive);
        }
    }
}
