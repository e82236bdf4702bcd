using System;
using System.Linq;
using System.Numerics;
using static Animscript.Tests.Expect;

namespace Animscript.Tests
{
    /// <summary>Each call reaches the library, and its answer comes back.</summary>
    internal static class Calls
    {
        public static void Run()
        {
            AScriptTellsWhatItHas();
            NamesAreBound();
            AChildKnowsItsParent();
            EveryTypeReadsBack();
            ATypedTextIsKnownWhole();
            ValuesComeBackTheSame();
            APlaybackObeys();
            ATimelineTurnsRound();
            ATimelineHasMarks();
            ClipsNeedNoScript();
            StateIsRestoredAndReloaded();
            AModIsHeldToItsShareOfAFrame();
        }

        private static void AScriptTellsWhatItHas()
        {
            using var script = CompiledScript.Compile("hop.anim", "\uFEFFanim hop(high, spare) { tween y by high }");
            Equal(("hop.anim", "hop", "hop"), (script.Name, script.AnimNames.Single(), script.Main().Name));
            Equal("high spare", string.Join(" ", script.Anim("hop").GetParameters()));
            Equal((false, "unused"), (script.Warnings.Single().IsError, script.Warnings[0].Code));
        }

        private static void NamesAreBound()
        {
            using var runtime = new Runtime();
            Actor hall = runtime.AddActor(), door = runtime.AddActor(), lamp = runtime.AddActor();
            runtime.Bind(hall, "door", door);
            runtime.BindGroup(hall, "lamps", new[] { door, lamp });
            Holds(runtime.GetCast(hall).ToHashSet().SetEquals(
                new (string, int?, Actor)[] { ("door", null, door), ("lamps", 0, door), ("lamps", 1, lamp) }));
            runtime.RemoveActor(hall);
            Equal((false, true), (runtime.HasActor(hall), runtime.HasActor(door)));
            Holds(runtime.GetActors().SequenceEqual(new[] { door, lamp }));
        }

        private static void AChildKnowsItsParent()
        {
            using var script = CompiledScript.Compile("hud.anim", "actor panel { actor star }; set star.x = 1");
            using var runtime = new Runtime();
            Actor hud = runtime.AddActor();
            runtime.Start(script.Main(), hud);
            var cast = runtime.GetCast(hud).ToDictionary(it => it.Name, it => it.Actor);
            Equal(cast["panel"], runtime.GetParents(hud)[cast["star"]]);
            Equal(false, runtime.GetParents(hud).ContainsKey(cast["panel"]));
        }

        private static void EveryTypeReadsBack()
        {
            using var runtime = new Runtime();
            Actor actor = runtime.AddActor();
            void ReadsBack<T>(string name, T value, Value byName, PropertyType? type = null) where T : unmanaged
            {
                Property<T> property = runtime.GetProperty<T>(actor, name, type);
                runtime.Watch(property, -7);
                runtime.Set(property, value);
                Equal((value, byName), (runtime.Get(property), runtime.GetValue(actor, name)));
                Changes<T> changes = runtime.Changed<T>(type);
                Equal((1, -7, value), (changes.Count, changes.Tags[0], changes.Values[0]));
                runtime.Unwatch(property);
                runtime.SetValue(actor, name, byName);
                Equal(0, runtime.Changed<T>(type).Count);
            }
            ReadsBack("a", 0.7f, 0.7);
            ReadsBack("b", new Vector2(1, 2), new Vector2(1, 2));
            ReadsBack("c", new Vector3(1, 2, 3), new Vector3(1, 2, 3));
            ReadsBack("d", new Vector4(1, 2, 3, 4), new Vector4(1, 2, 3, 4));
            ReadsBack("e", new Rgba(0.1f, 0.2f, 0.3f), new Rgba(0.1f, 0.2f, 0.3f));
            ReadsBack("f", new Quaternion(0, 1, 0, 0), new Quaternion(0, 1, 0, 0));
            ReadsBack("g", true, true);
            ReadsBack("h", new EngineVector { X = 5, Y = 6 }, new Vector2(5, 6), PropertyType.Vec2);

            TextProperty label = runtime.GetTextProperty(actor, "label");
            string longText = string.Concat(Enumerable.Repeat("世界🌍", 500));
            runtime.Watch(label, 3);
            runtime.Set(label, longText);
            Equal((longText, longText), (runtime.Get(label), runtime.ChangedTexts().Values[0]));
            runtime.Unwatch(label);
            // More than the wrapper keeps, so that its table of strings starts again.
            foreach (string text in Enumerable.Range(0, 9000).Select(index => $"é{index % 5000}"))
            {
                runtime.Set(label, text);
                Equal(text, runtime.Get(label));
            }
            Equal((0, 9), (runtime.ChangedTexts().Count, runtime.GetPropertyNames(actor).Length));
        }

        private static void ATypedTextIsKnownWhole()
        {
            using var script = CompiledScript.Compile("say.anim", "tween line to \"Héllo\" speed 10");
            using var runtime = new Runtime();
            Actor actor = runtime.AddActor();
            TextProperty line = runtime.GetTextProperty(actor, "line");
            runtime.Start(script.Main(), actor);
            runtime.Tick(0.25);
            TypedText typed = runtime.GetTypedText(line).GetValueOrDefault();
            Equal(("Héllo", "Hé", 2), (typed.Whole, typed.Shown, typed.Clusters));
            runtime.Tick(1);
            Equal(null, runtime.GetTypedText(line));
        }

        private static void ValuesComeBackTheSame()
        {
            using var runtime = new Runtime();
            Actor actor = runtime.AddActor();
            Value all = Value.List(
                1, new Vector2(1, 2), new Vector3(1, 2, 3), new Vector4(1, 2, 3, 4), Value.Rgb(1, 0.5f, 0),
                Quaternion.Identity, true, "a\0b", actor, Value.Range(1, 3), Value.List(new string('x', 5000), ""));
            Value heard = default;
            using var compiler = new Compiler().AddAction("hear", 1, args => heard = args[0]);
            using var script = compiler.Compile("ear.anim", "when say(it) { rhai { hear(it[7]) }; emit said(it) }");
            runtime.Start(script.Main(), actor);
            runtime.Signal(actor, "say", all);
            runtime.Tick(0);

            EventEnumerator events = runtime.DrainEvents();
            Holds(events.MoveNext());
            Equal((all, "a\0b"), (events.Current.Args[0], heard.AsText()));
            ReadOnlySpan<Value> items = events.Current.Args[0].AsList();
            Equal((1, 2), (items[0].AsNumber(), items[1].AsVector2().Y));
            Equal((3, 4), (items[2].AsVector3().Z, items[3].AsVector4().W));
            Equal((new Rgba(1, 0.5f, 0), Quaternion.Identity), (items[4].AsRgba(), items[5].AsQuaternion()));
            Equal((true, actor), (items[6].AsBool(), items[8].AsActor()));
            Equal("[0.7, 1..3, true]", Value.List(0.7f, items[9], true).ToString());
        }

        private static void APlaybackObeys()
        {
            using var script = CompiledScript.Compile("walk.anim", "anim walk(far) { tween x to far over 8 }");
            using var runtime = new Runtime { TimeScale = 0.5 };
            Actor actor = runtime.AddActor();
            Equal(null, runtime.NextDue);
            Playback walk = runtime.Start(script.Main(), actor, 8);
            runtime.Pause(walk);
            runtime.Tick(1.0);
            Holds(runtime.IsPaused(walk) && runtime.IsRunning(walk) && runtime.GetPlaybacks(actor).Single() == walk);
            runtime.Resume(walk);
            runtime.SetSpeed(walk, 4);
            runtime.Tick(new Flicks(Flicks.PerSecond));
            Equal((4, 0.5, 2), (runtime.GetSpeed(walk), runtime.TimeScale, runtime.GetValue(actor, "x").AsNumber()));
            Equal((2, 5, false), (runtime.Now.Seconds, runtime.NextDue?.Seconds, runtime.IsIdle));
            runtime.Skip(walk);
            runtime.Tick(0);
            Equal((8, false, true), (runtime.GetValue(actor, "x").AsNumber(), runtime.IsRunning(walk), runtime.IsIdle));
        }

        private static void ATimelineTurnsRound()
        {
            using var script = CompiledScript.Compile("door.anim", "anim open(wide) { tween a from 0 to wide over 2 }");
            using var runtime = new Runtime();
            Actor actor = runtime.AddActor();
            Timeline door = runtime.GetTimeline(script.Main(), actor, new Value[] { 80 });
            Equal(null, door.Length);
            Holds(door.Forward() != null);
            runtime.Tick(1);
            Playback? back = door.Toggle();
            runtime.Tick(0.5);
            Equal((0.5, 2, 0.25), (door.Position.Seconds, door.Length?.Seconds, door.Progress));
            Holds(door.IsReversing && back != null && back == door.Playback);
            door.Seek(1.5);
            Equal(60, runtime.GetValue(actor, "a"));
            door.SeekProgress(0.125);
            Equal(10, runtime.GetValue(actor, "a"));
            door.Reset();
            Equal(null, door.Reverse());
        }

        private static void ATimelineHasMarks()
        {
            using var script = CompiledScript.Compile("toast.anim", "tween x from 0 to 8; mark up; wait 2; mark gone");
            using var runtime = new Runtime();
            Actor actor = runtime.AddActor();
            Timeline toast = runtime.GetTimeline(script.Main(), actor);
            Equal(0, toast.GetMarks().Length);
            toast.SeekMark("up");
            Equal(8, runtime.GetValue(actor, "x"));
            Equal("up 1 s, gone 3 s", string.Join(", ", toast.GetMarks().Select(it => $"{it.Name} {it.Position}")));
        }

        private static void ClipsNeedNoScript()
        {
            using var runtime = new Runtime();
            Actor hero = runtime.AddActor();
            string ShownAfter(double seconds)
            {
                runtime.Tick(seconds);
                var clips = runtime.GetClips(hero).ToArray();
                return string.Concat(clips.Select(it => $"{it.Name} {it.Track} {it.Time}"));
            }
            runtime.DeclareClip(hero, "idle", 2);
            runtime.DeclareClip(hero, "jump", 1);
            runtime.SetBaseClip(hero, "idle");
            runtime.PlayClip(hero, "jump", speed: 2);
            runtime.QueueClip(hero, "jump", delay: 0.25, passes: 2);
            Equal("jump 0 0.5 s", ShownAfter(0.25));
            Equal("jump 0 0.25 s", ShownAfter(1.75));
            Equal("idle 0 0.5 s", ShownAfter(1.25));
            runtime.ClearBaseClip(hero);
            runtime.PlayClip(hero, "jump", track: 3, hold: true);
            Equal("jump 3 1 s", ShownAfter(5));
            runtime.ReleaseClip(hero, 3);
            runtime.PlayClip(hero, "idle", fade: 20, passes: Runtime.Endless);
            Equal(("idle 0 1 s", 0.25f), (ShownAfter(5), runtime.GetClips(hero)[0].Weight));
        }

        private static void StateIsRestoredAndReloaded()
        {
            using var slow = CompiledScript.Compile("fan.anim", "tween angle by 10 loop");
            using var fast = CompiledScript.Compile("fan.anim", "tween angle by 100 loop");
            using var runtime = new Runtime();
            Actor fan = runtime.AddActor();
            runtime.Start(slow.Main(), fan);
            runtime.Tick(0.5);
            (ulong checksum, byte[] save) = (runtime.Checksum(), runtime.Save());
            using Snapshot snapshot = runtime.TakeSnapshot();
            runtime.Reload(fast);
            runtime.Tick(0.5);
            Equal(55, runtime.GetValue(fan, "angle"));
            runtime.Restore(snapshot);
            Equal(checksum, runtime.Checksum());
            runtime.Tick(1);
            runtime.Load(save);
            Equal(5, runtime.GetValue(new Actor(fan.Bits), "angle"));
            runtime.SetLimit(Limit.Chains, 12);
            Equal((12ul, 256ul), (runtime.GetLimit(Limit.Chains), runtime.GetLimit(Limit.CallDepth)));
        }

        private static void AModIsHeldToItsShareOfAFrame()
        {
            using var runtime = new Runtime();
            using var strict = new Compiler().SetLimitsForMods();
            using var greedy = strict.Compile("mod.anim", "loop 1e9 { set x = 1 }");
            runtime.SetLimitsForMods();
            runtime.Start(greedy.Main(), runtime.AddActor());
            runtime.Tick(0);
            ScriptSteps spent = runtime.DrainSteps().Single();
            Equal(("mod.anim", 1ul), (spent.Script, spent.Steps / runtime.GetLimit(Limit.StepsPerFrame)));
            Equal(0, runtime.DrainSteps().Length);
        }

        private struct EngineVector
        {
            public float X, Y;
        }
    }
}
