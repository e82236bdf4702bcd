using System;
using System.Collections.Generic;
using System.Linq;
using System.Numerics;
using System.Threading;
using System.Threading.Tasks;
using static Animscript.Tests.Expect;

namespace Animscript.Tests
{
    /// <summary>Tweens from code, and waiting for their ends.</summary>
    internal static class Tweens
    {
        public static void Run()
        {
            EachMethodMeansWhatItsWordDoes();
            TheLastEaseCounts();
            EveryTypeMoves();
            WrongTweensAreRefused();
            AwaitGoesOnInTheTickOfTheEnd();
            AnActionThatThrowsStopsNoOther();
            NoTaskOutlivesItsRuntime();
        }

        private static void MovesLike(string source, Func<Property<float>, TweenGroup> tweens)
        {
            using var script = CompiledScript.Compile("a.anim", source);
            using var runtime = new Runtime();
            Actor scripted = runtime.AddActor();
            Property<float> x = runtime.GetProperty<float>(runtime.AddActor(), "x");
            runtime.Start(script.Main(), scripted);
            runtime.Animate(tweens(x));
            for (int frame = 0; frame < 20; frame++)
            {
                runtime.Tick(0.3);
                Equal((source, runtime.GetValue(scripted, "x")), (source, runtime.Get(x)));
            }
        }

        private static void EachMethodMeansWhatItsWordDoes()
        {
            foreach (string name in Enum.GetNames(typeof(Easing)))
            {
                MovesLike($"tween x to 9 over 5 ease {name}", x => x.To(9, 5).Ease(Enum.Parse<Easing>(name)));
            }
            MovesLike(
                "tween x from 2 to 9 delay 1 hold pingpong 2",
                x => x.To(9, 1).From(2).Delay(1).Hold().PingPong().Loops(2));
            MovesLike(
                "tween x to 350 shortest ease bezier(0.2, 0, 0.1, 1) loop",
                x => x.To(350, 1).Shortest().Bezier(0.2, 0, 0.1, 1).Endless());
            MovesLike("spring x from 2 to 9 period 2 bounce 0.5", x => x.SpringTo(9).From(2).Bounce(0.5).Period(2));
            MovesLike("spring x to 9 bounce 0", x => x.SpringTo(9).Bounce(0));
            MovesLike(
                "spring x to 350 stiffness 20 damping 3 delay 1 shortest",
                x => x.SpringTo(350).Stiffness(20).Damping(3).Delay(1).Shortest());
            MovesLike(
                "wait 1; loop 2 { tween x by 2 ease steps(3); wait 0.5 }; tween x to 0",
                x => x.By(2, 1).Steps(3).Then(TweenGroup.Wait(0.5)).Loops(2).Delay(1).Then(x.To(0, 1)));
            MovesLike(
                "loop { tween x by 1 over 0.5; wait 0.5 }", x => x.By(1, 0.5).And(TweenGroup.Wait(1)).Endless());
            MovesLike(
                "for goal in 1..4 stagger 0.5 { tween x to goal }",
                x => TweenGroup.Stagger(0.5, Enumerable.Range(1, 3), goal => x.To(goal, 1)));
            MovesLike(
                "loop 100 { tween x by 1 over 0.05 }",
                x => Enumerable.Range(0, 100).Aggregate(TweenGroup.Sequence(), (all, _) => all.Then(x.By(1, 0.05))));
        }

        private static void TheLastEaseCounts()
        {
            MovesLike("tween x to 9 ease QuadIn", x => x.To(9, 1).Bezier(0.2, 0.3, 0.1, 1).Ease(Easing.QuadIn));
            MovesLike("tween x to 9 ease steps(3)", x => x.To(9, 1).Bezier(0.2, 0.3, 0.1, 1).Steps(3));
        }

        private static void EveryTypeMoves()
        {
            using var runtime = new Runtime { TimeScale = 0 };
            Actor card = runtime.AddActor(), table = runtime.AddActor();
            var place = runtime.GetProperty<Vector3>(card, "place");
            var tint = runtime.GetProperty<Vector4>(card, "tint", PropertyType.Color);
            var turn = runtime.GetProperty<Quaternion>(card, "turn");
            TextProperty label = runtime.GetTextProperty(card, "label");
            Playback playback = runtime.Animate(TweenGroup.Parallel(
                place.To(new Vector3(1, 2, 0.7f), 1),
                tint.To(new Vector4(1, 0, 0, 0.5f), 1),
                turn.To(new Quaternion(0, 0, 1, 0), 1),
                label.To("Wins", 2).Realtime(),
                card.To("size", new Vector2(4, 8), 2).From(new Vector2(2, 2))).On(table));
            runtime.Tick(1.0);
            Equal((new Vector3(1, 2, 0.7f), new Vector4(1, 0, 0, 0.5f)), (runtime.Get(place), runtime.Get(tint)));
            Equal((new Quaternion(0, 0, 1, 0), "Wi"), (runtime.Get(turn), runtime.Get(label)));
            Equal((new Vector2(3, 5), playback), (runtime.GetValue(card, "size"), runtime.GetPlaybacks(table)[0]));
        }

        private static void WrongTweensAreRefused()
        {
            using var runtime = new Runtime();
            Actor actor = runtime.AddActor();
            Property<float> x = runtime.GetProperty<float>(actor, "x");
            Refuses(Status.Invalid, () => runtime.Animate(x.To(float.NaN, 1)));
            Refuses(Status.WrongType, () => runtime.Animate(actor.To("x", "far", 1)));
            Refuses(Status.WrongType, () => runtime.Animate(runtime.GetProperty<bool>(actor, "on").To(true, 1)));
            Refuses(Status.StaleHandle, () => runtime.Animate(default));
            Throws<ArgumentOutOfRangeException>(() => x.To(1, 1).Loops(0));
            TweenGroup deep = Enumerable.Range(0, 100_000).Aggregate((TweenGroup)x.To(1, 1), (it, _) => it.Loops(2));
            Throws<ArgumentException>(() => runtime.Animate(deep));
            Holds(runtime.IsIdle);
        }

        private static void AwaitGoesOnInTheTickOfTheEnd()
        {
            using var runtime = new Runtime();
            Actor actor = runtime.AddActor();
            Property<float> x = runtime.GetProperty<float>(actor, "x");
            var seen = new List<(Ending, float)>();
            async Task Deal()
            {
                seen.Add((await runtime.WhenEnded(runtime.Animate(x.To(8, 1))), runtime.Get(x)));
                seen.Add((await runtime.WhenEnded(runtime.Animate(x.To(0, 2))), runtime.Get(x)));
            }
            Task deal = Deal();
            runtime.Tick(1.0);
            runtime.Tick(1.0);
            Equal((1, (Ending.Finished, 8f)), (seen.Count, seen[0]));
            runtime.StopAllOn(actor);
            runtime.Tick(0.0);
            Equal((TaskStatus.RanToCompletion, (Ending.Stopped, 4f)), (deal.Status, seen[1]));
        }

        private static void AnActionThatThrowsStopsNoOther()
        {
            using var runtime = new Runtime();
            Playback playback = runtime.Animate(runtime.AddActor().To("x", 1, 1));
            runtime.OnEnd(playback, _ => throw new FormatException());
            Task<Ending> ended = runtime.WhenEnded(playback);
            Throws<FormatException>(() => runtime.Tick(1.0));
            Holds(ended.IsCompleted);
            runtime.Tick(1.0);
        }

        private static void NoTaskOutlivesItsRuntime()
        {
            static Task<Ending> Begin(Runtime runtime) =>
                runtime.WhenEnded(runtime.Animate(runtime.AddActor().To("x", 1, 1)));
            Task<Ending> disposed, forgotten = null!;
            using (var runtime = new Runtime()) disposed = Begin(runtime);
            Equal((true, Ending.Stopped), (disposed.IsCompleted, disposed.Result));

            // Mono may take what is left on a live thread's stack for a reference.
            var thread = new Thread(() => forgotten = Begin(new Runtime()));
            thread.Start();
            thread.Join();
            for (int round = 0; round < 300 && !forgotten.Wait(100); round++)
            {
                GC.Collect();
                GC.WaitForPendingFinalizers();
            }
            Holds(forgotten.IsCompleted && forgotten.Result == Ending.Stopped);
        }
    }
}
