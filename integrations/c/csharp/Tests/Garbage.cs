using System;
using System.Numerics;
using static Animscript.Tests.Expect;

namespace Animscript.Tests
{
    /// <summary>All that a game does in a frame allocates nothing, once the buffers have grown.</summary>
    internal static class Garbage
    {
        private const int Actors = 10, Frames = 200;

        private const string Source = @"
            clip walk 0.1 { mark step at 0.05 }
            base walk
            fork tween position to (9, 9), color to #f00 over 0.1 pingpong
            when poke(force) { set label = ""ouch""; set visible = not visible; emit poked(twice(force), ""hard"") }
            anim blink(dim) { tween alpha to dim over 0.01 }
            anim open { tween width from 0 to 1 }";

        public static void Run()
        {
            using var compiler = new Compiler().AddFunction("twice", 1, args => 2 * args[0].AsNumber());
            using var script = compiler.Compile("crowd.anim", Source);
            using var runtime = new Runtime();
            var actors = new Actor[Actors];
            for (int tag = 0; tag < Actors; tag++)
            {
                Actor actor = actors[tag] = runtime.AddActor();
                runtime.Watch(runtime.GetProperty<Vector2>(actor, "position"), tag);
                runtime.Watch(runtime.GetProperty<Rgba>(actor, "color"), tag);
                runtime.Watch(runtime.GetProperty<bool>(actor, "visible"), tag);
                runtime.Watch(runtime.GetTextProperty(actor, "label"), tag);
                runtime.WatchClips(actor);
                runtime.Start(script.Main(), actor);
            }
            Property<float> health = runtime.GetProperty<float>(actors[0], "health");
            Anim blink = script.Anim("blink");
            Timeline open = runtime.GetTimeline(script.Anim("open"), actors[0]);

            (int Changes, int Clips, int Pokes) seen = default;
            void Play()
            {
                for (int frame = 0; frame < Frames; frame++)
                {
                    Actor actor = actors[frame % Actors];
                    runtime.Set(health, runtime.Get(health) + 1);
                    runtime.SetValue(actor, "speed", runtime.GetValue(actor, "position"));
                    runtime.Signal(actor, "poke", 1.5f);
                    runtime.Start(blink, actor, 0.5);
                    runtime.Animate(health.To(9, 0.01).From(1).Ease(Easing.QuadOut));
                    open.Toggle();
                    runtime.Tick(1f / 60);
                    seen.Changes += runtime.Changed<Vector2>().Count + runtime.Changed<Rgba>().Count;
                    seen.Changes += runtime.Changed<bool>().Count + runtime.ChangedTexts().Count;
                    seen.Changes += runtime.DrainPlayedClips(actor).Length;
                    seen.Clips += runtime.GetClips(actor).Length;
                    foreach (AnimEvent it in runtime.DrainEvents())
                    {
                        if (it.Text == "poked" && it.Args[0] == 3 && it.Args[1] == "hard") seen.Pokes++;
                    }
                }
            }

            Play();
            seen = default;
            Equal(0, BytesAllocatedBy(Play));
            Equal((Frames, Frames), (seen.Pokes, seen.Clips));
            Holds(seen.Changes > 2 * Actors * Frames);
            // The gauge sees even one small array.
            Holds(BytesAllocatedBy(() => runtime.GetActors()) > 0);
            AJoinCopiesNoRow(health.By(1, 1));
        }

        private static void AJoinCopiesNoRow(TweenGroup step)
        {
            TweenGroup row = step;
            for (int i = 0; i < 1000; i++) row = row.Then(step);
            Holds(BytesAllocatedBy(() => row.Then(step)) < 10_000);
        }

        private static long BytesAllocatedBy(Action action)
        {
            long before = GC.GetAllocatedBytesForCurrentThread();
            action();
            return GC.GetAllocatedBytesForCurrentThread() - before;
        }
    }
}
